#[cfg(feature = "serde")]
mod saving;

use core::slice;

use super::atlas::{Atlas, atlas_words};
use super::way::{Going, Way};
use super::{Body, WideBody};
use crate::map::{Grid, Tile, WideGrid, slide};
use crate::math::{Length, Score, Vector};

/// The ticks between two checks for a better line.
const THINK: u8 = 4;
/// The most unused budget that is saved up.
const SAVINGS: u32 = 2000;

/// Takes a body to a goal on your own map: it searches, follows the path, plans again and arrives.
///
/// It goes straight where it can, and round slow ground where that is quicker. The goal may move and the
/// body may be pushed about. It is the follower that a [`World`](crate::world::World)'s animals use.
///
/// ```
/// use tinyfauna_core::map::{TextMap, Tile};
/// use tinyfauna_core::math::Length;
/// use tinyfauna_core::motion::{Body, Follower, Going};
///
/// let map = TextMap::new(&[
///     "..#..",
///     "..#..",
///     ".....",
/// ]);
/// let (mut guard, post) = (Body::new(Tile::new(0, 0).centre()), Tile::new(4, 0).centre());
/// let mut follower = Follower::new([0; Follower::words((5, 3))]);
/// loop {
///     match follower.steer(&map, &guard, post, Length::per_second(60)) {
///         Going::On(course) => guard.follow(&map, course),
///         Going::Waiting => {}
///         _ => break,
///     }
/// }
/// assert!(guard.position().is_within(post, Length::from_pixels(1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Follower<W> {
    words: W,
    journey: Journey,
}

/// All that a follower keeps outside its words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Journey {
    way: Way,
    /// The goal at its last check.
    goal: Option<Vector>,
    /// Where the body should be if it followed the last course.
    expected: Vector,
    reach: Length,
    budget: Option<u32>,
    saved: u32,
    until_check: u8,
}

impl Follower<()> {
    /// The words that are ample on a map of this width and height.
    ///
    /// Any number from 60 up works. With too few it searches only the part of the map round the body, so
    /// it may miss a long way round.
    pub const fn words(size: (u16, u16)) -> usize {
        atlas_words(size, 1)
    }
}

impl<W: AsRef<[u32]> + AsMut<[u32]>> Follower<W> {
    /// A follower that works in an array, a `Vec` or a borrowed slice, whatever that holds now.
    pub fn new(mut words: W) -> Self {
        words.as_mut().fill(0);
        Self { words, journey: Journey { saved: SAVINGS, ..Journey::default() } }
    }

    /// Sets how near to the goal counts as there.
    #[must_use]
    pub fn with_reach(self, reach: Length) -> Self {
        Self { journey: Journey { reach, ..self.journey }, ..self }
    }

    /// Sets the units of search for each tick, as [`Search::run`](crate::map::Search::run) counts them.
    ///
    /// The default is 264, and one more for every 32 tiles of the map. Up to 2,000 unused units are saved.
    #[must_use]
    pub fn with_budget(self, units: u32) -> Self {
        Self { journey: Journey { budget: Some(units), ..self.journey }, ..self }
    }

    /// Tells it that tiles have changed. It looks for a better way, and keeps walking meanwhile.
    ///
    /// Without this it notices a new wall when it meets it, and never notices a new gap.
    pub fn map_changed(&mut self) {
        self.journey.way.doubt();
    }

    /// What the body should do in this tick. `speed` is its speed on the ground that it is on now.
    ///
    /// [`Going::NoWay`] lasts until the goal is on another tile, the body is moved or the map changes.
    pub fn steer(&mut self, grid: &(impl Grid + ?Sized), body: &Body, goal: Vector, speed: Length) -> Going {
        self.steer_within(grid, body, goal, speed, self.journey.reach)
    }

    /// Like [`steer`](Self::steer), by gaps of two tiles or more. [`WideBody`] has an example.
    ///
    /// It arrives beside a goal in the mouth of a narrower gap, and has no way to one further in.
    pub fn steer_wide(
        &mut self,
        grid: &(impl Grid + ?Sized),
        body: &WideBody,
        goal: Vector,
        speed: Length,
    ) -> Going {
        let grid = WideGrid::new(grid);
        let (goal, reach) = grid.approach(body.position(), goal, self.journey.reach);
        self.steer_within(&grid, body.narrow(), goal, speed, reach)
    }

    #[inline]
    fn steer_within(
        &mut self,
        grid: &(impl Grid + ?Sized),
        body: &Body,
        goal: Vector,
        speed: Length,
        reach: Length,
    ) -> Going {
        let journey = &mut self.journey;
        let (grid, here) = (Borrowed(grid), body.position());
        if !here.is_within(journey.expected, Length::from_pixels(16)) {
            journey.way.doubt();
        }
        if journey.until_check == 0 || journey.goal.and_then(Tile::at) != Tile::at(goal) {
            if journey.way.is_hopeless() && journey.goal.and_then(Tile::at) != Tile::at(goal) {
                journey.way = Way::default();
            }
            journey.way.aim(&grid, body, journey.goal.replace(goal), goal);
            journey.until_check = THINK;
        }
        journey.until_check -= 1;

        let (width, height) = grid.size();
        let income = journey.budget.unwrap_or(264 + u32::from(width) * u32::from(height) / 32);
        let mut budget = journey.saved.saturating_add(income);
        let trip = |_| Some((*body, goal, Borrowed(grid.0)));
        Atlas(self.words.as_mut()).serve(slice::from_mut(&mut journey.way), &mut budget, trip);
        journey.saved = budget.min(SAVINGS);

        let going = journey.way.steer(&grid, &Atlas(self.words.as_ref()), body, goal, speed, reach);
        journey.expected = here;
        if let Going::On(course) = going {
            let step = { *body }.turn(course);
            journey.expected = slide(&grid, here, step.velocity(), body.radius());
            let half = step.speed() * Score::HALF;
            journey.way.moved(half > Length::ZERO && journey.expected.is_within(here, half));
        }
        going
    }

    /// The corners that the body has yet to pass. There are none while it goes straight or waits.
    pub fn corners(&self, body: &Body) -> impl Iterator<Item = Vector> {
        self.journey.way.corners(Atlas(self.words.as_ref()), body.position())
    }

    /// The [`corners`](Self::corners) of a wide body's path, as positions on your map.
    pub fn corners_wide(&self, body: &WideBody) -> impl Iterator<Item = Vector> {
        self.corners(body.narrow()).map(WideGrid::to_map)
    }
}

struct Borrowed<'a, G: ?Sized>(&'a G);

impl<G: Grid + ?Sized> super::Paved for Borrowed<'_, G> {
    type Walls = G;

    fn walls(&self) -> &G {
        self.0
    }
}

impl<G: Grid + ?Sized> Grid for Borrowed<'_, G> {
    fn size(&self) -> (u16, u16) {
        self.0.size()
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.0.is_open(tile)
    }

    fn pace(&self, tile: Tile) -> Score {
        self.0.pace(tile)
    }
}
