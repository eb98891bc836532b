//! What `tinyfauna check` expects of each scene's worst frame, beside what the emulator measured.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tinyfauna::device::Timing;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::BuiltIn;
use tinyfauna_tests::device::Board;

use crate::run::{BOARD, Run, TWO_STAGES};

const BREEDS_LATE: &str = include_str!("../costs/breeds_late.toml");
pub(crate) const PLAINS: &str = include_str!("../costs/plains.toml");

/// Scenes that are each dear in another way, with the frames that it takes them to be at their worst.
const DEAR: [(&str, &str, usize); 8] = [
    ("walkers", include_str!("../costs/walkers.toml"), 60),
    ("items_behind_wall", include_str!("../costs/items_behind_wall.toml"), 150),
    ("far_logs", include_str!("../costs/far_logs.toml"), 150),
    ("many_goals", include_str!("../costs/many_goals.toml"), 60),
    (TWO_STAGES, include_str!("../costs/second_stage.toml"), 150),
    ("volleys", include_str!("../costs/volleys.toml"), 90),
    ("gossip", include_str!("../costs/gossip.toml"), 120),
    ("stampede", include_str!("../costs/stampede.toml"), 120),
];

/// Plays those, `breeds_late`, and the first frames of two scenes on an RP2350.
pub(crate) fn play_dear_scenes() -> Result<Vec<Run>> {
    let play = |board: Board, name: &str, text: &str, frames: usize| {
        let compiled = Source::new(format!("{name}.toml"), text).compile()?;
        Run::on(board, name, compiled.scene(), frames, false).context(name.to_string())
    };
    let mut runs: Vec<Run> = DEAR
        .par_iter()
        .map(|&(name, text, frames)| play(BOARD, name, text, frames))
        .collect::<Result<_>>()?;

    // It takes three minutes to fill its room, so the emulator plays one that takes ten seconds.
    let hurried = BREEDS_LATE.replace("breed=40,mature=20", "breed=2,mature=1");
    let expected_ms =
        Timing::of(Source::new("breeds_late.toml", BREEDS_LATE).compile()?.scene())?.frame_ms(BOARD);
    let crowd = BuiltIn::find("crowd").context("there is no crowd")?.source();
    let (filled, others) = rayon::join(
        || play(BOARD, "breeds_late", &hurried, 450),
        || {
            [("crowd-rp2350", crowd), ("plains-rp2350", PLAINS)]
                .map(|(name, text)| play(Board::Pico2Lcd, name, text, 12))
        },
    );
    runs.push(Run { expected_ms, ..filled? });
    runs.extend(others.into_iter().collect::<Result<Vec<_>>>()?);
    Ok(runs)
}

/// Prints both for each run, and gives the greatest factor between them.
pub(crate) fn compare<'a>(runs: impl IntoIterator<Item = &'a Run>) -> f64 {
    println!("\n{:<18} {:>12} {:>12} {:>8}", "worst frame", "expected ms", "measured ms", "ratio");
    let misfit = |run: &Run| {
        let (expected, measured) = (run.expected_ms, run.worst_ms);
        println!("{:<18} {expected:>12.1} {measured:>12.1} {:>8.2}", run.name, expected / measured);
        (expected / measured).max(measured / expected)
    };
    runs.into_iter().map(misfit).fold(1.0, f64::max)
}
