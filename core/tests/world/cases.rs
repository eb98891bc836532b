//! Foolish things that animals have done in other games, each with its scene in `cases`.

use crate::world::sim::*;

fn case(name: &str) -> Compiled {
    Source::load(format!("{}/tests/cases/{name}.toml", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .compile()
        .unwrap()
}

/// Runs a case under each seed.
fn each(name: &str, check: impl Fn(&mut Sim, u32)) {
    let compiled = case(name);
    SEEDS.for_each(|seed| check(&mut Sim::of(&compiled, seed), seed));
}

#[test]
fn a_hare_between_two_wolves_runs_from_both() {
    each("between_two", |sim, seed| {
        assert_eq!(sim.until(240, |sim| sim.count("bit") > 0), None, "seed {seed}")
    });
}

#[test]
fn a_sheep_runs_from_a_bull_that_is_coming_before_the_first_bite() {
    each("victim", |sim, seed| {
        let is_fleeing = |sim: &Sim| sim.nth(1).action() == Action::Flee;
        assert!(sim.until(900, is_fleeing).is_some() && sim.count("bit") == 0, "seed {seed}");
    });
}

#[test]
fn a_bitten_cow_leaves_its_bait_at_a_run() {
    each("hit_at_bait", |sim, seed| {
        let (cow, dog) = (sim.first().id(), sim.nth(1).id());
        sim.world.drop_bait(Tile::new(7, 5).centre()).unwrap();
        sim.world.remove(dog).unwrap();
        sim.until(200, |sim| sim.first().action() == Action::Eat).unwrap();
        let dog =
            sim.world.spawn(SpeciesId::new(2), sim.first().position() + Vector::from_pixels(12, 0)).unwrap();
        sim.world.damage(cow, Score::percent(10), Some(dog)).unwrap();
        sim.run(12);
        let speeds = sim.sample(20, |sim| pixels(sim.first().speed()) * 30.0);
        assert!(speeds.iter().all(|&speed| speed >= 50.0), "seed {seed}: {speeds:?}");
    });
    each("hit_at_bait", |sim, seed| {
        sim.world.drop_bait(Tile::new(7, 5).centre()).unwrap();
        sim.until(600, |sim| sim.first().speed() >= Length::per_second(50)).unwrap();
        assert!(sim.count("bit") <= 1, "seed {seed}");
    });
}

#[test]
fn a_sheep_gets_used_to_a_caged_wolf_and_does_not_starve() {
    each("caged_threat", |sim, seed| {
        sim.run(3600);
        assert_eq!(sim.count("died"), 0, "seed {seed}");
    });
}

#[test]
fn a_rabbit_does_not_jitter_beside_a_fox() {
    each("dither", |sim, seed| {
        let mut story =
            sim.sample(1800, |sim| matches!(sim.nth(1).action(), Action::Flee | Action::KeepAway));
        story.dedup();
        let retreats = story.iter().filter(|&&backs_off| backs_off).count();
        assert!(
            retreats <= 6 && sim.count("ate") > 0,
            "seed {seed}: {retreats} retreats, {} meals",
            sim.count("ate")
        );
    });
}

#[test]
fn a_way_past_a_known_threat_bends_round_it() {
    let rest = "[species.fox]\nroam = 'still'\nTIRELESS\n[species.rabbit]\nfears = ['fox']\nTIRELESS\nsenses.view = 360\nFLIES";
    for flies in ["", "flies = true"] {
        let compiled = compile(&field(21, 13, &[('r', 1, 6), ('f', 10, 6)]), &rest.replace("FLIES", flies));
        for seed in SEEDS {
            let (mut sim, goal) = (Sim::of(&compiled, seed), Tile::new(19, 6).centre());
            sim.world.set_goal(sim.nth(1).id(), Some(goal)).unwrap();
            let log = sim.sample(1200, |sim| (sim.nth(1).action(), distance(sim.nth(1).position(), goal)));
            let arrival = log.iter().position(|entry| entry.1 < 1.0);
            let retreats = log
                .chunk_by(|one, next| one.0 == next.0)
                .filter(|spell| matches!(spell[0].0, Action::Flee | Action::KeepAway));
            assert!(arrival.is_some() && retreats.count() <= 2, "{flies} seed {seed}: {arrival:?}");
        }
    }
}

#[test]
fn a_guard_that_is_shot_from_beyond_its_ground_fights_or_withdraws() {
    each("sniped_guard", |sim, seed| {
        sim.input = Input::new().with_attack(true);
        assert!(sim.until(150, |sim| sim.count("bit") > 0).is_some(), "seed {seed}");
    });
    // With a moat between them it cannot fight.
    let rest = "player = { facing = 0, shots = { speed = 300, damage = 0.1, range = 150 } }\nterrain.water.closed_to = ['wolf']\n[species.wolf]\nattacks = ['player']\nroam = 'still'\nTIRELESS";
    let moat: Vec<_> = (0..9).map(|y| ('~', 4, y)).chain([('@', 0, 4), ('w', 8, 4)]).collect();
    let compiled = compile(&field(24, 9, &moat), rest);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        sim.input = Input::new().with_attack(true);
        sim.run(900);
        assert!(sim.count("died") == 0 && sim.count("hit") <= 6, "seed {seed}: {}", sim.count("hit"));
    }
}

#[test]
fn a_wolf_takes_the_hen_in_plain_sight_before_the_chick_behind_a_wall() {
    each("hidden_or_plain", |sim, seed| {
        let hen = sim.nth(1).id();
        let has_bitten = |sim: &Sim| {
            sim.events.iter().any(|event| matches!(*event, Event::Bit { target, .. } if target == hen))
        };
        assert!(sim.until(180, has_bitten).is_some(), "seed {seed}");
    });
}

#[test]
fn sheep_do_not_all_pick_one_plant_or_chew_what_has_gone() {
    each("same_mouthful", |sim, seed| {
        let log = sim.sample(1200, |sim| [0, 1, 2, 3, 4].map(|sheep| sim.nth(sheep).action() == Action::Eat));
        let chewed = log.iter().flatten().filter(|&&eats| eats).count() as f64 / 60.0;
        let meals = sim.count("ate") as f64;
        assert!(meals >= 15.0 && meals / chewed > 0.85, "seed {seed}: {meals} of {chewed}");
    });
}

#[test]
fn three_oxen_take_turns_at_a_doorway_and_then_stand_still() {
    each("doorway_queue", |sim, seed| {
        let are_through = |sim: &Sim| sim.world.creatures().all(|ox| ox.position().x.pixels() > 8 * 16 + 8);
        assert!(sim.until(900, are_through).is_some(), "seed {seed}");
        sim.run(450);
        let log = sim.sample(90, |sim| [0, 1, 2].map(|ox| (sim.nth(ox).action(), sim.nth(ox).speed())));
        assert!(
            log.iter().flatten().all(|&ox| ox == (Action::Roam, Length::ZERO)),
            "seed {seed}: {:?}",
            log[0]
        );
    });
}

fn arrives(name: &str, end: Tile, seconds: u32) {
    each(name, |sim, seed| {
        let is_there = |sim: &Sim| distance(sim.first().position(), end.centre()) < 1.0;
        assert!(sim.until(seconds * 30, is_there).is_some(), "seed {seed}");
    });
}

#[test]
fn waiting_for_a_path_through_an_orchard_is_not_being_stuck() {
    arrives("orchard", Tile::new(38, 1), 25);
}

#[test]
fn an_ox_takes_the_bridge_and_not_the_bog() {
    arrives("bog_or_bridge", Tile::new(15, 3), 15);
}

#[test]
fn blows_in_one_tick_land_together_whichever_comes_first_in_the_list() {
    for name in ["slot_swap", "slot_swap_other"] {
        each(name, |sim, seed| {
            sim.run(300);
            assert_eq!((sim.count("bit"), sim.count("died")), (6, 2), "{name}, seed {seed}");
        });
    }
}

#[test]
fn a_deer_with_nowhere_to_run_only_kicks_what_is_upon_it() {
    let rest = "[species.deer]\nfears = ['player']\ndamage = 0.1\nroam = 'still'\nsenses.view = 360\nzones = { green = 120, yellow = 48 }\nstimuli.caution = 1\nTIRELESS";
    let mut sim = Sim::new("d......@....", rest);
    sim.feel(Stimulus::Fear, 100);
    assert_eq!(sim.story(90), [Action::Notice, Action::Watch]);
}

#[test]
fn one_wolf_is_noticed_in_a_crush_of_sheep_and_prey_is_seen_at_the_limit_of_sight() {
    let rest = "[species.sheep]\nsenses.view = 360\nfears = ['wolf']\n[species.wolf]\nroam = 'still'\n[[spawn]]\nspecies = 'sheep'\ncount = 500\nat = [2, 2]";
    let mut sim = Sim::new(&field(8, 8, &[('w', 3, 3)]), rest);
    sim.run(8);
    assert_eq!(sim.count("noticed"), 500);

    let rest = "[species.hawk]\nattacks = ['vole']\nroam = 'still'\nzones.green = 1024\nsenses.view = 360\n[species.vole]\nroam = 'still'";
    let mut sim = Sim::new(&field(90, 90, &[('h', 40, 40), ('v', 82, 82)]), rest);
    assert!(sim.until(12, |sim| sim.first().target().is_some()).is_some());
}

#[test]
fn rabbits_do_the_same_however_busy_the_ants_are_behind_a_wall() {
    let (busy, idle) = (case("neighbours_busy"), case("neighbours_idle"));
    let rabbits = |sim: &Sim| -> Vec<_> {
        let rabbits = sim.world.creatures().filter(|one| one.species().index() == 2);
        rabbits.map(|one| (one.position(), one.action(), one.stimulus(Stimulus::Hunger))).collect()
    };
    for seed in SEEDS {
        let [busy, idle] = [&busy, &idle].map(|scene| Sim::of(scene, seed).sample(300, rabbits));
        assert!(busy == idle && busy[299].len() == 40, "seed {seed}");
    }
}
