//! The shipped firmware, on emulated boards, does exactly what the host does.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tinyfauna_firmware::{BuiltIn, Button, Buttons, Screen};
use tinyfauna_tests::device::{Board, Emulator, Engine, Firmware, Setup, Twin, node, wandering_player};

/// `.ci/run` plays the RP2040's again with `TINYFAUNA_INTERPRET` set, so that rp2040js runs every instruction.
fn meadow_agrees(board: Board, seed: u32, ticks: u32) -> Result<()> {
    let mut twin = Twin::new(board, Setup { seed, ..Setup::default() }, &[])?;
    twin.start_built_in("meadow")?;
    let mut player = wandering_player(seed);
    for _ in 0..ticks {
        // A button would dismiss the card that ends the game, and the world ticks on beneath it.
        let is_playing = twin.app.screen() == Screen::Playing;
        twin.frame(player.next().filter(|_| is_playing).unwrap_or_default())?;
    }
    assert_eq!(twin.ticks, ticks);
    assert!(twin.pictures >= ticks / 10, "only {} pictures were compared", twin.pictures);
    twin.save_picture("meadow")?;
    Ok(())
}

#[test]
fn picosystem_agrees_with_the_host_for_1000_ticks() -> Result<()> {
    meadow_agrees(Board::Picosystem, 1, 1000)
}

#[test]
fn pico_lcd_agrees_with_the_host_for_1000_ticks() -> Result<()> {
    meadow_agrees(Board::PicoLcd, 2, 1000)
}

#[test]
fn pico2_lcd_agrees_with_the_host_for_100_ticks() -> Result<()> {
    meadow_agrees(Board::Pico2Lcd, 3, 100)
}

#[test]
fn thumby_color_agrees_with_the_host_for_300_ticks() -> Result<()> {
    meadow_agrees(Board::ThumbyColor, 4, 300)
}

#[test]
fn every_other_built_in_scene_agrees_for_200_ticks() -> Result<()> {
    let check = |name: &str| -> Result<()> {
        let mut twin = Twin::new(Board::PicoLcd, Setup::default(), &[])?;
        twin.start_built_in(name)?;
        twin.play(wandering_player(3).take(200))?;
        assert!(twin.ticks >= 200, "{name} ran {} ticks", twin.ticks);
        twin.save_picture(name).map(drop)
    };
    let names = BuiltIn::ALL.par_iter().map(|scene| scene.name()).filter(|&name| name != "meadow");
    names.try_for_each(|name| check(name).context(name))
}

#[test]
fn the_frame_time_overlay_shows_the_chips_own_cache_counters() -> Result<()> {
    [Board::Picosystem, Board::ThumbyColor].into_par_iter().try_for_each(|board| {
        let mut twin = Twin::new(board, Setup::default(), &[])?;
        twin.choose(&["Options", "Frame time"])?;
        twin.play([Buttons::NONE; 4])?;
        let (hits, accesses) = twin.cache;
        assert!(hits > accesses / 2 && hits <= accesses, "{board}: {hits} hits in {accesses}");
        twin.save_picture("frame-time").map(drop)
    })
}

#[test]
fn a_changed_input_is_caught_at_its_tick() -> Result<()> {
    let mut twin = Twin::new(Board::PicoLcd, Setup::default(), &[])?;
    twin.start_built_in("meadow")?;
    twin.play([Buttons::NONE; 20])?;
    let error = twin.frame_apart(&[(0, Button::Left.into())], Button::Right.into()).unwrap_err().to_string();
    assert!(error.contains("tick 21 differs"), "{error}");
    let pictures: Vec<_> = error.lines().skip(1).filter_map(|line| line.split_once(": ")).collect();
    assert_eq!(pictures.len(), 2, "{error}");
    assert_ne!(std::fs::read(pictures[0].1)?, std::fs::read(pictures[1].1)?);
    Ok(())
}

/// The error from a board whose settings have `wrong` in place of `right`.
fn mistake(board: Board, right: &[u8], wrong: &[u8]) -> Result<String> {
    let firmware = Firmware::of(board)?;
    let mut emulator = Emulator::blank(firmware, Setup::default())?;
    emulator.load(&firmware.spoiled(right, wrong)?)?;
    let result = Twin::boot(emulator).and_then(|mut twin| twin.start_built_in("swarm"));
    Ok(result.err().context("the mistake went unnoticed")?.to_string())
}

#[test]
fn a_wrong_pin_is_caught() -> Result<()> {
    let swapped_cs_and_dc = mistake(Board::PicoLcd, &[10, 11, 9, 8, 12], &[10, 11, 8, 9, 12])?;
    assert!(swapped_cs_and_dc.contains("sent with CS high"), "{swapped_cs_and_dc}");
    let clock_on_vbus = mistake(Board::Picosystem, &[6, 7, 5, 9, 4], &[2, 7, 5, 9, 4])?;
    assert!(clock_on_vbus.contains("GPIO 2 is driven"), "{clock_on_vbus}");
    let swapped_up_and_down = mistake(Board::Picosystem, &[23, 20, 22, 21], &[20, 23, 22, 21])?;
    assert!(swapped_up_and_down.contains("the picture differs"), "{swapped_up_and_down}");
    let reset_on_rumble = mistake(Board::ThumbyColor, &[18, 19, 17, 16, 4], &[18, 19, 17, 16, 5])?;
    assert!(reset_on_rumble.contains("GPIO 5 is driven"), "{reset_on_rumble}");
    Ok(())
}

#[test]
fn a_reset_wait_that_is_too_short_is_caught() -> Result<()> {
    let error = mistake(Board::Picosystem, &125_000_u32.to_le_bytes(), &100_000_u32.to_le_bytes())?;
    assert!(error.contains("after reset, and must wait 120 ms"), "{error}");
    Ok(())
}

#[test]
fn each_of_the_emulators_rules_can_fail() -> Result<()> {
    let result = node()?
        .arg("--test")
        .args(["cache", "cores", "panel", "rp2040", "rp2350"].map(|name| format!("test/{name}.test.js")))
        .output()?;
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stdout));
    Ok(())
}

#[test]
fn the_fast_path_runs_code_as_rp2040js_does_to_the_cycle() -> Result<()> {
    let run = |engine| -> Result<_> {
        let mut twin =
            Twin::new(Board::Picosystem, Setup { engine, profile: true, ..Setup::default() }, &[])?;
        twin.start_built_in("crowd")?;
        twin.play(wandering_player(4).take(30))?;
        Ok((twin.emulator.state()?, twin.emulator.take_profile()?, twin.report))
    };
    let (interpreted, fast) = (run(Engine::Interpreter)?, run(Engine::FastPath)?);
    assert_eq!(interpreted.2, fast.2);
    assert!(interpreted.1 == fast.1, "some instruction's cycles differ");
    assert_eq!(interpreted.0, fast.0);
    Ok(())
}
