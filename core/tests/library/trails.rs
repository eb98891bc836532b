use tinyfauna_core::map::{Grid, TextMap, line_of_sight};
use tinyfauna_core::math::{Angle, Random, Ticks, Vector, below};
use tinyfauna_core::motion::{Body, Course};
use tinyfauna_core::senses::{Scent, Tracker, Trails, Walker};

use crate::library::{PLAIN, distance, parts, pixels, tile};

type Ground = Trails<512>;

fn leave_trail(ground: &mut Ground, owner: u32, corners: &[Vector], takes_prints: impl Fn(Vector) -> bool) {
    let (mut walker, mut position) = (Walker::new(owner, pixels(10.0)), corners[0]);
    for &corner in corners {
        while let Some(course) = Course::arrive(position, corner, pixels(2.0), pixels(0.0)) {
            position += course.velocity();
            walker.step(ground, position, course.direction(), takes_prints(position));
        }
    }
}

/// Where a wolf is and what it smells, tick by tick. When it has lost the trail it casts about with `cast`.
fn track(
    grid: &impl Grid,
    ground: &mut Ground,
    start: Vector,
    cast: Course,
    ticks: u32,
) -> Vec<(Vector, Scent)> {
    let (mut wolf, mut tracker) = (Body::new(start), Tracker::new(pixels(12.0), Ticks::seconds(2)));
    let step = |_| {
        ground.tick();
        let scent = tracker.update(ground, wolf.position());
        match scent {
            Scent::Following(print) => {
                wolf.follow(grid, Course::chase(wolf.position(), print.position(), pixels(2.0)))
            }
            Scent::Searching(_) => wolf.follow(grid, cast),
            _ => {}
        }
        (wolf.position(), scent)
    };
    (0..ticks).map(step).collect()
}

#[test]
fn a_wolf_finds_a_hidden_player_round_corners_from_prints_alone() {
    let map = TextMap::new(&[
        "......#...", //
        "#####.#.#.", //
        "......#.#.", //
        ".######.#.", //
        "........#.",
    ]);
    let way =
        [(0, 0), (5, 0), (5, 2), (0, 2), (0, 4), (7, 4), (7, 0), (9, 0), (9, 4)].map(|(x, y)| tile(x, y));
    let mut ground = Ground::new(Ticks::seconds(60));
    leave_trail(&mut ground, 1, &way, |_| true);
    assert!(!line_of_sight(&map, way[0], way[8]));
    assert!(distance(track(&map, &mut ground, way[0], Course::default(), 300)[299].0, way[8]) < 16.0);
}

#[test]
fn a_tracker_keeps_to_its_owner_where_a_fresher_trail_crosses_and_past_the_sequence_wrap() {
    let mut ground = Ground::new(Ticks::seconds(100));
    leave_trail(&mut ground, 1, &[tile(0, 5), tile(200, 5)], |_| true);
    leave_trail(&mut ground, 2, &[tile(4, 0), tile(4, 5), tile(8, 5), tile(8, 10)], |_| true);
    let way = track(&PLAIN, &mut ground, tile(0, 5), Course::default(), 1700);
    assert!(way.iter().all(|(_, scent)| !matches!(scent, Scent::Following(print) if print.owner() != 1)));
    assert!(distance(way[1699].0, tile(200, 5)) < 16.0);
}

#[test]
fn water_breaks_a_trail_so_that_the_tracker_searches_and_finds_it_again_or_gives_up() {
    for (cast, finds) in [(Course::default(), false), (Course::new(Angle::ZERO, pixels(1.0)), true)] {
        let mut ground = Ground::new(Ticks::seconds(60));
        leave_trail(&mut ground, 1, &[tile(0, 0), tile(30, 0)], |at| !(100.0..130.0).contains(&parts(at).0));
        let way = track(&PLAIN, &mut ground, tile(0, 0), cast, 150);
        let searching = way.iter().filter(|(_, scent)| matches!(scent, Scent::Searching(_))).count();
        if finds {
            assert!(searching > 10 && parts(way[149].0).0 > 200.0);
        } else {
            assert!(
                (59..=60).contains(&searching) && way[149].1 == Scent::Nothing && parts(way[149].0).0 < 100.0
            );
        }
    }
}

#[test]
fn a_print_beyond_a_fence_holds_a_tracker_only_until_it_fades() {
    let mut ground = Ground::new(Ticks::seconds(3));
    leave_trail(&mut ground, 1, &[tile(0, 0), tile(4, 0)], |_| true);
    let way = track(&TextMap::new(&["..+.."]), &mut ground, tile(0, 0), Course::default(), 160);
    assert!(matches!(
        [way[80].1, way[100].1, way[159].1],
        [Scent::Following(_), Scent::Searching(_), Scent::Nothing]
    ));
}

#[test]
fn prints_expire_on_time_and_are_found_as_in_a_plain_list_through_overflow_and_wrap() {
    let (mut random, mut trails) = (Random::new(1), Trails::<37>::new(Ticks::new(50)));
    let mut list: Vec<(u32, Vector)> = Vec::new();
    let mut found = 0;
    // The ring's clock wraps at 65,536.
    for tick in 0..140_000 {
        let mut place =
            || Vector::from_pixels(below(&mut random, 200).into(), below(&mut random, 200).into());
        // Spells with no prints, with room to spare, and with too many.
        for _ in 0..[0, tick % 2, 2][tick as usize / 300 % 3] {
            list.push((tick, place()));
            trails.lay(tick, 0, list[list.len() - 1].1, Angle::ZERO);
        }
        trails.tick();
        list.drain(..list.len().saturating_sub(37));
        list.retain(|&(laid, _)| tick + 1 - laid < 50);
        assert!(trails.prints().map(|print| (print.owner(), print.position())).eq(list.iter().copied()));

        let nose = place();
        let expected = list.iter().rfind(|&&(owner, at)| owner % 3 > 0 && distance(at, nose) <= 25.0);
        let print = trails.find(nose, pixels(25.0), |owner, _| owner % 3 > 0);
        assert_eq!(print.map(|print| (print.owner(), print.position())).as_ref(), expected, "tick {tick}");
        found += u32::from(print.is_some());
    }
    assert!(found > 20_000);
}
