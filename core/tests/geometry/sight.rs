use tinyfauna_core::map::{Grid, TextMap, Tile, line_of_sight};
use tinyfauna_core::math::{Random, Vector};

use crate::geometry::field::Field;
use crate::geometry::maths::{parts, vector};

/// Whether the segment meets a wall other than those at its ends, with each wall grown by `margin` bits.
fn meets_a_wall(field: &Field, from: Vector, to: Vector, margin: f64) -> bool {
    let ((x0, y0), (x1, y1)) = (parts(from), parts(to));
    let span = |start: f64, end: f64, index: u16| {
        let sides = [f64::from(index) * 4096.0 - margin, f64::from(index + 1) * 4096.0 + margin];
        let [a, b] = sides.map(|side| (side - start) / (end - start));
        (a.min(b), a.max(b))
    };
    let ends = [Tile::at(from), Tile::at(to)];
    field.tiles().filter(|&tile| !field.is_open(tile) && !ends.contains(&Some(tile))).any(|tile| {
        let (across, down) = (span(x0, x1, tile.x), span(y0, y1, tile.y));
        across.0.max(down.0).max(0.0) <= across.1.min(down.1).min(1.0)
    })
}

#[test]
fn sight_is_symmetric_and_matches_the_true_line_within_a_quarter_pixel() {
    let mut random = Random::new(1);
    let mut seen = 0;
    for _ in 0..500 {
        let field = Field::random(&mut random, 16);
        for _ in 0..200 {
            let (from, to) = (field.any_position(&mut random), field.any_position(&mut random));
            let sees = line_of_sight(&field, from, to);
            assert_eq!(sees, line_of_sight(&field, to, from), "{from:?} {to:?}");
            assert_eq!(
                sees,
                !meets_a_wall(&field, from, to, if sees { -64.5 } else { 64.5 }),
                "{from:?} {to:?}"
            );
            seen += u32::from(sees);
        }
    }
    assert!((20_000..90_000).contains(&seen), "{seen}");
}

#[test]
fn nothing_is_seen_through_a_diagonal_wall() {
    let mut random = Random::new(2);
    for flip in [|x| x, |x| 11 - x] {
        let mut field = Field::new(12, 12);
        (0..12).for_each(|n| field.set_open(Tile::new(flip(n), n), false));
        let side = |position| Tile::at(position).map(|tile| flip(tile.x).cmp(&tile.y) as i8).unwrap();
        for _ in 0..200_000 {
            let (from, to) = (field.any_position(&mut random), field.any_position(&mut random));
            assert!(side(from) * side(to) >= 0 || !line_of_sight(&field, from, to), "{from:?} {to:?}");
        }
    }
}

#[test]
fn a_fence_is_seen_through_and_the_outside_is_not_seen() {
    let (map, eye) = (TextMap::new(&[".+."]), Tile::new(0, 0).centre());
    assert!(line_of_sight(&map, eye, Tile::new(2, 0).centre()));
    for outside in [vector(-1, 0), vector(3 * 4096, 0), vector(i32::MAX, i32::MIN)] {
        assert!(!line_of_sight(&map, eye, outside) && !line_of_sight(&map, outside, eye));
    }
}

#[test]
fn sight_crosses_the_largest_grid() {
    struct Plain;
    impl Grid for Plain {
        fn size(&self) -> (u16, u16) {
            (u16::MAX, u16::MAX)
        }

        fn is_open(&self, _: Tile) -> bool {
            true
        }
    }
    assert!(line_of_sight(&Plain, Vector::ZERO, Tile::new(u16::MAX - 1, u16::MAX - 2).centre()));
}
