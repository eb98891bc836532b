//! Places and ids in the few bytes that a creature can spare for them.

use bytemuck::{Pod, Zeroable};

use super::record::stored_as;
use crate::math::Vector;
use crate::world::ids::CreatureId;

/// A word that needs only the alignment of its halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Halves {
    low: u16,
    high: u16,
}

impl Halves {
    #[inline]
    const fn of(word: u32) -> Self {
        Self { low: word as u16, high: (word >> 16) as u16 }
    }

    #[inline]
    const fn word(self) -> u32 {
        self.low as u32 | (self.high as u32) << 16
    }
}

/// A remembered position, in quarter pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Spot(Halves);

impl Spot {
    #[inline]
    pub(crate) fn of(position: Vector) -> Self {
        let quarters = |bits: i32| ((bits.max(0) as u32 + 32) >> 6).min(0xFFFE) as u16;
        let (x, y) = position.bits();
        Self(Halves { low: quarters(x), high: quarters(y) })
    }

    #[inline]
    pub(crate) const fn position(self) -> Vector {
        Vector::from_bits((self.0.low as i32) << 6, (self.0.high as i32) << 6)
    }
}

/// An `Option<Vector>` as precise as a [`Spot`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct MaybeSpot(Halves);

impl MaybeSpot {
    pub(crate) const NONE: Self = Self(Halves::of(0));

    #[inline]
    pub(crate) fn some(position: Vector) -> Self {
        let Spot(Halves { low, high }) = Spot::of(position);
        Self(Halves { low: low + 1, high })
    }

    #[inline]
    pub(crate) fn get(self) -> Option<Vector> {
        Some(Spot(Halves { low: self.0.low.checked_sub(1)?, high: self.0.high }).position())
    }
}

/// An `Option<CreatureId>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Who(Halves);

impl Who {
    pub(crate) const NOBODY: Self = Self(Halves::of(0));

    #[inline]
    pub(crate) const fn some(id: CreatureId) -> Self {
        Self(Halves::of(id.get().wrapping_add(1)))
    }

    #[inline]
    pub(crate) fn of(id: Option<CreatureId>) -> Self {
        id.map_or(Self::NOBODY, Self::some)
    }

    #[inline]
    pub(crate) fn get(self) -> Option<CreatureId> {
        self.0.word().checked_sub(1).map(CreatureId::new)
    }

    #[inline]
    pub(crate) const fn is_somebody(self) -> bool {
        self.0.word() != 0
    }

    #[inline]
    pub(crate) fn is(self, id: CreatureId) -> bool {
        self == Self::some(id)
    }
}

stored_as! {
    Spot: u32 = |spot| spot.0.word(), |word| Some(Spot(Halves::of(word)));
    MaybeSpot: u32 = |spot| spot.0.word(), |word| Some(MaybeSpot(Halves::of(word)));
    Who: u32 = |who| who.0.word(), |word| Some(Who(Halves::of(word)));
}

/// In pixels. On the largest map it is at most 2²⁹, and off any map it means nothing.
#[inline(always)]
pub(crate) fn squared_distance(from: Vector, to: Vector) -> u32 {
    let (across, down) = (to.x.pixels() - from.x.pixels(), to.y.pixels() - from.y.pixels());
    across.wrapping_mul(across).wrapping_add(down.wrapping_mul(down)) as u32
}
