use std::collections::{HashMap, HashSet};

use crate::world::sim::*;

fn cause(sim: &Sim) -> Option<Cause> {
    sim.events
        .iter()
        .find_map(|event| if let Event::Died { cause, .. } = event { Some(*cause) } else { None })
}

#[test]
fn without_food_it_starves_and_with_it_dies_of_old_age() {
    let rest = "terrain.grass.food = 5\n[species.rabbit]\neats = ['grass']\nstimuli.hunger = 0\nlife = { hunger = 10, starve = 5, meal = 0.5, lifespan = 200, heal = 0 }";
    let mut hungry = Sim::new("r...", rest);
    let ticks = hungry.until(6000, |sim| cause(sim).is_some()).unwrap();
    assert!(cause(&hungry) == Some(Cause::Starved) && ticks.abs_diff(450) <= 16, "{ticks}");

    let mut fed = Sim::new("r,,,\n,,,,", rest);
    fed.run(6010);
    assert_eq!((cause(&fed), fed.world.creatures().count()), (Some(Cause::OldAge), 0));
}

#[test]
fn eaten_food_grows_back_in_its_time() {
    for seconds in [2, 10, 30, 200] {
        let rest = format!(
            "terrain.grass.food = {seconds}\n[species.rabbit]\neats = ['grass']\nstimuli.hunger = 0.9"
        );
        let mut sim = Sim::new("r,", &rest);
        sim.until(300, |sim| !sim.world.has_food(Tile::new(1, 0))).unwrap();
        sim.world.remove(sim.first().id()).unwrap();
        let ticks = sim.until(9000, |sim| sim.world.has_food(Tile::new(1, 0))).unwrap();
        assert!(ticks.abs_diff(seconds * 30) <= (seconds * 3).max(32), "{seconds}: {ticks}");
    }
}

#[test]
fn young_inherit_their_parents_character_with_mutation_under_ids_never_used_before() {
    let rest = "limits.population.mouse = 12\n[species.mouse]\npersonality.fear = [0, 1]\nlife = { breed = 2, mature = 1, lifespan = 10, mutation = 0.1, birth_cost = 0 }";
    let mut sim = Sim::new(&field(9, 9, &[('m', 2, 2), ('m', 6, 6)]), rest);
    let mut fear: HashMap<_, _> =
        sim.world.creatures().map(|one| (one.id(), share(one.personality(Stimulus::Fear)))).collect();
    let mut changes = HashSet::new();
    for _ in 0..6000 {
        sim.events.clear();
        sim.run(1);
        for event in &sim.events {
            let Event::Born { creature, parent, .. } = *event else { continue };
            let own = share(sim.world.creature(creature).unwrap().personality(Stimulus::Fear));
            assert!((own - fear[&parent]).abs() < 0.103);
            changes.insert(((own - fear[&parent]) * 255.0).round() as i32);
            assert_eq!(fear.insert(creature, own), None);
        }
        assert!(sim.world.creatures().count() <= 12);
        assert!(
            sim.world.creatures().all(|one| fear[&one.id()] == share(one.personality(Stimulus::Fear))),
            "kept for life"
        );
    }
    assert!(fear.len() > 200 && changes.len() > 30);
}

#[test]
fn tuning_wolves_leaves_a_walled_off_rabbits_life_the_same() {
    let life = |wolves: &str| {
        let map = "w...##,,.#.,\n.w..##.r...,\n.d..##,.+++.\nd...##r...,,";
        let rest = format!(
            "[species.wolf]\neats = ['deer', 'rabbit']\nsenses.hearing = 0\n{wolves}\n[species.deer]\nprints = {{}}\n[species.rabbit]\neats = ['grass']\nsenses.hearing = 0\nprints = {{}}\nlife.breed = 20"
        );
        let mut sim = Sim::new(map, &rest);
        sim.sample(3000, |sim| {
            let rabbits = sim.world.creatures().filter(|one| one.species() == SpeciesId::new(3));
            rabbits
                .map(|one| (one.position(), one.action(), one.stimulus(Stimulus::Hunger)))
                .collect::<Vec<_>>()
        })
    };
    assert!(life("") == life("run = 99\nthink = 1\nlife.breed = 5\nzones.green = 200"));
}

#[test]
fn more_memory_than_the_scene_needs_changes_nothing_and_less_is_refused() {
    let compiled = compile("m...\n,,..", "[species.mouse]\neats = ['grass']\nlife.breed = 1");
    let (scene, words) = (compiled.scene(), compiled.scene().memory_words());
    let hash = |memory: Vec<u32>| {
        let mut world = World::new(scene, 3, memory).unwrap();
        (0..600).for_each(|_| world.tick(&[]));
        world.hash()
    };
    assert_eq!(hash(vec![0; words]), hash(vec![0xDEAD_BEEF; 3 * words]));
    let refusal = World::new(scene, 3, vec![7; words - 1]).unwrap_err();
    assert_eq!((refusal.needed(), refusal.into_memory()), (words, vec![7; words - 1]));
}

#[test]
fn each_added_creature_takes_92_bytes() {
    let words = |limit: u32| {
        compile("m.", &format!("limits.population.mouse = {limit}\n[species.mouse]")).scene().memory_words()
    };
    assert_eq!((words(1010) - words(10)) * 4, 92 * 1000);
}
