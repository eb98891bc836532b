//! `meadow`'s animals learn. Each effect is held against the same scene with its `learning` taken out, over 20 seeds.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Creature, Event, Food, Input, ItemId, Scene, World};

use tinyfauna_firmware::BuiltIn;

const SECOND: u32 = 30;

/// The meadow, and its control.
fn meadows() -> [Compiled; 2] {
    let text = BuiltIn::find("meadow").unwrap().source();
    let parts = text.split("\n\n").filter(|part| !part.contains(".scrounge]") && !part.contains(".shy_off]"));
    let lines = parts
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("learning") && !line.starts_with("expects_"));
    let control = lines.collect::<Vec<_>>().join("\n");
    [text.into(), control].map(|text| Source::new("meadow.toml", text).compile().unwrap())
}

/// A figure for each seed, with learning and without. It prints their means.
fn compare(what: &str, measure: fn(Scene<'_>, &mut World<Vec<u32>>) -> f64) -> (f64, f64, usize) {
    let [learners, controls] = meadows().map(|compiled| {
        let scene = compiled.scene();
        let run = |seed| measure(scene, &mut World::new(scene, seed, vec![0; scene.memory_words()]).unwrap());
        (0..20).into_par_iter().map(run).collect::<Vec<_>>()
    });
    let mean = |figures: &[f64]| figures.iter().sum::<f64>() / 20.0;
    let more = learners.iter().zip(&controls).filter(|(learner, control)| learner > control).count();
    println!(
        "{what}: {:.3} with learning, {:.3} without; more on {more} seeds of 20",
        mean(&learners),
        mean(&controls)
    );
    (mean(&learners), mean(&controls), more)
}

fn keep_the_player_alive(world: &mut World<Vec<u32>>) {
    let player = world.player(0).unwrap().id();
    world.set_stimulus(player, Stimulus::Health, Score::ONE).unwrap();
}

/// For two minutes the player springs out of whichever bush a rabbit comes to. In the next two it stays away, and this gives
/// the share of the time that the rabbits it has surprised spend beside bushes.
fn time_by_bushes(scene: Scene<'_>, world: &mut World<Vec<u32>>) -> f64 {
    let (rabbit, bush) = (scene.find_species("rabbit").unwrap(), scene.find_terrain("bush").unwrap());
    let (player, home) = world.player(0).map(|player| (player.id(), player.position())).unwrap();
    let bush_beside = |world: &World<Vec<u32>>, at: Vector| {
        let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| at + Vector::from_pixels(16 * x, 16 * y)));
        around.filter_map(Tile::at).find(|&tile| world.terrain(tile) == Some(bush))
    };
    let (mut ambushed, mut beside, mut seen) = (BTreeSet::new(), 0, 0);
    for second in 0..240 {
        let rabbits = || world.creatures().filter(|one| one.species() == rabbit);
        let is_calm = |one: &Creature<'_>| one.target().is_none() && second < 120;
        let victim =
            rabbits().filter(is_calm).find_map(|one| Some((one.id(), bush_beside(world, one.position())?)));
        for one in rabbits().filter(|one| second >= 120 && ambushed.contains(&one.id())) {
            beside += u32::from(bush_beside(world, one.position()).is_some());
            seen += 1;
        }
        ambushed.extend(victim.map(|victim| victim.0));
        keep_the_player_alive(world);
        world.place(player, victim.map_or(home, |victim| victim.1.centre())).unwrap();
        let rustle = if victim.is_some() { Input::new().towards(1, 0) } else { Input::new() };
        (0..SECOND).for_each(|_| world.tick(&[rustle]));
    }
    f64::from(beside) / f64::from(seen.max(1))
}

#[test]
fn rabbits_come_to_avoid_where_they_are_ambushed() {
    let (learners, controls, more) = compare("time beside bushes", time_by_bushes);
    assert!(learners < 0.4 * controls && more == 0);
}

/// The player stands in the wolves' range, and throws bait to whichever is near until one has had three. This gives the
/// share of the next minute for which that wolf stays within five tiles without attacking.
fn time_hanging_about(scene: Scene<'_>, world: &mut World<Vec<u32>>) -> f64 {
    let (wolf, player) = (scene.find_species("wolf").unwrap(), world.player(0).unwrap().id());
    let (spot, near) = (Tile::new(18, 19).centre(), Length::from_pixels(80));
    world.place(player, spot).unwrap();
    let (mut meals, mut company, mut watched) = (BTreeMap::new(), 0, 0);
    while watched < 60 && world.now() < 600 * SECOND {
        let is_near = |one: &Creature<'_>| one.species() == wolf && one.position().is_within(spot, near);
        let wolves: Vec<_> =
            world.creatures().filter(is_near).map(|one| (one.id(), one.position(), one.action())).collect();
        if let Some((fed, _)) = meals.iter().find(|&(_, &count)| count >= 3) {
            company += u32::from(wolves.iter().any(|(id, _, action)| id == fed && *action != Action::Attack));
            watched += 1;
        } else if let Some(&(_, at, _)) = wolves.first()
            && world.now().is_multiple_of(10 * SECOND)
            && world.baits().count() == 0
        {
            world.drop_bait(spot + (at - spot) * Score::HALF).unwrap_or_default();
        }
        for _ in 0..SECOND {
            keep_the_player_alive(world);
            world.tick_with(&[Input::new()], |event| {
                if let Event::Ate { creature, food: Food::Item(ItemId::BAIT), .. } = event {
                    *meals.entry(creature).or_insert(0) +=
                        u32::from(wolves.iter().any(|wolf| wolf.0 == creature));
                }
            });
        }
    }
    f64::from(company) / 60.0
}

#[test]
fn wolves_that_are_baited_again_and_again_come_to_hang_about_the_player() {
    let (learners, controls, more) = compare("time with a baited wolf near", time_hanging_about);
    assert!(learners > 0.6 && controls < 0.1 && more >= 18);
}
