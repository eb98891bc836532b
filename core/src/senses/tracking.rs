use super::{Print, Trails};
use crate::math::{Angle, Length, Ticks, Vector};

/// Leaves a trail: one print for each `spacing` walked.
///
/// See [`Tracker`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    owner: u32,
    spacing: Length,
    sequence: u8,
    last: Option<Vector>,
}

impl Walker {
    /// A walker whose prints carry `owner`, a number of your choice.
    pub const fn new(owner: u32, spacing: Length) -> Self {
        Self { owner, spacing, sequence: 0, last: None }
    }

    /// Call it after each move. Where the ground takes no prints, one is skipped, which breaks the trail.
    pub fn step<const N: usize>(
        &mut self,
        trails: &mut Trails<N>,
        position: Vector,
        heading: Angle,
        takes_prints: bool,
    ) {
        if self.last.is_none_or(|last| !last.is_within(position, self.spacing - Length::from_bits(1))) {
            (self.last, self.sequence) = (Some(position), self.sequence.wrapping_add(1));
            if takes_prints {
                trails.lay(self.owner, self.sequence, position, heading);
            }
        }
    }
}

/// Finds the newest print within a radius of a place, for whose owner and sequence number a test is true.
pub(crate) type Finder<'a> = dyn Fn(Vector, Length, &dyn Fn(u32, u8) -> bool) -> Option<Print> + 'a;

/// What a [`Tracker`] makes of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Scent {
    /// It has no trail.
    Nothing,
    /// It is on a trail, and should go to this print.
    Following(Print),
    /// The trail ended here, and it should cast about nearby.
    Searching(Vector),
}

/// Follows footprints. It picks up the freshest that it steps on, and keeps to that owner's trail.
///
/// Where the trail is broken it searches for a later print of the same owner, then gives up and ignores
/// prints for as long again.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Ticks, Vector};
/// use tinyfauna_core::motion::Course;
/// use tinyfauna_core::senses::{Scent, Tracker, Trails, Walker};
///
/// let mut trails = Trails::<64>::new(Ticks::seconds(20));
/// let mut rabbit = Walker::new(1, Length::from_pixels(10));
/// for x in 0..=100 {
///     rabbit.step(&mut trails, Vector::from_pixels(x, 8), Angle::ZERO, true);
/// }
///
/// let mut tracker = Tracker::new(Length::from_pixels(12), Ticks::seconds(3));
/// let mut wolf = Vector::from_pixels(0, 8);
/// while let Scent::Following(print) = tracker.update(&trails, wolf) {
///     wolf += Course::chase(wolf, print.position(), Length::per_second(45)).velocity();
/// }
/// assert!(wolf.x.pixels() > 90);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tracker {
    nose: Length,
    patience: Ticks,
    last: Option<Print>,
    is_lost: bool,
    ticks_left: u16,
}

impl Tracker {
    /// This near a print counts as on it.
    pub(crate) const UNDERFOOT: Length = Length::from_pixels(6);
    /// The longest way from one print to the next.
    const LONGEST_STRIDE: Length = Length::from_pixels(48);

    /// Picks up prints within `nose`, and searches for `patience` when it loses them. It can follow
    /// prints that are up to 48 pixels apart.
    pub const fn new(nose: Length, patience: Ticks) -> Self {
        Self { nose, patience, last: None, is_lost: false, ticks_left: 0 }
    }

    /// The print to go to from one that is underfoot.
    pub(crate) fn onward(ground: &Finder<'_>, last: Print) -> Option<Print> {
        let wanted = (last.owner(), last.sequence().wrapping_add(1));
        ground(last.position(), Self::LONGEST_STRIDE, &|owner, sequence| (owner, sequence) == wanted)
    }

    /// A print under the nose that takes a broken trail on from its last.
    pub(crate) fn regained(ground: &Finder<'_>, last: Print, at: Vector, nose: Length) -> Option<Print> {
        ground(at, nose, &|owner, sequence| {
            owner == last.owner() && sequence.wrapping_sub(last.sequence()) as i8 > 0
        })
    }

    /// Passes one tick with the tracker at `position`.
    pub fn update<const N: usize>(&mut self, trails: &Trails<N>, position: Vector) -> Scent {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let ground: &Finder<'_> = &|at, radius, wanted| trails.find(at, radius, wanted);
        let found = match self.last {
            None if self.ticks_left > 0 => None,
            None => trails.find(position, self.nose, |_, _| true),
            Some(last) if self.is_lost => Self::regained(ground, last, position, self.nose),
            Some(last) => {
                let is_same = |owner, sequence| (owner, sequence) == (last.owner(), last.sequence());
                // A print that it never reaches holds it only until that print fades.
                let is_ahead = !position.is_within(last.position(), Self::UNDERFOOT);
                let ahead = is_ahead.then(|| trails.find(last.position(), Length::ZERO, is_same));
                ahead.flatten().or_else(|| Self::onward(ground, last))
            }
        };
        match (found, self.last) {
            (Some(print), _) => {
                (self.last, self.is_lost, self.ticks_left) = (found, false, self.patience.get());
                Scent::Following(print)
            }
            (None, Some(last)) if self.ticks_left > 0 => {
                self.is_lost = true;
                Scent::Searching(last.position())
            }
            (None, Some(_)) => {
                (self.last, self.ticks_left) = (None, self.patience.get());
                Scent::Nothing
            }
            (None, None) => Scent::Nothing,
        }
    }
}
