use super::ids::{CallId, CreatureId, CueId, ItemId, ReactionId, SpeciesId, StateId, TerrainId};
use super::lesson::Lesson;
use crate::math::{Score, Vector};
use crate::mind::Feedback;
use crate::senses::Landmark;

/// Something that happened in a tick. See [`World::tick_with`](super::World::tick_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A creature became aware of a target.
    #[non_exhaustive]
    Noticed {
        /// Who noticed.
        creature: CreatureId,
        /// Who was noticed.
        target: CreatureId,
    },
    /// A creature settled whether to attack.
    #[non_exhaustive]
    Rolled {
        /// Who decided.
        creature: CreatureId,
        /// Whom it might attack.
        target: CreatureId,
        /// The probability that it would.
        chance: Score,
        /// Whether it does.
        attacks: bool,
    },
    /// A creature stopped to give warning of a blow, which comes after its species' `windup`.
    #[non_exhaustive]
    Windup {
        /// Who is about to strike.
        creature: CreatureId,
        /// At whom.
        target: CreatureId,
    },
    /// The blow after a wind-up found its target out of reach.
    #[non_exhaustive]
    Missed {
        /// Who struck.
        creature: CreatureId,
        /// At whom.
        target: CreatureId,
    },
    /// A bite landed.
    #[non_exhaustive]
    Bit {
        /// Who bit.
        creature: CreatureId,
        /// Who was bitten.
        target: CreatureId,
        /// The health that it cost.
        damage: Score,
    },
    /// A shot was fired.
    #[non_exhaustive]
    Fired {
        /// Who fired.
        creature: CreatureId,
    },
    /// A shot landed.
    #[non_exhaustive]
    Hit {
        /// Who fired it.
        creature: CreatureId,
        /// Who was hit.
        target: CreatureId,
        /// The health that it cost.
        damage: Score,
    },
    /// A creature ate a plant, a portion of an item, or its kill.
    #[non_exhaustive]
    Ate {
        /// Who ate.
        creature: CreatureId,
        /// What.
        food: Food,
    },
    /// A creature was born.
    #[non_exhaustive]
    Born {
        /// The young.
        creature: CreatureId,
        /// Its parent.
        parent: CreatureId,
    },
    /// A creature or a player died.
    #[non_exhaustive]
    Died {
        /// Who died.
        creature: CreatureId,
        /// What it was.
        species: SpeciesId,
        /// Where.
        position: Vector,
        /// Of what.
        cause: Cause,
        /// Its [tag](super::World::set_tag), which can no longer be looked up.
        tag: Option<u32>,
    },
    /// One of a `revivable` species lost all its health, and lies where it fell.
    #[non_exhaustive]
    Downed {
        /// Who.
        creature: CreatureId,
        /// What would have killed it.
        cause: Cause,
    },
    /// A hunter began to follow footprints.
    #[non_exhaustive]
    FoundTrail {
        /// The hunter.
        creature: CreatureId,
        /// Whose prints they are.
        owner: CreatureId,
    },
    /// A hunter came to a print with no next one.
    #[non_exhaustive]
    LostTrail {
        /// The hunter.
        creature: CreatureId,
    },
    /// A creature took up a reaction whose steps the scene gives.
    #[non_exhaustive]
    Began {
        /// Who.
        creature: CreatureId,
        /// Which.
        reaction: ReactionId,
    },
    /// A creature came to the end of a reaction whose steps the scene gives.
    #[non_exhaustive]
    Finished {
        /// Who.
        creature: CreatureId,
        /// Which.
        reaction: ReactionId,
    },
    /// A step that the scene gives failed, which ended its reaction.
    #[non_exhaustive]
    Failed {
        /// Who.
        creature: CreatureId,
        /// Which.
        reaction: ReactionId,
        /// The step, counted from 0.
        step: u8,
        /// Why it failed.
        why: Failure,
    },
    /// A reaction whose steps the scene gives was broken off. Each that begins ends in this, `Finished` or `Failed`.
    #[non_exhaustive]
    Interrupted {
        /// Who.
        creature: CreatureId,
        /// Which.
        reaction: ReactionId,
        /// The step that it had come to, counted from 0.
        step: u8,
        /// The reaction that took over. There is none after a death or a change of state.
        by: Option<ReactionId>,
    },
    /// A creature changed state.
    #[non_exhaustive]
    Became {
        /// Who.
        creature: CreatureId,
        /// The new state, or none if it is back to its usual self.
        state: Option<StateId>,
    },
    /// One of a creature's own needs reached one.
    #[non_exhaustive]
    Craved {
        /// Who.
        creature: CreatureId,
        /// The need's place among its species' needs.
        need: u8,
    },
    /// A creature made a call.
    #[non_exhaustive]
    Called {
        /// Who.
        creature: CreatureId,
        /// Which.
        call: CallId,
    },
    /// A creature heard a call that it heeds.
    #[non_exhaustive]
    Heard {
        /// Who heard it.
        creature: CreatureId,
        /// Which.
        call: CallId,
        /// Who made it. For a game's call from nobody, it is an id that no creature has.
        caller: CreatureId,
    },
    /// A creature picked up an item.
    #[non_exhaustive]
    Took {
        /// Who.
        creature: CreatureId,
        /// Its kind.
        item: ItemId,
    },
    /// A creature put down an item.
    #[non_exhaustive]
    Dropped {
        /// Who.
        creature: CreatureId,
        /// Its kind.
        item: ItemId,
        /// Where.
        position: Vector,
    },
    /// A meal or a wound moved a creature's trust in another.
    #[non_exhaustive]
    Trusted {
        /// Whose trust it is.
        creature: CreatureId,
        /// In whom.
        target: CreatureId,
        /// What it is now.
        trust: Score,
    },
    /// A creature learnt of a place.
    #[non_exhaustive]
    Remembered {
        /// Who.
        creature: CreatureId,
        /// What is there.
        landmark: Landmark,
        /// Where.
        position: Vector,
    },
    /// A creature that can be taught heard one of its cues.
    #[non_exhaustive]
    Cued {
        /// Who.
        creature: CreatureId,
        /// Which.
        cue: CueId,
        /// The trick that it means to do, if any.
        trick: Option<ReactionId>,
        /// One less the strength of the trick that it knows best on that cue.
        doubt: Score,
    },
    /// A creature was praised or scolded by a call, or ate a treat soon after a trick.
    #[non_exhaustive]
    Trained {
        /// Who.
        creature: CreatureId,
        /// How.
        feedback: Feedback,
        /// The latest trick that this was for, if it had just done any.
        trick: Option<ReactionId>,
    },
    /// A lesson's strength rose to its [threshold](Lesson::threshold).
    #[non_exhaustive]
    Learnt {
        /// Who has learnt it.
        creature: CreatureId,
        /// What.
        lesson: Lesson,
    },
    /// A lesson's strength fell back below its threshold.
    #[non_exhaustive]
    Unlearnt {
        /// Who had learnt it.
        creature: CreatureId,
        /// What.
        lesson: Lesson,
    },
    /// A creature's [order](super::World::order) ended.
    #[non_exhaustive]
    OrderEnded {
        /// Who.
        creature: CreatureId,
        /// How.
        ending: Ending,
    },
    /// An item rotted away.
    #[non_exhaustive]
    Rotted {
        /// Its kind.
        item: ItemId,
        /// Where.
        position: Vector,
    },
    /// A day began, in a scene that has days.
    #[non_exhaustive]
    Dawn {
        /// How many days have passed.
        day: u32,
    },
    /// A night began, in a scene that has days.
    #[non_exhaustive]
    Dusk {
        /// How many days have passed.
        day: u32,
    },
}

