//! One sentence of a quest, as it is kept once it has been read.

use tinyfauna_core::math::{Score, TICKS_PER_SECOND};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{CallId, ItemId, SpeciesId, StateId, TerrainId};

use super::plan::FIRST_OWN_RULE;

/// Suspicion rises by this much in a tick of being watched, and otherwise falls by one.
pub(super) const SUSPICION: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verb {
    // Conditions that count what has happened.
    Gather,
    Hunt,
    Use,
    Eat,
    Hear,
    // Conditions on how things are.
    Survive,
    Reach,
    Visit,
    Herd,
    Tame,
    Teach,
    Have,
    Be,
    Above,
    Below,
    Day,
    Night,
    Stage,
    Won,
    Lost,
    // Conditions that a stage keeps to, and does not wait for.
    Protect,
    Unseen,
    // Deeds.
    Change,
    Spawn,
    Make,
    Give,
    Take,
    Count,
    Raise,
    Lower,
    Play,
    Score,
    Say,
    Save,
    Win,
    Lose,
    // Deeds that give an order, or end one.
    Follow,
    Defend,
    Stay,
    Go,
    Chase,
    Flee,
    Release,
    // What only a button does, and `Call`, which is a deed too.
    Sprint,
    Sneak,
    Attack,
    Bait,
    Stone,
    Call,
    Send,
    Nothing,
}

/// Where a sentence stands in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Goal,
    Bonus,
    Then,
    A,
    B,
    X,
    When,
    If,
}

/// The sort of thing that a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Place,
    Species,
    Item,
    Terrain,
    Call,
    State,
    Counter,
    Feeling,
    Sound,
    Trick,
}

impl Sort {
    /// The word that may come before a name, to tell it from one of another sort.
    pub(super) const fn word(self) -> &'static str {
        ["place", "species", "item", "terrain", "call", "state", "counter", "need", "sound", "trick"]
            [self as usize]
    }
}

/// Something that a sentence names, with its number among those of its sort. That of a place is among the plan's.
pub(super) type Name = (Sort, u8);

/// A level of a creature's that a sentence can read or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feeling {
    Stimulus(Stimulus),
    /// In the player.
    Trust,
    Need(u8),
}

impl Feeling {
    /// They are numbered in the order of the variants.
    pub(super) fn numbered(number: u8) -> Self {
        match number.checked_sub(Stimulus::STANDARD.len() as u8) {
            None => Self::Stimulus(Stimulus::STANDARD[usize::from(number)]),
            Some(0) => Self::Trust,
            Some(after) => Self::Need(after - 1),
        }
    }
}

/// Where some words start among a plan's. For speech it is the place of the first line among the scene's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Caption(pub(super) u16);

impl Caption {
    pub(super) const NONE: Self = Self(u16::MAX);
    /// What follows each.
    pub(super) const END: char = '\0';
}

/// One sentence, and how far it has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clause {
    pub(super) verb: Verb,
    pub(super) role: Role,
    /// The rule that it belongs to: 0 for the whole game, then the stages, and then the scene's own.
    pub(super) rule: u8,
    pub(super) is_negated: bool,
    /// How many, or a share in percent, or the pages of a speech.
    pub(super) count: u16,
    /// What it names, in the order that its verb takes them.
    pub(super) names: [Option<Name>; 2],
    pub(super) words: Caption,
    /// How many there are so far. For `unseen` it is suspicion, for `teach` the percent of the way, and for a deed how
    /// many are still to be done.
    pub(super) progress: u32,
}

impl Clause {
    /// A sentence that names nothing and shows no words.
    pub(super) const fn bare(role: Role, rule: u8) -> Self {
        Self {
            verb: Verb::Nothing,
            role,
            rule,
            is_negated: false,
            count: 1,
            names: [None; 2],
            words: Caption::NONE,
            progress: 0,
        }
    }

