use super::{CreatureId, SpeciesId};
use crate::math::{Score, Vector};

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
    /// A creature ate a plant, some bait or its kill.
    #[non_exhaustive]
    Ate {
        /// Who ate.
        creature: CreatureId,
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
}

impl Event {
    /// The creature that acted, or that it happened to.
    pub const fn creature(&self) -> CreatureId {
        self.summary().1
    }

    /// Its name in logs, such as `lost_trail`.
    pub const fn name(&self) -> &'static str {
        self.summary().0
    }

    const fn summary(&self) -> (&'static str, CreatureId) {
        match *self {
            Self::Noticed { creature, .. } => ("noticed", creature),
            Self::Rolled { creature, .. } => ("rolled", creature),
            Self::Bit { creature, .. } => ("bit", creature),
            Self::Fired { creature } => ("fired", creature),
            Self::Hit { creature, .. } => ("hit", creature),
            Self::Ate { creature } => ("ate", creature),
            Self::Born { creature, .. } => ("born", creature),
            Self::Died { creature, .. } => ("died", creature),
            Self::FoundTrail { creature, .. } => ("found_trail", creature),
            Self::LostTrail { creature } => ("lost_trail", creature),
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
}
