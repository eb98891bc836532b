//! The panic screen.

use anyhow::Result;
use tinyfauna_firmware::{Button, Buttons};
use tinyfauna_tests::device::{Board, Chip, Emulator, Firmware, Setup, Stop};

use crate::boards::switched_on;

/// Runs a board that is about to panic, and checks that it shows what it logs until a press restarts it.
fn panic_message(emulator: &mut Emulator) -> Result<String> {
    let report = emulator.run(&[], 2_500_000)?;
    let message = report.lines.last().cloned().unwrap_or_default();
    let size = emulator.firmware.board.screen();
    let mut expected = vec![0; size.pixels()];
    tinyfauna_firmware::draw_panic_rows(size, 0, &mut expected, &message);
    assert!(report.stop == Stop::Time && report.backlight > 0.0, "{report:?}");
    assert!(emulator.picture()? == expected, "the screen does not say {message}");
    assert_eq!(emulator.run(&[(0, Button::A.into()), (80_000, Buttons::NONE)], 300_000)?.stop, Stop::Reset);
    Ok(message)
}

#[test]
fn a_panic_before_the_panel_is_set_up_shows_on_the_screen() -> Result<()> {
    let firmware = Firmware::of(Board::PicoLcd)?;
    let mut emulator = Emulator::blank(firmware, Setup::default())?;
    emulator.load(&firmware.spoiled(&[15, 17, 19, 21], &[15, 17, 19, 77])?)?;
    emulator.boot()?;
    assert!(panic_message(&mut emulator)?.contains("GPIO 77"));
    Ok(())
}

#[test]
fn a_hard_fault_while_a_frame_is_being_sent_shows_on_the_screen() -> Result<()> {
    for (board, core) in
        [(Board::PicoLcd, 0), (Board::PicoLcd, 1), (Board::Pico2Lcd, 0), (Board::ThumbyColor, 0)]
    {
        let mut twin = switched_on(board)?;
        let frames = twin.report.frames;
        let micros = if board.chip() == Chip::Rp2040 { 12_000 } else { 3_000 };
        let report = twin.emulator.run(&[], micros)?;
        assert_eq!(report.frames, frames);
        assert_eq!(
            report.spans.contains_key("draw"),
            board.chip() == Chip::Rp2040,
            "core 1 should be at work"
        );
        twin.emulator.raise_hard_fault(core)?;
        assert!(panic_message(&mut twin.emulator)?.contains("hard fault at 0x"));
        twin.save_picture("panic")?;
    }
    Ok(())
}

#[test]
fn leaving_the_panic_screen_with_the_bootloaders_button_restarts_the_firmware() -> Result<()> {
    for (board, button) in [(Board::Picosystem, Button::X), (Board::ThumbyColor, Button::Down)] {
        let (down, up) = (button.into(), Buttons::NONE);
        let mut emulator = switched_on(board)?.emulator;
        emulator.raise_hard_fault(0)?;
        emulator.run(&[], 2_500_000)?;
        let bouncing = [(0, down), (400, up), (1300, down), (200_000, up), (203_000, down), (204_000, up)];
        assert_eq!(emulator.run(&bouncing, 210_000)?.stop, Stop::Time);
        assert_eq!(emulator.run(&[], 200_000)?.stop, Stop::Reset);
    }
    Ok(())
}
