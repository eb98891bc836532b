use super::Course;
use crate::map::{Grid, slide};
use crate::math::{Angle, Length, Score, Vector, tables::UNIT};

/// Something that turns and walks.
///
/// It slows down in a sharp turn, and turns on the spot towards a point inside its turning circle, so it
/// never orbits one.
///
/// ```
/// use tinyfauna_core::map::TextMap;
/// use tinyfauna_core::math::{Angle, Length, Vector};
/// use tinyfauna_core::motion::{Body, Course};
///
/// let map = TextMap::new(&["....", "...."]);
/// let rabbit = Vector::from_pixels(50, 20);
/// let mut wolf = Body::new(Vector::from_pixels(8, 8)).with_turn_rate(Angle::from_degrees(12));
/// for _ in 0..30 {
///     wolf.follow(&map, Course::chase(wolf.position(), rabbit, Length::per_second(60)));
/// }
/// assert!(wolf.position().is_within(rabbit, Length::from_pixels(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    position: Vector,
    heading: Angle,
    turn_rate: Angle,
    radius: Length,
}

impl Body {
    /// A body with a radius of 4 pixels that faces right and turns at once.
    pub const fn new(position: Vector) -> Self {
        Self { position, heading: Angle::ZERO, turn_rate: Angle::HALF, radius: Length::from_pixels(4) }
    }

    /// The same body somewhere else.
    #[must_use]
    pub const fn with_position(self, position: Vector) -> Self {
        Self { position, ..self }
    }

    /// The same body facing another way.
    #[must_use]
    pub const fn with_heading(self, heading: Angle) -> Self {
        Self { heading, ..self }
    }

    /// Sets the most that it turns in a tick.
    #[must_use]
    pub const fn with_turn_rate(self, turn_rate: Angle) -> Self {
        Self { turn_rate, ..self }
    }

    /// Sets its size against walls, up to [`MAX_RADIUS`](crate::map::MAX_RADIUS). A
    /// [`WideBody`](super::WideBody) can be larger.
    #[must_use]
    pub const fn with_radius(self, radius: Length) -> Self {
        Self { radius, ..self }
    }

    /// Where it is.
    pub const fn position(&self) -> Vector {
        self.position
    }

    /// Which way it faces.
    pub const fn heading(&self) -> Angle {
        self.heading
    }

    /// Its size against walls.
    pub const fn radius(&self) -> Length {
        self.radius
    }

    /// One tick of turning towards a course and moving, sliding along any wall in the way.
    pub fn follow(&mut self, grid: &(impl Grid + ?Sized), course: Course) {
        let step = self.turn(course).velocity();
        self.position = slide(grid, self.position, step, self.radius);
    }

    /// One tick of turning towards a course. It gives the way that the body can go now, for a game
    /// that does its own moving.
    #[inline]
    pub fn turn(&mut self, course: Course) -> Course {
        self.heading = self.heading.turned_towards(course.direction(), self.turn_rate);
        let left = u32::from(self.heading.between(course.direction()).to_bits());
        if left == 0 {
            return course;
        }
        // Going on would take it half way to the point before it had finished turning.
        let bits = |length: Length| length.to_bits().clamp(0, i16::MAX.into()) as u32;
        let (distance, rate) = (bits(course.distance), u32::from(self.turn_rate.to_bits()));
        if (1..i16::MAX as u32).contains(&distance) && 2 * bits(course.speed()) * left > distance * rate {
            return Course::new(self.heading, Length::ZERO);
        }
        // Close to the cosine of the turn that is left, and nothing from a quarter turn on.
        let pace = Score::clamped(UNIT.saturating_sub((left * left) >> 13));
        Course::new(self.heading, course.speed() * pace)
    }
}
