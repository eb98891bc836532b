//! The `crowd` scene with 256, 2,560 and 25,600 animals at one density.
//!
//! With `--callgrind`, it instead counts the instructions of some scenes, and with `--detour` it compares with DetourCrowd.

mod instructions;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use criterion::{Criterion, SamplingMode, Throughput};
use tinyfauna_core::world::{Event, Input, World};
use tinyfauna_tests::crowd::{self, ANIMALS, Activity};

const TICKS: u32 = 3000;
/// The run is timed in stretches of this many ticks, from copies of the world spread over it.
const STRETCH: usize = 16;
const STRETCHES: u32 = 6;

type Crowd = World<Vec<u32>>;

/// The player walks in a square, and so leaves a trail.
#[inline(never)]
fn measured_tick(world: &mut Crowd, events: &mut Vec<Event>) {
    let (across, down) = [(1, 0), (0, 1), (-1, 0), (0, -1)][(world.now() / 90 % 4) as usize];
    world.tick_with(&[Input::new().towards(across, down)], |event| events.push(event));
}

/// Runs copies of the map side by side, and gives what the animals did and where each stretch begins.
fn run(copies: (usize, usize)) -> Result<(Activity, Vec<Crowd>)> {
    let compiled = crowd::tiled(copies)?;
    let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    let (mut activity, mut starts, mut events) = (Activity::default(), Vec::new(), Vec::new());
    for tick in 1..=TICKS {
        measured_tick(&mut world, &mut events);
        events.drain(..).for_each(|event| activity.note(event));
        activity.count(&world);
        if tick % (TICKS / STRETCHES) == 0 {
            starts.push(world.clone());
        }
    }
    activity.check_floors().with_context(|| format!("{copies:?} copies: {activity}"))?;
    Ok((activity, starts))
}

/// Nanoseconds a creature-tick, from each tick's best time, unless it was filtered out.
fn time(criterion: &mut Criterion, animals: usize, starts: &[Crowd]) -> Option<f64> {
    let creature_ticks: usize = starts.iter().map(|world| world.creatures().count() * STRETCH).sum();
    let (mut best, mut events) = (vec![[Duration::MAX; STRETCH]; starts.len()], Vec::new());
    let mut stretch = |(start, best): (&Crowd, &mut [Duration; STRETCH])| {
        let mut world = start.clone();
        let tick = |best: &mut Duration| {
            events.clear();
            let begun = Instant::now();
            measured_tick(&mut world, &mut events);
            let time = begun.elapsed();
            *best = time.min(*best);
            time
        };
        best.iter_mut().map(tick).sum::<Duration>()
    };
    let mut group = criterion.benchmark_group("crowd");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(creature_ticks as u64));
    group.bench_function(animals.to_string(), |bencher| {
        bencher.iter_custom(|rounds| {
            (0..rounds).map(|_| starts.iter().zip(&mut best).map(&mut stretch).sum::<Duration>()).sum()
        });
    });
    let total: Option<Duration> =
        best.iter().flatten().map(|&time| (time != Duration::MAX).then_some(time)).sum();
    total.map(|total| total.as_secs_f64() * 1e9 / creature_ticks as f64)
}

fn main() -> Result<()> {
    let has = |flag| std::env::args().any(|argument| argument == flag);
    if let Some(name) = std::env::args().skip_while(|argument| argument != "--play").nth(1) {
        return instructions::play(&name);
    } else if has("--callgrind") {
        return instructions::count_scenes();
    } else if has("--detour") {
        return instructions::compare_with_detour();
    }
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut rows = Vec::new();
    for copies in [(1, 1), (5, 2), (10, 10)] {
        let (animals, (activity, starts)) = (ANIMALS as usize * copies.0 * copies.1, run(copies)?);
        rows.extend(time(&mut criterion, animals, &starts).map(|time| (animals, time, activity)));
    }
    for (animals, time, activity) in &rows {
        println!("{animals:6} animals: {time:.1} ns a creature-tick ({:.2}x); {activity}", time / rows[0].1);
    }
    Ok(())
}
