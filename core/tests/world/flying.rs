use tinyfauna_core::math::Angle;

use crate::world::sim::*;

#[test]
fn a_bee_chases_outside_the_radius_and_flies_patterns_inside_without_flicker() {
    let rest = "[species.bee]\nattacks = ['player']\ndamage = 0\nflies = true\nzones = { green = 400, yellow = 400 }\nsenses.view = 360\npatterns = {}\nTIRELESS";
    let compiled = compile(&field(31, 31, &[('@', 15, 15), ('b', 2, 15)]), rest);
    for seed in SEEDS {
        let log = Sim::of(&compiled, seed).sample(1500, |sim| (sim.first().action(), sim.gap()));
        let spells: Vec<_> = log.chunk_by(|one, next| one.0 == next.0).collect();
        let (first, starts) = (spells[2][0], spells.iter().filter(|spell| spell[0].0 == Action::Pattern));
        assert!(first.0 == Action::Pattern && (46.0..=52.0).contains(&first.1), "{first:?}");
        assert!(
            starts.into_iter().all(|spell| spell[0].1 <= 52.1 && spell.iter().all(|entry| entry.1 < 78.0))
        );
        assert!(spells.len() < 1500 / 12, "seed {seed}: {} changes", spells.len());
    }
}

#[test]
fn a_closed_pattern_does_not_drift_in_a_thousand_laps() {
    let rest = "[species.moth]\nroam = 'patterns'\nflies = true\npatterns.use = ['triangle']\nTIRELESS";
    let mut sim = Sim::new(&field(15, 15, &[('m', 7, 7)]), rest);
    let home = sim.first().position();
    sim.run(55_000);
    assert!(sim.until(56, |sim| sim.first().position() == home).is_some());
    assert!(sim.until(56, |sim| distance(sim.first().position(), home) > 20.0).is_some());
}

const SHIPS: &str = "
    player = { toughness = 1, shots = { speed = 150, damage = 1, every = 0.5, range = 300 } }
    [species.ship]
    roam = 'formation'
    flies = true
    attacks = ['player']
    zones = { green = 400, yellow = 400 }
    senses.view = 360
    shots = {}
    TIRELESS
";

#[test]
fn ships_leave_a_moving_formation_fire_aimed_shots_and_all_regain_their_slots() {
    let map = field(15, 15, &[('s', 4, 3), ('s', 6, 3), ('s', 8, 3), ('s', 10, 3), ('@', 7, 13)]);
    let compiled =
        compile(&map, &format!("{SHIPS}patterns = {{ every = 4, use = ['swoop', 'loop', 'dive'] }}"));
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        let log = sim.sample(1500, |sim| {
            [0, 1, 2, 3].map(|ship| (sim.nth(ship).action(), sim.nth(ship).position() - sim.nth(ship).home()))
        });
        for ship in 0..4 {
            let spells: Vec<_> = log
                .chunk_by(|one, next| {
                    (one[ship].0 == Action::Formation) == (next[ship].0 == Action::Formation)
                })
                .collect();
            assert!(
                spells.len() > 4
                    && spells.iter().all(|spell| spell[0][ship].0 == Action::Formation || spell.len() < 260)
            );
        }
        let mut sways = std::collections::HashSet::new();
        for ships in log.windows(2) {
            let settled: Vec<_> = (0..4)
                .filter(|&ship| ships.iter().all(|now| now[ship].0 == Action::Formation))
                .map(|ship| ships[1][ship].1)
                .collect();
            assert!(
                settled.iter().all(|offset| *offset == settled[0] && offset.y == Length::ZERO),
                "{settled:?}"
            );
            sways.extend(settled.first().map(|offset| offset.x.pixels()));
        }
        assert!(sways.len() > 28);
        assert!(sim.count("fired") > 5 && sim.count("hit") + 1 >= sim.count("fired") * 9 / 10, "seed {seed}");
    }
}

#[test]
fn ships_dodge_the_players_shots_as_often_as_they_are_told_to() {
    let survivors = |dodge: f64| {
        let rest = format!("{SHIPS}formation.sway = 0\npatterns = {{ every = 0, dodge = {dodge} }}");
        let compiled = compile(&field(9, 12, &[('s', 4, 2), ('@', 4, 11)]), &rest);
        let survives = |seed: &u32| {
            let mut sim = Sim::of(&compiled, *seed);
            sim.input = Input::new().with_facing(-Angle::QUARTER).with_attack(true);
            sim.run(1);
            sim.input = Input::new();
            sim.run(90);
            sim.world.creatures().any(|ship| ship.position() == ship.home())
        };
        (0..200).filter(survives).count()
    };
    assert_eq!((survivors(0.0), survivors(1.0)), (0, 200));
    assert!((80..=120).contains(&survivors(0.5)));
}
