use tinyfauna_core::math::{Angle, Length, Random, Vector};
use tinyfauna_core::motion::{Body, Course, Flock, separation, step_towards};

use crate::library::{MIDDLE, PLAIN, Room, distance, parts, pixels};

const CAPTURE: f64 = 2.0;

/// The ticks to catch prey that starts at an offset and holds a course.
fn capture_time(mut hunter: Body, offset: Vector, prey: Course, speed: f64, leads: bool) -> f64 {
    let mut target = hunter.position() + offset;
    let caught = (1..2000).find(|_| {
        let course = match leads {
            true => Course::intercept(hunter.position(), target, prey, pixels(speed)),
            false => Course::chase(hunter.position(), target, pixels(speed)),
        };
        hunter.follow(&PLAIN, course);
        target += prey.velocity();
        hunter.position().is_within(target, pixels(CAPTURE))
    });
    caught.expect("the prey is caught").into()
}

#[test]
fn the_classic_chase_takes_as_long_as_the_longer_axis() {
    for (x, y) in [(30_i32, 7_i32), (-4, 19), (-12, -12), (0, -5)] {
        let (mut hunter, target, mut ticks) = (Vector::ZERO, Vector::from_pixels(x, y), 0);
        while hunter != target && ticks < 100 {
            hunter += step_towards(hunter, target, pixels(1.0));
            ticks += 1;
        }
        assert_eq!(ticks, x.abs().max(y.abs()));
    }
}

#[test]
fn smooth_and_leading_chases_take_the_times_that_theory_gives() {
    for (d, v, a) in [(100.0, 2.0, 1.0), (90.0, 1.25, 1.0_f64)] {
        let (offset, prey) = (Vector::new(pixels(d), Length::ZERO), Course::new(Angle::QUARTER, pixels(a)));
        let [smooth, leading] =
            [false, true].map(|leads| capture_time(Body::new(MIDDLE), offset, prey, v, leads));
        let margin = CAPTURE / (v - a) + 1.0;
        assert!((smooth - d * v / (v * v - a * a)).abs() <= margin, "{smooth}");
        assert!(leading < smooth && (leading - d / (v * v - a * a).sqrt()).abs() <= margin, "{leading}");
    }
}

#[test]
fn a_chase_takes_the_same_time_rotated_and_mirrored() {
    for leads in [false, true] {
        let times = [0, 90, 180, 270].map(|turn| {
            [1, -1].map(|hand| {
                let angle = |degrees: i32| Angle::from_degrees(turn) + Angle::from_degrees(hand * degrees);
                let hunter =
                    Body::new(MIDDLE).with_heading(angle(200)).with_turn_rate(Angle::from_degrees(7));
                let (offset, prey) =
                    (Vector::polar(angle(23), pixels(300.0)), Course::new(angle(71), pixels(1.3)));
                capture_time(hunter, offset, prey, 1.5, leads)
            })
        });
        assert_eq!(times, [[times[0][0]; 2]; 4]);
    }
}

#[test]
fn arriving_from_any_side_at_any_speed_ends_in_stillness() {
    for (direction, speed) in (0..16).flat_map(|n| [0.3, 2.0, 9.0].map(|speed| (n << 12, speed))) {
        for reach in [0.0, 12.0] {
            let start = MIDDLE + Vector::polar(Angle::from_bits(direction), pixels(50.0));
            let mut body = Body::new(start).with_turn_rate(Angle::from_degrees(10));
            for tick in 0..400 {
                if let Some(course) = Course::arrive(body.position(), MIDDLE, pixels(speed), pixels(reach)) {
                    assert!(tick < 300, "still moving from {direction} at {speed}");
                    body.follow(&PLAIN, course);
                }
            }
            assert!((distance(body.position(), MIDDLE) - reach).abs() < 0.5);
        }
    }
}

#[test]
fn speed_is_the_same_at_every_heading_and_never_more_along_a_wall() {
    for (degrees, speed) in (0..360).flat_map(|degrees| [0.4, 2.0].map(|speed| (degrees, speed))) {
        let course = Course::new(Angle::from_degrees(degrees), pixels(speed));
        let (mut free, mut walled) = (Body::new(MIDDLE), Body::new(Vector::from_pixels(5, 500)));
        for _ in 0..100 {
            let before = walled.position();
            free.follow(&PLAIN, course);
            walled.follow(&PLAIN, course);
            assert!(distance(before, walled.position()) <= speed * 1.02);
        }
        assert!((distance(MIDDLE, free.position()) / 100.0 / speed - 1.0).abs() < 0.02, "{degrees}");
    }
}

#[test]
fn creatures_on_one_point_part() {
    for seed in 0..20 {
        let (mut random, mut crowd) = (Random::new(seed), [MIDDLE; 5]);
        let pairs = || (0..5).flat_map(|a| (0..5).filter(move |&b| b != a).map(move |b| (a, b)));
        for (a, b) in (0..20).flat_map(|_| pairs()) {
            crowd[a] += separation(crowd[a], crowd[b], pixels(10.0), &mut random);
        }
        assert!(pairs().all(|(a, b)| distance(crowd[a], crowd[b]) > 9.5), "seed {seed}");
    }
}

#[test]
fn a_flock_gathers_and_goes_one_way() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut herd = [(); 8].map(|()| {
            let body = Body::new(MIDDLE + Vector::polar(Angle::random(&mut random), pixels(120.0)));
            body.with_heading(Angle::random(&mut random)).with_turn_rate(Angle::from_degrees(6))
        });
        for own in (0..8).cycle().take(8 * 600) {
            let mut flock = Flock::new(herd[own].position(), pixels(30.0));
            (0..8)
                .filter(|&other| other != own)
                .for_each(|n| flock.add(herd[n].position(), herd[n].heading()));
            herd[own].follow(&Room(1000), Course::new(flock.steer(herd[own].heading()), pixels(1.0)));
        }
        let together =
            herd.iter().fold(Vector::ZERO, |sum, one| sum + Vector::polar(one.heading(), pixels(1.0)));
        assert!(parts(together).0.hypot(parts(together).1) > 7.0, "seed {seed}");
        assert!(herd.iter().all(|one| distance(one.position(), herd[0].position()) < 70.0), "seed {seed}");
    }
}