impl Event {
    /// The creature that acted, or that it happened to. With no [`subject`](Self::subject), it is an id
    /// that no creature has.
    pub const fn creature(&self) -> CreatureId {
        self.summary().1
    }

    /// The [`creature`](Self::creature), unless it happened to nobody, as dawn does.
    pub fn subject(&self) -> Option<CreatureId> {
        Some(self.creature()).filter(|&creature| creature != CreatureId::NOBODY)
    }

    /// Its name in logs, such as `lost_trail`.
    pub const fn name(&self) -> &'static str {
        self.summary().0
    }

    const fn summary(&self) -> (&'static str, CreatureId) {
        match *self {
            Self::Noticed { creature, .. } => ("noticed", creature),
            Self::Rolled { creature, .. } => ("rolled", creature),
            Self::Windup { creature, .. } => ("windup", creature),
            Self::Missed { creature, .. } => ("missed", creature),
            Self::Bit { creature, .. } => ("bit", creature),
            Self::Fired { creature } => ("fired", creature),
            Self::Hit { creature, .. } => ("hit", creature),
            Self::Ate { creature, .. } => ("ate", creature),
            Self::Born { creature, .. } => ("born", creature),
            Self::Died { creature, .. } => ("died", creature),
            Self::Downed { creature, .. } => ("downed", creature),
            Self::FoundTrail { creature, .. } => ("found_trail", creature),
            Self::LostTrail { creature } => ("lost_trail", creature),
            Self::Began { creature, .. } => ("began", creature),
            Self::Finished { creature, .. } => ("finished", creature),
            Self::Failed { creature, .. } => ("failed", creature),
            Self::Interrupted { creature, .. } => ("interrupted", creature),
            Self::Became { creature, .. } => ("became", creature),
            Self::Craved { creature, .. } => ("craved", creature),
            Self::Called { creature, .. } => ("called", creature),
            Self::Heard { creature, .. } => ("heard", creature),
            Self::Took { creature, .. } => ("took", creature),
            Self::Dropped { creature, .. } => ("dropped", creature),
            Self::Trusted { creature, .. } => ("trusted", creature),
            Self::Remembered { creature, .. } => ("remembered", creature),
            Self::Cued { creature, .. } => ("cued", creature),
            Self::Trained { creature, .. } => ("trained", creature),
            Self::Learnt { creature, .. } => ("learnt", creature),
            Self::Unlearnt { creature, .. } => ("unlearnt", creature),
            Self::OrderEnded { creature, .. } => ("order_ended", creature),
            Self::Rotted { .. } => ("rotted", CreatureId::NOBODY),
            Self::Dawn { .. } => ("dawn", CreatureId::NOBODY),
            Self::Dusk { .. } => ("dusk", CreatureId::NOBODY),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Event {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "{=u32} {=str}", self.creature().get(), self.name());
    }
}

