use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fixed::types::U0F16;
use rand_core::RngCore;

/// A direction or a turn, in 65,536ths of a full circle. Arithmetic wraps.
///
/// Zero points along +x, and a quarter turn along +y, which is down and so clockwise on a screen.
///
/// ```
/// use tinyfauna_core::math::Angle;
///
/// let heading = Angle::from_degrees(315);
/// assert_eq!(heading.turned_towards(Angle::QUARTER, Angle::from_degrees(45)), Angle::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Angle(U0F16);

impl Angle {
    /// Along +x.
    pub const ZERO: Self = Self::from_bits(0);
    /// 90 degrees: along +y.
    pub const QUARTER: Self = Self::from_bits(1 << 14);
    /// 180 degrees. As a turn rate, it means turning at once.
    pub const HALF: Self = Self::from_bits(1 << 15);
    pub(crate) const EIGHTH: Self = Self::from_bits(1 << 13);

    /// The nearest angle to a number of degrees.
    pub const fn from_degrees(degrees: i32) -> Self {
        let bits = ((degrees.unsigned_abs() % 360 * 65536 + 180) / 360) as u16;
        Self::from_bits(if degrees < 0 { bits.wrapping_neg() } else { bits })
    }

    /// The nearest whole number of degrees, from 0 to 359.
    pub const fn degrees(self) -> u16 {
        let degrees = ((self.to_bits() as u32 * 360 + 32768) >> 16) as u16;
        if degrees == 360 { 0 } else { degrees }
    }

    /// An angle in 65,536ths of a circle.
    pub const fn from_bits(bits: u16) -> Self {
        Self(U0F16::from_bits(bits))
    }

    /// The angle in 65,536ths of a circle.
    pub const fn to_bits(self) -> u16 {
        self.0.to_bits()
    }

    /// Any direction, each as likely as another.
    pub fn random(random: &mut (impl RngCore + ?Sized)) -> Self {
        Self::from_bits((random.next_u32() >> 16) as u16)
    }

    /// The smaller angle between two directions, at most [`Angle::HALF`].
    #[must_use]
    pub const fn between(self, other: Self) -> Self {
        Self::from_bits(self.turn_to(other).unsigned_abs() as u16)
    }

    /// This direction after turning the short way towards `target` by at most `rate`.
    #[must_use]
    #[inline]
    pub fn turned_towards(self, target: Self, rate: Self) -> Self {
        let rate = i32::from(rate.to_bits());
        self + Self::from_bits(self.turn_to(target).clamp(-rate, rate) as u16)
    }

    /// The signed short way round to `other`, in bits; positive is clockwise.
    #[inline]
    pub(crate) const fn turn_to(self, other: Self) -> i32 {
        other.to_bits().wrapping_sub(self.to_bits()) as i16 as i32
    }
}

impl Add for Angle {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
