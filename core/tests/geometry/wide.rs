//! Wide bodies on random maps, against the tiles that they really cover.

use std::collections::HashSet;

use tinyfauna_core::map::{Grid, MAX_WIDE_RADIUS, TextMap, Tile, slide};
use tinyfauna_core::math::{Angle, Length, Random, Vector, below};
use tinyfauna_core::motion::{Body, Follower, Going, WideBody};

use crate::geometry::field::Field;

fn is_clear(field: &Field, position: Vector, radius: Length) -> bool {
    let span = |middle: Length| (middle - radius).pixels() >> 4..=(middle + radius).pixels() >> 4;
    span(position.y).all(|y| span(position.x).all(|x| field.is_open_at(x, y)))
}

fn any_body(field: &Field, random: &mut Random) -> WideBody {
    let radius = Length::from_bits(2048 + i32::from(below(random, 15)) * 128);
    WideBody::new(field.any_position(random), radius)
}

/// The tiles that a square of 2 × 2 can be pushed over from where a body is.
fn within_reach(field: &Field, body: &WideBody) -> HashSet<(i32, i32)> {
    let (x, y) = body.position().pixels();
    let (mut open, mut seen, mut tiles) =
        (vec![((x - 8) >> 4, (y - 8) >> 4)], HashSet::new(), HashSet::new());
    while let Some((x, y)) = open.pop() {
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        if block.iter().all(|&(x, y)| field.is_open_at(x, y)) && seen.insert((x, y)) {
            tiles.extend(block);
            open.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    tiles
}

/// Walks until the follower is done, and gives how it ended.
fn travel(grid: &impl Grid, body: &mut WideBody, goal: Vector, reach: Length) -> Going {
    let mut follower = Follower::new(vec![0; Follower::words(grid.size())]).with_reach(reach);
    for _ in 0..5000 {
        match follower.steer_wide(grid, body, goal, Length::per_second(60)) {
            Going::On(course) => body.follow(grid, course),
            Going::Waiting => {}
            end => return end,
        }
        assert!(body.fits(grid));
        assert!(follower.corners_wide(body).all(|corner| body.with_position(corner).fits(grid)));
    }
    panic!("{body:?} never got to {goal}");
}

#[test]
fn a_wide_body_fits_exactly_where_its_square_is_clear_and_never_slides_into_a_wall() {
    let (random, mut steps) = (&mut Random::new(1), 0);
    for _ in 0..3000 {
        let field = Field::random(random, 16);
        let body = any_body(&field, random);
        assert_eq!(body.fits(&field), is_clear(&field, body.position(), body.radius()));
        let Some(mut body) = body.fitted(&field) else { continue };
        for _ in 0..20 {
            let (from, step) = (body.position(), Vector::polar(Angle::random(random), 20.into()));
            body.slide(&field, step);
            assert!(is_clear(&field, body.position(), body.radius()));
            if is_clear(&field, from, body.radius() + 21.into()) {
                assert_eq!(body.position(), from + step);
            }
            steps += 1;
        }
    }
    assert!(steps > 20_000, "{steps}");
}

#[test]
fn a_wide_body_can_walk_a_line_only_if_it_is_clear_all_along() {
    let (random, mut counts) = (&mut Random::new(2), [0; 2]);
    for _ in 0..20_000 {
        let field = Field::random(random, 16);
        let (body, to) = (any_body(&field, random), field.any_position(random));
        if !body.fits(&field) || !body.with_position(to).fits(&field) {
            continue;
        }
        let is_clear_by = |margin: i32| {
            let radius = body.radius() + Length::from_bits(margin);
            (0..=1000)
                .all(|part| is_clear(&field, body.position() + (to - body.position()) * part / 1000, radius))
        };
        let can_walk = body.can_walk(&field, to);
        assert!(if can_walk { is_clear_by(-96) } else { !is_clear_by(160) }, "{body:?} to {to}");
        counts[usize::from(can_walk)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn a_wide_follower_gets_to_every_tile_that_it_can_cover() {
    let (random, mut counts) = (&mut Random::new(3), [0; 2]);
    for _ in 0..4000 {
        let field = Field::random(random, 24);
        let Some(body) = any_body(&field, random).fitted(&field) else { continue };
        let (mut body, goal) = (body.with_turn_rate(Angle::from_degrees(18)), field.any_position(random));
        let (x, y) = (goal.x.pixels() >> 4, goal.y.pixels() >> 4);
        let tiles = within_reach(&field, &body);
        let end = travel(&field, &mut body, goal, Length::ZERO);
        if tiles.contains(&(x, y)) {
            assert_eq!(end, Going::Arrived, "{body:?} to {goal}");
            assert!(body.position().is_within(goal, 24.into()), "{body:?} to {goal}");
            counts[0] += 1;
        } else if ![(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].iter().any(|tile| tiles.contains(tile)) {
            assert_eq!(end, Going::NoWay, "{body:?} to {goal}");
            counts[1] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn a_bear_waits_at_either_mouth_of_a_burrow_and_has_no_way_further_in() {
    let map = TextMap::new(&["...###...", ".........", "...###..."]);
    for (start, mouth, stop) in [(16, 3, 33), (128, 5, 111)] {
        let mut bear = WideBody::new(Vector::from_pixels(start, 24), MAX_WIDE_RADIUS);
        assert_eq!(travel(&map, &mut bear, Tile::new(mouth, 1).centre(), Length::ZERO), Going::Arrived);
        assert_eq!(bear.position().x.rounded_pixels(), stop);
        assert_eq!(travel(&map, &mut bear, Tile::new(4, 1).centre(), Length::ZERO), Going::NoWay);
    }
}

#[test]
fn reach_counts_from_the_real_goal_in_a_corner() {
    let map = TextMap::new(&["........"; 8]);
    let (mut bear, goal) = (WideBody::new((100, 100).into(), 12.into()), Vector::from_pixels(1, 1));
    assert_eq!(travel(&map, &mut bear, goal, 30.into()), Going::Arrived);
    assert_eq!(bear.position().distance(goal).rounded_pixels(), 30);
}

#[test]
fn radii_out_of_range_count_as_the_nearest_that_each_body_can_have() {
    let radii = [-3, 12, 99].map(|radius| WideBody::new(Vector::ZERO, radius.into()).radius().pixels());
    assert_eq!(radii, [8, 12, 15]);
    let body = Body::new(Tile::new(0, 0).centre()).with_radius(12.into());
    assert_eq!(
        slide(&TextMap::new(&["..."]), body.position(), (32, 0).into(), body.radius()).pixels(),
        (40, 8)
    );
}
