use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tinyfauna_core::map::{Grid, PackedGrid, Progress, Search, TextMap, Tile};
use tinyfauna_core::math::{Random, below};

use crate::geometry::field::Field;

/// The cost of a legal step in billionths of a tile.
fn step_cost(field: &Field, (x, y): (i32, i32), (dx, dy): (i32, i32)) -> Option<u64> {
    let clear =
        field.is_open_at(x + dx, y + dy) && field.is_open_at(x + dx, y) && field.is_open_at(x, y + dy);
    match (dx.abs(), dy.abs()) {
        (1, 1) if clear => Some(1_414_213_562),
        (1, 0) | (0, 1) if clear => Some(1_000_000_000),
        _ => None,
    }
}

fn signed(tile: Tile) -> (i32, i32) {
    (tile.x.into(), tile.y.into())
}

/// Dijkstra's costs from one tile to all.
fn true_costs(field: &Field, from: Tile) -> Vec<Option<u64>> {
    let mut costs = vec![None; usize::from(field.size().0) * usize::from(field.size().1)];
    let mut queue = BinaryHeap::from_iter(field.is_open(from).then_some((Reverse(0), signed(from))));
    while let Some((Reverse(cost), (x, y))) = queue.pop() {
        let known = &mut costs[field.index(x, y).unwrap()];
        if known.is_none() {
            *known = Some(cost);
            for (dx, dy) in (0..9).map(|n| (n % 3 - 1, n / 3 - 1)) {
                let step = step_cost(field, (x, y), (dx, dy));
                queue.extend(step.map(|step| (Reverse(cost + step), (x + dx, y + dy))));
            }
        }
    }
    costs
}

fn offset(from: Tile, to: Tile) -> (i32, i32) {
    (signed(to).0 - signed(from).0, signed(to).1 - signed(from).1)
}

/// The cost of the search's path, after checking that every step is legal and the corners match.
fn walk(field: &Field, search: &Search<'_>, from: Tile) -> u64 {
    let tiles: Vec<Tile> = search.tiles().collect();
    assert_eq!(tiles[0], from);
    let turns = tiles.windows(3).filter(|three| offset(three[0], three[1]) != offset(three[1], three[2]));
    let corners: Vec<Tile> = turns.map(|three| three[1]).chain(tiles[1..].last().copied()).collect();
    assert_eq!(search.corners().collect::<Vec<_>>(), corners);
    let step = |pair: &[Tile]| step_cost(field, signed(pair[0]), offset(pair[0], pair[1]));
    tiles.windows(2).map(|pair| step(pair).expect("a legal step")).sum()
}

fn finish(search: &mut Search<'_>, grid: &impl Grid) -> Progress {
    search.run(grid, &mut { u32::MAX })
}

#[test]
fn paths_are_as_short_as_dijkstras_on_random_maps() {
    let mut random = Random::new(1);
    let (mut found, mut cut_off) = (0, 0);
    // Never cleared, so each search starts on what the last one left.
    let mut storage = vec![0; Search::words(130 * 130)];
    for round in 0..1500 {
        let field = Field::random(&mut random, if round % 10 == 0 { 130 } else { 30 });
        let (width, height) = field.size();
        let mut bytes = vec![0xFF; PackedGrid::bytes(width, height)];
        let packed = PackedGrid::new(&field, &mut bytes).unwrap();
        let storage = &mut storage[..Search::words(usize::from(width * height))];
        let from = field.any_tile(&mut random);
        let costs = true_costs(&field, from);
        for query in 0..40 {
            let to = field.any_tile(&mut random);
            let mut search = Search::start(storage, from, to);
            let progress = match query % 2 {
                0 => finish(&mut search, &field),
                _ => search.run_packed(&packed, &mut { u32::MAX }),
            };
            if let Some(cost) = costs[field.index(to.x.into(), to.y.into()).unwrap()] {
                assert_eq!(progress, Progress::Found, "round {round}, {from:?} to {to:?}");
                assert_eq!(walk(&field, &search, from), cost, "round {round}, {from:?} to {to:?}");
                assert_eq!(search.tiles().last(), Some(to));
                found += 1;
            } else {
                assert_eq!((progress, search.tiles().count()), (Progress::NoPath, 0), "round {round}");
                cut_off += 1;
            }
        }
    }
    assert!(found > 30_000 && cut_off > 5_000, "{found} found, {cut_off} cut off");
}

#[test]
fn a_search_in_slices_does_the_same_work_and_can_be_rebuilt_from_its_count() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let field = Field::random(&mut random, 64);
        let (from, to) = (field.any_tile(&mut random), field.any_tile(&mut random));
        let [mut whole, mut sliced, mut rebuilt] = [[0; Search::words(192)]; 3];
        finish(&mut Search::start(&mut whole, from, to), &field);
        Search::start(&mut sliced, from, to);
        let mut progress = Progress::Searching;
        while progress == Progress::Searching {
            progress = Search::resume(&mut sliced).run(&field, &mut below(&mut random, 400).into());
            rebuilt.fill(0);
            Search::start(&mut rebuilt, from, to).run(&field, &mut Search::resume(&mut sliced).work());
            assert_eq!(rebuilt, sliced);
        }
        assert_eq!(sliced, whole);
    }
}

