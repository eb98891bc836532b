use crate::math::{Angle, Length, Ticks, Vector};

/// A formation that sways from side to side. Each ship has a slot in it, to leave and come back to.
///
/// ```
/// use tinyfauna_core::math::{Length, Ticks, Vector};
/// use tinyfauna_core::motion::Formation;
///
/// let formation = Formation::new(Length::from_pixels(20), Ticks::new(128));
/// assert_eq!(formation.slot(Vector::from_pixels(100, 30), 32), Vector::from_pixels(120, 30));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Formation {
    sway: Length,
    pace: u32,
}

impl Formation {
    /// A formation that goes `sway` to each side and back in each `period`. With no period it is still.
    pub const fn new(sway: Length, period: Ticks) -> Self {
        let pace = if period.get() < 2 { 0 } else { u32::MAX / period.get() as u32 + 1 };
        Self { sway, pace }
    }

    /// Where the slot whose middle is `home` is at a tick. It moves smoothly across the counter's wrap.
    pub fn slot(self, home: Vector, now: u32) -> Vector {
        let phase = Angle::from_bits((now.wrapping_mul(self.pace) >> 16) as u16);
        home + Vector::new(Vector::polar(phase, self.sway).y, Length::ZERO)
    }
}

/// Which way to sidestep a shot that is coming to pass within `clearance`; `None` if it will miss.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Vector};
/// use tinyfauna_core::motion::dodge;
///
/// let (ship, clearance) = (Vector::from_pixels(50, 2), Length::from_pixels(8));
/// assert_eq!(dodge(ship, Vector::ZERO, Angle::ZERO, clearance), Some(Angle::QUARTER));
/// assert_eq!(dodge(ship, Vector::ZERO, Angle::HALF, clearance), None);
/// ```
pub fn dodge(position: Vector, shot: Vector, shot_heading: Angle, clearance: Length) -> Option<Angle> {
    let (bearing, distance) = (position - shot).to_polar();
    let ahead = Vector::polar(bearing - shot_heading, distance);
    let side = if ahead.y < Length::ZERO { -Angle::QUARTER } else { Angle::QUARTER };
    (ahead.x > Length::ZERO && ahead.y.abs() <= clearance).then(|| shot_heading + side)
}
