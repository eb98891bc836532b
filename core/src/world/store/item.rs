//! An item, apart from where it is.

use bytemuck::Zeroable;

use super::compact::{Halves, Who};
use super::creature::SLOW_TICK;
use super::record::record;
use crate::world::ids::{ItemId, SpeciesId};
use crate::world::limits::MAX_ITEM_KINDS;

record! {
    /// A world that can only have bait keeps none of these.
    struct ItemDetails {
        /// Who put it down.
        giver: Who,
        /// Its portions, the slow ticks until it rots, and its kind or else the species whose carcass it is.
        bits: Halves,
    }
}

/// The first two parts have this many bits each.
const PART: u32 = 13;
const MOST: u32 = (1 << PART) - 1;
const WHAT_SHIFT: u32 = 2 * PART;

impl ItemDetails {
    pub(crate) const BAIT: Self = Self { giver: Who::NOBODY, bits: Halves::of(1) };

    /// One that rots in some ticks, or with none never.
    pub(crate) fn new(kind: ItemId, portions: u16, rots: u16) -> Self {
        let rots = u32::from(rots.div_ceil(SLOW_TICK)).min(MOST);
        let bits = Halves::of((kind.index() as u32) << WHAT_SHIFT | rots << PART);
        Self { bits, ..Self::zeroed() }.with_portions(portions)
    }

    pub(crate) fn with_portions(self, portions: u16) -> Self {
        Self { bits: Halves::of(self.bits.word() & !MOST | u32::from(portions).min(MOST)), ..self }
    }

    /// Makes a carcass that of a species. A player's is of none.
    pub(crate) fn left_by(self, species: SpeciesId) -> Self {
        if self.kind() != ItemId::CARCASS || species == SpeciesId::PLAYER {
            return self;
        }
        let what = (MAX_ITEM_KINDS + species.index()) as u32;
        Self { bits: Halves::of(self.bits.word() & ((1 << WHAT_SHIFT) - 1) | what << WHAT_SHIFT), ..self }
    }

    #[inline]
    pub(crate) const fn kind(&self) -> ItemId {
        match self.bits.word() >> WHAT_SHIFT {
            kind if (kind as usize) < MAX_ITEM_KINDS => ItemId::new(kind as u8),
            _ => ItemId::CARCASS,
        }
    }

    /// Of a creature's carcass, its species.
    pub(crate) fn species(&self) -> Option<SpeciesId> {
        ((self.bits.word() >> WHAT_SHIFT) as u8).checked_sub(MAX_ITEM_KINDS as u8).map(SpeciesId::new)
    }

    pub(crate) const fn portions(&self) -> u16 {
        (self.bits.word() & MOST) as u16
    }

    /// The ticks until it has rotted away, if it rots.
    pub(crate) fn rots_in(&self) -> Option<u16> {
        Some((self.bits.word() >> PART & MOST) as u16 * SLOW_TICK).filter(|&ticks| ticks > 0)
    }

    /// A slow tick of rotting. It says whether that was its last.
    pub(crate) fn rot(&mut self) -> bool {
        let Some(ticks) = self.rots_in() else { return false };
        self.bits = Halves::of(self.bits.word() - (1 << PART));
        ticks == SLOW_TICK
    }
}
