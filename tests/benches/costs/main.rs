//! Scenes that would be dear if an animal's work in a tick had no bound, each beside `throng`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::{BuiltIn, Buttons, Session};

const CASES: [(&str, &str); 3] = [
    ("items_behind_wall", include_str!("items_behind_wall.toml")),
    ("far_logs", include_str!("far_logs.toml")),
    ("many_goals", include_str!("many_goals.toml")),
];
const TICKS: u32 = 1500;
const RUNS: u32 = 5;
/// The most that a case's tick may cost, in ticks of `throng`.
const LIMIT: f64 = 1.5;

/// The mean microseconds of a tick, in the quickest run.
fn time(scene: Scene<'_>) -> Result<f64> {
    let mut best = Duration::MAX;
    for _ in 0..RUNS {
        let mut session = Session::new(scene, 1, vec![0; scene.memory_words()])?;
        let begun = Instant::now();
        (0..TICKS).for_each(|_| session.tick(Buttons::NONE));
        best = best.min(begun.elapsed());
    }
    Ok(best.as_secs_f64() * 1e6 / f64::from(TICKS))
}

fn main() -> Result<()> {
    let throng = time(BuiltIn::find("throng").context("there is no throng")?.scene()?)?;
    println!("{:<18} {throng:6.0} µs a tick", "throng");
    for (name, text) in CASES {
        let case = time(Source::new(name, text).compile()?.scene())?;
        println!("{name:<18} {case:6.0} µs a tick, {:.2} times as much", case / throng);
        ensure!(case <= LIMIT * throng, "{name} costs over {LIMIT} times as much as throng");
    }
    Ok(())
}
