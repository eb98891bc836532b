use core::fmt;

use fixed::types::I5F11;

use crate::math::Score;

/// How strongly something has been learnt. It is 0 at first, and nears 1 with practice.
///
/// Below 0, a cue signals that an outcome will not come, or a trick has been scolded. A cue's strength can reach 2 or -2,
/// where it makes up for the opposite strength of another.
///
/// ```
/// use tinyfauna_core::{math::Score, mind::Strength};
///
/// assert_eq!(Strength::percent(-40).to_score(), Score::ZERO);
/// assert_eq!(format!("{:.1}", Strength::percent(90)), "0.9");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(I5F11);

impl Strength {
    /// Nothing has been learnt.
    pub const ZERO: Self = Self::clamped(0);
    /// It is sure.
    pub const ONE: Self = Self::clamped(Self::UNIT);

    pub(crate) const UNIT: i32 = 1 << I5F11::FRAC_NBITS;

    /// A strength in hundredths, from -200 to 200.
    pub const fn percent(percent: i16) -> Self {
        Self::clamped((percent as i32 * Self::UNIT + 50 * percent.signum() as i32) / 100)
    }

    /// The nearest number of hundredths.
    pub const fn to_percent(self) -> i16 {
        ((self.bits() * 100 + self.bits().signum() * Self::UNIT / 2) / Self::UNIT) as i16
    }

    /// A strength in 2,048ths, which stops at the ends of the range.
    pub const fn from_bits(bits: i16) -> Self {
        Self::clamped(bits as i32)
    }

    /// The strength in 2,048ths.
    pub const fn to_bits(self) -> i16 {
        self.0.to_bits()
    }

    /// Whether it is far enough from 0 to show in one decimal place.
    pub const fn is_worth_telling(self) -> bool {
        self.bits().abs() * 20 >= Self::UNIT
    }

    /// The nearest number from 0 to 1.
    pub const fn to_score(self) -> Score {
        Score::clamped(if self.bits() < 0 { 0 } else { self.bits().unsigned_abs() << 4 })
    }

    pub(crate) const fn clamped(bits: i32) -> Self {
        const MOST: i32 = 2 * Strength::UNIT - 1;
        Self(I5F11::from_bits(if bits.abs() > MOST { MOST * bits.signum() } else { bits } as i16))
    }

    pub(crate) const fn bits(self) -> i32 {
        self.to_bits() as i32
    }
}

impl From<Score> for Strength {
    fn from(score: Score) -> Self {
        Self::clamped((score.bits() as i32 + 8) >> 4)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A share of a signed number of up to 16 bits, rounded to the nearest.
pub(super) const fn share_of(number: i32, share: Score) -> i32 {
    ((number.unsigned_abs() * share.bits() + (1 << 14)) >> 15) as i32 * number.signum()
}
