//! A party: postcard records. Their number in a byte is followed by each [`Member`] and its [`Belonging`]s.
//!
//! Fields and variants are never reordered or removed. Names are text, so that any scene can be matched by them.

use serde::{Deserialize, Serialize};

use crate::world::stored::Envelope;

pub(super) const ENVELOPE: Envelope = Envelope { magic: *b"TFPY", version: 1 };

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Identity<'a> {
    Player(u8),
    Species(&'a str),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Member<'a> {
    #[serde(borrow)]
    pub(super) identity: Identity<'a>,
    /// With no health, it is downed.
    pub(super) stimuli: [u16; 8],
    pub(super) personality: [u8; 8],
    /// In ticks.
    pub(super) age: u32,
    pub(super) random: u32,
}

/// Someone who means the same in another world.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Fellow {
    Player(u8),
    /// By their place in the party.
    Member(u8),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Belonging<'a> {
    /// There are no more.
    End,
    Need {
        name: &'a str,
        level: u16,
        weight: u16,
    },
    Trait {
        name: &'a str,
        value: u8,
    },
    /// A state that a step or the game has brought on, with the ticks until it lapses if it does.
    State {
        name: &'a str,
        ticks_left: u16,
    },
    /// Of a carcass, it has the species.
    Cargo {
        kind: &'a str,
        species: Option<&'a str>,
        portions: u16,
        ticks_left: u16,
        giver: Option<Fellow>,
    },
    Trust {
        who: Fellow,
        trust: u16,
    },
    Parent(Fellow),
    Follows(Fellow),
    Defends(Fellow),
    Stays,
    Tag(u32),
    /// It had an order, or memories, about what has stayed behind.
    LeftOrder,
    LeftMemories,
    /// What a cue predicts, and how strongly in 2,048ths.
    ExpectsFood {
        cue: &'a str,
        strength: i16,
    },
    ExpectsHarm {
        cue: &'a str,
        strength: i16,
    },
    /// A trick, and the cue on which it pays if it needs one.
    Trick {
        name: &'a str,
        cue: Option<&'a str>,
        strength: i16,
    },
}
