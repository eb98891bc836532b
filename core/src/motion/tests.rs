//! Many travellers in one atlas, which the public follower cannot show.

use std::vec;
use std::vec::Vec;

use rand_core::RngCore;

use super::{Atlas, Body, Going, Way, atlas_words};
use crate::map::{Grid, Tile};
use crate::math::{Length, Random, Vector, below};

/// Rooms of 7 by 7 tiles with doors. The first room has none, nor has the wall before column `cut`.
#[derive(Clone, Copy)]
struct Rooms {
    side: u16,
    cut: u16,
}

impl super::Paved for Rooms {
    type Walls = Self;

    fn walls(&self) -> &Self {
        self
    }
}

impl Grid for Rooms {
    fn size(&self) -> (u16, u16) {
        (self.side, self.side)
    }

    fn is_open(&self, Tile { x, y }: Tile) -> bool {
        assert!(x < self.side && y < self.side);
        let door = (x / 8 * 5 + y / 8 * 3) % 7;
        let is_door = (x % 8 == door || y % 8 == door) && (x > 7 || y > 7) && x + 1 != self.cut;
        x % 8 != 7 && y % 8 != 7 || is_door
    }
}

#[derive(Clone)]
struct Herd {
    map: Rooms,
    words: Vec<u32>,
    ways: Vec<Way>,
    trips: Vec<(Body, Vector)>,
    goings: Vec<Going>,
}

impl Herd {
    fn new(map: Rooms, words: usize) -> Self {
        Self { map, words: vec![0; words], ways: vec![], trips: vec![], goings: vec![] }
    }

    fn scattered(words: usize, travellers: usize, random: &mut Random) -> Self {
        let mut herd = Self::new(Rooms { side: 64, cut: 0 }, words);
        let mut place =
            || (8 + below(random, 7) * 8 + below(random, 7), below(random, 8) * 8 + below(random, 7));
        (0..travellers).for_each(|_| herd.send(place(), place()));
        herd
    }

    fn send(&mut self, from: (u16, u16), to: (u16, u16)) {
        self.trips.push((Body::new(Tile::new(from.0, from.1).centre()), Tile::new(to.0, to.1).centre()));
        self.ways.push(Way::default());
        self.goings.push(Going::Waiting);
    }

    fn tick(&mut self) {
        let speed = Length::per_second(60);
        for ((way, (body, goal)), going) in self.ways.iter_mut().zip(&mut self.trips).zip(&mut self.goings) {
            way.aim(&self.map, body, Some(*goal), *goal);
            *going = way.steer(&self.map, &Atlas(&self.words), body, *goal, speed, Length::ZERO);
            if let Going::On(course) = *going {
                let before = body.position();
                body.follow(&self.map, course);
                way.moved(body.position().is_within(before, Length::from_bits(course.speed().to_bits() / 2)));
            }
        }
        let mut budget = 256 + 8 * self.ways.len() as u32 + u32::from(self.map.side).pow(2) / 32;
        let trip = |index: usize| Some((self.trips[index].0, self.trips[index].1, self.map));
        Atlas(&mut self.words[..]).serve(&mut self.ways, &mut budget, trip);
    }

    fn ticks_until(&mut self, is_done: impl Fn(&[Going]) -> bool) -> u32 {
        let ticks = (1..20_000).find(|_| {
            self.tick();
            is_done(&self.goings)
        });
        ticks.expect("it ends")
    }
}

#[test]
fn a_hundred_travellers_share_one_atlas_and_all_arrive() {
    assert!(atlas_words((64, 64), 100) < 1100);
    for words in [790, atlas_words((64, 64), 100)] {
        let mut herd = Herd::scattered(words, 100, &mut Random::new(1));
        let ticks = herd.ticks_until(|goings| goings.iter().all(|&going| going == Going::Arrived));
        std::println!("{words} words: {ticks} ticks");
        assert!(ticks < 60 * 30, "{ticks} ticks in {words} words");
    }
}

#[test]
fn a_hopeless_search_does_not_hold_up_a_short_one() {
    // A goal that is shut in, and one in the other half of a large map.
    for (map, goal) in [(Rooms { side: 64, cut: 0 }, (3, 3)), (Rooms { side: 256, cut: 128 }, (200, 3))] {
        let mut herd = Herd::new(map, atlas_words(map.size(), 8));
        herd.send((35, 35), goal);
        for walker in 1..8 {
            (0..10).for_each(|_| herd.tick());
            herd.send((17, 17), (17, 30));
            let ticks = herd.ticks_until(|goings| goings[walker] != Going::Waiting);
            assert!(ticks < 20, "walker {walker} waited {ticks} ticks");
        }
        herd.ticks_until(|goings| goings[0] == Going::NoWay);
    }
}

#[test]
fn only_zeros_follow_the_live_words_and_they_are_few_between_searches() {
    for words in [60, 790, 6170] {
        let mut herd = Herd::scattered(words, 6, &mut Random::new(2));
        for tick in 0..1500 {
            if tick % 7 == 0 && tick < 200 {
                herd.ways[tick % 6] = Way::default();
            }
            herd.tick();
            let live = Atlas(&herd.words[..]).live().len();
            assert!(herd.words[live..].iter().all(|&word| word == 0), "tick {tick} in {words} words");
        }
        assert!(Atlas(&herd.words[..]).live().len() <= words / 4);
    }
}

#[test]
fn damaged_words_and_ways_do_no_lasting_harm() {
    let random = &mut Random::new(3);
    for round in 0..300 {
        let words = [0, 5, 60, 61, 200, 790, 3000][round % 7];
        let mut herd = Herd::scattered(words, 4, random);
        for _ in 0..60 {
            herd.tick();
            let (place, junk) =
                (below(random, [6, 120, 3000][round % 3]), random.next_u32() >> below(random, 32));
            if let Some(word) = herd.words.get_mut(usize::from(place)) {
                *word = junk;
            }
            let bits = [(); 4].map(|()| random.next_u32() as u16);
            assert_eq!(Way::from_bits(bits).to_bits(), bits);
            if let Some(way) = herd.ways.get_mut(usize::from(below(random, 16))) {
                *way = Way::from_bits(bits);
            }
            let atlas = || Atlas(&herd.words[..]);
            assert!(herd.ways[0].corners(atlas(), herd.trips[0].0.position()).count() <= 4 * words + 2);
            assert!(atlas().live().len() <= words && atlas().summary().count() == 6);
        }
        herd.ways.fill(Way::default());
        herd.ticks_until(|goings| goings.iter().all(|going| matches!(going, Going::Arrived | Going::NoWay)));
    }
}
