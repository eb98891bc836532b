use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fixed::types::U1F15;
use rand_core::RngCore;

use super::tables::{UNIT, normalising_shift, shifted};

/// A number from 0 to 1 in steps of 1/32,768: a stimulus, a weight, a utility or a probability.
///
/// Arithmetic stops at both ends.
///
/// ```
/// use tinyfauna_core::math::Score;
///
/// assert_eq!((Score::percent(90) * Score::HALF).to_percent(), 45);
/// assert_eq!(Score::percent(90) + Score::HALF, Score::ONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Score(U1F15);

impl Score {
    /// Nothing; never.
    pub const ZERO: Self = Self::clamped(0);
    /// One half.
    pub const HALF: Self = Self::clamped(UNIT / 2);
    /// Everything; always.
    pub const ONE: Self = Self::clamped(UNIT);

    /// A score in hundredths. More than 100 gives one.
    pub const fn percent(percent: u8) -> Self {
        Self::clamped((percent as u32 * UNIT + 50) / 100)
    }

    /// The nearest number of hundredths.
    pub const fn to_percent(self) -> u8 {
        ((self.bits() * 100 + UNIT / 2) >> 15) as u8
    }

    /// A score in 32,768ths. More than 32,768 gives one.
    pub const fn from_bits(bits: u16) -> Self {
        Self::clamped(bits as u32)
    }

    /// The score in 32,768ths.
    pub const fn to_bits(self) -> u16 {
        self.0.to_bits()
    }

    /// `part / whole`, or one if the part is not the smaller.
    pub const fn ratio(mut part: u32, mut whole: u32) -> Self {
        if part >= whole {
            return Self::ONE;
        }
        if whole >= 1 << 16 {
            let shift = normalising_shift(whole);
            (part, whole) = (shifted(part, shift), shifted(whole, shift));
        }
        Self::clamped((part * UNIT + whole / 2) / whole)
    }

    /// One minus this.
    #[must_use]
    pub const fn complement(self) -> Self {
        Self::clamped(UNIT.saturating_sub(self.bits()))
    }

    /// A score below one, each as likely as another.
    pub fn random(random: &mut (impl RngCore + ?Sized)) -> Self {
        Self::clamped(random.next_u32() >> 17)
    }

    /// True with this probability.
    pub fn happens(self, random: &mut (impl RngCore + ?Sized)) -> bool {
        Self::random(random) < self
    }

    #[inline]
    pub(crate) const fn clamped(bits: u32) -> Self {
        Self(U1F15::from_bits(if bits > UNIT { UNIT } else { bits } as u16))
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.to_bits() as u32
    }

    /// The score that a byte stands for, with 255 as one.
    #[inline]
    pub(crate) const fn from_byte(byte: u8) -> Self {
        Self::clamped((byte as u32 * 257 + 1) >> 1)
    }

    /// The nearest byte, with one as 255.
    #[inline]
    pub(crate) const fn to_byte(self) -> u8 {
        ((self.bits() * 255 + UNIT / 2) >> 15) as u8
    }
}

impl Add for Score {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::clamped(self.bits() + other.bits())
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul for Score {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(U1F15::from_bits(((self.bits() * other.bits() + UNIT / 2) >> 15) as u16))
    }
}

impl AddAssign for Score {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Score {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
