//! Compiled scenes. Each call checks the whole scene, so these are for setting up.

use core::ffi::c_char;

use crate::handle::TF_WORLD_WORDS;
use crate::pointer::{self, give};
use crate::status::{TfStatus, status};

/// How many words `tf_world_create` needs for a compiled scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_scene_memory_words(scene: *const u8, len: usize, words: *mut usize) -> TfStatus {
    status(|| unsafe { give(words, TF_WORLD_WORDS + pointer::scene(scene, len)?.memory_words()) })
}

/// The species with a name, in any letter case. The players' is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_scene_find_species(
    scene: *const u8,
    len: usize,
    name: *const c_char,
    species: *mut u8,
) -> TfStatus {
    status(|| unsafe {
        let found = pointer::scene(scene, len)?.find_species(pointer::name(name)?);
        give(species, found.ok_or(TfStatus::Unknown)?.index() as u8)
    })
}

/// The terrain with a name, in any letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_scene_find_terrain(
    scene: *const u8,
    len: usize,
    name: *const c_char,
    terrain: *mut u8,
) -> TfStatus {
    status(|| unsafe {
        let found = pointer::scene(scene, len)?.find_terrain(pointer::name(name)?);
        give(terrain, found.ok_or(TfStatus::Unknown)?.index() as u8)
    })
}
