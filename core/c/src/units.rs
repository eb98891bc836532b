//! The core's numbers as C holds them.

use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::world::CreatureId;

use crate::status::{Outcome, TfStatus};

/// A distance in 256ths of a pixel. A speed is the distance covered in a tick.
pub type TfLength = i32;
/// A direction in 65,536ths of a circle, clockwise from +x on a screen.
pub type TfAngle = u16;
/// A share, from 0 to `TF_ONE`.
pub type TfScore = u16;
/// A creature or a player. Players are 0 to 3, and an id is never used twice in a run.
pub type TfId = u32;

/// One pixel as a `TfLength`.
pub const TF_PIXEL: i32 = 256;
/// The side of a tile as a `TfLength`.
pub const TF_TILE: i32 = 4096;
/// The greatest `TfScore`.
pub const TF_ONE: u16 = 32768;
/// The `TfId` that no creature has.
pub const TF_NOBODY: u32 = 0xFFFF_FFFF;
/// In place of a tag, where there is none.
pub const TF_NO_TAG: u32 = 0xFFFF_FFFF;
/// In place of a species, a state or the like, where there is none.
pub const TF_NONE: u8 = 255;
/// How many ticks make a second.
pub const TF_TICKS_PER_SECOND: u16 = 30;
/// The most players in a world.
pub const TF_MAX_PLAYERS: usize = 4;
/// The most creatures that can leave a world together.
pub const TF_MAX_PARTY: usize = 16;

// cbindgen needs the numbers written out.
const _: () = {
    assert!(TF_PIXEL == Length::from_pixels(1).to_bits() && TF_TILE == Length::from_tiles(1).to_bits());
    assert!(TF_ONE == Score::ONE.to_bits() && TF_TICKS_PER_SECOND == tinyfauna_core::math::TICKS_PER_SECOND);
    assert!(TF_MAX_PLAYERS == tinyfauna_core::world::MAX_PLAYERS);
    assert!(TF_MAX_PARTY == tinyfauna_core::world::MAX_PARTY);
};

/// A position. +x is right and +y is down.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TfVector {
    /// Rightwards.
    pub x: TfLength,
    /// Downwards.
    pub y: TfLength,
}

impl From<Vector> for TfVector {
    fn from(vector: Vector) -> Self {
        Self { x: vector.x.to_bits(), y: vector.y.to_bits() }
    }
}

impl From<TfVector> for Vector {
    fn from(vector: TfVector) -> Self {
        Self::new(Length::from_bits(vector.x), Length::from_bits(vector.y))
    }
}

pub(crate) fn score(bits: TfScore) -> Outcome<Score> {
    if bits > TF_ONE { Err(TfStatus::Invalid) } else { Ok(Score::from_bits(bits)) }
}

pub(crate) fn id_or_nobody(id: Option<CreatureId>) -> TfId {
    id.map_or(TF_NOBODY, CreatureId::get)
}

pub(crate) fn somebody(id: TfId) -> Option<CreatureId> {
    (id != TF_NOBODY).then_some(CreatureId::new(id))
}
