use super::{Body, Course};
use crate::map::{Grid, WideGrid, can_walk, fits, slide};
use crate::math::{Angle, Length, Vector};

/// A [`Body`] that is wider than a tile, and so needs a gap of two.
///
/// ```
/// use tinyfauna_core::map::TextMap;
/// use tinyfauna_core::math::{Length, Vector};
/// use tinyfauna_core::motion::{Follower, Going, WideBody};
///
/// let map = TextMap::new(&[
///     ".....",
///     "..#..",
///     ".....",
///     ".....",
/// ]);
/// let mut bear = WideBody::new(Vector::from_pixels(16, 16), Length::from_pixels(14));
/// let honey = Vector::from_pixels(64, 16);
/// assert!(!bear.can_walk(&map, honey));
///
/// let mut follower = Follower::new([0; Follower::words((5, 4))]);
/// loop {
///     match follower.steer_wide(&map, &bear, honey, Length::per_second(40)) {
///         Going::On(course) => bear.follow(&map, course),
///         Going::Waiting => {}
///         _ => break,
///     }
/// }
/// assert!(bear.position().is_within(honey, Length::from_pixels(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WideBody(Body);

impl WideBody {
    /// A body that faces right and turns at once. Its radius is kept between 8 pixels and
    /// [`MAX_WIDE_RADIUS`](crate::map::MAX_WIDE_RADIUS).
    pub const fn new(position: Vector, radius: Length) -> Self {
        Self(Body::new(WideGrid::from_map(position)).with_radius(WideGrid::narrow_radius(radius)))
    }

    /// The same body somewhere else.
    #[must_use]
    pub const fn with_position(self, position: Vector) -> Self {
        Self(self.0.with_position(WideGrid::from_map(position)))
    }

    /// The same body facing another way.
    #[must_use]
    pub const fn with_heading(self, heading: Angle) -> Self {
        Self(self.0.with_heading(heading))
    }

    /// Sets the most that it turns in a tick.
    #[must_use]
    pub const fn with_turn_rate(self, turn_rate: Angle) -> Self {
        Self(self.0.with_turn_rate(turn_rate))
    }

    /// Where its middle is.
    pub const fn position(&self) -> Vector {
        WideGrid::to_map(self.0.position())
    }

    /// Which way it faces.
    pub const fn heading(&self) -> Angle {
        self.0.heading()
    }

    /// Its size against walls.
    pub const fn radius(&self) -> Length {
        WideGrid::wide_radius(self.0.radius())
    }

    /// The body that stands for it on a [`WideGrid`], for any behaviour that takes a grid and a body.
    /// A course or a direction that is right for one is right for the other.
    pub const fn narrow(&self) -> &Body {
        &self.0
    }

    /// Whether it is clear of walls.
    pub fn fits(&self, grid: &(impl Grid + ?Sized)) -> bool {
        fits(&WideGrid::new(grid), self.0.position(), self.0.radius())
    }

    /// The same body if it fits, or else in the middle of the nearest four open tiles that include its own.
    pub fn fitted(self, grid: &(impl Grid + ?Sized)) -> Option<Self> {
        if self.fits(grid) {
            return Some(self);
        }
        WideGrid::new(grid).room_at(self.position()).map(|block| Self(self.0.with_position(block.centre())))
    }

    /// Whether it can go straight to a position without meeting a wall.
    ///
    /// The end may be nearer a wall than the radius, as when it is a smaller creature's position, but
    /// not in a gap of one tile.
    pub fn can_walk(&self, grid: &(impl Grid + ?Sized), to: Vector) -> bool {
        let grid = WideGrid::new(grid);
        grid.nearest_to(to).is_some_and(|end| can_walk(&grid, self.0.position(), end, self.0.radius()))
    }

    /// Moves by a step without turning, as [`slide`] does.
    pub fn slide(&mut self, grid: &(impl Grid + ?Sized), step: Vector) {
        self.0 = self.0.with_position(slide(&WideGrid::new(grid), self.0.position(), step, self.0.radius()));
    }

    /// One tick of turning towards a course and moving, sliding along any wall in the way.
    pub fn follow(&mut self, grid: &(impl Grid + ?Sized), course: Course) {
        self.0.follow(&WideGrid::new(grid), course);
    }

    /// One tick of turning towards a course, as [`Body::turn`] does.
    pub fn turn(&mut self, course: Course) -> Course {
        self.0.turn(course)
    }
}
