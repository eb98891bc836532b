use rand_core::RngCore;
use tinyfauna_core::map::{MAX_RADIUS, TextMap, Tile, can_walk, slide};
use tinyfauna_core::math::{Angle, Length, Random, Vector, below};

use crate::geometry::field::Field;
use crate::geometry::maths::{parts, vector};

fn fits(field: &Field, position: Vector, radius: Length) -> bool {
    let sides = |middle: Length| [middle - radius, middle + radius].map(|side| side.pixels() >> 4);
    sides(position.x).iter().all(|&x| sides(position.y).iter().all(|&y| field.is_open_at(x, y)))
}

fn any_radius(random: &mut Random) -> Length {
    Length::from_bits(below(random, 2200).into()).min(MAX_RADIUS)
}

/// From a crawl to thousands of pixels in a tick.
fn any_step(random: &mut Random) -> Vector {
    let length = random.next_u32() >> (12 + below(random, 14));
    Vector::polar(Angle::random(random), Length::from_bits(length as i32))
}

#[test]
fn sliding_never_enters_a_wall_and_is_never_faster() {
    let mut random = Random::new(1);
    let mut slid = 0;
    for _ in 0..2000 {
        let (field, radius) = (Field::random(&mut random, 16), any_radius(&mut random));
        let mut position = field.any_position(&mut random);
        for _ in 0..if fits(&field, position, radius) { 100 } else { 0 } {
            let step = any_step(&mut random);
            let end = slide(&field, position, step, radius);
            assert!(fits(&field, end, radius), "{position:?} by {step:?}");
            let (moved, asked) = (parts(end - position), parts(step));
            for (moved, asked) in [(moved.0, asked.0), (moved.1, asked.1)] {
                assert!(moved * asked >= 0.0 && moved.abs() <= asked.abs(), "{position:?} by {step:?}");
            }
            slid += u32::from((moved.0 == asked.0) != (moved.1 == asked.1));
            position = end;
        }
    }
    assert!(slid > 10_000, "{slid}");
}

#[test]
fn a_step_in_the_open_is_taken_whole() {
    let (mut random, field, middle) = (Random::new(2), Field::new(600, 600), Tile::new(300, 300).centre());
    for _ in 0..20_000 {
        let step = any_step(&mut random);
        assert_eq!(slide(&field, middle, step, any_radius(&mut random)), middle + step);
    }
}

#[test]
fn no_speed_crosses_a_wall_even_where_only_its_corners_touch() {
    let (mut random, mut field) = (Random::new(3), Field::new(12, 12));
    (0..12).for_each(|n| field.set_open(Tile::new(n, n), false));
    for radius in [Length::ZERO, Length::from_bits(1), MAX_RADIUS] {
        let mut position = Tile::new(8, 3).centre();
        let extremes = [vector(i32::MIN, i32::MAX), vector(i32::MAX, i32::MAX), vector(-4096, 4096)];
        for step in (0..30_000).map(|_| any_step(&mut random)).chain(extremes) {
            position = slide(&field, position, step, radius);
            assert!(Tile::at(position).is_some_and(|tile| tile.x > tile.y), "{position:?}");
        }
    }
}

#[test]
fn the_largest_body_fits_a_gap_of_one_tile() {
    let map = TextMap::new(&[".#.", "...", ".#."]);
    let (from, to) = (Tile::new(0, 1).centre(), Tile::new(2, 1).centre());
    assert!(can_walk(&map, from, to, MAX_RADIUS));
    assert_eq!(slide(&map, from, to - from, MAX_RADIUS), to);
}

#[test]
fn can_walk_agrees_with_trying_every_point_of_the_way() {
    let (mut random, slack) = (Random::new(4), Length::from_bits(128));
    let mut verdicts = [0; 2];
    for _ in 0..20_000 {
        let (field, radius) = (Field::random(&mut random, 8), any_radius(&mut random).max(slack));
        let (from, to) = (field.any_position(&mut random), field.any_position(&mut random));
        if fits(&field, from, radius) && fits(&field, to, radius) {
            let can = can_walk(&field, from, to, radius);
            let (x, y) = parts(to - from);
            let mut way =
                (0..=1000).map(|n| f64::from(n) / 1e3).map(|t| vector((x * t) as i32, (y * t) as i32));
            let radius = if can { radius - slack } else { radius + slack };
            assert_eq!(can, way.all(|gone| fits(&field, from + gone, radius)), "{from:?} {to:?} {radius:?}");
            verdicts[usize::from(can)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}
