//! What a world copies from its scene, in the forms that the tick wants. None of it changes.
//!
//! A table ends after its last record that is not all zeros, so a scene pays for none that it has no use for.

use core::ops::{Deref, Range};

use bytemuck::{Pod, Zeroable};

use super::compact::{MaybeByte, MaybeU16};
use super::creature::SLOW_TICK;
use crate::math::{Score, Ticks};
use crate::mind::Temperament;
use crate::motion::Node;
use crate::world::engine::SystemId;
use crate::world::scene::params::Values;

/// A part of a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    #[inline]
    pub(crate) const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// Up to 255 of the first 65,536 records of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShortSpan {
    count: u8,
    first: [u8; 2],
}

impl ShortSpan {
    #[inline]
    pub(crate) const fn range(self) -> Range<usize> {
        let first = u16::from_le_bytes(self.first) as usize;
        first..first + self.count as usize
    }

    /// The place in its table of one of its records.
    #[inline(always)]
    pub(crate) const fn place(self, number: usize) -> Option<usize> {
        if number < self.count as usize {
            Some(u16::from_le_bytes(self.first) as usize + number)
        } else {
            None
        }
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.count == 0
    }
}

impl From<Span> for ShortSpan {
    fn from(Span { start, end }: Span) -> Self {
        if start == end {
            Self::zeroed()
        } else {
            Self { count: (end - start) as u8, first: (start as u16).to_le_bytes() }
        }
    }
}

/// A species' part of a column: how many records each of its slots has, and where they would start for slot zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Share(u32);

impl Share {
    pub(crate) const NONE: Self = Self(0);

    /// The part that has the records of a slot at `start`.
    pub(crate) const fn new(slot: usize, start: usize, width: usize) -> Self {
        if width == 0 {
            Self::NONE
        } else {
            Self((start.wrapping_sub(slot * width) as u32) << 8 | width as u32)
        }
    }

    #[inline]
    pub(crate) const fn width(self) -> usize {
        (self.0 & 0xFF) as usize
    }

    /// The first record of one of its slots.
    #[inline]
    pub(crate) const fn start(self, slot: usize) -> usize {
        (self.0.wrapping_add(((slot * self.width()) as u32) << 8) >> 8) as usize
    }
}

/// A species' parts of the pools, and what it is born with.
///
/// Each species has slots, prints and a path search of its own, so that none can crowd out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Population {
    pub(crate) slots: Span,
    pub(crate) prints: Span,
    /// Where its path search starts, if it has one.
    pub(crate) search: u32,
    /// Its first pattern, how many it draws from, and how many that its steps name come after those.
    pub(crate) first_pattern: u16,
    pub(crate) patterns: u8,
    pub(crate) own_patterns: u8,
    pub(crate) temperament: Temperament,
    /// The ranges that its stimuli start in.
    pub(crate) stimuli: Temperament,
}

impl Population {
    /// The time, shifted so that its slots take turns.
    #[inline]
    pub(crate) const fn phase(&self, now: u32, slot: usize) -> u32 {
        now.wrapping_add(slot as u32 - self.slots.start)
    }

    /// Its part of the buckets that index prints by place: about one for every four.
    pub(crate) const fn buckets(&self, species: usize) -> Range<usize> {
        let Range { start, end } = self.prints.range();
        if start == end { 0..0 } else { start / 4 + species..end / 4 + species + 1 }
    }
}

/// What follows from a species' keys and steps, and would be dear to work out in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Features(u16);

bitflags::bitflags! {
    impl Features: u16 {
        /// It makes for what it eats among items other than bait.
        const SCAVENGES = 1;
        /// It has no table for `attack`, and so always does.
        const FEARLESS = 1 << 1;
        /// It looks out for those who attack its kin.
        const DEFENDS = 1 << 2;
        /// A factor or a state reads how many allies it has.
        const COUNTS_ALLIES = 1 << 3;
        /// A step or an order may have it attack anyone.
        const ATTACKS_ANYONE = 1 << 4;
        /// It has [`Interests`].
        const HAS_INTERESTS = 1 << 5;
        /// Its scene says when some reaction is possible.
        const HAS_CONDITIONS = 1 << 6;
        /// A step names its friend, so it keeps track of where that one is.
        const MINDS_FRIEND = 1 << 7;
        /// A step names an item.
        const NAMES_ITEMS = 1 << 8;
        /// A factor or a state reads the light.
        const READS_LIGHT = 1 << 9;
        /// A factor reads something of a target.
        const READS_TARGETS = 1 << 10;
        /// It has a second row for `obey`, with the steps of its `attack`.
        const HAS_ORDERED_ATTACK = 1 << 11;
        /// It has a [`Learner`](super::Learner).
        const LEARNS = 1 << 12;
    }
}

