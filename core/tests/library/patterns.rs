use std::collections::BTreeMap;
use std::iter;

use tinyfauna_core::math::{Angle, Random, Ticks, Vector};
use tinyfauna_core::motion::{Course, Flight, Formation, Move, Pattern, Pilot, Standoff, Stroke, dodge};

use crate::library::{MIDDLE, distance, parts, pixels};

fn strokes(mut flight: Flight, moves: &[Move], aim: Option<Angle>) -> Vec<Stroke> {
    iter::from_fn(|| flight.advance(moves, pixels(2.0), aim)).collect()
}

#[test]
fn closed_patterns_do_not_drift_in_a_thousand_laps() {
    for name in ["circle", "eight", "oval", "square", "triangle", "clover"] {
        let pattern = Pattern::BUILT_IN.iter().find(|pattern| pattern.name() == name).unwrap();
        for (degrees, speed) in [(0, 2.0), (37, 0.7), (200, 9.3)] {
            let (mut position, mut heading, mut furthest) = (MIDDLE, Angle::from_degrees(degrees), 0.0);
            for _ in 0..1000 {
                let mut flight = Flight::new(heading);
                while let Some(stroke) = flight.advance(pattern.moves(), pixels(speed), None) {
                    position += stroke.step();
                    furthest = distance(MIDDLE, position).max(furthest);
                }
                heading = flight.facing();
            }
            assert_eq!((position, heading), (MIDDLE, Angle::from_degrees(degrees)), "{name}");
            assert!(furthest > 10.0 * speed, "{name}");
        }
    }
}

#[test]
fn a_mirrored_pattern_is_an_exact_reflection() {
    let flight = Flight::new(Angle::ZERO);
    for pattern in Pattern::BUILT_IN {
        let [plain, mirrored] =
            [flight, flight.mirrored()].map(|flight| strokes(flight, pattern.moves(), None));
        let reflected = plain.iter().map(|stroke| Vector::new(stroke.step().x, -stroke.step().y));
        assert!(reflected.eq(mirrored.iter().map(|stroke| stroke.step())), "{}", pattern.name());
        assert_ne!(plain, mirrored);
    }
}

#[test]
fn a_script_waits_aims_and_fires() {
    let aim = Angle::from_degrees(123);
    let moves = [Move::wait(Ticks::new(2)), Move::AIM, Move::FIRE, Move::forward(Ticks::new(1))];
    let flown = strokes(Flight::new(Angle::ZERO), &moves, Some(aim));
    let flown: Vec<_> = flown.iter().map(|stroke| (stroke.step(), stroke.shot())).collect();
    assert_eq!(
        flown,
        [(Vector::ZERO, None), (Vector::ZERO, None), (Vector::polar(aim, pixels(2.0)), Some(aim))]
    );
}

#[test]
fn a_pilot_draws_each_pattern_about_equally_often() {
    assert!(Pattern::BUILT_IN.len() >= 10);
    // Each lasts one tick, so every tick shows a new draw.
    let tick = [Move::wait(Ticks::new(1))];
    let patterns: Vec<_> =
        Pattern::BUILT_IN.iter().map(|pattern| Pattern::new(pattern.name(), &tick)).collect();
    let mut counts = BTreeMap::new();
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut pilot = Pilot::new(&patterns, Angle::ZERO, &mut random);
        for _ in 0..100 * patterns.len() {
            pilot.fly(pixels(2.0), None, &mut random);
            *counts.entry(pilot.pattern().unwrap().name()).or_insert(0) += 1;
        }
    }
    assert_eq!(counts.len(), patterns.len());
    assert!(counts.values().all(|count| (1850..2150).contains(count)), "{counts:?}");
}

#[test]
fn chase_turns_to_patterns_at_the_radius_without_flicker() {
    for seed in 0..20 {
        let (mut random, mut bee) = (Random::new(seed), MIDDLE + Vector::from_pixels(200, 30));
        let mut pilot = Pilot::new(Pattern::BUILT_IN, Angle::HALF, &mut random);
        let (mut flying, mut last_switch, mut switches) = (false, 0, 0);
        for tick in 0..2000 {
            if Standoff::default().flies_pattern(bee, MIDDLE, flying) != flying {
                assert!(flying || (47.9..=50.0).contains(&distance(bee, MIDDLE)));
                assert!(tick - last_switch >= 12, "seed {seed}, tick {tick}");
                (flying, last_switch, switches) = (!flying, tick, switches + 1);
            }
            bee += match flying {
                true => pilot.fly(pixels(2.0), Some((MIDDLE - bee).angle()), &mut random).step(),
                false => Course::chase(bee, MIDDLE, pixels(2.0)).velocity(),
            };
        }
        assert!(switches >= 3, "seed {seed}: {switches}");
    }
}

#[test]
fn a_formation_sways_smoothly_across_the_counters_wrap() {
    let formation = Formation::new(pixels(20.0), Ticks::new(100));
    let sway = |tick: i32| parts(formation.slot(MIDDLE, tick as u32) - MIDDLE).0;
    assert!((-200..200).all(|tick| (sway(tick + 1) - sway(tick)).abs() < 1.3));
    assert!((sway(-25) + 20.0).abs() < 0.1 && (sway(25) - 20.0).abs() < 0.1);
}

#[test]
fn a_ship_that_dodges_is_missed() {
    for (degrees, miss) in
        (0..360).step_by(15).flat_map(|degrees| [-3.0, 0.0, 3.0].map(|miss| (degrees, miss)))
    {
        let heading = Angle::from_degrees(degrees);
        let mut ship = MIDDLE + Vector::polar(heading + Angle::QUARTER, pixels(miss));
        let mut shot = MIDDLE - Vector::polar(heading, pixels(60.0));
        for _ in 0..30 {
            ship += dodge(ship, shot, heading, pixels(8.0))
                .map_or(Vector::ZERO, |way| Vector::polar(way, pixels(1.0)));
            shot += Vector::polar(heading, pixels(4.0));
            assert!(distance(ship, shot) > 7.9);
        }
        assert!(distance(ship, MIDDLE) < 9.5);
    }
}
