//! Conversions for the edge of a game: floats, and pairs of pixels.

use core::f32::consts::TAU;

use super::tables::UNIT;
use super::{Angle, Length, Score, Vector};

/// The nearest whole number, with halves away from zero. It saturates, and NaN gives zero.
const fn nearest(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_add(((value - whole as f32).clamp(-0.5, 0.5) * 2.0) as i32)
}

impl Length {
    /// The nearest length to a number of pixels. It saturates, and NaN gives zero.
    pub const fn from_f32(pixels: f32) -> Self {
        Self::from_bits(nearest(pixels * 256.0))
    }

    /// The length in pixels, which is exact up to 65,536 of them.
    pub const fn to_f32(self) -> f32 {
        self.to_bits() as f32 / 256.0
    }
}

impl Vector {
    /// The nearest vector to these pixels. It saturates, and NaN gives zero.
    ///
    /// ```
    /// use tinyfauna_core::math::Vector;
    ///
    /// assert_eq!(Vector::from_f32(1.5, -2.25).to_f32(), (1.5, -2.25));
    /// ```
    pub const fn from_f32(x: f32, y: f32) -> Self {
        Self::new(Length::from_f32(x), Length::from_f32(y))
    }

    /// Both parts in pixels.
    pub const fn to_f32(self) -> (f32, f32) {
        (self.x.to_f32(), self.y.to_f32())
    }
}

impl Angle {
    /// The nearest angle to a number of radians, such as `y.atan2(x)`. NaN gives zero.
    pub const fn from_radians(radians: f32) -> Self {
        Self::from_bits(nearest(radians % TAU * (65536.0 / TAU)) as u16)
    }

    /// The angle in radians, from 0 up to 2π.
    pub const fn to_radians(self) -> f32 {
        self.to_bits() as f32 * (TAU / 65536.0)
    }
}

impl Score {
    /// The nearest score to a number from 0 to 1. It stops at both ends, and NaN gives zero.
    pub const fn from_f32(share: f32) -> Self {
        Self::clamped(nearest(share.clamp(0.0, 1.0) * UNIT as f32) as u32)
    }

    /// The score from 0 to 1.
    pub const fn to_f32(self) -> f32 {
        self.to_bits() as f32 / UNIT as f32
    }
}

/// Whole pixels.
impl From<i32> for Length {
    fn from(pixels: i32) -> Self {
        Self::from_pixels(pixels)
    }
}

/// Pixels.
impl From<Length> for f32 {
    fn from(length: Length) -> Self {
        length.to_f32()
    }
}

/// Whole pixels.
impl From<(i32, i32)> for Vector {
    fn from((x, y): (i32, i32)) -> Self {
        Self::from_pixels(x, y)
    }
}

/// Pixels.
impl From<(f32, f32)> for Vector {
    fn from((x, y): (f32, f32)) -> Self {
        Self::from_f32(x, y)
    }
}

/// Pixels.
impl From<[f32; 2]> for Vector {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::from_f32(x, y)
    }
}

/// Pixels.
impl From<Vector> for (f32, f32) {
    fn from(vector: Vector) -> Self {
        vector.to_f32()
    }
}

/// Pixels.
impl From<Vector> for [f32; 2] {
    fn from(vector: Vector) -> Self {
        vector.to_f32().into()
    }
}
