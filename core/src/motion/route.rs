use bytemuck::{Pod, Zeroable};

use super::{Body, Course, Follower, Going};
use crate::map::{Grid, can_walk};
use crate::math::{Angle, Length, Ticks, Vector};

/// A point on a route, which counts as reached within its radius.
///
/// ```
/// use tinyfauna_core::math::{Length, Vector};
/// use tinyfauna_core::motion::Node;
///
/// let corner = Node::new(Vector::from_pixels(40, 8)).with_radius(Length::from_pixels(20));
/// assert_eq!(corner.radius().pixels(), 20);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Node {
    position: Vector,
    radius: Length,
}

impl Node {
    /// A node that must be stepped on.
    pub const fn new(position: Vector) -> Self {
        Self { position, radius: Length::ZERO }
    }

    /// The same node, reached within a radius, so that walkers cut the corner.
    #[must_use]
    pub const fn with_radius(self, radius: Length) -> Self {
        Self { radius, ..self }
    }

    /// Where it is.
    pub const fn position(self) -> Vector {
        self.position
    }

    /// How near counts as there.
    pub const fn radius(self) -> Length {
        self.radius
    }

    /// Whether a body is on the node, or is within its radius with a clear walk onwards.
    pub(crate) fn is_reached(self, grid: &(impl Grid + ?Sized), body: &Body, next: Option<Self>) -> bool {
        let position = body.position();
        position.is_within(self.position, Length::from_bits(64))
            || position.is_within(self.position, self.radius)
                && can_walk(grid, position, next.unwrap_or(self).position, body.radius())
    }
}

/// The way to face while looking around: in bursts, to one side and then the other.
fn glance(heading: Angle, ticks_left: u16) -> Angle {
    const SWING: Angle = Angle::from_degrees(10);
    match ticks_left / 8 % 4 {
        1 => heading + SWING,
        3 => heading - SWING,
        _ => heading,
    }
}

/// How far that turns it in the whole of the spell of eight ticks that it is in.
pub(crate) fn whole_glance(ticks_left: u16) -> Angle {
    Angle::from_bits(glance(Angle::ZERO, ticks_left).to_bits().wrapping_mul(8))
}

/// Progress along a route. With no goal the walker looks around at each node; with one it never stops.
///
/// ```
/// use tinyfauna_core::map::{TextMap, Tile};
/// use tinyfauna_core::math::{Length, Ticks};
/// use tinyfauna_core::motion::{Body, Node, Patrol};
///
/// let map = TextMap::new(&["...", "##."]);
/// let route = [Node::new(Tile::new(2, 0).centre()), Node::new(Tile::new(2, 1).centre())];
/// let (mut guard, mut patrol) = (Body::new(Tile::new(0, 0).centre()), Patrol::new(Ticks::seconds(1)));
/// while let Some(course) = patrol.course(&map, &route, &guard, Length::per_second(30)) {
///     guard.follow(&map, course);
/// }
/// assert_eq!(Tile::at(guard.position()), Some(Tile::new(2, 1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Patrol {
    next: usize,
    look: Ticks,
    looking: u16,
    is_closed: bool,
    has_goal: bool,
}

impl Patrol {
    /// The start of a route that ends at its last node, with this long to look around at each.
    pub const fn new(look: Ticks) -> Self {
        Self { next: 0, look, looking: 0, is_closed: false, has_goal: false }
    }

    /// Makes the first node follow the last.
    #[must_use]
    pub const fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// Gives the walker a goal, so that it does not stop, or takes it away.
    pub const fn set_goal(&mut self, has_goal: bool) {
        self.has_goal = has_goal;
    }

    /// The index of the node that it goes to next.
    pub const fn next_node(&self) -> usize {
        self.next
    }

    /// This tick's course, or `None` when the route has ended.
    ///
    /// It goes straight at the next node. If a wall can come between them, use [`steer`](Self::steer).
    pub fn course(
        &mut self,
        grid: &(impl Grid + ?Sized),
        route: &[Node],
        body: &Body,
        speed: Length,
    ) -> Option<Course> {
        match self.pass_tick(grid, route, body) {
            Some(looking) => Some(looking),
            None => Some(Course::chase(body.position(), route.get(self.next)?.position, speed)),
        }
    }

