//! What a game does to a world besides ticking it, on small and large scenes that have run for a minute.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::math::{Score, TICKS_PER_SECOND, Vector};
use tinyfauna_core::world::{Creature, Gait, MAX_PARTY, Order, World};
use tinyfauna_firmware::BuiltIn;
use tinyfauna_tests::crowd;
use toml_edit::{DocumentMut, value};

const SECOND: u32 = TICKS_PER_SECOND as u32;
/// Each job is done again for this long, and at least three times.
const PATIENCE: Duration = Duration::from_millis(300);

type Game = World<Vec<u32>>;

/// The microseconds of the quickest of several runs of a job, each on a fresh copy of a world.
fn time<T>(world: &Game, mut job: impl FnMut(&mut Game) -> Result<T>) -> Result<f64> {
    let (mut copy, mut best, first) = (world.clone(), Duration::MAX, Instant::now());
    for _ in (0..).take_while(|&runs| runs < 3 || first.elapsed() < PATIENCE) {
        copy.copy_from(world)?;
        let begun = Instant::now();
        black_box(job(&mut copy)?);
        best = best.min(begun.elapsed());
    }
    Ok(best.as_secs_f64() * 1e6)
}

fn play(world: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| world.tick(&[]));
}

/// A scene in which every species obeys, and the same after a patch that adds a species.
fn editions(text: &str) -> Result<[Compiled; 2]> {
    let mut scene: DocumentMut = text.parse()?;
    for (_, species) in scene["species"].as_table_mut().context("it has no species")?.iter_mut() {
        species["obeys"] = value(true);
    }
    let first = Source::new("scene.toml", scene.to_string()).compile()?;
    scene["species"]["newt"]["walk"] = value(10);
    Ok([first, Source::new("scene.toml", scene.to_string()).compile()?])
}

/// The microseconds of each job.
fn measure(text: &str) -> Result<Vec<(&'static str, f64)>> {
    let [first, patched] = editions(text)?;
    let (scene, patched) = (first.scene(), patched.scene());
    let start = |scene| World::new(scene, 1, vec![0; scene.memory_words()]);
    let world = &mut start(scene)?;
    play(world, 60 * SECOND);
    let world = &*world;
    let (mut saved, mut out) = (vec![0; world.save_len(scene)], vec![0; world.save_len(scene)]);
    world.save(scene, &mut saved)?;

    let ids: Vec<_> = world.creatures().map(|creature| creature.id()).collect();
    let goal = world.creatures().next().map(Creature::position).context("all have died")?;
    let order_all = |world: &mut Game| {
        ids.iter()
            .try_for_each(|&id| world.order(id, Order::Go(goal, Gait::Walk)))
            .map_err(|why| anyhow!(why))
    };
    let ordered = &mut world.clone();
    order_all(ordered)?;
    let paired = &mut world.clone();
    ids.chunks_exact(2).try_for_each(|pair| paired.order(pair[0], Order::Follow(pair[1])))?;
    let party = &ids[..MAX_PARTY.min(ids.len())];
    let hit_party = |world: &mut Game| {
        for &id in party {
            world.damage(id, Score::from_bits(1), ids.last().copied())?;
            world.push(id, Vector::from_pixels(8, 0))?;
        }
        Ok(())
    };
    let move_party = |world: &mut Game| {
        let mut bytes = [0; 4096];
        let len = world.leave(scene, party, &mut bytes)?;
        Ok(world.enter(scene, &bytes[..len], goal, |_| {})?)
    };
    let second = |world: &mut Game| {
        play(world, SECOND);
        Ok(())
    };
    let tick = |world: &Game| anyhow::Ok(time(world, second)? / f64::from(SECOND));
    Ok(vec![
        ("animals", ids.len() as f64),
        ("KiB", scene.memory_words() as f64 / 256.0),
        ("a tick", tick(world)?),
        ("create", time(world, |_| Ok(start(scene)?))?),
        ("copy", time(world, |it| Ok(it.copy_from(world)?))?),
        ("hash", time(world, |it| Ok(it.hash()))?),
        ("save", time(world, |it| Ok(it.save(scene, &mut out)?))?),
        ("load", time(world, |it| Ok(it.load(scene, &saved, |_| {})?))?),
        ("load after a patch", time(&start(patched)?, |it| Ok(it.load(patched, &saved, |_| {})?))?),
        ("order all to one place", time(world, order_all)?),
        ("a tick after that", tick(ordered)?),
        ("a tick with half following", tick(paired)?),
        ("wound and push 16", time(world, hit_party)?),
        ("16 leave and enter", time(world, move_party)?),
    ])
}

fn main() -> Result<()> {
    let built_in = |name| BuiltIn::find(name).map(|scene| scene.source().to_owned()).context(name);
    let scenes = [
        ("savanna", built_in("savanna")?),
        ("plains", include_str!("costs/plains.toml").into()),
        ("crowd", built_in("crowd")?),
        ("crowd x100", crowd::tiled_text((10, 10))?),
    ];
    let columns: Vec<_> =
        scenes.iter().map(|(name, text)| measure(text).context(*name)).collect::<Result<_>>()?;
    println!("{:<28}{}", "microseconds", scenes.map(|(name, _)| format!("{name:>12}")).concat());
    for (row, (job, _)) in columns[0].iter().enumerate() {
        let cells: Vec<_> = columns.iter().map(|column| format!("{:>12.1}", column[row].1)).collect();
        println!("{job:<28}{}", cells.concat());
    }
    Ok(())
}
