use bytemuck::{Pod, Zeroable};

use crate::math::Vector;

/// A remembered position, in quarter pixels so that it takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Spot(pub(crate) u32);

impl Spot {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn of(position: Vector) -> Self {
        let quarters = |bits: i32| ((bits.max(0) as u32 + 32) >> 6).min(0xFFFE);
        let (x, y) = position.bits();
        Self(quarters(x) | quarters(y) << 16)
    }

    #[inline]
    pub(crate) const fn position(self) -> Vector {
        Vector::from_bits(((self.0 & 0xFFFF) << 6) as i32, ((self.0 >> 16) << 6) as i32)
    }
}
