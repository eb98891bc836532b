//! Places and ids in the few bytes that a creature can spare for them.

use bytemuck::{Pod, Zeroable};

use super::record::stored_as;
use crate::math::{Angle, Length, Vector};
use crate::world::ids::{CreatureId, StateId};

/// A word that needs only the alignment of its halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Halves {
    low: u16,
    high: u16,
}

impl Halves {
    #[inline]
    pub(super) const fn of(word: u32) -> Self {
        Self { low: word as u16, high: (word >> 16) as u16 }
    }

    #[inline]
    pub(super) const fn word(self) -> u32 {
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

    /// A test of whether a spot is within a reach of a position along both axes, or only just beyond.
    #[inline]
    pub(crate) fn square_round(position: Vector, reach: Length) -> impl Fn(&Self) -> bool {
        let ((x, y), reach) = (position.bits(), (reach.to_bits() >> 6) + 1);
        let (left, top, span) = ((x >> 6) - reach, (y >> 6) - reach, 2 * reach as u32);
        move |spot| {
            (i32::from(spot.0.low) - left) as u32 <= span && (i32::from(spot.0.high) - top) as u32 <= span
        }
    }
}

/// An `Option<Vector>` as precise as a [`Spot`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct MaybeSpot(Halves);

impl MaybeSpot {
    pub(super) const fn halves(self) -> Halves {
        self.0
    }

    pub(super) const fn from_halves(halves: Halves) -> Self {
        Self(halves)
    }

    pub(crate) const NONE: Self = Self(Halves::of(0));

    #[inline]
    pub(crate) fn some(position: Vector) -> Self {
        let Spot(Halves { low, high }) = Spot::of(position);
        Self(Halves { low: low + 1, high })
    }

    pub(crate) fn of(position: Option<Vector>) -> Self {
        position.map_or(Self::NONE, Self::some)
    }

    #[inline]
    pub(crate) fn get(self) -> Option<Vector> {
        Some(Spot(Halves { low: self.0.low.checked_sub(1)?, high: self.0.high }).position())
    }
}

/// Where a creature is going: to a place, or else in a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Destination(MaybeSpot);

impl Destination {
    #[inline]
    pub(crate) fn at(place: Vector) -> Self {
        Self(MaybeSpot::some(place))
    }

    #[inline]
    pub(crate) const fn along(direction: Angle) -> Self {
        Self(MaybeSpot(Halves { low: 0, high: direction.to_bits() }))
    }

    #[inline]
    pub(crate) fn place(self) -> Option<Vector> {
        self.0.get()
    }

    #[inline]
    pub(crate) const fn is_a_place(self) -> bool {
        self.0.0.low != 0
    }

    #[inline]
    pub(crate) const fn direction(self) -> Option<Angle> {
        if self.is_a_place() { None } else { Some(Angle::from_bits(self.0.0.high)) }
    }
}

/// Declares an `Option` of any number but the largest. Zeroed, it is none.
macro_rules! optional {
    ($($name:ident($number:ty);)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, serde::Serialize, serde::Deserialize)]
        #[repr(transparent)]
        pub(crate) struct $name($number);

        impl $name {
            pub(crate) fn of(number: Option<$number>) -> Self {
                Self(number.map_or(0, |number| number.wrapping_add(1)))
            }

            #[inline]
            pub(crate) const fn get(self) -> Option<$number> {
                self.0.checked_sub(1)
            }
        }

        stored_as! {
            $name: $number = |number| number.0, |bits| Some($name(bits));
        }
    )*};
}

optional! {
    MaybeByte(u8);
    MaybeU16(u16);
    MaybeU32(u32);
}

impl From<Option<StateId>> for MaybeByte {
    fn from(state: Option<StateId>) -> Self {
        Self::of(state.map(|state| state.index() as u8))
    }
}

/// An `Option<CreatureId>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Who(Halves);

impl Who {
    pub(super) const fn halves(self) -> Halves {
        self.0
    }

    pub(super) const fn from_halves(halves: Halves) -> Self {
        Self(halves)
    }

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
    Halves: u32 = Halves::word, |word| Some(Halves::of(word));
    Destination: MaybeSpot = |destination| destination.0, |spot| Some(Destination(spot));
    Who: u32 = |who| who.0.word(), |word| Some(Who(Halves::of(word)));
}

/// In pixels. On the largest map it is at most 2²⁹, and off any map it means nothing.
#[inline]
pub(crate) fn squared_distance(from: Vector, to: Vector) -> u32 {
    let (across, down) = (to.x.pixels() - from.x.pixels(), to.y.pixels() - from.y.pixels());
    across.wrapping_mul(across).wrapping_add(down.wrapping_mul(down)) as u32
}
