//! Saved games, which outlive edits to their scenes.

use core::ffi::{c_char, c_void};

use tinyfauna_core::world::{Change, Loss};

use crate::handle::{TfWorld, change, read};
use crate::pointer::{self, give_bytes};
use crate::status::TfStatus;
use crate::units::{TF_NOBODY, TfId, TfVector};

/// What was done to fit a saved world into an edited scene, and which fields of its `TfChange` tell more.
/// Later releases add kinds.
#[repr(u8)]
pub enum TfChangeKind {
    /// Something that this header has no name for.
    Other = 0,
    /// Whoever had the id `old` now has `creature`, which no saved id equals.
    Renumbered = 1,
    /// `creature` was in a wall or off the map at `from`, and is at `to`.
    Moved = 2,
    /// Whoever had the id `old`, of the species `name`, is gone because of `why`.
    Dropped = 3,
    /// `creature` has come over without `loss`, which may have a `name`.
    Lost = 4,
    /// The scene spawns more than it did, and `creature` is one of them.
    Added = 5,
    /// An item of the kind `name` was in a wall or off the map at `from`, and is at `to`.
    ItemMoved = 6,
    /// An item of the kind `name` at `from` is gone because of `why`.
    ItemDropped = 7,
    /// The scene lays out more than it did, and an item of the kind `name` at `to` is one of them.
    ItemAdded = 8,
    /// One more of the species or the kind of item `name` could not be added because of `why`.
    NotAdded = 9,
    /// The game had made the tile whose middle is `from` the terrain `name`, and it is that no longer.
    TileReset = 10,
    /// So many `prints` and `shots` are gone.
    TracesDropped = 11,
    /// The game had made the tile whose middle is `from` the terrain `name`, and it stays so where the scene has another.
    TileKept = 12,
    /// The scene puts `count` of the species or the kind of item `name` in a new place, and those in the save stand for them.
    SpawnSkipped = 13,
}

/// What a creature had, and an edited scene has no place for.
#[repr(u8)]
pub enum TfLoss {
    /// Nothing, or something that this header has no name for.
    Other = 0,
    /// The need `name`.
    Need = 1,
    /// The trait `name`.
    Trait = 2,
    /// The state `name`.
    State = 3,
    /// The item `name`. If the scene still has such items, it is on the ground.
    Cargo = 4,
    /// Its home or goal, which is now the nearest open place.
    Home = 5,
    /// The node that it was making for.
    Route = 6,
    /// Its parent, or some of the individuals or places that it knew.
    Memories = 7,
    /// The order that it was under.
    Order = 8,
    /// Its tag.
    Tag = 9,
    /// What it had learnt about the cue or the trick `name`.
    Lesson = 10,
}

/// One thing that a load changed. A field that its kind does not use is `TF_NOBODY` or zero.
#[repr(C)]
pub struct TfChange {
    /// What was done.
    pub kind: TfChangeKind,
    /// `TF_STATUS_UNKNOWN` if the scene no longer has its sort, `TF_STATUS_FULL` or `TF_STATUS_BLOCKED`.
    pub why: TfStatus,
    /// What was lost.
    pub loss: TfLoss,
    /// An id in the new world.
    pub creature: TfId,
    /// An id in the saved world.
    pub old: TfId,
    /// Where it was.
    pub from: TfVector,
    /// Where it is.
    pub to: TfVector,
    /// A number of prints.
    pub prints: u32,
    /// A number of shots.
    pub shots: u32,
    /// UTF-8 with no closing zero, so print it with `%.*s`. It is never null.
    pub name: *const c_char,
    /// The bytes of `name`.
    pub name_len: usize,
    /// A number of creatures or items.
    pub count: u32,
}

