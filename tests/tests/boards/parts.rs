//! Buttons, sound, lights, the battery and the oscillator.

use std::iter;

use anyhow::Result;
use tinyfauna_firmware::{Button, Buttons, Session};
use tinyfauna_tests::device::{Board, Charger, Setup, Twin, wandering_player};

use crate::boards::{idle, switched_on};

#[test]
fn a_bouncing_press_counts_once_and_the_shortest_tap_counts() -> Result<()> {
    let (down, up) = (Button::Down.into(), Buttons::NONE);
    let mut twin = switched_on(Board::PicoLcd)?;
    let bounces = |first, second| [(0, first), (400, second), (1300, first), (2100, second), (3200, first)];
    twin.frame_apart(&bounces(down, up), down)?;
    twin.frame_apart(&bounces(up, down), up)?;
    twin.play(idle(4))?;
    assert_eq!(twin.app.highlighted(), Some("Swarm"));
    twin.frame_apart(&[(2000, down), (2200, up)], down)?;
    twin.play(idle(4))?;
    assert_eq!(twin.app.highlighted(), Some("Life"));
    Ok(())
}

#[test]
fn the_piezo_led_and_backlight_do_what_the_app_asks() -> Result<()> {
    let power = |level: u8| (f64::from(level) / 255.0).powi(2);
    let mut twin = switched_on(Board::Picosystem)?;
    twin.start_built_in("swarm")?;
    let (mut has_sounded, mut has_shone) = (false, false);
    // The seed follows the firmware's timing, so how soon the ship is hit, which lights the LED, varies.
    for (frame, buttons) in wandering_player(7).take(9000).enumerate() {
        if frame >= 900 && has_shone {
            break;
        }
        twin.frame(buttons)?;
        let (asked, report) = (twin.output.unwrap(), &twin.report);
        assert_eq!(report.tone.is_some(), asked.tone().is_some());
        if let Some((heard, asked)) = report.tone.zip(asked.tone()) {
            assert!((heard / f64::from(asked) - 1.0).abs() < 0.005, "{heard} Hz for {asked}");
            has_sounded = true;
        }
        let lights = report.leds.iter().zip(asked.led()).chain([(&report.backlight, asked.backlight())]);
        assert!(lights.into_iter().all(|(seen, level)| (seen - power(level)).abs() < 1e-6), "{report:?}");
        has_shone |= asked.led() != [0; 3];
    }
    assert!(has_sounded && has_shone);
    Ok(())
}

#[test]
fn the_thumbys_speaker_sounds_without_disturbing_its_backlight() -> Result<()> {
    let mut twin = switched_on(Board::ThumbyColor)?;
    twin.play(idle(2))?;
    let (backlight, mut notes) = (twin.report.backlight, 0);
    for buttons in
        [Button::Down, Button::A, Button::B].into_iter().flat_map(|b| iter::once(b.into()).chain(idle(8)))
    {
        // A run holds the sound of the frame before it.
        let asked = twin.output.unwrap().tone();
        twin.frame(buttons)?;
        assert_eq!((twin.report.tone.is_some(), twin.report.backlight), (asked.is_some(), backlight));
        if let Some((heard, asked)) = twin.report.tone.zip(asked) {
            assert!((heard / f64::from(asked) - 1.0).abs() < 0.005, "{heard} Hz for {asked}");
            notes += 1;
        }
    }
    assert!(notes >= 3, "only {notes} frames had a note");
    Ok(())
}

#[test]
fn the_screen_dims_when_idle_and_a_press_wakes_it() -> Result<()> {
    let mut twin = switched_on(Board::PicoLcd)?;
    twin.play(idle(2))?;
    let bright = twin.report.backlight;
    let mut frames = 0;
    while twin.emulator.frame(Buttons::NONE)?.backlight > bright / 2.0 {
        frames += 1;
        assert!(frames < 120 * 30, "it is still bright after two minutes");
    }
    for _ in 0..90 {
        assert!(twin.emulator.frame(Buttons::NONE)?.backlight > 0.0, "the screen went black");
    }
    assert_eq!(twin.emulator.frame(Button::Down.into())?.backlight, bright);
    Ok(())
}

#[test]
fn the_battery_is_read_on_the_boards_that_have_one() -> Result<()> {
    for (volts, charger, expected) in [
        (2.7, Charger::Unplugged, (0, false)),
        (3.46, Charger::Unplugged, (50, false)),
        (3.46, Charger::Charging, (50, true)),
        (4.2, Charger::Resting, (100, false)),
    ] {
        let mut twin = Twin::new(Board::Picosystem, Setup { volts, charger, ..Setup::default() }, &[])?;
        twin.play(idle(2))?;
        assert_eq!(twin.battery, Some(expected), "{charger:?}");
    }
    for (volts, charger, expected) in [
        (2.9, Charger::Unplugged, (0, false)),
        (3.305, Charger::Unplugged, (50, false)),
        (3.705, Charger::Unplugged, (100, false)),
        (4.5, Charger::Charging, (100, true)),
    ] {
        let twin = Twin::new(Board::ThumbyColor, Setup { volts, charger, ..Setup::default() }, &[])?;
        assert_eq!(twin.battery, Some(expected), "{charger:?}");
    }
    assert_eq!(switched_on(Board::PicoLcd)?.battery, None);
    Ok(())
}

#[test]
fn a_low_battery_blinks_red_until_the_board_is_plugged_in() -> Result<()> {
    let mut twin = Twin::new(Board::Picosystem, Setup { volts: 2.9, ..Setup::default() }, &[])?;
    let blinks = |twin: &mut Twin| -> Result<bool> {
        twin.play(idle(30))?;
        idle(70).try_fold(false, |seen, none| twin.frame(none).map(|()| seen || twin.report.leds[0] > 0.0))
    };
    assert!(blinks(&mut twin)?);
    twin.emulator.set_charger(Charger::Charging)?;
    assert!(!blinks(&mut twin)?);
    Ok(())
}

#[test]
fn a_pulsing_charger_reads_as_charging_until_it_rests_or_is_unplugged() -> Result<()> {
    let mut twin =
        Twin::new(Board::Picosystem, Setup { charger: Charger::Charging, ..Setup::default() }, &[])?;
    let mut is_charging_after = |charger, frames| -> Result<bool> {
        twin.emulator.set_charger(charger)?;
        twin.play(idle(frames))?;
        Ok(twin.battery.is_some_and(|(_, is_charging)| is_charging))
    };
    for _ in 0..4 {
        assert!(is_charging_after(Charger::Charging, 2)? && is_charging_after(Charger::Resting, 70)?);
    }
    assert!(!is_charging_after(Charger::Resting, 60)?);
    assert!(is_charging_after(Charger::Charging, 31)?);
    assert!(!is_charging_after(Charger::Unplugged, 31)?);
    Ok(())
}

#[test]
fn the_seed_comes_from_the_oscillator_and_from_the_time_of_the_first_press() -> Result<()> {
    let seed = |seed, wait| -> Result<_> {
        let mut twin = Twin::new(Board::PicoLcd, Setup { seed, ..Setup::default() }, &[])?;
        twin.play(idle(wait))?;
        twin.start_built_in("meadow")?;
        twin.frame(Buttons::NONE)?;
        Ok(twin.app.session().map(Session::seed))
    };
    let first = seed(1, 0)?;
    assert_ne!(first, seed(2, 0)?);
    assert_ne!(first, seed(1, 3)?);
    Ok(())
}