struct Counted<'a>(&'a Field, Cell<u32>);

impl Grid for Counted<'_> {
    fn size(&self) -> (u16, u16) {
        self.0.size()
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.1.set(self.1.get() + 1);
        self.0.is_open(tile)
    }
}

#[test]
fn a_long_scan_stops_near_the_budget() {
    let field = Field::new(1000, 3);
    let counted = Counted(&field, Cell::new(0));
    let mut storage = [0; Search::words(64)];
    let mut search = Search::start(&mut storage, Tile::new(0, 1), Tile::new(999, 1));
    let mut progress = Progress::Searching;
    while progress == Progress::Searching {
        let (before, mut budget) = (search.work(), 100);
        progress = search.run(&counted, &mut budget);
        let spent = search.work() - before;
        assert!(spent < 100 + 64 && counted.1.take() <= spent);
        assert_eq!(budget, 100u32.saturating_sub(spent));
    }
    assert_eq!(progress, Progress::Found);
}

#[test]
fn a_short_way_round_does_not_look_over_the_whole_plain() {
    let mut field = Field::new(200, 200);
    (98..103).for_each(|y| field.set_open(Tile::new(100, y), false));
    let mut storage = [0; Search::words(64)];
    let mut search = Search::start(&mut storage, Tile::new(97, 100), Tile::new(103, 100));
    assert_eq!(finish(&mut search, &field), Progress::Found);
    assert!(search.work() < 200 * 200 / 2, "{}", search.work());
}

#[test]
fn a_path_does_not_squeeze_between_touching_corners() {
    let mut storage = [0; Search::words(8)];
    let mut search = Search::start(&mut storage, Tile::new(0, 0), Tile::new(1, 1));
    assert_eq!(finish(&mut search, &TextMap::new(&[".#", "#."])), Progress::NoPath);
}

#[test]
fn ends_off_the_map_have_no_path() {
    let (inside, mut storage) = (Tile::new(0, 0), [0; Search::words(8)]);
    assert_eq!(Search::resume(&mut storage).progress(), Progress::NoPath);
    for outside in [Tile::new(2, 0), Tile::new(0, 2), Tile::new(u16::MAX, u16::MAX)] {
        for (from, to) in [(inside, outside), (outside, inside)] {
            assert_eq!(
                finish(&mut Search::start(&mut storage, from, to), &Field::new(2, 2)),
                Progress::NoPath
            );
        }
    }
}

#[test]
fn any_storage_gives_the_path_or_a_legal_start_of_one() {
    let mut field = Field::new(30, 5);
    (0..14 * 4).for_each(|n| field.set_open(Tile::new(n / 4 * 2 + 1, n % 4 + n / 4 % 2), false));
    let (from, to) = (Tile::new(0, 0), Tile::new(29, 4));
    let mut furthest = 0;
    for words in 0..Search::words(60) {
        let mut storage: Vec<u32> = (0..words as u32).rev().collect();
        let mut search = Search::start(&mut storage, from, to);
        let progress = finish(&mut search, &field);
        let end = search.tiles().last();
        assert_eq!(progress, if end == Some(to) { Progress::Found } else { Progress::OutOfRoom });
        if let Some(end) = end {
            walk(&field, &search, from);
            assert!(end.x >= furthest);
            furthest = end.x;
        }
    }
    assert_eq!(furthest, 29);
}

#[test]
fn tiles_that_change_under_a_search_do_not_stop_it_ending() {
    let mut random = Random::new(3);
    for _ in 0..500 {
        let mut field = Field::random(&mut random, 24);
        let mut storage = [0; Search::words(192)];
        let mut search =
            Search::start(&mut storage, field.any_tile(&mut random), field.any_tile(&mut random));
        while search.run(&field, &mut 10) == Progress::Searching {
            field.set_open(field.any_tile(&mut random), below(&mut random, 4) > 0);
            assert!(search.work() < 1_000_000);
        }
        assert!(search.tiles().take(10_000).count() < 10_000);
    }
}

#[test]
fn the_widest_grid_is_crossed() {
    let (field, far) = (Field::new(u16::MAX, 2), Tile::new(u16::MAX - 1, 1));
    let mut storage = [0; Search::words(8)];
    let mut search = Search::start(&mut storage, far, Tile::new(0, 0));
    assert_eq!(finish(&mut search, &field), Progress::Found);
    assert_eq!(walk(&field, &search, far), 65_533_000_000_000 + 1_414_213_562);
}
