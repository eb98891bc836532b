//! When a reaction is possible, and what is added to its score. Compiled scenes store these.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::math::Score;
use crate::world::decode::{read_whole, stored};

/// Something that is true or false of a creature as it thinks. The cheap ones come first, as a clause asks in this order.
/// Compiled scenes store them by their place, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Fact {
    Running,
    Busy,
    Engaged,
    Hungry,
    Tired,
    Hurt,
    Grazes,
    CanHeal,
    CanBite,
    FoodNear,
    BaitNear,
    Chewing,
    Watching,
    BackingOff,
    Blocked,
    Attacking,
    Provoked,
    Curious,
    LostTarget,
    Afraid,
    Threatened,
    ThreatNear,
    InDanger,
    Watchful,
    Startled,
    Ambushed,
    Ordered,
    ShotComing,
    HasScent,
    Cornered,
    Trapped,
}

impl Fact {
    #[cfg(feature = "authoring")]
    pub(crate) const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) const fn set(facts: &[Self]) -> u32 {
        match facts {
            [] => 0,
            [first, rest @ ..] => first.bit() | Self::set(rest),
        }
    }
}

stored! {
    /// Facts that must all be true, and facts that must all be false.
    #[derive(Pod, Zeroable)]
    #[repr(C)]
    pub(crate) struct Clause {
        pub(crate) all: u32,
        pub(crate) none: u32,
    }
}

impl Clause {
    pub(crate) const ALWAYS: Self = Self::all(&[]);

    /// Stands for a fact that always holds, in a set of [`triggers`](Self::triggers).
    pub(crate) const NO_TRIGGER: u32 = 1 << 31;

    /// One fact that each of some alternatives needs. Those that need their reaction to be running are left out.
    pub(crate) const fn triggers(alternatives: &[Self]) -> u32 {
        let [first, rest @ ..] = alternatives else { return 0 };
        let needed = first.all & !Fact::Engaged.bit();
        Self::triggers(rest)
            | match needed {
                0 => Self::NO_TRIGGER,
                _ if needed & Fact::Running.bit() != 0 => 0,
                _ => needed & needed.wrapping_neg(),
            }
    }

    pub(crate) const fn all(facts: &[Fact]) -> Self {
        Self { all: Fact::set(facts), none: 0 }
    }

    pub(crate) const fn unless(self, facts: &[Fact]) -> Self {
        Self { none: Fact::set(facts), ..self }
    }
}

/// When a reaction gets its species' `commitment`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Commitment {
    /// While it is the one under way.
    Running,
    /// The same, and until a threat comes it keeps the score that it began with, so that it is finished.
    Lasting,
    Always,
    Never,
}

stored! {
    /// What is added to a reaction's score in some case.
    #[derive(Pod, Zeroable)]
    #[repr(C)]
    pub(crate) struct Rank {
        pub(crate) when: Clause,
        /// The bits of two scores. A score under `least` is made up to it, and then `add` is added.
        pub(crate) least: u16,
        pub(crate) add: u16,
        pub(crate) commitment: u32,
    }
}

impl Rank {
    pub(crate) const USUAL: Self = Self::when(Clause::ALWAYS);

    pub(crate) const fn when(when: Clause) -> Self {
        Self { when, least: 0, add: 0, commitment: Commitment::Running as u32 }
    }

    pub(crate) const fn adding(self, percent: u8) -> Self {
        Self { add: Score::percent(percent).to_bits(), ..self }
    }

    pub(crate) const fn at_least(self, percent: u8) -> Self {
        Self { least: Score::percent(percent).to_bits(), ..self }
    }

    pub(crate) const fn committed(self, commitment: Commitment) -> Self {
        Self { commitment: commitment as u32, ..self }
    }

    #[inline]
    pub(crate) fn commitment(&self) -> Option<Commitment> {
        Commitment::from_repr(self.commitment as usize)
    }
}

/// What else follows from a reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tags(u8);

bitflags::bitflags! {
    impl Tags: u8 {
        /// While it is possible, [`Fact::Engaged`] holds for the rows after it.
        const ENGAGES = 1;
        /// Its score is the chance that the creature attacks, which is rolled once an encounter.
        const ROLLS = 1 << 1;
        /// The creature stays clear of the threat's place for a while afterwards.
        const RETREATS = 1 << 2;
        /// The creature forgets a target that it has lost.
        const GIVES_UP = 1 << 3;
        /// It is possible with a score of zero, and when its steps end it is still the one under way.
        const REPEATS = 1 << 4;
        /// It is taken up when no other is possible.
        const IDLE = 1 << 5;
        /// Explanations list it only while it is possible.
        const QUIET = 1 << 6;
    }
}

read_whole!(Tags = Tags::empty());
