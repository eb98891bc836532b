use crate::math::{Angle, Length, Vector};

/// Nearer than this counts as there, so that rounding never makes a body shuffle.
const TOLERANCE: Length = Length::from_bits(16);

/// A direction and a speed: what a behaviour asks of a [`Body`](super::Body).
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Vector};
/// use tinyfauna_core::motion::Course;
///
/// let (wolf, deer, speed) = (Vector::ZERO, Vector::from_pixels(100, 0), Length::from_pixels(2));
/// assert_eq!(Course::chase(wolf, deer, speed).direction(), Angle::ZERO);
///
/// let fleeing = Course::new(Angle::QUARTER, Length::from_pixels(1));
/// assert_eq!(Course::intercept(wolf, deer, fleeing, speed).direction().degrees(), 30);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Course {
    direction: Angle,
    speed: Length,
    /// To the point that it leads to; zero if it is only a direction.
    pub(super) distance: Length,
}

impl Course {
    /// A course from its parts. With no speed, a body turns on the spot.
    pub const fn new(direction: Angle, speed: Length) -> Self {
        Self { direction, speed, distance: Length::ZERO }
    }

    /// Straight at a target, and no further than it.
    pub fn chase(from: Vector, target: Vector, speed: Length) -> Self {
        let (direction, distance) = (target - from).to_polar();
        Self { direction, speed: speed.min(distance), distance }
    }

    /// Straight away from a threat. Among walls, use [`escape`](super::escape).
    pub fn evade(from: Vector, threat: Vector, speed: Length) -> Self {
        Self::new((from - threat).angle(), speed)
    }

    /// Towards a target, to stop `reach` short of it. It gives `None` once there.
    #[inline]
    pub fn arrive(from: Vector, target: Vector, speed: Length, reach: Length) -> Option<Self> {
        Self::closing(target - from, speed, reach)
    }

    /// The same between two places on a map.
    #[inline(always)]
    pub(crate) fn arrive_on_map(from: Vector, target: Vector, speed: Length, reach: Length) -> Option<Self> {
        Self::closing(from.offset_to(target), speed, reach)
    }

    #[inline(always)]
    fn closing(offset: Vector, speed: Length, reach: Length) -> Option<Self> {
        let (direction, distance) = offset.to_polar();
        let left = distance - reach;
        (left > TOLERANCE).then(|| Self { direction, speed: speed.min(left), distance })
    }

    /// The same course, for a point so far off.
    pub(crate) const fn ending_after(self, distance: Length) -> Self {
        Self { distance, ..self }
    }

    /// How far off the point that it makes for is, or zero if it has none.
    pub(crate) const fn distance(self) -> Length {
        self.distance
    }

    /// Ahead of a moving target, on the line that meets it soonest if it holds its course.
    pub fn intercept(from: Vector, target: Vector, moving: Self, speed: Length) -> Self {
        let direct = Self::chase(from, target, speed);
        let own = speed.to_bits().clamp(0, i16::MAX.into());
        // Matching the target's sideways speed holds its bearing. Some speed is always kept for closing.
        let most = own - (own >> 4);
        let sideways = Vector::polar(moving.direction - direct.direction, moving.speed).y;
        let sideways = sideways.to_bits().clamp(-most, most);
        let closing = ((own * own - sideways * sideways) as u32).isqrt() as i32;
        Self::new(direct.direction + Vector::from_bits(closing, sideways).angle(), direct.speed)
    }

    /// Which way to go.
    pub const fn direction(self) -> Angle {
        self.direction
    }

    /// How far to go in a tick.
    pub const fn speed(self) -> Length {
        self.speed
    }

    /// One tick's step.
    pub const fn velocity(self) -> Vector {
        Vector::polar(self.direction, self.speed)
    }
}

/// The classic chase: the step that moves each axis towards the target by up to `speed`.
///
/// ```
/// use tinyfauna_core::math::{Length, Vector};
/// use tinyfauna_core::motion::step_towards;
///
/// let step = step_towards(Vector::ZERO, Vector::from_pixels(9, -1), Length::from_pixels(2));
/// assert_eq!(step, Vector::from_pixels(2, -1));
/// ```
pub fn step_towards(from: Vector, target: Vector, speed: Length) -> Vector {
    let (offset, speed) = (target - from, speed.abs());
    Vector::new(offset.x.clamp(-speed, speed), offset.y.clamp(-speed, speed))
}

/// The classic evasion: the step that moves each axis away from the threat by `speed`.
///
/// An axis on which the two are level does not move, unless both are.
///
/// ```
/// use tinyfauna_core::math::{Length, Vector};
/// use tinyfauna_core::motion::step_away;
///
/// let step = step_away(Vector::ZERO, Vector::from_pixels(9, -1), Length::from_pixels(2));
/// assert_eq!(step, Vector::from_pixels(-2, 2));
/// ```
pub fn step_away(from: Vector, threat: Vector, speed: Length) -> Vector {
    let ((x, y), speed) = ((from - threat).bits(), speed.abs().to_bits());
    let x = if (x, y) == (0, 0) { 1 } else { x };
    Vector::from_bits(x.signum() * speed, y.signum() * speed)
}
