use tinyfauna_core::map::TextMap;
use tinyfauna_core::math::{Angle, Random, Score, Vector, below};
use tinyfauna_core::motion::Body;
use tinyfauna_core::senses::{Neighbours, Presence, Sense, Senses, Zone, Zones};

use crate::library::{MIDDLE, PLAIN, Room, distance, pixels, tile};

const ZONES: Zones = Zones::from_pixels(96, 48, 12);

#[test]
fn each_zone_begins_at_its_radius_and_its_edge_does_not_flicker() {
    for direction in (0..360).step_by(30).map(Angle::from_degrees) {
        let at = |was, away| ZONES.classify(was, MIDDLE, MIDDLE + Vector::polar(direction, pixels(away)));
        for (outer, radius, inner) in [
            (Zone::Grey, 96.0, Zone::Green),
            (Zone::Green, 48.0, Zone::Yellow),
            (Zone::Yellow, 12.0, Zone::Red),
        ] {
            assert_eq!([at(outer, radius + 0.1), at(outer, radius - 0.1)], [outer, inner]);
            assert_eq!([at(inner, radius + 1.0), at(inner, radius * 1.14)], [inner, outer]);
        }
    }
}

#[test]
fn opposite_corners_of_the_largest_map_are_far_apart() {
    let senses = Senses::new(pixels(1024.0)).with_hearing(pixels(1024.0));
    // At these distances a square in 32 bits would wrap to zero.
    for far in [tile(1023, 1023), tile(16, 0) + Vector::from_pixels(4096 - 256, 0), tile(512, 512)] {
        assert_eq!(ZONES.classify(Zone::Red, tile(0, 0), far), Zone::Grey);
        let loud = Presence::new(far).with_loudness(Score::ONE);
        assert_eq!(senses.perceive(&Room(1024), &Body::new(tile(0, 0)), loud), None);
    }
}

#[test]
fn sight_needs_range_the_cone_and_a_clear_line_and_hearing_needs_only_range() {
    let senses = Senses::new(pixels(96.0)).with_view(Angle::from_degrees(60)).with_hearing(pixels(40.0));
    let at =
        |degrees, away| Presence::new(MIDDLE + Vector::polar(Angle::from_degrees(degrees), pixels(away)));
    for (target, sense) in [
        (at(-59, 95.0), Some(Sense::Seen)),
        (at(61, 95.0), None),
        (at(0, 97.0), None),
        (at(0, 47.0).with_visibility(Score::HALF), Some(Sense::Seen)),
        (at(0, 49.0).with_visibility(Score::HALF), None),
        (at(180, 19.0).with_loudness(Score::HALF), Some(Sense::Heard)),
        (at(180, 21.0).with_loudness(Score::HALF), None),
    ] {
        assert_eq!(senses.perceive(&PLAIN, &Body::new(MIDDLE), target), sense, "{target:?}");
    }
    let through_a_wall = |target| senses.perceive(&TextMap::new(&[".#."]), &Body::new(tile(0, 0)), target);
    assert_eq!(through_a_wall(Presence::new(tile(2, 0))), None);
    assert_eq!(through_a_wall(Presence::new(tile(2, 0)).with_loudness(Score::ONE)), Some(Sense::Heard));
}

#[test]
fn the_neighbour_index_misses_nobody_and_skips_the_distant() {
    let mut random = Random::new(1);
    let mut part = |pixels| i32::from(below(&mut random, pixels)) - 20;
    let crowd: Vec<_> = (0..300).map(|_| Vector::from_pixels(part(830), part(500))).collect();
    let mut storage = [0; Neighbours::words(300, (49, 29))];
    let mut index = Neighbours::new(&mut storage, (49, 29)).unwrap();
    assert!(crowd.iter().enumerate().all(|(item, &position)| index.insert(item, position)));
    assert!(!index.insert(300, Vector::ZERO));
    for (&asker, radius) in crowd.iter().zip([0.0, 10.0, 70.0, 200.0].into_iter().cycle()) {
        let near: Vec<usize> = index.near(asker, pixels(radius)).collect();
        for (item, &other) in crowd.iter().enumerate() {
            let times = near.iter().filter(|&&found| found == item).count();
            assert!(times == 1 || times == 0 && distance(asker, other) > radius);
            assert!(times == 0 || distance(asker, other) < (radius + 100.0) * 1.5);
        }
    }
}
