use std::collections::HashSet;

use tinyfauna_core::map::{Grid, TextMap, Tile};
use tinyfauna_core::math::{Angle, Random, Ticks, Vector};
use tinyfauna_core::motion::{Body, Course, Detour, Detours, Wander};

use crate::library::{MIDDLE, PLAIN, Room, distance, parts, pixels, tile};

fn stroll(grid: &impl Grid, start: Vector, detours: Detours, seed: u32, ticks: usize) -> Vec<Vector> {
    let mut body = Body::new(start).with_turn_rate(Angle::from_degrees(18));
    let (mut wander, mut random) = (Wander::new(Ticks::seconds(2)).with_detours(detours), Random::new(seed));
    let step = |_| {
        let direction = wander.direction(grid, &body, &mut random);
        body.follow(grid, Course::new(direction, pixels(1.0)));
        body.position()
    };
    (0..ticks).map(step).collect()
}

#[test]
fn wandering_holds_its_courses_and_has_no_drift() {
    let ends =
        (0..400).map(|seed| parts(stroll(&PLAIN, MIDDLE, Detours::default(), seed, 1200)[1199] - MIDDLE));
    let (x, y, squares) =
        ends.fold((0.0, 0.0, 0.0), |sum, (x, y)| (sum.0 + x, sum.1 + y, sum.2 + x * x + y * y));
    // Twenty legs of 60 pixels go about 270; a new course every tick would go 35.
    assert!((230.0..310.0).contains(&f64::sqrt(squares / 400.0)));
    assert!(f64::hypot(x, y) < 2.5 * squares.sqrt(), "{x} {y}");
}

#[test]
fn wandering_covers_the_room() {
    for seed in 0..20 {
        let way = stroll(&Room(10), tile(0, 0), Detours::default(), seed, 20_000);
        assert_eq!(way.into_iter().map(Tile::at).collect::<HashSet<_>>().len(), 100, "seed {seed}");
    }
}

#[test]
fn detours_are_taken_as_often_as_their_weights_say() {
    let (facing_the_top, mut counts) = (Body::new(Vector::from_pixels(80, 8)), [0; 3]);
    for seed in 0..20 {
        let mut random = Random::new(seed);
        for _ in 0..500 {
            let turn = Detours::new(6, 3, 1).avoid(&Room(10), &facing_the_top, -Angle::QUARTER, &mut random);
            counts[match turn.map(|(detour, way)| (detour, way.degrees())) {
                Some((Detour::Left, 180)) => 0,
                Some((Detour::Right, 0)) => 1,
                Some((Detour::Back, 90)) => 2,
                other => panic!("{other:?}"),
            }] += 1;
        }
    }
    assert!(
        counts.iter().zip([6000, 3000, 1000]).all(|(count, due)| i32::abs(count - due) < 150),
        "{counts:?}"
    );
}

#[test]
fn a_wanderer_is_never_stuck_whatever_its_weights() {
    let map = TextMap::new(&[
        ".#....#.", //
        ".#.##...", //
        "....#.#.", //
        "##.##.#.", //
        "......#.",
    ]);
    for detours in [Detours::default(), Detours::new(1, 0, 0), Detours::new(0, 1, 0), Detours::new(0, 0, 0)] {
        for seed in 0..20 {
            let way = stroll(&map, tile(0, 0), detours, seed, 3000);
            let moves = |spell: &[Vector]| spell.iter().any(|&later| distance(spell[0], later) > 6.0);
            assert!(way.chunks(200).all(moves), "{detours:?}, seed {seed}");
        }
    }
}
