use std::fs;
use std::path::PathBuf;

use tinyfauna_core::map::{Grid, Progress, Search, Tile};
use tinyfauna_core::math::{Angle, Length, Random, Score, Vector, below};
use tinyfauna_core::motion::{Body, Follower, Going};

use crate::library::{distance, tile};

/// Rows of text in which `.` is ground, `~` is bog and anything else is a wall.
#[derive(Clone)]
struct Land(Vec<Vec<u8>>);

impl Land {
    fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(|row| row.into()).collect())
    }

    fn drawn(width: usize, height: usize, is_wall: impl Fn(usize, usize) -> bool) -> Self {
        Self(
            (0..height)
                .map(|y| (0..width).map(|x| if is_wall(x, y) { b'#' } else { b'.' }).collect())
                .collect(),
        )
    }

    fn orchard() -> Self {
        Self::drawn(40, 40, |x, y| x == 4 && y <= 20 || (6..=33).contains(&x) && x % 3 == 0 && y % 3 == 0)
    }

    /// A wall down the middle, with a gap at the bottom. A door may be opened at [`DOOR`].
    fn halves() -> Self {
        Self::drawn(21, 30, |x, y| x == 10 && y < 29)
    }
}

const DOOR: (usize, usize) = (10, 4);

impl Grid for Land {
    fn size(&self) -> (u16, u16) {
        (self.0[0].len() as u16, self.0.len() as u16)
    }

    fn is_open(&self, tile: Tile) -> bool {
        matches!(self.0[usize::from(tile.y)][usize::from(tile.x)], b'.' | b'~')
    }

    fn pace(&self, tile: Tile) -> Score {
        Score::percent(if self.0[usize::from(tile.y)][usize::from(tile.x)] == b'~' { 20 } else { 100 })
    }
}

struct Trip {
    land: Land,
    follower: Follower<Vec<u32>>,
    body: Body,
    goal: Vector,
    speed: u16,
    ticks: u32,
    waits: u32,
}

impl Trip {
    fn new(land: &Land, from: Vector, goal: Vector) -> Self {
        let follower = Follower::new(vec![0; Follower::words(land.size())]);
        let body = Body::new(from).with_turn_rate(Angle::from_degrees(18));
        Self { land: land.clone(), follower, body, goal, speed: 60, ticks: 0, waits: 0 }
    }

    fn tick(&mut self) -> Going {
        let speed = Length::per_second(self.speed) * self.land.pace(Tile::at(self.body.position()).unwrap());
        let going = self.follower.steer(&self.land, &self.body, self.goal, speed);
        if let Going::On(course) = going {
            self.body.follow(&self.land, course);
        }
        self.ticks += 1;
        self.waits += u32::from(going == Going::Waiting);
        going
    }

    /// Runs to the end, doing something before each tick.
    fn end(&mut self, mut meddle: impl FnMut(&mut Self)) -> Going {
        loop {
            meddle(self);
            let going = self.tick();
            if matches!(going, Going::Arrived | Going::NoWay) {
                return going;
            }
            assert!(self.ticks < 40_000, "{going:?} at {} for {}", self.body.position(), self.goal);
        }
    }

    /// The seconds that it takes to arrive.
    fn seconds(&mut self, meddle: impl FnMut(&mut Self)) -> f64 {
        assert_eq!(self.end(meddle), Going::Arrived, "at {} for {}", self.body.position(), self.goal);
        assert!(
            distance(self.body.position(), self.goal) < 0.5,
            "at {} for {}",
            self.body.position(),
            self.goal
        );
        f64::from(self.ticks) / 30.0
    }
}

#[test]
fn bodies_of_any_size_and_turn_rate_cross_the_orchard() {
    for (radius, degrees) in
        [1, 4, 7].into_iter().flat_map(|radius| [2, 6, 18, 180].map(|turn| (radius, turn)))
    {
        let mut trip = Trip::new(&Land::orchard(), tile(1, 1), tile(38, 1));
        trip.body =
            trip.body.with_radius(Length::from_pixels(radius)).with_turn_rate(Angle::from_degrees(degrees));
        let seconds = trip.seconds(|_| {});
        assert!(
            seconds < if degrees < 18 { 40.0 } else { 22.0 },
            "{seconds} s at {radius} px, {degrees} degrees"
        );
    }
}

