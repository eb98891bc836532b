use core::fmt;

use super::limits::MAX_PLAYERS;

/// A creature or a player. Players are 0 to 3, and an id is never used twice in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CreatureId(u32);

impl CreatureId {
    /// The id that no creature has.
    pub(crate) const NOBODY: Self = Self(u32::MAX);

    /// The id with this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn get(self) -> u32 {
        self.0
    }

    pub(crate) const fn is_player(self) -> bool {
        self.0 < MAX_PLAYERS as u32
    }
}

impl fmt::Display for CreatureId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A species, by its place in its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SpeciesId(u8);

impl SpeciesId {
    /// The players' species, which every scene has.
    pub const PLAYER: Self = Self(0);

    /// The species in this place.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its place.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A kind of terrain, by its place in its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TerrainId(u8);

impl TerrainId {
    /// The terrain in this place.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its place.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A reaction, built in or a species' own. [`Species::reaction_name`](super::Species::reaction_name) names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ReactionId(u8);

impl ReactionId {
    /// The reaction with this number.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A state, by its place among its species' states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct StateId(u8);

impl StateId {
    /// The state with this number.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A kind of item, by its place in its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ItemId(u8);

impl ItemId {
    /// Bait, which every scene has.
    pub const BAIT: Self = Self(0);
    /// A carcass, which every scene has.
    pub const CARCASS: Self = Self(1);

    /// The kind of item with this number.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A call, by its place in its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CallId(u8);

impl CallId {
    /// The call with this number.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A cue, by its place among those that its species [learns from](super::Scene::cues).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CueId(u8);

impl CueId {
    /// The cue with this number.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
