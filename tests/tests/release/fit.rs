//! What fitted a board still does. Under release 1, each of these scenes took every word of its memory.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tinyfauna_core::world::{Scene, World};
use tinyfauna_firmware::pack::{self, Pack};
use tinyfauna_firmware::{BOARD_WORDS, Screen};
use tinyfauna_tests::device::{Board, Emulator, Firmware, Setup, Twin, wandering_player};
use tinyfauna_tests::trial::Laws;

use crate::{bytes, recompiled, start};

/// The scenes of the pack, each named for what fills it.
const FULL: [&str; 10] =
    ["crowd", "animals", "walkers", "prints", "map", "species", "flyers", "routes", "shots", "searches"];

fn scenes(pack: &[u8]) -> Vec<Scene<'_>> {
    let pack = Pack::new(pack).unwrap();
    (0..pack.len()).map(|index| pack.get(index).unwrap().unwrap()).collect()
}

#[test]
fn scenes_that_only_just_fitted_a_board_still_fit_it() {
    let (pack, mut too_big) = (bytes("full.pack"), Vec::new());
    assert_eq!(scenes(&pack).len(), FULL.len());
    for (packed, name) in scenes(&pack).into_iter().zip(FULL) {
        assert_eq!(packed.name(), format!("full-{name}"));
        let compiled = recompiled(packed.name());
        for (scene, how) in [(packed, "as packed"), (compiled.scene(), "compiled today")] {
            println!("{name}, {how}: {} of {BOARD_WORDS} words", scene.memory_words());
            too_big
                .extend(pack::fits(scene, BOARD_WORDS).err().map(|limit| format!("{name}, {how}: {limit}")));
        }
    }
    assert!(too_big.is_empty(), "{}", too_big.join("\n"));
}

#[test]
fn each_full_scene_runs_by_the_laws() {
    scenes(&bytes("full.pack")).into_par_iter().for_each(|scene| {
        let (mut game, mut laws) = (start(scene, 1), Laws::new(scene, |_| false));
        let places = |world: &World<_>| -> Vec<_> { world.creatures().map(|one| one.position()).collect() };
        let first = places(game.world());
        for buttons in wandering_player(1).take(300) {
            laws.mark_animals(game.world());
            game.tick(buttons);
            laws.check(game.world());
        }
        assert_ne!(places(game.world()), first, "nobody moved in {}", scene.name());
    });
}

#[test]
fn the_full_pack_runs_on_an_emulated_board() -> Result<()> {
    let mut emulator = Emulator::blank(Firmware::of(Board::PicoLcd)?, Setup::default())?;
    emulator.load(&emulator.firmware.uf2)?;
    emulator.load(&bytes("full.uf2"))?;
    for name in FULL.map(|name| format!("full-{name}")) {
        let mut twin = Twin::boot(emulator)?;
        twin.start(&["Your scenes", &name]).context(name.clone())?;
        twin.play(wandering_player(1).take(20)).context(name.clone())?;
        assert!(twin.app.screen() == Screen::Playing && twin.ticks >= 20, "{name} ran {} ticks", twin.ticks);
        emulator = twin.emulator;
    }
    Ok(())
}