/// How a species behaves as its usual self, or in one of its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpeciesData {
    pub(crate) features: Features,
    /// Its table of reactions, and the row that it takes up when no other is possible.
    pub(crate) rows: ShortSpan,
    pub(crate) idle_row: u8,
    /// The set of systems that it uses.
    pub(crate) systems: u16,
    /// Sets of terrains.
    pub(crate) food: u16,
    pub(crate) closed: u16,
    /// Sets of species.
    pub(crate) eats: u32,
    pub(crate) attacks: u32,
    pub(crate) fears: u32,
    pub(crate) herds: u32,
    /// Those that might come for it.
    pub(crate) menaces: u32,
    pub(crate) values: Values,
}

impl Deref for SpeciesData {
    type Target = Values;

    #[inline]
    fn deref(&self) -> &Values {
        &self.values
    }
}

impl SpeciesData {
    #[inline]
    pub(crate) const fn is(&self, features: Features) -> bool {
        self.features.intersects(features)
    }

    #[inline]
    pub(crate) const fn uses(&self, system: SystemId) -> bool {
        self.systems as u32 >> system as u32 & 1 != 0
    }

    #[inline]
    pub(crate) fn uses_any(&self, systems: &[SystemId]) -> bool {
        self.systems & systems.iter().fold(0, |set, &system| set | 1 << system as u16) != 0
    }

    /// How long it remembers a target, in slow ticks.
    pub(crate) fn memory_span(&self) -> u8 {
        self.memory().get().div_ceil(SLOW_TICK) as u8
    }
}

/// What a species looks out for besides its relations, as its usual self or in a state. Each is a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Interests {
    /// The kinds of item that it eats.
    pub(crate) items: u32,
    pub(crate) calls: u32,
    /// Those that its steps name.
    pub(crate) species: u32,
    pub(crate) terrains: u16,
    /// The game's factors that it reads.
    pub(crate) game_factors: u16,
}

/// Where a species' states, needs and traits are in their tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lists {
    pub(crate) states: ShortSpan,
    pub(crate) needs: ShortSpan,
    pub(crate) traits: ShortSpan,
    /// The rates of its needs as its usual self. Those of each state follow.
    pub(crate) rates: ShortSpan,
}

impl Lists {
    pub(super) const NONE: &Self = &bytemuck::must_cast([0_u8; size_of::<Self>()]);
}

/// What brings on a state. The state's [`SpeciesData`] is as far after the last species' as this is in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StateRule {
    /// A hash of its name.
    pub(crate) name: u32,
    pub(crate) conditions: Span,
    /// The ticks for which it holds when a step brings it on. With none, it holds until another does.
    pub(crate) lasts: u32,
}

/// How fast a need rises, and then kills. No ticks means never.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rate {
    pub(crate) rises: Ticks,
    pub(crate) kills: Ticks,
}

/// One of a state's conditions: its factor is from `least` to `most`, in ticks for age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Threshold {
    pub(crate) factor: u32,
    pub(crate) least: u32,
    pub(crate) most: u32,
}

/// A need or a trait: a hash of its name, and the ranges that its value and its weight are drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Heritable {
    pub(crate) name: u32,
    pub(crate) value: [u8; 2],
    pub(crate) weight: [u8; 2],
}

/// How long a species gives warning of a blow, as its usual self or in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Windup(pub(crate) Ticks);

/// A kind of item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ItemTraits {
    /// A hash of its name.
    pub(crate) name: u32,
    pub(crate) portions: u16,
    /// The hunger that a portion takes away. With none, that is up to the eater or the dead.
    pub(crate) food: Score,
    pub(crate) rots: Ticks,
    /// The set of terrains that it can be taken from.
    pub(crate) sources: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CallKind {
    /// In pixels.
    pub(crate) range: u16,
    pub(crate) lasts: Ticks,
}

/// A node of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stop {
    pub(crate) node: Node,
    /// None at the end of an open route.
    pub(crate) next: MaybeU16,
    pub(crate) padding: u16,
}

/// A factor that the game answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GameFactorData {
    pub(crate) stand_in: Score,
    /// Its place in the game's table, if there is a game.
    pub(crate) code: MaybeByte,
    pub(crate) padding: u8,
}

/// The name of the game's step that the step in the same place of its table is, or stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct StepName(pub(crate) Span);

/// A byte of such a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Letter(pub(crate) u8);
