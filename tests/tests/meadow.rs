//! Ten minutes of `meadow` over 20 seeds: its rabbits have characters, and its wolves are a pack.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use rayon::prelude::*;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::{Action, Cause, CreatureId, Event, Food, ItemId, Scene, StateId};
use tinyfauna_firmware::{BuiltIn, Buttons, Session};

const TEN_MINUTES: u32 = 10 * 60 * 30;

fn meadow() -> Scene<'static> {
    BuiltIn::find("meadow").unwrap().scene().unwrap()
}

/// What was seen in one run.
#[derive(Default)]
struct Notes {
    /// Each rabbit's state, and how far off the threat was at the start of each of its flights.
    flights: BTreeMap<CreatureId, (Option<StateId>, Vec<f64>)>,
    /// For each chase of a deer, the most wolves that were in it at once.
    chases: Vec<usize>,
    /// For each deer killed, the wolves that ate from it.
    kills: Vec<BTreeSet<CreatureId>>,
}

fn watch(scene: Scene<'_>, seed: u32) -> Notes {
    let [wolf, deer, rabbit] = ["wolf", "deer", "rabbit"].map(|name| scene.find_species(name).unwrap());
    let mut game = Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap();
    let (mut notes, mut events, mut fleeing) = (Notes::default(), Vec::new(), BTreeSet::new());
    let (mut chases, mut carcasses) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..TEN_MINUTES {
        game.tick_with(Buttons::NONE, |event| events.push(event));
        let (world, mut chasers) = (game.world(), BTreeMap::<_, usize>::new());
        for one in world.creatures() {
            let target = || world.creature(one.target()?);
            if one.species() == wolf && one.action() == Action::Attack {
                if let Some(prey) = target().filter(|prey| prey.species() == deer) {
                    *chasers.entry(prey.id()).or_default() += 1;
                }
            } else if one.species() == rabbit && one.action() != Action::Flee {
                fleeing.remove(&one.id());
            } else if one.species() == rabbit
                && fleeing.insert(one.id())
                && let Some(threat) = target()
            {
                let (state, distances) = notes.flights.entry(one.id()).or_default();
                *state = one.state();
                distances.push(one.position().distance(threat.position()).rounded_pixels().into());
            }
        }
        chases.retain(|prey, _| chasers.contains_key(prey));
        for (prey, wolves) in chasers {
            let chase = *chases.entry(prey).or_insert(notes.chases.len());
            notes.chases.resize(notes.chases.len().max(chase + 1), 0);
            notes.chases[chase] = notes.chases[chase].max(wolves);
        }
        for event in events.drain(..) {
            match event {
                Event::Died { species, position, cause: Cause::Killed(_), .. } if species == deer => {
                    carcasses.insert(position.pixels(), notes.kills.len());
                    notes.kills.push(BTreeSet::new());
                }
                Event::Ate { creature, food: Food::Item(ItemId::CARCASS), .. } => {
                    let eater = world.creature(creature).filter(|eater| eater.species() == wolf);
                    if let Some(&kill) = eater.and_then(|eater| carcasses.get(&eater.destination()?.pixels()))
                    {
                        notes.kills[kill].insert(creature);
                    }
                }
                _ => {}
            }
        }
    }
    notes
}

fn twenty_runs(scene: Scene<'_>) -> Vec<Notes> {
    (0..20).into_par_iter().map(|seed| watch(scene, seed)).collect()
}

static RUNS: LazyLock<Vec<Notes>> = LazyLock::new(|| twenty_runs(meadow()));

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The share of all variance that is between groups, by a one-way analysis of variance for groups of unequal size.
fn intraclass_correlation(groups: &[&[f64]]) -> f64 {
    let all = groups.concat();
    let (count, total, grand) = (groups.len() as f64, all.len() as f64, mean(&all));
    let sum = |term: &dyn Fn(&[f64]) -> f64| groups.iter().map(|group| term(group)).sum::<f64>();
    let between = sum(&|group| group.len() as f64 * (mean(group) - grand).powi(2)) / (count - 1.0);
    let within = sum(&|group| group.iter().map(|x| (x - mean(group)).powi(2)).sum()) / (total - count);
    let size = (total - sum(&|group| (group.len() as f64).powi(2)) / total) / (count - 1.0);
    (between - within) / (between + (size - 1.0) * within)
}

/// Of the distance at which a flight starts, among rabbits that flee at least three times.
fn repeatability(run: &Notes) -> f64 {
    let flights = run.flights.values().map(|(_, distances)| &distances[..]);
    let groups: Vec<_> = flights.filter(|distances| distances.len() >= 3).collect();
    assert!(groups.len() >= 10, "only {} rabbits fled three times", groups.len());
    intraclass_correlation(&groups)
}

#[test]
fn the_intraclass_correlation_matches_a_worked_example() {
    // The mean squares are 19.2 between and 4/3 within, and the weighted size of a group is 2.4.
    assert!((intraclass_correlation(&[&[1.0, 2.0, 3.0], &[5.0, 7.0]]) - 67.0 / 79.0).abs() < 1e-9);
}

#[test]
fn how_near_a_rabbit_lets_a_threat_come_is_a_matter_of_which_rabbit_it_is() {
    let each: Vec<_> = RUNS.iter().map(repeatability).collect();
    println!("repeatability: {:.2}, from {each:.2?}", mean(&each));
    // A run in which few rabbits fled gives a rough estimate.
    assert!(mean(&each) >= 0.5 && each.iter().filter(|&&run| run >= 0.4).count() >= 17);
}

#[test]
fn rabbits_with_no_traits_show_little_character() {
    let alike = Source::new("v1", include_str!("../fixtures/v1/meadow.toml")).compile().unwrap();
    let each: Vec<_> =
        (0..4).into_par_iter().map(|seed| repeatability(&watch(alike.scene(), seed))).collect();
    println!("repeatability with no traits: {:.2}", mean(&each));
    assert!(mean(&each) < 0.25);
}

#[test]
fn bold_and_shy_rabbits_differ_in_look_and_in_when_they_run() {
    let rabbit = meadow().species().find(|species| species.name() == "rabbit").unwrap();
    let state = |name| rabbit.states().find(|state| state.name() == name).unwrap();
    let kinds = [Some(state("bold")), None, Some(state("shy"))];
    let looks = kinds.map(|state| state.map_or(rabbit, |state| state.species()));
    assert_eq!(BTreeSet::from(looks.map(|look| (look.sprite(), look.tint()))).len(), 3);

    let [bold, plain, shy] = kinds.map(|kind| {
        let rabbits = RUNS.iter().flat_map(|run| run.flights.values());
        let of_kind = rabbits.filter(|(state, _)| *state == kind.map(|state| state.id()));
        mean(&of_kind.flat_map(|(_, distances)| distances).copied().collect::<Vec<_>>())
    });
    println!("flights start at {bold:.0} pixels if bold, {shy:.0} if shy, and otherwise {plain:.0}");
    assert!(bold + 8.0 < plain && plain + 8.0 < shy);
}

#[test]
fn wolves_chase_deer_together_and_share_the_kill() {
    let percent = |name, wolves: Vec<usize>| {
        let share = 100 * wolves.iter().filter(|&&wolves| wolves > 1).count() / wolves.len();
        println!("two or more wolves are in {share}% of {} {name}", wolves.len());
        assert!(wolves.len() >= 60);
        share
    };
    let together = percent("chases", RUNS.iter().flat_map(|run| run.chases.clone()).collect());
    let shared = percent("meals", RUNS.iter().flat_map(|run| &run.kills).map(BTreeSet::len).collect());
    assert!(together > 30 && shared > 50);
}
