//! The snapshot: postcard records, in the order that they have here.
//!
//! The lasting part is a [`Header`]; the tiles; for each species a [`PopulationRecord`], a [`SlotRecord`] for each of its
//! slots, and its [`Track`]s; the [`Bullet`]s; and the places of the items. In version 2 each [`Life`] is followed
//! by its [`Extra`]s, and each item's place by its [`Thing`]. Version 3 has more sorts of extra. The rest is
//! scratch, which only the rules that wrote it read.

use serde::{Deserialize, Serialize};

use crate::world::store::MaybeByte;
use crate::world::stored::Envelope;

pub(super) const ENVELOPE: Envelope = Envelope { magic: *b"TFSN", version: 3 };

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    /// A hash of the scene's names, size and limits.
    pub(super) fingerprint: u32,
    pub(super) rules: u16,
    /// The checksum of the compiled scene. Scratch is only read if this is the same too.
    pub(super) scene: u32,
    pub(super) now: u32,
    pub(super) light: u16,
    pub(super) shots: u16,
    pub(super) items: u16,
    pub(super) fired: u16,
    pub(super) paths_found: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PopulationRecord {
    pub(super) random: u32,
    pub(super) spawned: u32,
    pub(super) prints: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SlotRecord {
    /// Of who is in it, or of who will be next.
    pub(super) id: u32,
    pub(super) life: Option<Life>,
}

/// Positions are in 256ths of a pixel. No health means a dead player, or a death not yet reported.
#[derive(Serialize, Deserialize)]
pub(super) struct Life {
    pub(super) position: (i32, i32),
    pub(super) heading: u16,
    pub(super) home: (i32, i32),
    pub(super) stimuli: [u16; 8],
    pub(super) personality: [u8; 8],
    pub(super) age: u32,
    pub(super) random: u32,
    pub(super) node: Option<u16>,
    pub(super) sequence: u8,
    pub(super) has_goal: bool,
    pub(super) hurries: bool,
}

/// Oldest first, in pixels.
#[derive(Serialize, Deserialize)]
pub(super) struct Track {
    pub(super) owner: u32,
    pub(super) position: (u16, u16),
    pub(super) heading: u8,
    pub(super) sequence: u8,
    pub(super) age: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Bullet {
    pub(super) position: (i32, i32),
    pub(super) heading: u16,
    pub(super) owner: u32,
    pub(super) species: u8,
    pub(super) ticks_left: u16,
    pub(super) serial: u16,
}

/// An item. Names are hashes, so that they outlive an edit that adds or moves one.
#[derive(Serialize, Deserialize)]
pub(super) struct Thing {
    /// None for bait.
    pub(super) kind: Option<u32>,
    pub(super) portions: u16,
    pub(super) ticks_left: u16,
    pub(super) giver: Option<u32>,
    pub(super) species: u8,
}

/// Something lasting that only some species have. New sorts go last.
#[derive(Serialize, Deserialize)]
pub(super) enum Extra {
    /// There are no more.
    End,
    Need {
        name: u32,
        level: u16,
        weight: u16,
    },
    Trait {
        name: u32,
        value: u8,
    },
    State {
        now: Option<u32>,
        chosen: Option<u32>,
        chosen_left: u16,
        settling: u16,
    },
    Parent(u32),
    Cargo(Thing),
    /// These two are entries of its memory, by their places.
    Acquaintance {
        place: u8,
        who: u32,
        trust: u16,
    },
    Landmark {
        place: u8,
        landmark: u16,
        position: (u16, u16),
        ticks_left: u16,
    },
    /// An order: its `OrderKind`, whom or where it is about, and whom it is fighting.
    Order {
        kind: MaybeByte,
        who: Option<u32>,
        at: Option<(i32, i32)>,
        foe: Option<u32>,
        is_cancelled: bool,
    },
    /// The game drives it.
    Driven {
        has_moved: bool,
    },
    Tag(u32),
    /// It is downed.
    Down {
        is_unreported: bool,
    },
    /// The ends of orders that have yet to be reported, as `OrderData` has them.
    Endings {
        cancelled: u16,
        predecessors: u16,
        is_removed: bool,
    },
    /// One of its cues: how strongly it predicts food and harm, in 2,048ths, and where it is in a trial.
    Cue {
        name: u32,
        strengths: [i16; 2],
        trial: u8,
    },
    /// One of its tricks: the cues that it is tied to, with their strengths in 63rds, and the last time that it was done.
    Trick {
        name: u32,
        links: [(Option<u32>, i8); 2],
        cue: Option<u32>,
        phase: u8,
        is_praised: bool,
        is_fed: bool,
    },
}