/// Why a creature died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// Of wounds, from this creature if from any.
    Killed(Option<CreatureId>),
    /// Of hunger.
    Starved,
    /// Of old age.
    OldAge,
    /// Of one of its species' own needs, by its place among them.
    Need(u8),
}

/// What a creature ate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Food {
    /// What grows on a terrain.
    Plant(TerrainId),
    /// A portion of an item.
    Item(ItemId),
    /// One of this species that it had killed.
    Kill(SpeciesId),
}

/// Why a step failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Failure {
    /// It knows of no target for the step.
    NoTarget,
    /// There is no way to the target.
    NoWay,
    /// The target was not where it was last sensed.
    Lost,
    /// The target had been eaten, taken or killed.
    Gone,
    /// There is nowhere to run.
    Cornered,
    /// It is too tired to go on.
    Spent,
    /// It carries something else or nothing to drop, or there would be no room to put the item down.
    Cargo,
    /// The game would not have it. Only a [game's own step](super::skill) fails so.
    Refused,
    /// It had long stopped getting any nearer to its target.
    Stalled,
    /// Someone hurt it while it stood.
    Hurt,
}

impl Failure {
    /// Its name in logs, such as `no_way`.
    pub const fn name(self) -> &'static str {
        <Self as strum::VariantNames>::VARIANTS[self as usize]
    }
}

/// How an [`Order`](super::Order) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Ending {
    /// It was carried out.
    Done,
    /// The game cancelled it, gave another, or took the creature away.
    Cancelled,
    /// It could not be carried out.
    Failed(Failure),
    /// The creature died.
    Died,
}

impl Ending {
    /// Its name in logs: `done`, `cancelled`, `died`, or that of the failure.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Cancelled => "cancelled",
            Self::Failed(why) => why.name(),
            Self::Died => "died",
        }
    }
}
