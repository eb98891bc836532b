//! A world in the caller's memory: its handle comes first, and then its pools.

use core::cell::{Ref, RefCell};
use core::mem::MaybeUninit;
use core::ptr;

use tinyfauna_core::world::{Engine, RULES, Scene, World};

use crate::game::TfGame;
use crate::names::TfName;
use crate::parts::{TfScene, tf_scene_open};
use crate::pointer::{self, offer, place};
use crate::status::{Outcome, TfStatus, status};

pub(crate) type Core = World<&'static mut [u32]>;

/// A running scene.
pub struct TfWorld {
    /// Made from its own address, so that other memory, or a copy of this, is not taken for a world.
    seal: usize,
    /// A callback may call back in, so C's borrows are checked.
    core: RefCell<Core>,
}

/// The words that a world needs beyond its scene's own.
pub const TF_WORLD_WORDS: usize = 192;

const _: () = assert!(size_of::<TfWorld>() + align_of::<TfWorld>() <= TF_WORLD_WORDS * size_of::<u32>());

fn seal(world: *const TfWorld) -> usize {
    world.addr() ^ 0x7466_5764
}

unsafe fn open<'a>(world: *const TfWorld) -> Outcome<&'a RefCell<Core>> {
    if world.is_null() {
        Err(TfStatus::Null)
    } else if !world.is_aligned() || unsafe { (*world).seal } != seal(world) {
        Err(TfStatus::NotAWorld)
    } else {
        Ok(unsafe { &(*world).core })
    }
}

pub(crate) unsafe fn borrow<'a>(world: *const TfWorld) -> Outcome<Ref<'a, Core>> {
    unsafe { open(world) }?.try_borrow().map_err(|_| TfStatus::Busy)
}

pub(crate) unsafe fn read(world: *const TfWorld, body: impl FnOnce(&Core) -> Outcome) -> TfStatus {
    status(|| body(&*unsafe { borrow(world) }?))
}

pub(crate) unsafe fn change(world: *mut TfWorld, body: impl FnOnce(&mut Core) -> Outcome) -> TfStatus {
    status(|| body(&mut *unsafe { open(world) }?.try_borrow_mut().map_err(|_| TfStatus::Busy)?))
}

/// The number of this library's rules of behaviour. Hashes can only be compared under the same number.
#[unsafe(no_mangle)]
pub extern "C" fn tf_rules() -> u16 {
    RULES
}

/// Starts a scene in `memory`, which must then stay where it is, untouched, while the world is used. Stand-ins run for any
/// steps and factors that the scene leaves to a game.
///
/// The scene's bytes are not needed afterwards. There is nothing to free: to end a world, reuse its memory,
/// though never from inside its own tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_start(
    scene: *const TfScene,
    seed: u32,
    memory: *mut u32,
    words: usize,
    world: *mut *mut TfWorld,
) -> TfStatus {
    status(|| unsafe {
        let scene = scene.as_ref().ok_or(TfStatus::Null)?;
        Start { seed, memory, words, world, lacks: ptr::null_mut() }
            .on(scene, Engine::nameless(scene.parts()?))
    })
}

/// The same as `tf_world_start`, with a game's code for the scene's own steps and factors.
///
/// If the game lacks one, it answers `TF_STATUS_LACKS` and sets `lacks` to its name. `lacks` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_start_with(
    scene: *const TfScene,
    game: *const TfGame,
    seed: u32,
    memory: *mut u32,
    words: usize,
    world: *mut *mut TfWorld,
    lacks: *mut TfName,
) -> TfStatus {
    status(|| unsafe {
        let (scene, game) = scene.as_ref().zip(game.as_ref()).ok_or(TfStatus::Null)?;
        game.check()?;
        Start { seed, memory, words, world, lacks }.on(scene, Engine::of(scene.parts()?).with_game(game))
    })
}

/// The same as `tf_world_start`, for any compiled scene. It checks the whole scene, and links every part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_create(
    scene: *const u8,
    len: usize,
    seed: u32,
    memory: *mut u32,
    words: usize,
    world: *mut *mut TfWorld,
) -> TfStatus {
    let mut opened = MaybeUninit::uninit();
    match unsafe { tf_scene_open(scene, len, opened.as_mut_ptr()) } {
        TfStatus::Ok => unsafe { tf_world_start(opened.as_ptr(), seed, memory, words, world) },
        refused => refused,
    }
}

struct Start {
    seed: u32,
    memory: *mut u32,
    words: usize,
    world: *mut *mut TfWorld,
    lacks: *mut TfName,
}

impl Start {
    /// Every refusal comes before the memory is touched, as a world may still be in it.
    unsafe fn on(&self, scene: &TfScene, engine: Engine) -> Outcome {
        let Self { seed, memory, words, .. } = *self;
        let opened = Scene::checked_before(unsafe { pointer::items(scene.bytes, scene.len) }?);
        let (scene, out) = (opened.as_ref().map_err(|&why| why)?, unsafe { place(self.world) }?);
        let pool_words = scene.memory_words_on(engine).map_err(|name| {
            _ = unsafe { offer(self.lacks, TfName::from(name)) };
            TfStatus::Lacks
        })?;
        if memory.is_null() {
            return Err(TfStatus::Null);
        } else if !memory.is_aligned() {
            return Err(TfStatus::Invalid);
        } else if words < TF_WORLD_WORDS + pool_words {
            return Err(TfStatus::Short);
        }
        let handle = unsafe { settle(memory, pool_words) }?;
        handle.core.get_mut().restart(scene, engine, seed).map_err(|_| TfStatus::Short)?;
        out.write(handle);
        Ok(())
    }
}

/// Puts a world of no scene in some memory. It is out of line, so that the stack that it takes is given back.
#[inline(never)]
unsafe fn settle<'a>(memory: *mut u32, pool_words: usize) -> Outcome<&'a mut TfWorld> {
    let handle = memory.map_addr(|address| address.next_multiple_of(align_of::<TfWorld>())).cast::<TfWorld>();
    unsafe {
        let core = RefCell::new(World::unstarted(pointer::zeroed(memory.add(TF_WORLD_WORDS), pool_words)?));
        handle.write(TfWorld { seal: seal(handle), core });
        Ok(&mut *handle)
    }
}
