//! A skill's state, as words that are the same on every machine.

use crate::world::action::Action;

/// The room that a game's step has for its state.
pub type Words = [u32; 4];

/// State that is packed field by field, so that it is hashed and saved alike whatever a machine's byte order.
pub trait Pack: Sized {
    /// Its words.
    fn pack(&self) -> Words;

    /// What those words hold. A damaged save may give any words at all.
    fn unpack(words: Words) -> Self;
}

impl Pack for () {
    fn pack(&self) -> Words {
        [0; 4]
    }

    fn unpack(_: Words) {}
}

impl Pack for u32 {
    fn pack(&self) -> Words {
        [*self, 0, 0, 0]
    }

    fn unpack(words: Words) -> Self {
        words[0]
    }
}

impl Pack for Words {
    fn pack(&self) -> Words {
        *self
    }

    fn unpack(words: Words) -> Self {
        words
    }
}

/// A tick that a step is waiting for. [`Context::after`](super::Context::after) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline(pub(super) u16);

impl Deadline {
    /// The furthest ahead that one can be, which is 2,000 seconds. One that seems further has passed.
    const FURTHEST: u16 = 60_000;

    #[inline]
    pub(super) fn after(now: u32, ticks: u16) -> Self {
        Self((now as u16).wrapping_add(ticks.min(Self::FURTHEST)))
    }

    #[inline]
    pub(super) const fn ticks_left(self, now: u32) -> u16 {
        let left = self.0.wrapping_sub(now as u16);
        if left > Self::FURTHEST { 0 } else { left }
    }

    /// The number that it packs as, for a state that has other fields.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The deadline with that number.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

impl Pack for Deadline {
    fn pack(&self) -> Words {
        variant(0, self.0)
    }

    fn unpack(words: Words) -> Self {
        Self(parts(words).1)
    }
}

impl Pack for Option<Deadline> {
    fn pack(&self) -> Words {
        self.map_or(variant(0, 0), |deadline| variant(1, deadline.0))
    }

    fn unpack(words: Words) -> Self {
        let (number, field) = parts(words);
        (number != 0).then_some(Deadline(field))
    }
}

impl Pack for Action {
    fn pack(&self) -> Words {
        variant(0, self.index() as u16)
    }

    fn unpack(words: Words) -> Self {
        Self::ALL.get(usize::from(parts(words).1)).copied().unwrap_or(Self::Own)
    }
}

/// One of up to eight variants of an enum, with a field. That is what a creature has room for without a column.
#[inline]
pub(super) const fn variant(number: u8, field: u16) -> Words {
    [(number as u32) << 16 | field as u32, 0, 0, 0]
}

/// The number and the field of a [`variant`].
#[inline]
pub(super) const fn parts(words: Words) -> (u8, u16) {
    ((words[0] >> 16) as u8, words[0] as u16)
}
