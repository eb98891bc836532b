//! Creatures that leave one world and enter another.

mod enter;
mod leave;
mod schema;

use core::fmt;
use core::ops::Deref;

use crate::world::ids::CreatureId;
use crate::world::limits::MAX_PARTY;
use crate::world::refused::Refused;
use crate::world::stored::FormatError;

/// The ids of those who have [entered](crate::world::World::enter) a world, in the order in which they left the last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Party(heapless::Vec<CreatureId, MAX_PARTY>);

impl Deref for Party {
    type Target = [CreatureId];

    fn deref(&self) -> &[CreatureId] {
        &self.0
    }
}

/// Why a party could not leave a world or enter one. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PartyError {
    /// The bytes are not a sound party, there is no room to write them, or the scene is not the world's.
    Bytes(FormatError),
    /// One of the party is refused.
    #[non_exhaustive]
    Member {
        /// Its place in the party.
        place: u8,
        /// On leaving, `Unknown` is for an id that is repeated or is of nobody alive or downed, and `OutOfRange` for more
        /// than [`MAX_PARTY`]. On entering, `Unknown` is for a species that the scene lacks, `Full` for one at its limit,
        /// `Blocked` for a body that does not fit there, and `Unable` for one that is downed and not `revivable`.
        why: Refused,
    },
}

impl From<FormatError> for PartyError {
    fn from(error: FormatError) -> Self {
        Self::Bytes(error)
    }
}

impl fmt::Display for PartyError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bytes(FormatError::OtherScene) => out.write_str("the scene is not this world's"),
            Self::Bytes(error) => error.fmt(out),
            Self::Member { place, why: Refused::Unable } => {
                write!(out, "member {place} of the party is downed, and its species is not `revivable` here")
            }
            Self::Member { why: Refused::OutOfRange, .. } => {
                write!(out, "a party has at most {MAX_PARTY} members")
            }
            Self::Member { place, why } => write!(out, "member {place} of the party: {why}"),
        }
    }
}

impl core::error::Error for PartyError {}
