//! Long runs, outside the default tests: `cargo test -p tinyfauna-tests --test soak -- --nocapture`.

use tinyfauna_core::math::{Random, below};
use tinyfauna_firmware::{BuiltIn, Button, Buttons, Frame, Screen, Session};
use tinyfauna_tests::device::{Board, Setup, Twin, wandering_player};
use tinyfauna_tests::trial::Laws;

const TICKS: u32 = 1_000_000;
/// Five minutes of each game on each board.
const BOARD_FRAMES: usize = 9000;

/// Plays one unbroken run beside a string of short ones, each begun when the last was won or lost.
fn soak(name: &str) {
    let scene = BuiltIn::find(name).unwrap().scene().unwrap();
    let start = |seed| Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap();
    let (mut long, mut short, mut endings) = (start(0), start(1), 0);
    let (mut laws, mut random, mut frame) = (Laws::new(scene, |_| true), Random::new(1), Frame::new());
    let mut buttons = Buttons::NONE;
    for tick in 1..=TICKS {
        if below(&mut random, 15) == 0 {
            buttons = Buttons::from_bits(below(&mut random, 256) as u8);
        }
        for game in [&mut long, &mut short] {
            laws.mark_animals(game.world());
            game.tick(buttons);
            laws.check(game.world());
            if tick % 101 == 0 {
                game.render(&mut frame);
            }
        }
        if tick % 10_000 == 0 {
            let (mut saved, hash) = (vec![0; long.snapshot_len()], long.hash());
            long.snapshot(&mut saved).unwrap();
            long = start(tick);
            long.restore(&saved).unwrap();
            assert_eq!(long.hash(), hash, "tick {tick}");
        }
        if short.outcome().is_some() || short.now() == 50_000 {
            (short, endings) = (start(tick), endings + 1);
        }
    }
    assert_eq!(long.now(), TICKS);
    println!(
        "{name}: {} alive after {TICKS} ticks, and {endings} short runs",
        long.world().creatures().count()
    );
}

#[test]
fn meadow_lasts_a_million_ticks() {
    soak("meadow");
}

#[test]
fn swarm_lasts_a_million_ticks() {
    soak("swarm");
}

#[test]
fn life_lasts_a_million_ticks() {
    soak("life");
}

/// Plays each game on an emulated board, again whenever it ends, with every hash compared.
fn long_parity(board: Board) -> anyhow::Result<()> {
    for (seed, game) in (1..).zip(["meadow", "swarm", "life"]) {
        let mut twin = Twin::new(board, Setup { seed, ..Setup::default() }, &[])?;
        twin.start_built_in(game)?;
        for buttons in wandering_player(seed).take(BOARD_FRAMES) {
            let is_playing = twin.app.screen() == Screen::Playing;
            let is_pressing = twin.costs.len() % 2 == 0;
            twin.frame(if is_playing {
                buttons
            } else {
                is_pressing.then_some(Button::A).into_iter().collect()
            })?;
        }
        assert!(twin.ticks as usize > BOARD_FRAMES * 9 / 10, "{game} ran only {} ticks", twin.ticks);
        println!("{game} on {board}: {} hashes and {} pictures agree", twin.ticks, twin.pictures);
    }
    Ok(())
}

#[test]
fn long_parity_on_picosystem() -> anyhow::Result<()> {
    long_parity(Board::Picosystem)
}

#[test]
fn long_parity_on_pico_lcd() -> anyhow::Result<()> {
    long_parity(Board::PicoLcd)
}
