use super::{Print, Trails};
use crate::math::{Angle, Length, Ticks, Vector};

/// Leaves a trail: one print for each `spacing` walked.
///
/// See [`Tracker`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// What a [`Tracker`] makes of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub(crate) const LONGEST_STRIDE: Length = Length::from_pixels(48);

    /// Picks up prints within `nose`, and searches for `patience` when it loses them. It can follow
    /// prints that are up to 48 pixels apart.
    pub const fn new(nose: Length, patience: Ticks) -> Self {
        Self { nose, patience, last: None, is_lost: false, ticks_left: 0 }
    }

    /// Whether one sequence number comes after another.
    pub(crate) const fn is_later(sequence: u8, than: u8) -> bool {
        sequence.wrapping_sub(than) as i8 > 0
    }

    /// Passes one tick with the tracker at `position`.
    pub fn update<const N: usize>(&mut self, trails: &Trails<N>, position: Vector) -> Scent {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let found = match self.last {
            None if self.ticks_left > 0 => None,
            None => trails.find(position, self.nose, |_, _| true),
            Some(last) if self.is_lost => trails.find(position, self.nose, |owner, sequence| {
                owner == last.owner() && Self::is_later(sequence, last.sequence())
            }),
            Some(last) => {
                let find = |steps: u8, radius| {
                    let wanted = (last.owner(), last.sequence().wrapping_add(steps));
                    trails.find(last.position(), radius, |owner, sequence| (owner, sequence) == wanted)
                };
                // A print that it never reaches holds it only until that print fades.
                let is_ahead = !position.is_within(last.position(), Self::UNDERFOOT);
                is_ahead.then(|| find(0, Length::ZERO)).flatten().or_else(|| find(1, Self::LONGEST_STRIDE))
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
