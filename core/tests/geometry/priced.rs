use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use tinyfauna_core::map::{Grid, Progress, Search, Tile};
use tinyfauna_core::math::{Random, Score, below};
use tinyfauna_core::rand_core::RngCore;

use crate::geometry::field::Field;

struct Marsh(Field, Vec<Score>);

impl Marsh {
    fn random(random: &mut Random) -> Self {
        let (field, wetness) = (Field::random(random, 40), below(random, 10));
        let mut pace =
            |_| Score::percent(if below(random, 10) < wetness { below(random, 100) as u8 } else { 100 });
        let paces = field.tiles().map(&mut pace).collect();
        Self(field, paces)
    }

    /// The time for a legal step, in millionths of a flat tile's.
    fn step(&self, from: Tile, to: Tile) -> Option<u64> {
        let is_open = |x: u16, y: u16| self.0.is_open_at(x.into(), y.into());
        let time = |tile| 32768e6 / f64::from(self.pace(tile).to_bits().max(512));
        let span = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        (span.0.max(span.1) == 1 && is_open(to.x, to.y) && is_open(from.x, to.y) && is_open(to.x, from.y))
            .then(|| ((time(from) + time(to)) / 2.0 * f64::from(span.0 + span.1).sqrt()) as u64)
    }

    fn dijkstra(&self, from: Tile, to: Tile) -> Option<u64> {
        let mut times = HashMap::new();
        let mut queue = BinaryHeap::from_iter(self.is_open(from).then_some((Reverse(0), from)));
        while let Some((Reverse(time), tile)) = queue.pop() {
            times.entry(tile).or_insert_with(|| {
                for n in 0..9 {
                    let next = Tile::new((tile.x + n % 3).wrapping_sub(1), (tile.y + n / 3).wrapping_sub(1));
                    queue.extend(self.step(tile, next).map(|step| (Reverse(time + step), next)));
                }
                time
            });
        }
        times.get(&to).copied()
    }

    fn time(&self, tiles: &[Tile]) -> u64 {
        tiles.windows(2).map(|pair| self.step(pair[0], pair[1]).expect("a legal step")).sum()
    }
}

impl Grid for Marsh {
    fn size(&self) -> (u16, u16) {
        self.0.size()
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.0.is_open(tile)
    }

    fn pace(&self, tile: Tile) -> Score {
        self.1[self.0.index(tile.x.into(), tile.y.into()).expect("only tiles on the map are asked about")]
    }
}

fn junk(random: &mut Random, words: usize) -> Vec<u32> {
    (0..words).map(|_| random.next_u32() >> (below(random, 2) * below(random, 32))).collect()
}

#[test]
fn a_priced_path_is_as_quick_as_dijkstras_even_with_a_short_queue() {
    let (random, mut found) = (&mut Random::new(1), 0);
    for round in 0..1500 {
        let marsh = Marsh::random(random);
        let (from, to, (width, height)) = (marsh.0.any_tile(random), marsh.0.any_tile(random), marsh.size());
        let words = Search::priced_words(marsh.size()) - round % 2 * 15 * usize::from(width + height);
        let mut storage = junk(random, words);
        let mut search = Search::start(&mut storage, from, to);
        let progress = search.run_priced(&marsh, &mut { u32::MAX });
        let Some(best) = marsh.dijkstra(from, to) else {
            assert_eq!((progress, search.tiles().count()), (Progress::NoPath, 0), "round {round}");
            continue;
        };
        let tiles: Vec<Tile> = search.tiles().collect();
        assert_eq!((progress, tiles.first(), tiles.last()), (Progress::Found, Some(&from), Some(&to)));
        assert_eq!(search.corners().last(), (from != to).then_some(to));
        assert!(marsh.time(&tiles) <= best + best / 1000, "round {round}");
        found += 1;
    }
    assert!(found > 700);
}

#[test]
fn splitting_a_priced_search_changes_nothing_and_keeps_to_the_budget() {
    let random = &mut Random::new(2);
    for _ in 0..300 {
        let marsh = Marsh::random(random);
        let (from, to, words) =
            (marsh.0.any_tile(random), marsh.0.any_tile(random), 60 + usize::from(below(random, 400)));
        let (mut whole, mut parts) = (junk(random, words), junk(random, words));
        let mut whole = Search::start(&mut whole, from, to);
        whole.run_priced(&marsh, &mut { u32::MAX });
        let mut parts = Search::start(&mut parts, from, to);
        while parts.progress() == Progress::Searching {
            let (before, budget) = (parts.work(), u32::from(below(random, 60)));
            parts.run_priced(&marsh, &mut { budget });
            assert!(parts.work() - before < budget + 128);
        }
        assert_eq!((parts.progress(), parts.work()), (whole.progress(), whole.work()));
        assert!(parts.tiles().eq(whole.tiles()));
    }
}

#[test]
fn too_few_words_for_the_map_give_a_path_towards_the_goal() {
    let (plain, mut storage, to) = (Field::new(500, 300), [0; 200], Tile::new(490, 7));
    let (mut at, mut stages) = (Tile::new(3, 290), 0);
    while at != to {
        let mut search = Search::start(&mut storage, at, to);
        let progress = search.run_priced(&plain, &mut { u32::MAX });
        (at, stages) = (search.corners().last().unwrap(), stages + 1);
        assert_eq!(progress, if at == to { Progress::Found } else { Progress::OutOfRoom });
        assert!(stages < 30);
    }
    assert_eq!(Search::start(&mut [0; 20], at, to).run_priced(&plain, &mut 99), Progress::OutOfRoom);
}

#[test]
fn a_priced_search_ends_whatever_happens_to_its_words_and_its_map() {
    let random = &mut Random::new(3);
    for round in 0..6000 {
        let mut marsh = Marsh::random(random);
        let words = usize::from(below(random, 400));
        let mut storage = junk(random, words);
        if round % 8 != 0 {
            Search::start(&mut storage, marsh.0.any_tile(random), marsh.0.any_tile(random));
        }
        for _ in 0..6 {
            Search::resume(&mut storage).run_priced(&marsh, &mut u32::from(below(random, 900)));
            let place = usize::from(below(random, [40, 400][round % 2]));
            match (below(random, 8), storage.get_mut(place)) {
                (0, _) => marsh = Marsh::random(random),
                (1 | 2, _) => marsh.0.set_open(marsh.0.any_tile(random), round % 3 == 0),
                (_, Some(word)) => *word = junk(random, 1)[0],
                _ => {}
            }
        }
        let mut search = Search::resume(&mut storage);
        assert_ne!(search.run_priced(&marsh, &mut 100_000_000), Progress::Searching, "round {round}");
        assert!(search.corners().count() <= search.tiles().count() && search.tiles().count() <= 8 * words);
    }
}
