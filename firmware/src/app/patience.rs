//! How long the work on a scene may take before a board takes it for a hang.
//!
//! All that a tick or a drawing does is bounded for each creature, item and tile, and each of those takes memory.

use tinyfauna_core::world::Scene;

/// The milliseconds for a tick or a drawing on an RP2040: one for each word of the world. A creature has at least 20.
pub(super) fn for_a_tick(scene: Scene<'_>) -> u32 {
    scene.memory_words() as u32
}

/// Those for a load, which also reads the scene and looks for open tiles to put things on.
pub(super) fn for_a_load(scene: Scene<'_>) -> u32 {
    const BYTES_A_MILLISECOND: u32 = 32;
    const TILES_A_MILLISECOND: u32 = 50;
    for_a_tick(scene)
        + scene.bytes().len() as u32 / BYTES_A_MILLISECOND
        + scene.spawn_tiles() / TILES_A_MILLISECOND
}
