use tinyfauna_core::map::{Grid, TextMap};
use tinyfauna_core::math::{Angle, Vector};
use tinyfauna_core::motion::{Body, Course, escape, step_away};

use crate::library::{MIDDLE, PLAIN, Room, distance, parts, pixels, tile};

/// Where a deer is after a wolf has come straight at it, at half its speed, for some ticks.
fn flee(grid: &impl Grid, mut deer: Body, mut wolf: Vector, ticks: u32) -> (Vector, Vector) {
    for _ in 0..ticks {
        if let Some(way) = escape(grid, &deer, wolf) {
            deer.follow(grid, Course::new(way, pixels(2.0)));
        }
        wolf += Course::chase(wolf, deer.position(), pixels(1.0)).velocity();
    }
    (deer.position(), wolf)
}

#[test]
fn distance_grows_in_the_open_in_every_form() {
    for offset in (0..16).map(|n| Vector::polar(Angle::from_bits(n << 12), pixels(9.0))).chain([Vector::ZERO])
    {
        let steps: [&dyn Fn(Vector) -> Vector; 3] = [
            &|deer| step_away(deer, MIDDLE, pixels(2.0)),
            &|deer| Course::evade(deer, MIDDLE, pixels(2.0)).velocity(),
            &|deer| Vector::polar(escape(&PLAIN, &Body::new(deer), MIDDLE).unwrap(), pixels(2.0)),
        ];
        for step in steps {
            let end = (0..50).fold(MIDDLE + offset, |deer, _| deer + step(deer));
            assert!(distance(MIDDLE, end) > distance(Vector::ZERO, offset) + 98.0);
        }
    }
}

#[test]
fn a_deer_driven_at_a_wall_runs_along_it() {
    for heading in (0..8).map(|n| Angle::from_degrees(45 * n)) {
        let deer = Body::new(tile(0, 30)).with_heading(heading).with_turn_rate(Angle::from_degrees(18));
        let (end, wolf) = flee(&Room(60), deer, tile(3, 30), 90);
        assert!(parts(end - tile(0, 30)).1.abs() > 130.0 && distance(end, wolf) > 70.0, "{heading:?}");
    }
}

#[test]
fn a_cornered_deer_breaks_out_along_the_wall() {
    let deer = Body::new(tile(0, 0)).with_turn_rate(Angle::from_degrees(18));
    let (end, wolf) = flee(&Room(60), deer, tile(3, 3), 150);
    assert!(distance(end, tile(0, 0)) > 150.0 && distance(end, wolf) > 70.0, "{end:?}");
}

#[test]
fn a_deer_in_a_dead_end_waits_and_then_bolts_past() {
    let corridor = TextMap::new(&["...................."]);
    let deer = Body::new(tile(0, 0));
    assert_eq!(flee(&corridor, deer, tile(8, 0), 30).0, tile(0, 0));
    let (end, wolf) = flee(&corridor, deer, tile(8, 0), 170);
    assert!(parts(end - wolf).0 > 30.0, "{end:?} {wolf:?}");
}
