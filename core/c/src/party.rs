//! Creatures that leave one world and enter another.

use core::ffi::c_void;

use tinyfauna_core::world::{CreatureId, PartyError};

use crate::handle::{TfWorld, change};
use crate::parts::TfScene;
use crate::pointer::{self, give, offer};
use crate::save::{TfReporter, tell};
use crate::status::TfStatus;
use crate::units::{TF_MAX_PARTY, TfId, TfVector, id_or_nobody};

/// The ids of those who have entered a world, in the order in which they left the last.
#[repr(C)]
pub struct TfParty {
    /// The first `count` of these.
    pub ids: [TfId; TF_MAX_PARTY],
    /// How many there are.
    pub count: usize,
}

impl From<PartyError> for TfStatus {
    fn from(error: PartyError) -> Self {
        match error {
            PartyError::Bytes(error) => error.into(),
            PartyError::Member { why, .. } => why.into(),
            _ => Self::Invalid,
        }
    }
}

/// Takes up to `TF_MAX_PARTY` creatures and players out of a world of `scene`, with what they carry, and writes them as bytes.
///
/// It sets `len` even when it answers `TF_STATUS_SHORT`, and then nobody leaves. With no capacity the buffer may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_leave(
    world: *mut TfWorld,
    scene: *const TfScene,
    ids: *const TfId,
    count: usize,
    bytes: *mut u8,
    capacity: usize,
    len: *mut usize,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let (scene, mut all) = (TfScene::open(scene)?, [CreatureId::new(0); TF_MAX_PARTY]);
            let party = all.get_mut(..count).ok_or(TfStatus::Invalid)?;
            for (member, &id) in party.iter_mut().zip(pointer::items(ids, count)?) {
                *member = CreatureId::new(id);
            }
            let needed = world.leave_len(scene, party)?;
            if bytes.is_null() && capacity > 0 {
                return Err(TfStatus::Null);
            }
            give(len, needed)?;
            if needed > capacity {
                return Err(TfStatus::Short);
            }
            Ok(world.leave(scene, party, pointer::zeroed(bytes, needed)?).map(drop)?)
        })
    }
}

/// Adds those who `tf_world_leave` wrote to a world of `scene`, at a place. A player takes over from the one of its number.
/// The reporter is told of all that they lose. It, `context` and `party` may be null.
///
/// If any cannot come in, none does. That is `TF_STATUS_UNKNOWN` for a species that the scene lacks, and `TF_STATUS_UNABLE`
/// for one that is downed and not `revivable`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_enter(
    world: *mut TfWorld,
    scene: *const TfScene,
    bytes: *const u8,
    len: usize,
    at: TfVector,
    reporter: TfReporter,
    context: *mut c_void,
    party: *mut TfParty,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let (scene, bytes) = (TfScene::open(scene)?, pointer::items(bytes, len)?);
            let entered = world.enter(scene, bytes, at.into(), |change| tell(reporter, change, context))?;
            let ids = core::array::from_fn(|place| id_or_nobody(entered.get(place).copied()));
            offer(party, TfParty { ids, count: entered.len() })
        })
    }
}
