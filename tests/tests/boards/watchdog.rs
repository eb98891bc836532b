//! A scene that fits a board may be as slow as it likes, and is never taken for a hang.

use anyhow::Result;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::{Button, Buttons, Session, pack};
use tinyfauna_tests::device::{Board, Setup, Stop, Twin};

const WATCHDOG_SECONDS: f64 = 2.0;
const PATIENCE_MICROS: u32 = 30_000_000;

const SIDE: usize = 128;
const MAGPIES: usize = 130;
const PEBBLES: usize = 500;
const REACTIONS: usize = 32;

/// To place each magpie, the whole map is searched for its one open tile. Each then thinks in every tick, and
/// for each of its reactions goes over every pebble in search of a gem. Their number keeps the emulation short.
fn burden() -> String {
    let tiles = format!("{}\n", "#".repeat(SIDE)).repeat(SIDE - 1) + &"#".repeat(SIDE - 1) + "@";
    let reactions = (0..REACTIONS).map(|number| format!("reactions.want{number}.do = ['take gem']\n"));
    let spawns = format!("[[spawn]]\nspecies = 'magpie'\narea = [0, 0, {SIDE}, {SIDE}]\n").repeat(MAGPIES);
    format!(
        "name = 'burden'\nseed = 1\nlimits.search = 16\nmap.tiles = '''\n{tiles}'''\n\
         [items.pebble]\nsprite = 'bait'\n[items.gem]\nsprite = 'bait'\n\
         [species.magpie]\nthink = 1\nzones.green = 1024\n{}{spawns}\
         [[spawn]]\nitem = 'pebble'\ncount = {PEBBLES}\nat = [{last}, {last}]\n",
        reactions.collect::<String>(),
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

    let mut host = Session::new(scene, 1, vec![0; scene.memory_words()])?;
    host.tick(Buttons::NONE);
    assert!(lines.contains(&format!("tick 1 hash {:08x}", host.hash())), "{lines:?}");
    Ok(())
}
