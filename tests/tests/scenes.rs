//! The built-in scenes show what they say that they show.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::Vector;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Event, Scene, SpeciesId, World};
use tinyfauna_firmware::BuiltIn;

fn start(scene: Scene<'_>, seed: u32) -> World<Vec<u32>> {
    World::new(scene, seed, vec![0; scene.memory_words()]).unwrap()
}

fn built_in(name: &str) -> Scene<'static> {
    BuiltIn::find(name).unwrap().scene().unwrap()
}

#[test]
fn each_lesson_shows_its_idea_to_a_player_who_presses_nothing() {
    use Action::{Approach, Attack, Flee, LookAround, Notice, Patrol, Pattern, Roam, Track};
    type Species<'a> = (&'a str, &'a [Action]);
    let lessons: [(&str, &[Species<'_>]); 7] = [
        ("chase", &[("bear", &[Attack]), ("wolf", &[Attack]), ("fox", &[Attack])]),
        ("evade", &[("deer", &[Notice, Flee]), ("frog", &[Flee])]),
        ("zones", &[("wolf", &[Patrol, Notice, Approach, Attack])]),
        ("patterns", &[("bee", &[Attack, Pattern])]),
        ("wander", &[("sheep", &[Roam]), ("boar", &[Roam]), ("frog", &[Roam, LookAround])]),
        ("waypoints", &[("boar", &[Patrol, LookAround]), ("fox", &[Patrol])]),
        ("trail", &[("wolf", &[Track])]),
    ];
    for (name, expected) in lessons {
        let scene = built_in(name);
        for seed in 0..20 {
            let (mut world, mut seen) = (start(scene, seed), BTreeSet::new());
            for _ in 0..600 {
                world.tick(&[]);
                seen.extend(world.creatures().map(|one| (one.species(), one.action())));
            }
            for (species, action) in expected
                .iter()
                .flat_map(|(species, actions)| actions.iter().map(move |action| (species, action)))
            {
                assert!(
                    seen.contains(&(scene.find_species(species).unwrap(), *action)),
                    "{name}, seed {seed}: {species} {action:?}"
                );
            }
        }
    }
}

#[test]
fn the_boars_of_temperament_are_timid_middling_and_fierce() {
    let attacks = |boar: usize| {
        let attacks = |seed: &u32| {
            let mut world = start(built_in("temperament"), *seed);
            let boar = world.creatures().nth(boar).unwrap();
            let (id, beside, player) =
                (boar.id(), boar.position() + Vector::from_pixels(0, 20), world.player(0).unwrap().id());
            world.place(player, beside).unwrap();
            let mut rolls = Vec::new();
            (0..8).for_each(|_| world.tick_with(&[], |event| rolls.push(event)));
            rolls.iter().any(
                |event| matches!(*event, Event::Rolled { creature, attacks: true, .. } if creature == id),
            )
        };
        (0..400).filter(attacks).count() / 4
    };
    let percent = [0, 1, 2].map(attacks);
    assert!(percent[0] < 5 && (30..70).contains(&percent[1]) && percent[2] > 80, "{percent:?}");
}

#[test]
fn the_crowd_has_the_species_of_the_kept_meadow_unchanged() {
    let species = |source: &'static str| {
        let compiled = Source::new("scene", source).compile().unwrap();
        let animals = compiled.tunables().iter().filter(|tunable| tunable.species() != "player");
        let numbers: BTreeMap<_, _> =
            animals.map(|tunable| (tunable.key().to_owned(), tunable.value())).collect();
        let tables = &source[source.find("[species.").unwrap()..source.find("[[spawn]]").unwrap()];
        let lines: Vec<_> =
            tables.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        (numbers, lines)
    };
    let crowd = BuiltIn::find("crowd").unwrap().source();
    assert_eq!(species(crowd), species(include_str!("../fixtures/v1/meadow.toml")));
}

/// Each second's numbers of rabbits and foxes, and how much the last rabbits heed fear.
fn life(scene: Scene<'_>, seed: u32, ticks: u32) -> (Vec<[u32; 2]>, f64) {
    let mut world = start(scene, seed);
    let census = (0..ticks / 30).map(|_| {
        (0..30).for_each(|_| world.tick(&[]));
        [1, 2].map(|species| world.population(SpeciesId::new(species)))
    });
    let census = census.collect();
    let rabbits = world.creatures().filter(|one| one.species() == SpeciesId::new(1));
    let heed: Vec<f64> = rabbits.map(|one| one.personality(Stimulus::Fear).to_percent().into()).collect();
    (census, heed.iter().sum::<f64>() / heed.len().max(1) as f64)
}

#[test]
fn in_life_both_species_last_numbers_rise_and_fall_and_a_helpful_trait_spreads() {
    let scene = built_in("life");
    tinyfauna_firmware::pack::fits(scene, tinyfauna_firmware::BOARD_WORDS).unwrap();
    let runs: Vec<_> = (0..20).into_par_iter().map(|seed| life(scene, seed, 20_010)).collect();
    let lasting: Vec<_> = runs.iter().filter(|(census, _)| !census.last().unwrap().contains(&0)).collect();
    assert!(lasting.len() >= 18, "both species lasted in {} of 20 runs", lasting.len());

    for species in 0..2 {
        // Numbers fall by a third from an earlier peak, and rise by half from an earlier low.
        let swings = |census: &[[u32; 2]]| {
            let (mut peak, mut low, mut fell, mut rose) = (0, u32::MAX, false, false);
            for now in census.iter().map(|counts| counts[species]) {
                (peak, low) = (peak.max(now), low.min(now));
                (fell, rose) = (fell || now * 3 <= peak * 2, rose || now * 2 >= low * 3);
            }
            fell && rose
        };
        assert!(lasting.iter().filter(|(census, _)| swings(census)).count() >= 16);
    }

    // Weights start evenly spread round 50. With no foxes, nothing favours the wary.
    let mut safe = Source::new("life", BuiltIn::find("life").unwrap().source());
    safe.set("spawn.1.count", "0").unwrap();
    let safe = safe.compile().unwrap();
    let unhunted = (0..20).into_par_iter().map(|seed| life(safe.scene(), seed, 20_010).1).sum::<f64>() / 20.0;
    let hunted = lasting.iter().map(|run| run.1).sum::<f64>() / lasting.len() as f64;
    assert!(hunted > 58.0 && hunted > unhunted + 8.0, "{hunted} with foxes, {unhunted} without");
}

#[test]
fn the_reference_names_every_number_of_a_species() {
    let page = include_str!("../../docs/reference/species.md");
    let everything =
        Source::new("v1.toml", include_str!("../../core/tests/fixtures/v1.toml")).compile().unwrap();
    for tunable in everything.tunables() {
        let key = tunable.key().split_once(&format!("{}.", tunable.species())).unwrap().1;
        let is_tabled = key.starts_with("reactions.") || key.starts_with("personality.");
        assert!(is_tabled || page.contains(&format!("`{key}`")), "{key}");
    }
}
