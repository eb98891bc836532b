//! What version 3 of the compiled scene adds, as postcard records: conditions and ranks, wind-ups, tags, learning, and a game's
//! own steps and factors. Fields are never reordered or removed.

use super::rule::{Clause, Rank, Tags};
use super::step::PackedTarget;
use crate::world::decode::stored;
use crate::world::stored::List;

stored! {
    pub(crate) struct Extension<'a> {
        /// The names of the game's steps.
        pub(crate) steps: List<'a, &'a str>,
        pub(crate) factors: List<'a, GameFactorRecord<'a>>,
        /// One for each species, followed by one for each of its states.
        pub(crate) forms: List<'a, FormRecord<'a>>,
        /// One for each spawn, or none at all.
        pub(crate) tags: List<'a, Option<u32>>,
        /// The names that the scene had before.
        pub(crate) former_names: List<'a, &'a str>,
    }
}

impl Extension<'_> {
    pub(crate) const NONE: Self = Self {
        steps: List::EMPTY,
        factors: List::EMPTY,
        forms: List::EMPTY,
        tags: List::EMPTY,
        former_names: List::EMPTY,
    };
}

stored! {
    pub(crate) struct GameFactorRecord<'a> {
        pub(crate) name: &'a str,
        /// The bits of a score.
        pub(crate) stand_in: u16,
    }

    /// More of how a species behaves, as its usual self or in a state.
    pub(crate) struct FormRecord<'a> {
        pub(crate) rules: List<'a, RuleRecord<'a>>,
        /// In ticks.
        pub(crate) windup: u16,
        /// These two are the same in every state.
        pub(crate) is_revivable: bool,
        pub(crate) is_tagged: bool,
        /// One record for the usual self of a species that learns, and otherwise none.
        pub(crate) learning: List<'a, LearningRecord<'a>>,
    }

    /// Shares are the bits of a score.
    pub(crate) struct LearningRecord<'a> {
        pub(crate) cues: List<'a, PackedTarget>,
        /// The numbers of reactions.
        pub(crate) tricks: &'a [u8],
        pub(crate) rate: u16,
        pub(crate) extinction: u16,
        pub(crate) guess: u16,
        /// The slow ticks in a step of a trial.
        pub(crate) pace: u8,
        /// How many tiles away a terrain is still a cue.
        pub(crate) near: u8,
        /// Sets of calls.
        pub(crate) praise: u32,
        pub(crate) scolding: u32,
        pub(crate) ambush_is_harm: bool,
    }

    /// More parts of a reaction. An empty list leaves the part as it is.
    pub(crate) struct RuleRecord<'a> {
        pub(crate) reaction: u8,
        pub(crate) when: List<'a, Clause>,
        pub(crate) rank: List<'a, Rank>,
        pub(crate) tags: Option<Tags>,
        pub(crate) game_steps: List<'a, GameStepRecord>,
    }

    /// One of a reaction's steps that is the game's. The reaction's script has its stand-in.
    pub(crate) struct GameStepRecord {
        /// Its place among the reaction's steps, and among the game's.
        pub(crate) number: u8,
        pub(crate) step: u8,
        pub(crate) target: PackedTarget,
        /// The number that ends it, in hundredths.
        pub(crate) amount: u16,
    }
}

impl FormRecord<'_> {
    /// That of a scene with no extension.
    pub(crate) const USUAL: Self =
        Self { rules: List::EMPTY, windup: 0, is_revivable: false, is_tagged: false, learning: List::EMPTY };
    /// In ticks.
    pub(crate) const LONGEST_WINDUP: u16 = 8 * crate::math::TICKS_PER_SECOND;
}

impl LearningRecord<'_> {
    /// In tiles.
    pub(crate) const MOST_NEAR: u8 = 4;
}
