use rand_core::RngCore;

use crate::math::{Angle, Length, Score, Vector};

/// Herding: gathers a creature's neighbours, then bends its course with theirs and towards their middle.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Vector};
/// use tinyfauna_core::motion::Flock;
///
/// let mut flock = Flock::new(Vector::ZERO, Length::from_pixels(20));
/// flock.add(Vector::from_pixels(0, 10), Angle::QUARTER);
/// assert_eq!(flock.steer(Angle::ZERO).degrees(), 45);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Flock {
    position: Vector,
    comfort: Length,
    offsets: Vector,
    headings: Vector,
    slack: Length,
}

impl Flock {
    /// An empty flock round a creature, which is content within `comfort` of the flock's middle.
    pub const fn new(position: Vector, comfort: Length) -> Self {
        Self { position, comfort, offsets: Vector::ZERO, headings: Vector::ZERO, slack: Length::ZERO }
    }

    /// Adds a neighbour.
    pub fn add(&mut self, position: Vector, heading: Angle) {
        self.offsets += position - self.position;
        self.headings += Vector::polar(heading, Length::from_pixels(1));
        self.slack += self.comfort;
    }

    /// The direction to take in place of `wanted`. With no neighbours it is `wanted`.
    pub fn steer(&self, wanted: Angle) -> Angle {
        let pull = |direction, strength| Vector::polar(direction, Length::from_pixels(strength));
        let mut bend = Vector::ZERO;
        if self.headings != Vector::ZERO {
            bend += pull(self.headings.angle(), 8);
        }
        if !self.offsets.is_within(Vector::ZERO, self.slack) {
            bend += pull(self.offsets.angle(), 12);
        }
        if bend == Vector::ZERO { wanted } else { (pull(wanted, 8) + bend).angle() }
    }
}

/// The push that takes a creature its half of the way to `spacing` from another; zero if it is that far.
///
/// Two on the same point part in a random direction.
///
/// ```
/// use tinyfauna_core::math::{Length, Random, Vector};
/// use tinyfauna_core::motion::separation;
///
/// let push = separation(Vector::from_pixels(4, 0), Vector::ZERO, Length::from_pixels(10), &mut Random::new(1));
/// assert_eq!(push, Vector::from_pixels(3, 0));
/// ```
pub fn separation(
    position: Vector,
    other: Vector,
    spacing: Length,
    random: &mut (impl RngCore + ?Sized),
) -> Vector {
    let (away, strength) = parting(position, other, spacing, random);
    Vector::polar(away, strength)
}

/// The direction and the strength of a [`separation`].
#[inline]
pub(crate) fn parting(
    position: Vector,
    other: Vector,
    spacing: Length,
    random: &mut (impl RngCore + ?Sized),
) -> (Angle, Length) {
    let (away, distance) = (position - other).to_polar();
    let away = if position == other { Angle::random(random) } else { away };
    (away, (spacing - distance).max(Length::ZERO) * Score::HALF)
}
