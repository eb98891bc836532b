//! The watchdog ends an endless loop, and never takes a slow scene that fits a board for one.

use anyhow::Result;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::{Button, Buttons, Session, pack};
use tinyfauna_tests::device::{Board, Emulator, Firmware, Setup, Stop, Twin};

const WATCHDOG_SECONDS: f64 = 2.0;
const PATIENCE_MICROS: u32 = 30_000_000;

const SIDE: usize = 128;
const MAGPIES: usize = 300;
const PEBBLES: usize = 500;
const REACTIONS: usize = 32;

/// To place each magpie, the whole map is searched for its one open tile. Each then thinks in every tick, weighs all the
/// factors of all its reactions, and looks as far as it can for things that are not there. Their number keeps the emulation
/// short.
fn burden() -> String {
    let tiles = format!("{}\n", "#".repeat(SIDE)).repeat(SIDE - 1) + &"#".repeat(SIDE - 1) + "@";
    let traits: String = (0..16).map(|number| format!("traits.t{number} = [0.4, 0.6]\n")).collect();
    let factors: String = (0..16).map(|number| format!(", t{number}.curve = 'logit'")).collect();
    let reaction =
        |number| format!("reactions.want{number} = {{ do = ['take gem{}']{factors} }}\n", number % 8);
    let gems: String = (0..8)
        .map(|number| format!("gem{number} = {{ sprite = 'bait', from = ['grass', 'water'] }}\n"))
        .collect();
    let spawns =
        format!("[[spawn]]\nspecies = 'magpie'\narea = [0, 0, {SIDE}, {SIDE}]\n").repeat(MAGPIES / 2);
    format!(
        "name = 'burden'\nseed = 1\nlimits.search = 16\nmap.tiles = '''\n{tiles}'''\n\
         [items]\npebble.sprite = 'bait'\n{gems}\
         [species.magpie]\nthink = 1\nzones.green = 1024\n{traits}{}{}\
         [[spawn]]\nitem = 'pebble'\ncount = {PEBBLES}\nat = [{last}, {last}]\n",
        (0..REACTIONS).map(reaction).collect::<String>(),
        spawns.replace("area", "count = 2\narea"),
        last = SIDE - 1,
    )
}

#[test]
fn a_load_and_a_tick_may_each_outlast_the_watchdog() -> Result<()> {
    let (compiled, board) = (Source::new("burden.toml", burden()).compile()?, Board::Picosystem);
    let scene = compiled.scene();
    pack::fits(scene, board.world_words())?;
    let mut twin = Twin::new(board, Setup::default(), &[scene])?;
    twin.choose(&["Your scenes"])?;
    twin.highlight("burden")?;

    // The emulator fails a run in which the watchdog fires.
    let mut nanos = twin.report.nanos;
    let mut frame = |buttons: Buttons| -> Result<(f64, Vec<String>)> {
        let report = twin.emulator.run(&[(0, buttons)], PATIENCE_MICROS)?;
        assert_eq!(report.stop, Stop::Frame);
        Ok(((report.nanos - std::mem::replace(&mut nanos, report.nanos)) / 1e9, report.lines))
    };
    let (load, _) = frame(Button::A.into())?;
    frame(Buttons::NONE)?;
    frame(Button::A.into())?;
    let (tick, lines) = frame(Buttons::NONE)?;
    println!("The load took {load:.1} s, and the tick {tick:.1} s.");
    assert!(load.min(tick) > 1.1 * WATCHDOG_SECONDS, "the scene has become too light to prove anything");

    let words_a_magpie = 20.0;
    assert!(
        tick / MAGPIES as f64 * 1000.0 < words_a_magpie,
        "a creature takes more than the least that it is allowed"
    );

    let mut host = Session::new(scene, 1, vec![0; scene.memory_words()])?;
    host.tick(Buttons::NONE);
    assert!(lines.contains(&format!("tick 1 hash {:08x}", host.hash())), "{lines:?}");
    Ok(())
}

#[test]
fn an_endless_loop_in_a_load_a_tick_or_a_drawing_restarts_the_board() -> Result<()> {
    let compiled = Source::new("pen.toml", "name = 'pen'\nmap.tiles = '@...'").compile()?;
    let firmware = Firmware::of(Board::Picosystem)?;
    for function in [
        "tinyfauna_core::world::setup::fill",
        "tinyfauna_core::world::movement::courses::be_driven",
        "<tinyfauna_firmware::view::creatures::Pose>::of",
    ] {
        let mut emulator = Emulator::blank(firmware, Setup::default())?;
        emulator.load(&firmware.hanging_in(function)?)?;
        emulator.load(&tinyfauna::device::pack_uf2(&[compiled.scene()], Board::Picosystem)?)?;
        let mut twin = Twin::boot(emulator)?;
        twin.choose(&["Your scenes"])?;
        twin.highlight("pen")?;

        let mut seconds = 0;
        let mut presses = [Button::A.into(), Buttons::NONE].into_iter().cycle().take(8);
        let error = loop {
            match twin.emulator.run(&[(0, presses.next().unwrap_or_default())], 1_000_000) {
                Ok(report) => {
                    seconds += u32::from(report.stop == Stop::Time);
                    assert!(seconds < 5 && report.frames < 200, "nothing ended a loop in {function}");
                }
                Err(error) => break error,
            }
        };
        assert!(
            format!("{error:#}").contains("watchdog") && seconds >= 1,
            "{function}: {error:#} after {seconds} s"
        );
    }
    Ok(())
}
