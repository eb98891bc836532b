//! Counts of instructions under valgrind: for some scenes, and for `walkers` beside DetourCrowd.
//!
//! Each side is a program that prints its creature-ticks, their nanoseconds and the tiles that its animals walked.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::{Length, TICKS_PER_SECOND};
use tinyfauna_core::world::World;

use crate::{TICKS, measured_tick};

/// The text of `savanna` is a fixture's, so that its figure does not move when the built-in scene is tuned.
const SCENES: [(&str, &str); 4] = [
    ("crowd", include_str!("../../../firmware/scenes/crowd.toml")),
    ("savanna", include_str!("../../fixtures/v2/savanna.toml")),
    ("plains", include_str!("../costs/plains.toml")),
    ("walkers", include_str!("../costs/walkers.toml")),
];
/// The time is that of the quickest of this many runs.
const RUNS: usize = 7;

/// What a side has printed.
struct Outcome {
    creature_ticks: f64,
    nanoseconds: f64,
    tiles: f64,
}

/// Our side, which runs in a process of its own.
pub(crate) fn play(name: &str) -> Result<()> {
    let (_, text) = SCENES.into_iter().find(|&(one, _)| one == name).context("there is no such scene")?;
    let compiled = Source::new(name, text).compile()?;
    let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    let (mut creature_ticks, mut time, mut walked, mut events) = (0, Duration::ZERO, 0, Vec::new());
    for _ in 0..TICKS {
        events.clear();
        let begun = Instant::now();
        measured_tick(&mut world, &mut events);
        time += begun.elapsed();
        for creature in world.creatures() {
            creature_ticks += 1;
            walked += i64::from(creature.speed().to_bits());
        }
    }
    let tiles = walked / i64::from(Length::from_pixels(TILE_SIZE).to_bits());
    println!("{creature_ticks} {} {tiles}", time.as_nanos());
    Ok(())
}

fn our_side(name: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--play", name]);
    Ok(command)
}

/// Runs a program, and gives what it printed and what it logged.
fn run(command: &mut Command) -> Result<(Outcome, String)> {
    let output =
        command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let log = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), log);
    let figures: Vec<f64> =
        String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [creature_ticks, nanoseconds, tiles] =
        *figures.as_array().context("it did not print three figures")?;
    Ok((Outcome { creature_ticks, nanoseconds, tiles }, log))
}

/// Prints a side's row, and gives its instructions and nanoseconds for a creature-tick.
fn measure(name: &str, side: &mut Command) -> Result<[f64; 2]> {
    let (Outcome { creature_ticks, tiles, .. }, log) = run(Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null", "--toggle-collect=*measured_tick*"])
        .arg(side.get_program())
        .args(side.get_args()))?;
    let count = log.lines().find_map(|line| line.split_once("Collected :")?.1.trim().parse::<f64>().ok());
    let count = count.filter(|&count| count > 0.0).context(log)?;
    let mut best = f64::INFINITY;
    for _ in 0..RUNS {
        best = best.min(run(side)?.0.nanoseconds);
    }
    let [instructions, time, speed] =
        [count, best, tiles * f64::from(TICKS_PER_SECOND)].map(|total| total / creature_ticks);
    println!(
        "{name:<12} {instructions:5.0} instructions and {time:4.0} ns a creature-tick, at {speed:.2} tiles a second"
    );
    Ok([instructions, time])
}

pub(crate) fn count_scenes() -> Result<()> {
    SCENES.into_iter().try_for_each(|(name, _)| measure(name, &mut our_side(name)?).map(drop))
}

/// It needs `g++`, and Debian's `librecast-dev`.
pub(crate) fn compare_with_detour() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("detour");
    let built = Command::new("g++")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/crowd/detour.cpp"))
        .args(["-O3", "-Wall", "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour", "-o"])
        .arg(&program)
        .status()
        .context("cannot run g++")?;
    ensure!(built.success(), "cannot build against DetourCrowd: install Debian's librecast-dev");
    let ours = measure("walkers", &mut our_side("walkers")?)?;
    let theirs = measure("DetourCrowd", Command::new(program).arg(TICKS.to_string()))?;
    let [instructions, time] = [0, 1].map(|figure| theirs[figure] / ours[figure]);
    println!("DetourCrowd takes {instructions:.2} times the instructions, and {time:.2} times the time.");
    Ok(())
}
