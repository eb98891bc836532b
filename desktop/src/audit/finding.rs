//! What an audit finds.

use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{CreatureId, FactorId, Failure, ItemId, ReactionId, SpeciesId, StateId};

/// One foolish thing that one animal has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The tick that shows it best.
    pub tick: u32,
    /// Who.
    pub creature: CreatureId,
    /// Its species.
    pub species: SpeciesId,
    /// Where it was.
    pub position: Vector,
    /// What it did.
    pub fault: Fault,
}

/// What an animal has done, and why. Findings of one species with equal faults have one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant names its fields")]
pub enum Fault {
    /// It died of a need that this reaction meets.
    Died { need: FactorId, reaction: ReactionId, why: Neglect },
    /// It meant to move, and stayed where it was.
    Stuck { reaction: ReactionId },
    /// It went round and round.
    Loop { reaction: ReactionId },
    /// It held an item, and finished a reaction over and over without a pause.
    Repeats { reaction: ReactionId },
    /// A step failed again and again, for one reason.
    Fails { reaction: ReactionId, step: u8, why: Failure },
    /// It went to and fro between two reactions, of which the first is the earlier in its table.
    Dithers { reactions: [ReactionId; 2] },
    /// The same with two states, of which the first may be its usual self.
    Flickers { states: [Option<StateId>; 2] },
    /// It stood while it was being hurt.
    Stands { reaction: ReactionId },
    /// It carried an item back to where that had been taken from.
    Undoes { reaction: ReactionId, item: ItemId },
}

/// What kept an animal from meeting a need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neglect {
    /// It knew of nothing to meet the need with, and was last busy with this reaction.
    Unknown(Option<ReactionId>),
    /// It was in this state, or its usual self, in which the reaction is off.
    TurnedOff(Option<StateId>),
    /// This factor ruled the reaction out.
    Vetoed(FactorId),
    /// The step with this number failed.
    Failed(u8, Failure),
    /// This other reaction kept taking over.
    Outranked(ReactionId),
    /// It was still at it.
    TooLate,
}

impl Fault {
    /// The name of the detector that finds it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Died { .. } => "dies_of_need",
            Self::Stuck { .. } => "stuck",
            Self::Loop { .. } | Self::Repeats { .. } => "loop",
            Self::Fails { .. } => "fails_again",
            Self::Dithers { .. } => "flips_reactions",
            Self::Flickers { .. } => "flips_states",
            Self::Stands { .. } => "stands_hurt",
            Self::Undoes { .. } => "undoes_work",
        }
    }
}
