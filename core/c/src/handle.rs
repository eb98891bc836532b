//! A world in the caller's memory: its handle comes first, and then its pools.

use core::cell::{Ref, RefCell};

use tinyfauna_core::world::{RULES, World};

use crate::pointer::{self, place};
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

/// Starts a compiled scene in `memory`, which must then stay where it is, untouched, while the world is used.
///
/// The scene's bytes are not needed afterwards. There is nothing to free: to end a world, reuse its memory,
/// though never from inside its own tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_create(
    scene: *const u8,
    len: usize,
    seed: u32,
    memory: *mut u32,
    words: usize,
    world: *mut *mut TfWorld,
) -> TfStatus {
    status(|| unsafe {
        let (scene, out) = (pointer::scene(scene, len)?, place(world)?);
        let pool_words = scene.memory_words();
        if memory.is_null() {
            return Err(TfStatus::Null);
        } else if !memory.is_aligned() {
            return Err(TfStatus::Invalid);
        } else if words < TF_WORLD_WORDS + pool_words {
            return Err(TfStatus::Short);
        }
        let pools = pointer::zeroed(memory.add(TF_WORLD_WORDS), pool_words)?;
        let core = World::new(scene, seed, pools).map_err(|_| TfStatus::Short)?;
        let handle =
            memory.map_addr(|address| address.next_multiple_of(align_of::<TfWorld>())).cast::<TfWorld>();
        handle.write(TfWorld { seal: seal(handle), core: RefCell::new(core) });
        out.write(handle);
        Ok(())
    })
}
