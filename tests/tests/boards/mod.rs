//! The firmware as its owner meets it, on emulated boards. Every frame is also checked against the host.

mod faults;
mod flash;
mod parity;
mod parts;
mod watchdog;

use std::iter;

use anyhow::Result;
use tinyfauna_firmware::{Button, Buttons, Screen};
use tinyfauna_tests::device::{
    Board, Chip, Firmware, PHASES, Setup, Stop, Twin, Work, is_slow_arithmetic, wandering_player,
};

fn switched_on(board: Board) -> Result<Twin> {
    Twin::new(board, Setup::default(), &[])
}

/// rp2350js is slow, and slowest with a large screen, so the longest runs leave this board out.
fn all_but_pico2() -> impl Iterator<Item = Board> {
    Board::ALL.iter().copied().filter(|&board| board != Board::Pico2Lcd)
}

fn idle(frames: usize) -> impl Iterator<Item = Buttons> {
    iter::repeat_n(Buttons::NONE, frames)
}

#[test]
fn a_script_goes_through_the_menu_into_each_game() -> Result<()> {
    for board in all_but_pico2() {
        let mut twin = switched_on(board)?;
        twin.play(idle(2))?;
        twin.save_picture("title")?;
        for game in ["meadow", "swarm", "life"] {
            let before = twin.ticks;
            twin.start_built_in(game)?;
            twin.play(wandering_player(6).take(60).chain(idle(1)))?;
            assert_eq!(twin.app.built_in().map(|scene| scene.name()), Some(game));
            assert!(twin.ticks - before > 60);
            twin.press(Button::Y)?;
            twin.choose(&["Mind view"])?;
            assert_eq!(twin.app.screen(), Screen::Mind);
            twin.press(Button::Right)?;
            twin.press(Button::B)?;
            twin.choose(&["Quit"])?;
        }
    }
    Ok(())
}

#[test]
fn frames_come_30_times_a_second_and_tear_only_if_the_panels_signal_is_dead() -> Result<()> {
    for (tearing, refresh_hertz) in [(true, 60.0), (true, 57.0), (true, 63.0), (false, 57.0)] {
        let mut twin =
            Twin::new(Board::Picosystem, Setup { tearing, refresh_hertz, ..Setup::default() }, &[])?;
        twin.start_built_in("meadow")?;
        twin.play(idle(10))?;
        let start = twin.report.clone();
        twin.play(idle(150))?;
        let seconds = (twin.report.nanos - start.nanos) / 1e9;
        assert!((seconds - 5.0).abs() < 0.03, "150 frames took {seconds} s at {refresh_hertz} Hz");
        assert_eq!(twin.report.frames - start.frames, 150);
        assert_eq!(
            twin.report.torn_frames == 0,
            tearing,
            "{} tore at {refresh_hertz} Hz",
            twin.report.torn_frames
        );
        let awake = (twin.report.work.cycles - start.work.cycles) as f64 / 125e6;
        assert!(awake < seconds * 0.75, "it was awake for {awake} s");
        let painted = twin.costs.iter().rev().take(150).filter_map(|cost| cost.painting);
        assert_eq!(painted.clone().count(), 150, "core 1 did not paint every frame");
        assert!(painted.sum::<Work>().ms() < seconds * 750.0, "core 1 hardly slept");
    }
    Ok(())
}

#[test]
fn each_image_has_the_memory_that_its_board_states_and_no_frame() -> Result<()> {
    for &board in Board::ALL {
        let firmware = Firmware::of(board)?;
        let bytes = |path| firmware.symbols.range(&firmware.item(path)).map(|range| range.len());
        assert_eq!(bytes("runtime::main_loop::WORLD")?, board.world_words() * 4, "{board}");
        assert!(board.world_words() >= tinyfauna_firmware::BOARD_WORDS, "{board}");
        assert!(bytes("runtime::screen::MEMORY")? <= board.screen().pixels() * 2 / 4, "{board}");
    }
    Ok(())
}

#[test]
fn no_hash_is_worked_out_unless_the_log_is_being_read() -> Result<()> {
    for probe in [true, false] {
        let mut twin = Twin::new(Board::PicoLcd, Setup { probe, ..Setup::default() }, &[])?;
        twin.start_built_in("meadow")?;
        let report = twin.emulator.frame(Buttons::NONE)?;
        assert!(
            report.spans.contains_key("tick") && report.lines.iter().any(|line| line.starts_with("seed"))
        );
        assert_eq!(report.spans.contains_key("hash"), probe);
    }
    Ok(())
}

#[test]
fn the_self_test_passes() -> Result<()> {
    for &board in Board::ALL {
        let mut twin = switched_on(board)?;
        twin.choose(&["Options", "Self-test"])?;
        twin.play(idle(110))?;
        Button::ALL.iter().try_for_each(|&button| twin.press(button))?;
        assert_eq!(twin.app.screen(), Screen::SelfTest);
        // The board's pixels have matched the host's, whose green light means a pass.
        assert!(matches!(twin.output.unwrap().led(), [0, 1..=255, 0]), "{:?}", twin.output);
        twin.save_picture("self-test")?;
        if let [red, green, blue] = twin.report.leds[..] {
            assert!(red == 0.0 && green > 0.0 && blue == 0.0, "{board}: {:?}", twin.report.leds);
        }
    }
    Ok(())
}

#[test]
fn the_menu_leads_to_the_bootloader() -> Result<()> {
    for board in [Board::Picosystem, Board::ThumbyColor] {
        let mut twin = switched_on(board)?;
        twin.choose(&["Options", "Bootloader"])?;
        twin.frame(Button::A.into())?;
        assert_eq!(twin.report.stop, Stop::Bootloader);
    }
    Ok(())
}

#[test]
fn no_software_float_or_long_division_is_reachable_from_the_tick() -> Result<()> {
    for name in
        ["__aeabi_fmul", "__aeabi_ui2d", "__aeabi_uldivmod", "__udivmoddi4", "compiler_builtins::float::add"]
    {
        assert!(is_slow_arithmetic(name), "{name}");
    }
    for &board in Board::ALL.iter().filter(|board| board.chip() == Chip::Rp2040) {
        let firmware = Firmware::of(board)?;
        // The app's update takes in the games' rules and the hash, as well as the core's tick.
        let (symbols, root) = (&firmware.symbols, firmware.item("runtime::main_loop::update"));
        let names: Vec<_> =
            symbols.reachable(&root, |_| false)?.into_iter().map(|f| f.name.as_str()).collect();
        assert!(names.contains(&"tinyfauna_core::world::skills::entries::Surround::plan"));
        for (_, function) in PHASES {
            assert!(names.contains(&function), "{function}");
        }
        assert!(
            names.iter().any(|name| name.contains("divmod") || name.contains("idiv")),
            "the walk is too short"
        );
        let slow: Vec<_> = names.into_iter().filter(|name| is_slow_arithmetic(name)).collect();
        assert!(slow.is_empty(), "{board} can reach {slow:?}");
    }
    Ok(())
}