    /// Like [`course`](Self::course), but a follower finds the way to each node, so the walker gets round
    /// walls when it has been moved off its route.
    ///
    /// It gives [`Going::Arrived`] when the route has ended, and [`Going::NoWay`] while the next node is
    /// cut off. A node also counts as reached when the follower arrives, as it does beside a closed tile.
    ///
    /// ```
    /// use tinyfauna_core::map::{TextMap, Tile};
    /// use tinyfauna_core::math::{Length, Ticks};
    /// use tinyfauna_core::motion::{Body, Follower, Going, Node, Patrol};
    ///
    /// let map = TextMap::new(&[".#.", "..."]);
    /// let route = [Node::new(Tile::new(2, 0).centre())];
    /// let (mut guard, mut patrol) = (Body::new(Tile::new(0, 0).centre()), Patrol::new(Ticks::ZERO));
    /// let mut follower = Follower::new([0; Follower::words((3, 2))]);
    /// loop {
    ///     match patrol.steer(&map, &route, &guard, Length::per_second(30), &mut follower) {
    ///         Going::On(course) => guard.follow(&map, course),
    ///         Going::Waiting => {}
    ///         _ => break,
    ///     }
    /// }
    /// assert_eq!(Tile::at(guard.position()), Some(Tile::new(2, 0)));
    /// ```
    pub fn steer(
        &mut self,
        grid: &(impl Grid + ?Sized),
        route: &[Node],
        body: &Body,
        speed: Length,
        follower: &mut Follower<impl AsRef<[u32]> + AsMut<[u32]>>,
    ) -> Going {
        if let Some(looking) = self.pass_tick(grid, route, body) {
            return Going::On(looking);
        }
        let Some(node) = route.get(self.next) else { return Going::Arrived };
        match follower.steer(grid, body, node.position, speed) {
            Going::Arrived => {
                self.next = self.after(route);
                self.looking = self.look.get();
                Going::On(Course::new(body.heading(), Length::ZERO))
            }
            going => going,
        }
    }

    fn after(&self, route: &[Node]) -> usize {
        let after = self.next.saturating_add(1);
        if self.is_closed && after == route.len() { 0 } else { after }
    }

    /// Goes on to the next node if this one is reached, and gives the course while it looks around.
    fn pass_tick(&mut self, grid: &(impl Grid + ?Sized), route: &[Node], body: &Body) -> Option<Course> {
        let after = self.after(route);
        let ahead = route.get(self.next).map(|&node| (node, route.get(after).copied()));
        let look = if self.has_goal { Ticks::ZERO } else { self.look };
        let leg = Leg::next(grid, body, ahead, look, &mut self.looking);
        if leg.has_reached {
            self.next = after;
        }
        leg.glance.map(|direction| Course::new(direction, Length::ZERO))
    }
}

/// One tick of walking a route.
pub(crate) struct Leg {
    /// Whether the node ahead has just been reached, so that the one after it is next.
    pub(crate) has_reached: bool,
    /// The way to face while it stands and looks around.
    pub(crate) glance: Option<Angle>,
}

impl Leg {
    /// `ahead` is the node that it goes to, and the one after. `looking` counts down its look around.
    pub(crate) fn next(
        grid: &(impl Grid + ?Sized),
        body: &Body,
        ahead: Option<(Node, Option<Node>)>,
        look: Ticks,
        looking: &mut u16,
    ) -> Self {
        *looking = look.get().min(*looking);
        let has_reached =
            *looking == 0 && ahead.is_some_and(|(node, after)| node.is_reached(grid, body, after));
        if has_reached {
            *looking = look.get();
        }
        let glance = looking.checked_sub(1).map(|left| {
            *looking = left;
            glance(body.heading(), left)
        });
        Self { has_reached, glance }
    }
}
