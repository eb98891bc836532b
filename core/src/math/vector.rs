use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::tables::{ARCTANGENT, HYPOTENUSE, RECIPROCAL, SINE, UNIT, normalising_shift, scale, shifted};
use super::{Angle, Length, Score};

/// A position, an offset or a velocity. +x is right and +y is down.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Vector};
///
/// let offset = Vector::from_pixels(0, 40) - Vector::from_pixels(0, 10);
/// assert_eq!(offset.angle(), Angle::QUARTER);
/// assert_eq!(offset.length(), Length::from_pixels(30));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Vector {
    /// Rightwards.
    pub x: Length,
    /// Downwards.
    pub y: Length,
}

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::from_bits(0, 0);

    /// A vector from its parts.
    pub const fn new(x: Length, y: Length) -> Self {
        Self { x, y }
    }

    /// A vector of whole pixels.
    pub const fn from_pixels(x: i32, y: i32) -> Self {
        Self::new(Length::from_pixels(x), Length::from_pixels(y))
    }

    #[inline]
    pub(crate) const fn from_bits(x: i32, y: i32) -> Self {
        Self::new(Length::from_bits(x), Length::from_bits(y))
    }

    #[inline]
    pub(crate) const fn bits(self) -> (i32, i32) {
        (self.x.to_bits(), self.y.to_bits())
    }

    /// The vector of a given direction and length.
    pub const fn polar(angle: Angle, length: Length) -> Self {
        let quarter = angle.to_bits() >> 14;
        let within = (angle.to_bits() as u32 & 0x3FFF) << 1;
        let (rising, falling) = (SINE.at(within), SINE.at(UNIT - within));
        let (cosine, sine) = if quarter & 1 == 0 { (falling, rising) } else { (rising, falling) };
        Self::new(length.scaled(cosine, quarter == 1 || quarter == 2), length.scaled(sine, quarter >= 2))
    }

    /// The direction, within 0.02 degrees. The zero vector gives [`Angle::ZERO`].
    pub const fn angle(self) -> Angle {
        self.to_polar().0
    }

    /// The length, within one part in 5,000.
    pub const fn length(self) -> Length {
        self.to_polar().1
    }

    /// The direction and the length together, for the price of either.
    pub const fn to_polar(self) -> (Angle, Length) {
        let (x, y) = self.bits();
        let (across, down) = (x.unsigned_abs(), y.unsigned_abs());
        let (long, short) = if across >= down { (across, down) } else { (down, across) };
        if long == 0 {
            return (Angle::ZERO, Length::ZERO);
        }
        let shift = normalising_shift(long);
        let slope = (shifted(short, shift) * RECIPROCAL.at(shifted(long, shift) - UNIT)) >> 15;
        let slope = if slope > UNIT || short == long { UNIT } else { slope };

        let mut turn = ((ARCTANGENT.at(slope) + 2) >> 2) as u16;
        if down > across {
            turn = Angle::QUARTER.to_bits() - turn;
        }
        if x < 0 {
            turn = Angle::HALF.to_bits() - turn;
        }
        if y < 0 {
            turn = turn.wrapping_neg();
        }
        let length = long + scale(long, HYPOTENUSE.at(slope));
        let length = if length > i32::MAX as u32 { i32::MAX } else { length as i32 };
        (Angle::from_bits(turn), Length::from_bits(length))
    }

    /// Whether `other` is no further away than `radius`. It cannot overflow, however far apart they are.
    #[inline]
    pub const fn is_within(self, other: Self, radius: Length) -> bool {
        let across = self.x.to_bits().abs_diff(other.x.to_bits());
        let down = self.y.to_bits().abs_diff(other.y.to_bits());
        let reach = radius.to_bits() as u32;
        if radius.to_bits() < 0 || across > reach || down > reach {
            return false;
        }
        let shift = if reach < UNIT { 0 } else { 1 - normalising_shift(reach) };
        let (across, down, reach) = (across >> shift, down >> shift, reach >> shift);
        across * across + down * down <= reach * reach
    }

    /// The same direction, shortened to `limit` if it is longer.
    #[must_use]
    pub fn limited(self, limit: Length) -> Self {
        if self.is_within(Self::ZERO, limit) {
            self
        } else {
            Self::polar(self.angle(), limit.max(Length::ZERO))
        }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<Score> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, share: Score) -> Self {
        Self::new(self.x * share, self.y * share)
    }
}
