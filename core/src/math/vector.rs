use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::tables::{ARCTANGENT, HYPOTENUSE, RECIPROCAL, SINE, UNIT, normalised, normalising_shift, scale};
use super::{Angle, Length, Score};

/// A position, an offset or a velocity. +x is right and +y is down.
///
/// ```
/// use tinyfauna_core::math::{Angle, Length, Vector};
///
/// let offset = Vector::from_pixels(0, 40) - Vector::from_pixels(0, 10);
/// assert_eq!(offset.angle(), Angle::QUARTER);
/// assert_eq!(offset.length(), Length::from_pixels(30));
/// assert_eq!((offset / 2 + Vector::from((4, 0))).pixels(), (4, 15));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// Both parts in whole pixels, rounded down.
    pub const fn pixels(self) -> (i32, i32) {
        (self.x.pixels(), self.y.pixels())
    }

    /// Both parts to the nearest pixel.
    pub const fn rounded_pixels(self) -> (i32, i32) {
        (self.x.rounded_pixels(), self.y.rounded_pixels())
    }

    #[inline]
    pub(crate) const fn from_bits(x: i32, y: i32) -> Self {
        Self::new(Length::from_bits(x), Length::from_bits(y))
    }

    #[inline]
    pub(crate) const fn bits(self) -> (i32, i32) {
        (self.x.to_bits(), self.y.to_bits())
    }

    /// The sum of two vectors that are no larger than a map, which need not saturate and so is much quicker.
    #[inline(always)]
    pub(crate) const fn stepped(self, step: Self) -> Self {
        let ((x, y), (across, down)) = (self.bits(), step.bits());
        Self::from_bits(x + across, y + down)
    }

    /// The same for the way from one position on a map to another.
    #[inline(always)]
    pub(crate) const fn offset_to(self, other: Self) -> Self {
        let ((x, y), (other_x, other_y)) = (self.bits(), other.bits());
        Self::from_bits(other_x - x, other_y - y)
    }

    /// The vector of a given direction and length.
    pub const fn polar(angle: Angle, length: Length) -> Self {
        let within = (angle.to_bits() as u32 & 0x3FFF) << 1;
        let (rising, falling, size) = (SINE.at(within), SINE.at(UNIT - within), length.to_bits() as u32);
        let (rising, falling) = if size < 2 * UNIT {
            (scale(size, rising) as i32, scale(size, falling) as i32)
        } else {
            (length.scaled(rising).to_bits(), length.scaled(falling).to_bits())
        };
        Self::in_quadrant(angle, falling, rising)
    }

    /// The same for 256ths of a turn and the bits of a short length, which is several times as quick.
    #[inline]
    pub(crate) const fn coarse_polar(bearing: u8, size: u16) -> Self {
        let ((rising, falling), size) = (SINE.mirrored(bearing), size as u32);
        let angle = Angle::from_bits((bearing as u16) << 8);
        Self::in_quadrant(angle, scale(size, falling) as i32, scale(size, rising) as i32)
    }

    /// Turns a vector by the whole quarters of an angle.
    #[inline(always)]
    const fn in_quadrant(angle: Angle, falling: i32, rising: i32) -> Self {
        // Each quarter turn takes (x, y) to (-y, x).
        let (x, y) = match angle.to_bits() & Angle::QUARTER.to_bits() {
            0 => (falling, rising),
            _ => (rising.wrapping_neg(), falling),
        };
        match angle.to_bits() & Angle::HALF.to_bits() {
            0 => Self::from_bits(x, y),
            _ => Self::from_bits(x.wrapping_neg(), y.wrapping_neg()),
        }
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
        let (unit_long, unit_short) = normalised(long, short);
        let slope = (unit_short * RECIPROCAL.at(unit_long & (UNIT - 1))) >> 15;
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

    /// How far it is to `other`. To compare with a radius, [`is_within`](Self::is_within) is quicker.
    pub fn distance(self, other: Self) -> Length {
        (other - self).length()
    }

    /// The direction in which `other` lies.
    pub fn angle_to(self, other: Self) -> Angle {
        (other - self).angle()
    }

    /// The same direction at another length. The zero vector stays as it is.
    ///
    /// It takes the place of normalising and scaling, as a vector of one pixel has only eight bits.
    #[must_use]
    #[doc(alias = "normalize")]
    pub fn with_length(self, length: Length) -> Self {
        if self == Self::ZERO { self } else { Self::polar(self.angle(), length) }
    }

    /// Turned about the origin, clockwise on a screen. Quarter turns are exact.
    #[must_use]
    pub fn rotated(self, turn: Angle) -> Self {
        Self::polar(turn, self.x) + Self::polar(turn + Angle::QUARTER, self.y)
    }

    /// The position that is a share of the way from this one to `other`. Both ends are exact.
    #[must_use]
    pub const fn lerp(self, other: Self, share: Score) -> Self {
        Self::new(self.x.lerp(other.x, share), self.y.lerp(other.y, share))
    }

    /// The position after going straight towards `target` by at most `step`.
    #[must_use]
    pub fn moved_towards(self, target: Self, step: Length) -> Self {
        self + (target - self).limited(step)
    }

    /// The dot product, in 65,536ths of a square pixel. It is positive within a quarter turn of `other`.
    pub const fn dot(self, other: Self) -> i64 {
        let ((x, y), (other_x, other_y)) = (self.bits(), other.bits());
        (x as i64 * other_x as i64).saturating_add(y as i64 * other_y as i64)
    }

    /// The cross product, in 65,536ths of a square pixel. It is positive if `other` is clockwise from this.
    pub const fn cross(self, other: Self) -> i64 {
        let ((x, y), (other_x, other_y)) = (self.bits(), other.bits());
        (x as i64 * other_y as i64).saturating_sub(y as i64 * other_x as i64)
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

impl Mul<i32> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl Mul<Vector> for i32 {
    type Output = Vector;

    #[inline]
    fn mul(self, vector: Vector) -> Vector {
        vector * self
    }
}

impl Div<i32> for Vector {
    type Output = Self;

    #[inline]
    fn div(self, parts: i32) -> Self {
        Self::new(self.x / parts, self.y / parts)
    }
}

impl MulAssign<Score> for Vector {
    #[inline]
    fn mul_assign(&mut self, share: Score) {
        *self = *self * share;
    }
}

impl MulAssign<i32> for Vector {
    #[inline]
    fn mul_assign(&mut self, times: i32) {
        *self = *self * times;
    }
}

impl DivAssign<i32> for Vector {
    #[inline]
    fn div_assign(&mut self, parts: i32) {
        *self = *self / parts;
    }
}

impl Sum for Vector {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::ZERO, Add::add)
    }
}