#[test]
fn it_takes_the_bridge_unless_wading_is_quicker() {
    let bog = ".....~~~~~~~..... ";
    let land = Land::new(&format!("{bog} ................. {}", bog.repeat(5)));
    assert!(Trip::new(&land, tile(1, 3), tile(15, 3)).seconds(|_| {}) < 5.0);
    let stream = Land::new(&format!("{} .....", "..~.. ".repeat(20)));
    assert!(Trip::new(&stream, tile(0, 0), tile(4, 0)).seconds(|_| {}) < 2.5);
}

#[test]
fn a_door_that_opens_is_used_at_once() {
    let seconds = Trip::new(&Land::halves(), tile(1, 1), tile(19, 1)).seconds(|trip| {
        if trip.ticks == 60 {
            trip.land.0[DOOR.1][DOOR.0] = b'.';
            trip.follower.map_changed();
        }
    });
    assert!(seconds < 8.0, "{seconds}");
}

#[test]
fn a_door_that_shuts_is_gone_round_whether_or_not_it_is_told() {
    for is_told in [false, true] {
        let mut trip = Trip::new(&Land::halves(), tile(1, 1), tile(19, 1));
        trip.land.0[DOOR.1][DOOR.0] = b'.';
        let seconds = trip.seconds(|trip| {
            if trip.ticks == 30 {
                trip.land.0[DOOR.1][DOOR.0] = b'#';
                if is_told {
                    trip.follower.map_changed();
                }
            }
        });
        assert!((14.0..19.0).contains(&seconds), "{seconds}");
    }
}

#[test]
fn a_map_that_changes_in_every_tick_does_not_slow_it() {
    let calm = Trip::new(&Land::orchard(), tile(1, 1), tile(38, 1)).seconds(|_| {});
    let seconds = Trip::new(&Land::orchard(), tile(1, 1), tile(38, 1)).seconds(|trip| {
        trip.land.0[38][20] = b".#"[trip.ticks as usize % 2];
        trip.follower.map_changed();
    });
    assert!(seconds < calm + 1.0, "{seconds} against {calm}");
}

#[test]
fn a_body_that_is_put_behind_a_wall_finds_its_way_again() {
    let mut trip = Trip::new(&Land::halves(), tile(1, 20), tile(19, 1));
    let seconds = trip.seconds(|trip| {
        if trip.ticks == 200 {
            assert!(trip.body.position().x > tile(10, 0).x);
            trip.body = trip.body.with_position(tile(9, 20));
        }
    });
    assert!(seconds < 19.0, "{seconds}");
}

#[test]
fn no_way_lasts_until_the_map_or_the_goal_changes() {
    let mut trip = Trip::new(&Land::new("..#.. ..#.."), tile(0, 0), tile(4, 0));
    assert_eq!(
        (trip.end(|_| {}), trip.tick(), trip.body.position()),
        (Going::NoWay, Going::NoWay, tile(0, 0))
    );
    trip.goal = tile(1, 1);
    trip.seconds(|_| {});
    trip.goal = tile(4, 0);
    assert_eq!(trip.end(|_| {}), Going::NoWay);
    trip.land.0[1][2] = b'.';
    trip.follower.map_changed();
    trip.seconds(|_| {});
}

#[test]
fn a_closed_goal_is_reached_from_beside_it() {
    for reach in [0, 14] {
        let mut trip = Trip::new(&Land::new("..#... ..#.## ....##"), tile(0, 0), tile(5, 1));
        trip.follower = trip.follower.with_reach(Length::from_pixels(reach));
        assert_eq!(trip.end(|_| {}), Going::Arrived);
        assert_eq!(Tile::at(trip.body.position()), Some(Tile::new(5, 0)));
        assert!(distance(trip.body.position(), trip.goal) < 14.1);
    }
}

#[test]
fn a_goal_that_jumps_during_a_search_does_not_get_the_old_answer() {
    let mut trip = Trip::new(&Land::halves(), tile(1, 1), tile(19, 1));
    trip.follower = trip.follower.with_budget(50);
    assert_eq!([trip.tick(), trip.tick()], [Going::Waiting; 2]);
    trip.goal = tile(19, 20);
    while trip.tick() == Going::Waiting {}
    assert_eq!(trip.follower.corners(&trip.body).last(), Some(trip.goal));
}

#[test]
fn a_goal_that_keeps_moving_is_caught() {
    let mut trip = Trip::new(&Land::orchard(), tile(1, 1), tile(38, 1));
    trip.follower = trip.follower.with_reach(Length::from_pixels(8));
    let going =
        trip.end(|trip| trip.goal.y = Length::from_pixels(8 + (trip.ticks as i32 % 1200 - 600).abs()));
    assert!(
        going == Going::Arrived && trip.ticks < 25 * 30 && trip.waits < 60,
        "{} {}",
        trip.ticks,
        trip.waits
    );
}

