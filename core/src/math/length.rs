use core::ops::{Add, Mul, Neg, Sub};

use bytemuck::{Pod, Zeroable};
use fixed::types::I24F8;

use super::{Score, tables};

/// A signed distance in pixels, in steps of 1/256. A speed is the length covered in one tick.
///
/// Arithmetic saturates.
///
/// ```
/// use tinyfauna_core::math::{Length, Score};
///
/// let speed = Length::per_second(60);
/// assert_eq!(speed, Length::from_pixels(2));
/// assert_eq!((speed * Score::HALF).pixels(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Length(I24F8);

impl Length {
    /// No distance.
    pub const ZERO: Self = Self::from_bits(0);

    /// A whole number of pixels.
    pub const fn from_pixels(pixels: i32) -> Self {
        Self::from_bits(pixels.saturating_mul(256))
    }

    /// The speed that covers this many pixels in a second.
    pub const fn per_second(pixels: u16) -> Self {
        let ticks = super::TICKS_PER_SECOND as i32;
        Self::from_bits((pixels as i32 * 256 + ticks / 2) / ticks)
    }

    /// A length in 256ths of a pixel.
    pub const fn from_bits(bits: i32) -> Self {
        Self(I24F8::from_bits(bits))
    }

    /// The length in 256ths of a pixel.
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    /// Whole pixels, rounded down.
    pub const fn pixels(self) -> i32 {
        self.to_bits() >> 8
    }

    /// The length without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Multiplies by a fraction of [`tables::UNIT`] with a sign, rounding the same way on both sides of zero.
    #[inline]
    pub(crate) const fn scaled(self, fraction: u32, negate: bool) -> Self {
        let size = tables::scale(self.to_bits().unsigned_abs(), fraction) as i32;
        Self::from_bits(if (self.to_bits() < 0) != negate { size.wrapping_neg() } else { size })
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Length {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Length {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<Score> for Length {
    type Output = Self;

    #[inline]
    fn mul(self, share: Score) -> Self {
        self.scaled(share.bits(), false)
    }
}
