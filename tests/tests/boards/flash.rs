//! Saves and packs in flash.

use anyhow::Result;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::{Button, Buttons, Screen, Session, storage};
use tinyfauna_tests::device::{
    Board, Chip, Emulator, Firmware, GAME_BYTES, Setup, Stop, Twin, wandering_player,
};

use crate::boards::{idle, switched_on};

const FOX: &str = r#"
version = 1
name = "fox"
seed = 12
[map]
tiles = '''
############
#@.........#
#...,,..#..#
#.......#..#
#..,,......#
############'''
[species.fox]
eats = ["rabbit"]
damage = 0.3
[species.rabbit]
fears = ["fox"]
[[spawn]]
species = "fox"
[[spawn]]
species = "rabbit"
count = 5
"#;

/// Changes the brightness and leaves the options, which saves.
fn change_brightness(twin: &mut Twin) -> Result<()> {
    twin.choose(&["Options", "Brightness"])?;
    twin.press(Button::B)
}

/// The backlight's power after a reboot.
fn reboot(emulator: Emulator) -> Result<(Twin, f64)> {
    let mut twin = Twin::boot(emulator)?;
    twin.play(idle(2))?;
    let backlight = twin.report.backlight;
    Ok((twin, backlight))
}

#[test]
fn a_save_survives_a_reboot_and_new_firmware_among_foreign_data() -> Result<()> {
    for &board in Board::ALL {
        let mut twin = Twin::new(board, Setup { foreign_flash: true, ..Setup::default() }, &[])?;
        twin.play(idle(2))?;
        let usual = twin.report.backlight;
        change_brightness(&mut twin)?;
        let chosen = twin.report.backlight;
        assert_ne!(chosen, usual);
        assert_eq!(twin.emulator.flash_at("__saves", storage::SIZE)?, twin.storage.saves.bytes());
        twin.emulator.load(&Firmware::of(board)?.uf2)?;
        assert_eq!(reboot(twin.emulator)?.1, chosen);
    }
    Ok(())
}

#[test]
fn a_best_score_survives_a_reboot() -> Result<()> {
    let mut twin = switched_on(Board::Picosystem)?;
    twin.start_built_in("swarm")?;
    // The press that began the game fires nothing until it is let go.
    twin.play(idle(1))?;
    // It sweeps from side to side until it has scored, and then waits to be shot.
    while twin.app.screen() != Screen::Ended {
        assert!(twin.ticks < 20_000, "a ship that never moves should lose");
        let side = [Button::Left, Button::Right][(twin.ticks as usize + 20) / 40 % 2];
        let has_scored = twin.app.session().is_some_and(|session| session.score() > 0);
        twin.frame(if has_scored { Buttons::NONE } else { Buttons::from(side).with(Button::A) })?;
    }
    twin.play(idle(2))?;
    let score = twin.app.session().map(|session| session.score());
    assert!(twin.report.flash_writes > 0, "nothing was saved, with a score of {score:?}");

    let title = |mut twin: Twin| twin.highlight("Swarm").and_then(|()| twin.emulator.picture());
    assert!(title(reboot(twin.emulator)?.0)? != title(reboot(switched_on(Board::Picosystem)?.emulator)?.0)?);
    Ok(())
}

#[test]
fn a_power_cut_during_a_save_leaves_the_old_one_or_the_new() -> Result<()> {
    let mut twin = Twin::new(Board::PicoLcd, Setup { foreign_flash: true, ..Setup::default() }, &[])?;
    twin.play(idle(2))?;
    // The first two cuts are in the erase of the foreign data, and the rest in writes of a page.
    for (write, share) in [(0, 0.3), (0, 1.0), (0, 0.02), (0, 0.08), (0, 1.0), (0, 0.0), (0, 0.05), (0, 0.5)]
    {
        let old = twin.report.backlight;
        twin.choose(&["Options", "Brightness"])?;
        let new = twin.report.backlight;
        twin.emulator.cut_power(write, share)?;
        assert_eq!(twin.emulator.frame(Button::B.into())?.stop, Stop::Power);
        let found;
        (twin, found) = reboot(twin.emulator)?;
        assert!(found == old || found == new, "{found} is neither {old} nor {new}");
    }
    change_brightness(&mut twin)?;
    let chosen = twin.report.backlight;
    assert_eq!(reboot(twin.emulator)?.1, chosen);
    Ok(())
}

#[test]
fn a_save_waits_until_core_1_has_left_flash() -> Result<()> {
    // A panel this slow keeps the loop behind, so each update begins as soon as core 1 has a frame to paint.
    let mut twin = Twin::new(Board::Picosystem, Setup { refresh_hertz: 26.0, ..Setup::default() }, &[])?;
    twin.choose(&["Options", "Brightness"])?;
    twin.play(idle(10))?;
    twin.frame(Button::B.into())?;
    let calls = &twin.report.last_calls;
    assert!(twin.report.flash_writes > 0 && calls["load"].0 < calls["painting"].1, "{:?}", twin.report);
    twin.play(idle(2))
}

#[test]
fn a_tap_during_a_flash_erase_is_not_lost() -> Result<()> {
    let mut twin = Twin::new(Board::PicoLcd, Setup { foreign_flash: true, ..Setup::default() }, &[])?;
    twin.choose(&["Options", "Brightness"])?;
    let (back, up) = (Button::B.into(), Button::Up.into());
    let start = twin.report.nanos;
    twin.frame_apart(&[(0, back), (100_000, up), (200_000, Buttons::NONE)], back)?;
    assert!(twin.report.nanos - start > 400e6, "there was no erase");
    twin.frame_apart(&[], up)?;
    twin.play(idle(2))?;
    assert_eq!(twin.app.highlighted(), Some("Seed"));
    Ok(())
}

