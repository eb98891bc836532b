//! What a world copies from its scene, in the forms that the tick wants. None of it changes.

use core::ops::{Deref, Range};

use bytemuck::{Pod, Zeroable};

use super::animal::SLOW_TICK;
use super::record::flags;
use crate::math::{Score, Ticks};
use crate::mind::Temperament;
use crate::motion::Node;
use crate::world::ids::ReactionId;
use crate::world::scene::lives::TargetRecord;
use crate::world::scene::params::Values;
use crate::world::scene::role::Role;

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

/// A species' part of a column: how many records each of its slots has, and where they would start for slot zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Share(u32);

impl Share {
    pub(crate) const NONE: Self = Self(0);

    /// The part that has the records of a slot at `start`.
    pub(crate) const fn new(slot: usize, start: usize, width: usize) -> Self {
        Self((start.wrapping_sub(slot * width) as u32) << 8 | width as u32)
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
pub(crate) struct Herd {
    pub(crate) slots: Span,
    pub(crate) prints: Span,
    pub(crate) atlas: Span,
    /// Its first pattern, how many it draws from, and how many that its steps name come after those.
    pub(crate) first_pattern: u16,
    pub(crate) patterns: u8,
    pub(crate) own_patterns: u8,
    pub(crate) temperament: Temperament,
    /// The ranges that its stimuli start in.
    pub(crate) stimuli: Temperament,
}

impl Herd {
    /// Its part of the buckets that index prints by place: about one for every four.
    pub(crate) const fn buckets(&self, species: usize) -> Range<usize> {
        let Range { start, end } = self.prints.range();
        if start == end { 0..0 } else { start / 4 + species..end / 4 + species + 1 }
    }
}

flags! {
    /// What a kind uses, so that the others need not ask.
    struct Features {
        /// Needs, traits, states, memory, calls, or steps or gauges of the scene's choosing.
        const OWN_LIFE = 1;
        /// It makes for what it eats among items other than bait.
        const SCAVENGES = 1 << 1;
        /// It has no table for `attack`, and so always does.
        const FEARLESS = 1 << 2;
        const HAS_STATES = 1 << 3;
        /// It looks out for those who attack its kin.
        const DEFENDS = 1 << 4;
        /// It takes a game's orders.
        const OBEYS = 1 << 5;
    }
}

/// How a species behaves as its usual self, or in one of its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Kind {
    pub(crate) features: Features,
    pub(crate) rows: u8,
    pub(crate) first_row: u16,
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

impl Deref for Kind {
    type Target = Values;

    #[inline(always)]
    fn deref(&self) -> &Values {
        &self.values
    }
}

impl Kind {
    #[inline(always)]
    pub(crate) const fn uses(&self, features: Features) -> bool {
        self.features.intersects(features)
    }

    #[inline]
    pub(crate) const fn row_range(&self) -> Range<usize> {
        self.first_row as usize..self.first_row as usize + self.rows as usize
    }

    /// How long it remembers a target, in slow ticks.
    pub(crate) fn memory_span(&self) -> u8 {
        self.memory().get().div_ceil(SLOW_TICK) as u8
    }
}

/// The rest of a [`Kind`], in a scene that has `Lives`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Nature {
    /// A hash of the state's name.
    pub(crate) name: u32,
    /// The sets of kinds of item that it eats, of species that its steps name, and of calls that it heeds.
    pub(crate) menu: u32,
    pub(crate) watches: u32,
    pub(crate) heeds: u32,
    pub(crate) rates: Span,
    pub(crate) conditions: Span,
    /// The kinds of its species' states, and its species' needs and traits.
    pub(crate) states: Span,
    pub(crate) needs: Span,
    pub(crate) traits: Span,
    /// The set of terrains that its steps name.
    pub(crate) landmarks: u16,
    /// How long the state holds when a step brings it on.
    pub(crate) lasts: Ticks,
}

/// A reaction: one row of a kind's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Row {
    pub(crate) reaction: u8,
    pub(crate) factors: u8,
    pub(crate) first_factor: u16,
    pub(crate) scale: Score,
}

impl Row {
    #[inline]
    pub(crate) const fn id(&self) -> ReactionId {
        ReactionId::new(self.reaction)
    }

    #[inline]
    pub(crate) const fn role(&self) -> Option<Role> {
        Role::of(self.id())
    }
}

flags! {
    struct ScriptFlags {
        /// It is never possible in this state.
        const OFF = 1;
        const URGENT = 1 << 1;
    }
}

/// The rest of a [`Row`], in a scene that has `Lives`. With no steps, a built-in reaction has its usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Script {
    pub(crate) steps: Span,
    pub(crate) target: TargetRecord,
    pub(crate) every: Ticks,
    /// Its place in a creature's rests.
    pub(crate) rest: u8,
    pub(crate) flags: ScriptFlags,
    /// The number of its reaction.
    pub(crate) reaction: u16,
}

/// How fast a need rises, and then kills. No ticks means never.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rate {
    pub(crate) rises: Ticks,
    pub(crate) kills: Ticks,
}

/// One of a state's conditions: its gauge is from `least` to `most`, in ticks for age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Condition {
    pub(crate) gauge: u32,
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
    /// The next one's place, counted from one. Zero at the end of an open route.
    pub(crate) after: u32,
}

impl Stop {
    pub(crate) fn next(&self) -> Option<u16> {
        self.after.checked_sub(1).map(|place| place as u16)
    }
}