impl From<Change<'_>> for TfChange {
    fn from(change: Change<'_>) -> Self {
        use TfChangeKind as Kind;

        let named = |kind, name: &str| Self {
            kind,
            why: TfStatus::Ok,
            loss: TfLoss::Other,
            creature: TF_NOBODY,
            old: TF_NOBODY,
            from: TfVector::default(),
            to: TfVector::default(),
            prints: 0,
            shots: 0,
            name: if name.is_empty() { c"".as_ptr() } else { name.as_ptr().cast() },
            name_len: name.len(),
            count: 0,
        };
        let plain = |kind| named(kind, "");
        match change {
            Change::Renumbered { from, to } => {
                Self { old: from.get(), creature: to.get(), ..plain(Kind::Renumbered) }
            }
            Change::Moved { creature, from, to } => {
                Self { creature: creature.get(), from: from.into(), to: to.into(), ..plain(Kind::Moved) }
            }
            Change::Dropped { creature, species, why } => {
                Self { old: creature.get(), why: why.into(), ..named(Kind::Dropped, species) }
            }
            Change::Lost { creature, what } => {
                let (loss, name) = loss_parts(what);
                Self { creature: creature.get(), loss, ..named(Kind::Lost, name) }
            }
            Change::Added { creature } => Self { creature: creature.get(), ..plain(Kind::Added) },
            Change::ItemMoved { item, from, to } => {
                Self { from: from.into(), to: to.into(), ..named(Kind::ItemMoved, item) }
            }
            Change::ItemDropped { item, position, why } => {
                Self { from: position.into(), why: why.into(), ..named(Kind::ItemDropped, item) }
            }
            Change::ItemAdded { item, position } => {
                Self { to: position.into(), ..named(Kind::ItemAdded, item) }
            }
            Change::NotAdded { name, why } => Self { why: why.into(), ..named(Kind::NotAdded, name) },
            Change::TileReset { tile, terrain } => {
                Self { from: tile.centre().into(), ..named(Kind::TileReset, terrain) }
            }
            Change::TileKept { tile, terrain } => {
                Self { from: tile.centre().into(), ..named(Kind::TileKept, terrain) }
            }
            Change::SpawnSkipped { name, count } => Self { count, ..named(Kind::SpawnSkipped, name) },
            Change::TracesDropped { prints, shots } => Self { prints, shots, ..plain(Kind::TracesDropped) },
            _ => plain(Kind::Other),
        }
    }
}

fn loss_parts(loss: Loss<'_>) -> (TfLoss, &str) {
    match loss {
        Loss::Need(name) => (TfLoss::Need, name),
        Loss::Trait(name) => (TfLoss::Trait, name),
        Loss::State(name) => (TfLoss::State, name),
        Loss::Cargo(name) => (TfLoss::Cargo, name),
        Loss::Home => (TfLoss::Home, ""),
        Loss::Route => (TfLoss::Route, ""),
        Loss::Memories => (TfLoss::Memories, ""),
        Loss::Order => (TfLoss::Order, ""),
        Loss::Tag => (TfLoss::Tag, ""),
        Loss::Lesson(name) => (TfLoss::Lesson, name),
        _ => (TfLoss::Other, ""),
    }
}

/// Told of each change, which lasts only for the call. Meanwhile the world answers `TF_STATUS_BUSY`.
pub type TfReporter = Option<unsafe extern "C" fn(change: *const TfChange, context: *mut c_void)>;

pub(crate) unsafe fn tell(reporter: TfReporter, change: Change<'_>, context: *mut c_void) {
    if let Some(reporter) = reporter {
        unsafe { reporter(&TfChange::from(change), context) }
    }
}

/// Writes a snapshot together with the world's scene, so that `tf_world_load` can read it after any edit.
///
/// It sets `len` even when it answers `TF_STATUS_SHORT`. With no capacity the buffer may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_save(
    world: *const TfWorld,
    scene: *const u8,
    scene_len: usize,
    bytes: *mut u8,
    capacity: usize,
    len: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let scene = pointer::scene(scene, scene_len)?;
            give_bytes(world.save_len(scene), bytes, capacity, len, |out| world.save(scene, out))
        })
    }
}

/// Goes back to a save. `scene` is the world's, and may be an edited form of the one that was saved. A save of a
/// scene with another name is `TF_STATUS_OTHER_SCENE`, unless this one lists that under `formerly`.
///
/// If it fails, the world is unchanged and nothing is reported. `reporter` and `context` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_load(
    world: *mut TfWorld,
    scene: *const u8,
    scene_len: usize,
    bytes: *const u8,
    len: usize,
    reporter: TfReporter,
    context: *mut c_void,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            pointer::with_scene(scene, scene_len, |scene| {
                Ok(world.load_into(scene, pointer::items(bytes, len)?, &mut |change| {
                    tell(reporter, change, context)
                })?)
            })
        })
    }
}

/// The same as `tf_world_load`, for a bare snapshot and the scene that it was taken of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_migrate(
    world: *mut TfWorld,
    scene: *const u8,
    scene_len: usize,
    old_scene: *const u8,
    old_scene_len: usize,
    bytes: *const u8,
    len: usize,
    reporter: TfReporter,
    context: *mut c_void,
) -> TfStatus {
    unsafe {
        change(world, |world| {
            let (scene, old) = (pointer::scene(scene, scene_len)?, pointer::scene(old_scene, old_scene_len)?);
            Ok(world
                .migrate(scene, old, pointer::items(bytes, len)?, |change| tell(reporter, change, context))?)
        })
    }
}