    /// The number of the first thing of a sort that it names.
    #[inline(never)]
    pub(super) fn named(&self, sort: Sort) -> Option<u8> {
        self.names.iter().flatten().find(|name| name.0 == sort).map(|name| name.1)
    }

    pub(super) fn species(&self) -> Option<SpeciesId> {
        self.named(Sort::Species).map(SpeciesId::new)
    }

    pub(super) fn item(&self) -> Option<ItemId> {
        self.named(Sort::Item).map(ItemId::new)
    }

    pub(super) fn call(&self) -> Option<CallId> {
        self.named(Sort::Call).map(CallId::new)
    }

    pub(super) fn state(&self) -> Option<StateId> {
        self.named(Sort::State).map(StateId::new)
    }

    pub(super) fn feeling(&self) -> Option<Feeling> {
        self.named(Sort::Feeling).map(Feeling::numbered)
    }

    pub(super) fn share(&self) -> Score {
        Score::percent(self.count as u8)
    }

    pub(super) fn is_about(&self, verb: Verb, name: Name) -> bool {
        self.verb == verb && self.names[0] == Some(name)
    }

    /// Whether it is a button's that acts once for each press, with no need to face anything. Only those can share a button.
    pub(super) fn is_one_press(&self) -> bool {
        matches!(self.verb, Verb::Bait | Verb::Stone | Verb::Call | Verb::Send | Verb::Eat)
    }

    /// Whether it turns tiles into others.
    pub(super) fn changes_tiles(&self) -> bool {
        self.verb == Verb::Change || self.picks_up() && self.ground().is_some()
    }

    /// Whether it has the player pick up what it names.
    pub(super) fn picks_up(&self) -> bool {
        self.verb == Verb::Gather && !self.is_negated
    }

    /// The terrain that its place is made of, unless that is a named place.
    pub(super) fn ground(&self) -> Option<TerrainId> {
        self.named(Sort::Terrain).filter(|_| self.named(Sort::Place).is_none()).map(TerrainId::new)
    }

    /// The terrain that `change` or `gather` leaves.
    pub(super) fn leaves(&self) -> Option<TerrainId> {
        self.names[1]
            .filter(|_| matches!(self.verb, Verb::Change | Verb::Gather))
            .map(|name| TerrainId::new(name.1))
    }

    /// Whether a stage waits for it.
    pub(super) fn is_task(&self) -> bool {
        self.role == Role::Goal && self.verb < Verb::Protect
    }

    /// Whether its rule waits for it.
    pub(super) fn is_awaited(&self) -> bool {
        self.role == Role::When || self.is_task()
    }

    pub(super) fn is_tally(&self) -> bool {
        self.verb <= Verb::Hear
    }

    /// Whether it is of one of the scene's own rules, and not of a stage.
    pub(super) fn is_in_own_rule(&self) -> bool {
        self.rule >= FIRST_OWN_RULE
    }

    /// The progress at which a condition is true, or for `unseen` stops being so.
    #[inline(never)]
    pub(super) fn needed(&self) -> u32 {
        match self.verb {
            Verb::Above | Verb::Below | Verb::Stage => 1,
            Verb::Teach => 100,
            Verb::Unseen => u32::from(self.count) * SUSPICION * u32::from(TICKS_PER_SECOND),
            _ => self.count.into(),
        }
    }

    /// How many of what it names there must be for it to be met.
    #[cfg(feature = "authoring")]
    pub(super) fn things_needed(&self) -> u32 {
        if matches!(self.verb, Verb::Use | Verb::Teach) { 1 } else { self.needed() }
    }

    #[inline(never)]
    pub(super) fn is_met(&self) -> bool {
        (self.remaining() == 0) ^ (self.verb == Verb::Unseen) ^ self.is_negated
    }

    pub(super) fn remaining(&self) -> u32 {
        self.needed().saturating_sub(self.progress)
    }

    pub(super) fn holds_in(&self, stage: u8) -> bool {
        self.rule == 0 || self.rule == stage || self.is_in_own_rule()
    }
}
