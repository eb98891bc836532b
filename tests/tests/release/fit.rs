//! What fitted a board still does. When each of these scenes was packed, it filled a board's memory.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tinyfauna_core::world::{Scene, World};
use tinyfauna_firmware::pack::{self, Pack};
use tinyfauna_firmware::{BOARD_WORDS, Screen};
use tinyfauna_tests::device::{Board, Emulator, Firmware, Setup, Twin, wandering_player};
use tinyfauna_tests::trial::Laws;

use crate::release::{bytes, recompiled, start};

/// The scenes of the pack, each named for what fills it.
const FULL: [&str; 10] =
    ["crowd", "animals", "walkers", "prints", "map", "species", "flyers", "routes", "shots", "searches"];

fn scenes(pack: &[u8]) -> Vec<Scene<'_>> {
    let pack = Pack::new(pack).unwrap();
    (0..pack.len()).map(|index| pack.get(index).unwrap().unwrap()).collect()
}

#[test]
fn scenes_that_only_just_fitted_a_board_still_fit_it() {
    let (pack, mut too_big) = (bytes("v1/full.pack"), Vec::new());
    assert_eq!(scenes(&pack).len(), FULL.len());
    for (packed, name) in scenes(&pack).into_iter().zip(FULL) {
        assert_eq!(packed.name(), format!("full-{name}"));
        let compiled = recompiled(&format!("v1/{}", packed.name()));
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
    scenes(&bytes("v1/full.pack")).into_par_iter().for_each(|scene| {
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
    emulator.load(&bytes("v1/full.uf2"))?;
    for name in FULL.map(|name| format!("full-{name}")) {
        let mut twin = Twin::boot(emulator)?;
        twin.start(&["Your scenes", &name]).context(name.clone())?;
        twin.play(wandering_player(1).take(20)).context(name.clone())?;
        assert!(twin.app.screen() == Screen::Playing && twin.ticks >= 20, "{name} ran {} ticks", twin.ticks);
        emulator = twin.emulator;
    }
    Ok(())
}

#[test]
fn farms_that_only_just_fitted_a_board_still_fit_it_and_run_there() -> Result<()> {
    let (pack, board) = (bytes("v2/farms.pack"), Board::PicoLcd);
    let rooms = [BOARD_WORDS, BOARD_WORDS, BOARD_WORDS, board.world_words(), board.world_words()];
    assert_eq!(scenes(&pack).len(), rooms.len());
    let mut emulator = Emulator::blank(Firmware::of(board)?, Setup::default())?;
    emulator.load(&emulator.firmware.uf2)?;
    emulator.load(&bytes("v2/farms.uf2"))?;
    for (packed, room) in scenes(&pack).into_iter().zip(rooms) {
        let (name, compiled) = (packed.name(), recompiled(&format!("v2/{}", packed.name())));
        let words = [packed, compiled.scene()].map(Scene::memory_words);
        assert!(words.iter().all(|&words| words <= room), "{name} needs {words:?} words of {room}");

        let mut twin = Twin::boot(emulator)?;
        twin.start(&["Your scenes", name]).context(name.to_owned())?;
        twin.play(wandering_player(1).take(10)).context(name.to_owned())?;
        assert!(twin.app.screen() == Screen::Playing && twin.ticks >= 10, "{name} ran {} ticks", twin.ticks);
        emulator = twin.emulator;
    }
    Ok(())
}
