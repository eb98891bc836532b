//! What version 2 of the compiled scene adds, as postcard records: days, items, calls, and each species'
//! own needs, traits, reactions and states. Fields are never reordered or removed.

use super::schema::{MoveRecord, SpawnArea, SpeciesRecord};
use super::step::{PackedTarget, Step};
use crate::world::decode::stored;
use crate::world::stored::List;

stored! {
    pub(crate) struct Lives<'a> {
        /// Ticks from dawn to dawn; zero for no days.
        pub(crate) day: u32,
        /// The most items on the ground, bait apart, and the most calls in the air.
        pub(crate) items: u16,
        pub(crate) calls: u16,
        /// Bait and carcasses are the first two.
        pub(crate) item_kinds: List<'a, ItemRecord<'a>>,
        pub(crate) call_kinds: List<'a, CallRecord<'a>>,
        /// One for each species.
        pub(crate) species: List<'a, OwnRecord<'a>>,
        pub(crate) placed: List<'a, PlacedRecord>,
        /// One for each spawn.
        pub(crate) starts: List<'a, StartRecord<'a>>,
    }

    pub(crate) struct ItemRecord<'a> {
        pub(crate) name: &'a str,
        pub(crate) sprite: Option<(&'a str, u32)>,
        pub(crate) tint: Option<[u8; 3]>,
        pub(crate) portions: u16,
        /// The hunger that a portion takes away, if that is not up to the eater or the dead.
        pub(crate) food: Option<u16>,
        /// Ticks until it has rotted away; zero for never.
        pub(crate) rots: u16,
        /// The set of terrains that it can be taken from.
        pub(crate) sources: u16,
    }
}

impl ItemRecord<'static> {
    const BAIT: Self =
        Self { name: "bait", sprite: None, tint: None, portions: 1, food: None, rots: 0, sources: 0 };

    pub(crate) const BUILT_IN: [Self; 2] =
        [Self::BAIT, Self { name: "carcass", rots: 90 * 30, ..Self::BAIT }];
}

stored! {
    pub(crate) struct CallRecord<'a> {
        pub(crate) name: &'a str,
        /// In pixels.
        pub(crate) range: u16,
        /// Ticks for which those who heard it keep it in mind.
        pub(crate) lasts: u16,
        /// A set of species.
        pub(crate) heeded_by: u32,
    }

    pub(crate) struct OwnRecord<'a> {
        pub(crate) needs: List<'a, NeedRecord<'a>>,
        pub(crate) traits: List<'a, TraitRecord<'a>>,
        /// The names of its own reactions.
        pub(crate) reactions: List<'a, &'a str>,
        /// The patterns that its steps name.
        pub(crate) patterns: List<'a, List<'a, MoveRecord>>,
        pub(crate) behaviour: BehaviourRecord<'a>,
        pub(crate) states: List<'a, StateRecord<'a>>,
        /// Whether it takes a game's orders.
        pub(crate) obeys: bool,
    }

    /// Ranges have 255 as one.
    pub(crate) struct NeedRecord<'a> {
        pub(crate) name: &'a str,
        pub(crate) start: [u8; 2],
        pub(crate) weight: [u8; 2],
    }

    pub(crate) struct TraitRecord<'a> {
        pub(crate) name: &'a str,
        pub(crate) range: [u8; 2],
    }

    /// What a state can change besides a [`SpeciesRecord`].
    pub(crate) struct BehaviourRecord<'a> {
        /// The set of kinds of item that it eats.
        pub(crate) menu: u32,
        /// For each need, the ticks in which it rises and those in which it then kills; zero for never.
        pub(crate) rates: List<'a, (u16, u16)>,
        pub(crate) scripts: List<'a, ScriptRecord<'a>>,
    }

    pub(crate) struct ScriptRecord<'a> {
        pub(crate) reaction: u8,
        pub(crate) is_off: bool,
        pub(crate) is_urgent: bool,
        /// Ticks from its end until it is possible again.
        pub(crate) every: u16,
        pub(crate) target: PackedTarget,
        /// A built-in reaction with none keeps its own.
        pub(crate) steps: List<'a, Step>,
    }

    pub(crate) struct StateRecord<'a> {
        pub(crate) name: &'a str,
        /// All must hold. With none, only a step or the game brings it on.
        pub(crate) conditions: List<'a, ConditionRecord>,
        /// Ticks for which it holds when a step or the game brings it on; zero for until another does.
        pub(crate) lasts: u16,
        pub(crate) species: SpeciesRecord<'a>,
        pub(crate) behaviour: BehaviourRecord<'a>,
    }

    pub(crate) struct ConditionRecord {
        pub(crate) factor: u8,
        pub(crate) is_below: bool,
        /// Ticks for age, and otherwise the bits of a score.
        pub(crate) threshold: u16,
    }

    /// Items that lie on the ground at the start.
    pub(crate) struct PlacedRecord {
        pub(crate) item: u8,
        pub(crate) count: u16,
        pub(crate) place: SpawnArea,
    }

    /// A spawn's own ranges. An empty list leaves the species' own.
    pub(crate) struct StartRecord<'a> {
        pub(crate) needs: List<'a, [u8; 2]>,
        pub(crate) weights: List<'a, [u8; 2]>,
        pub(crate) traits: List<'a, [u8; 2]>,
        /// The place of the state that they start in.
        pub(crate) state: Option<u8>,
        /// In ticks.
        pub(crate) age: Option<[u16; 2]>,
    }
}

impl StartRecord<'_> {
    /// Says nothing that the species does not.
    #[cfg(feature = "authoring")]
    pub(crate) const USUAL: Self =
        Self { needs: List::EMPTY, weights: List::EMPTY, traits: List::EMPTY, state: None, age: None };
}