#[test]
fn sixty_words_cross_a_large_wood_in_stages() {
    let mut trip =
        Trip::new(&Land::drawn(300, 200, |x, y| x % 3 == 0 && y % 3 == 0), tile(1, 1), tile(298, 190));
    trip.follower = Follower::new(vec![0; 60]);
    let seconds = trip.seconds(|_| {});
    assert!(seconds < 150.0, "{seconds}");
}

#[test]
fn on_random_maps_a_jostled_body_arrives_exactly_when_there_is_a_path() {
    let (random, mut storage) = (&mut Random::new(1), vec![0; Search::words(600)]);
    for round in 0..3000 {
        let symbols: Vec<u8> =
            (0..24 * 24).map(|_| b"#~#..~....#."[usize::from(below(random, 12))]).collect();
        let mut land = Land(symbols.chunks(24).map(<[u8]>::to_vec).collect());
        let [from, to] = [(); 2].map(|()| Tile::new(below(random, 24), below(random, 24)));
        for end in [from, to] {
            land.0[usize::from(end.y)][usize::from(end.x)] = b'.';
        }
        let has_path = Search::start(&mut storage, from, to).run(&land, &mut { u32::MAX }) == Progress::Found;
        let mut within = |most: u16| Length::from_bits(i32::from(below(random, 2 * most)) - i32::from(most));
        let mut trip = Trip::new(&land, from.centre(), to.centre() + Vector::new(within(2048), within(2048)));
        let (radius, turn) = (Length::from_pixels([1, 4, 7][round % 3]), [3, 18, 180, 9][round % 4]);
        trip.body = trip.body.with_radius(radius).with_turn_rate(Angle::from_degrees(turn));
        trip.speed = [24, 60, 120, 240, 60][round % 5];
        let going = trip.end(|trip| {
            if trip.ticks % 90 == 89 && trip.ticks < 900 && round % 7 < 3 {
                let push = Vector::new(within(3000), within(3000));
                let pushed = tinyfauna_core::map::slide(&trip.land, trip.body.position(), push, radius);
                trip.body = trip.body.with_position(pushed);
            }
        });
        assert_eq!(going == Going::Arrived, has_path, "round {round}");
        assert!(!has_path || distance(trip.body.position(), trip.goal) < 16.0, "round {round}");
    }
}

#[test]
fn every_benchmark_trip_ends_in_good_time() {
    let Some(data) = std::env::var_os("TINYFAUNA_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: TINYFAUNA_DATA is not set");
    };
    let mut late = vec![];
    for (map, queries) in [
        ("maze-32-32-2", "-random-1"),
        ("random-32-32-20", "-random-1"),
        ("room-64-64-8", "-random-1"),
        ("16room_000", ".map"),
        ("random512-10-0", ".map"),
    ] {
        let read = |name: String| fs::read_to_string(data.join("movingai").join(name)).unwrap();
        let land = Land::new(read(format!("{map}.map")).split_once("map").unwrap().1);
        let numbers = |line: &str| line.split('\t').skip(4).map(|field| field.parse().unwrap()).collect();
        let queries: Vec<Vec<f64>> =
            read(format!("{map}{queries}.scen")).lines().skip(1).map(numbers).collect();
        let is_small = land.size().0 <= 64;
        for words in [Follower::words(land.size())].into_iter().chain(is_small.then_some(790)) {
            let (mut trips, mut worst, mut longest_wait) = (0, 0_f64, 0);
            // A large map's queries come in order of length.
            for query in queries.iter().rev().step_by(if is_small { 1 } else { 10 }) {
                for speed in [24, 60, 120] {
                    let [from, to] = [0, 2].map(|at| tile(query[at] as u16, query[at + 1] as u16));
                    let mut trip =
                        Trip { follower: Follower::new(vec![0; words]), speed, ..Trip::new(&land, from, to) };
                    let share = trip.seconds(|_| {}) / (1.5 * query[4] * 16.0 / f64::from(speed) + 5.0);
                    (trips, worst, longest_wait) =
                        (trips + 1, worst.max(share), longest_wait.max(trip.waits));
                    late.extend((share > 1.0).then(|| {
                        format!("{map} {query:?} at {speed} in {words}: {share:.2}, {} waits", trip.waits)
                    }));
                }
            }
            println!(
                "{map}, {words} words: {trips} trips, at most {worst:.2} of the limit and {longest_wait} ticks' wait"
            );
        }
    }
    assert!(late.is_empty(), "{late:#?}");
}