#[test]
fn a_packed_scene_runs_with_the_hosts_hashes_and_leaves_the_save() -> Result<()> {
    let fox = Source::new("fox.toml", FOX).compile()?;
    for &board in Board::ALL {
        let mut twin = switched_on(board)?;
        change_brightness(&mut twin)?;
        let chosen = twin.report.backlight;
        twin.emulator.load(&tinyfauna::device::pack_uf2(&[fox.scene()], board)?)?;
        let (mut twin, backlight) = reboot(twin.emulator)?;
        assert_eq!(backlight, chosen);

        twin.start(&["Your scenes", "fox"])?;
        let mut alone = Session::new(fox.scene(), 12, vec![0; fox.scene().memory_words()]).unwrap();
        for buttons in wandering_player(8).take(if board.chip() == Chip::Rp2040 { 200 } else { 30 }) {
            twin.frame(buttons)?;
            alone.tick(buttons);
            let line = format!("tick {} hash {:08x}", alone.now(), alone.hash());
            assert!(twin.report.lines.contains(&line), "{:?} lacks {line}", twin.report.lines);
        }
        twin.save_picture("packed")?;
    }
    Ok(())
}

#[test]
fn a_scene_that_fills_a_boards_own_memory_runs_on_it() -> Result<()> {
    for board in [Board::PicoLcd, Board::ThumbyColor] {
        let with = |room: usize| {
            Source::new("fox.toml", format!("{FOX}[limits]\npopulation = {{ rabbit = {room} }}")).compile()
        };
        let words = |room| with(room).map_or(usize::MAX, |fox| fox.scene().memory_words());
        let rooms: Vec<_> = (5..10_000).collect();
        let fox = with(rooms[rooms.partition_point(|&room| words(room) <= board.world_words()) - 1])?;
        assert!(fox.scene().memory_words() > board.world_words() * 99 / 100);
        let mut twin = Twin::new(board, Setup::default(), &[fox.scene()])?;
        twin.start(&["Your scenes", "fox"])?;
        twin.play(wandering_player(9).take(10))?;
        assert_eq!(twin.ticks, 10);
    }
    Ok(())
}

#[test]
fn a_damaged_pack_gets_a_message() -> Result<()> {
    let mut uf2 =
        tinyfauna::device::pack_uf2(&[Source::new("fox.toml", FOX).compile()?.scene()], Board::PicoLcd)?;
    uf2[200] ^= 1;
    let mut twin = switched_on(Board::PicoLcd)?;
    twin.emulator.load(&uf2)?;
    let mut twin = Twin::boot(twin.emulator)?;
    twin.choose(&["Your scenes"])?;
    assert_eq!(twin.app.screen(), Screen::Message);
    twin.save_picture("damaged-pack").map(drop)
}

/// Plays `village` to the end of its opening speech and a little way on.
fn in_the_village(board: Board, setup: Setup) -> Result<Twin> {
    let mut twin = Twin::new(board, setup, &[])?;
    twin.start_built_in("village")?;
    twin.play(idle(2))?;
    twin.press(Button::A)?;
    twin.play([Button::Up.into(); 12]).map(|()| twin)
}

fn moment(twin: &Twin) -> Option<(u32, u32)> {
    twin.app.session().map(|session| (session.now(), session.hash()))
}

/// The host's app reads the board's flash, and the two are compared in every frame.
fn continued(emulator: Emulator) -> Result<Twin> {
    let mut twin = reboot(emulator)?.0;
    twin.start_built_in("village").map(|()| twin)
}

#[test]
fn the_village_is_continued_after_a_reboot_and_new_firmware() -> Result<()> {
    for board in [Board::Picosystem, Board::ThumbyColor] {
        let mut twin = in_the_village(board, Setup { foreign_flash: true, ..Setup::default() })?;
        let saves = twin.emulator.flash_at("__saves", storage::SIZE)?;
        twin.press(Button::Y)?;
        twin.save_picture("village-paused")?;
        assert!(twin.emulator.flash_at("__games", GAME_BYTES)? == twin.storage.games.0.0);
        assert_eq!(twin.emulator.flash_at("__saves", storage::SIZE)?, saves);
        let left = moment(&twin);
        twin.emulator.load(&Firmware::of(board)?.uf2)?;
        let mut twin = continued(twin.emulator)?;
        assert_eq!(moment(&twin), left);
        twin.play(wandering_player(3).take(10))?;
        assert_eq!(twin.ticks, 10);
    }
    Ok(())
}

#[test]
fn a_power_cut_while_a_game_is_saved_leaves_the_old_one_or_the_new() -> Result<()> {
    let about_to_save_again = || -> Result<_> {
        let mut twin = in_the_village(Board::PicoLcd, Setup::default())?;
        twin.press(Button::Y)?;
        let old = moment(&twin);
        twin.press(Button::A)?;
        twin.play([Button::Up.into(); 2])?;
        Ok((old, moment(&twin), twin))
    };
    let (.., mut uncut) = about_to_save_again()?;
    uncut.press(Button::Y)?;
    // The last write retires the old game, and the one before it is the new one's head.
    let head = uncut.report.flash_writes - 2;
    for (write, share, is_new) in [(head, 1.0, true), (head - 1, 0.5, false)] {
        let (old, new, mut twin) = about_to_save_again()?;
        twin.emulator.cut_power(write, share)?;
        assert_eq!(twin.emulator.frame(Button::Y.into())?.stop, Stop::Power);
        assert_eq!(moment(&continued(twin.emulator)?), if is_new { new } else { old }, "write {write}");
    }
    Ok(())
}
