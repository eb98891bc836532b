//! The number of the rules, and how large a scene may be.

/// The number of these rules of behaviour. Hashes can only be compared under the same number.
pub const RULES: u16 = 3;

/// The most players in a world.
pub const MAX_PLAYERS: usize = 4;
/// The most species in a scene, of which the first is the players'.
pub const MAX_SPECIES: usize = 32;
/// The most kinds of terrain in a scene.
pub const MAX_TERRAINS: usize = 16;
/// The most tiles along a side of a scene's map.
pub const MAX_MAP_SIDE: u16 = 1024;
/// The most creatures that can leave a world together.
pub const MAX_PARTY: usize = 16;
/// The most creatures in a world.
pub const MAX_CREATURES: u32 = 250_000;

/// The most shots, baits, other items or calls that a scene may allow at once.
pub(crate) const MAX_ITEMS: u16 = 4096;
/// The most entries in a scene's list of spawns.
pub(crate) const MAX_SPAWNS: usize = 65_536;
/// The most patterns of a species, and the most moves of a pattern.
pub(crate) const MAX_PATTERNS: usize = 64;
pub(crate) const MAX_MOVES: usize = 256;
/// The most nodes of all routes together.
pub(crate) const MAX_NODES: usize = 16_384;
/// The range of the size of a species' path search.
pub(crate) const SEARCH_NODES: core::ops::RangeInclusive<u16> = 16..=u16::MAX;

/// The words of a species' path search of some size. With any more, some stored scenes would not fit their boards.
pub(crate) const fn search_words(nodes: u16) -> usize {
    6 * nodes as usize + 16
}

/// The most needs, traits, states and reactions of its own that a species may have.
pub(crate) const MAX_NEEDS: usize = 16;
pub(crate) const MAX_TRAITS: usize = 16;
pub(crate) const MAX_STATES: usize = 16;
pub(crate) const MAX_REACTIONS: usize = 32;
/// The most rows of a species' table, the built-in ones among them.
pub(crate) const MAX_ROWS: usize = super::scene::role::Role::FIRST_OWN as usize + MAX_REACTIONS;
/// The most factors and steps of a reaction, and conditions of a state.
pub(crate) const MAX_FACTORS: usize = 16;
pub(crate) const MAX_STEPS: usize = 32;
pub(crate) const MAX_CONDITIONS: usize = 16;
/// The most factors, the most steps, and the most alternatives and cases, of all the species and states of a scene together.
pub(crate) const MAX_IN_ALL: usize = 60_000;
/// The most kinds of item, bait and carcasses among them, and of call.
pub(crate) const MAX_ITEM_KINDS: usize = 32;
pub(crate) const MAX_CALLS: usize = 32;
/// The most steps, and the most factors, that a scene may leave to a game.
pub(crate) const MAX_GAME_STEPS: usize = 32;
pub(crate) const MAX_GAME_FACTORS: usize = 16;
/// The most tricks that a species can be taught.
pub(crate) const MAX_TRICKS: usize = 16;
/// The most alternatives of a reaction's condition, and the most cases of its rank.
pub(crate) const MAX_CLAUSES: usize = 16;
