//! A game with its own entities, which takes zones, trails and the scorer from tinyfauna.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod wolf;

use shell::Screen;
use tinyfauna_core::map::{TextMap, Tile};
use tinyfauna_core::math::{Length, Score, Ticks, Vector};
use tinyfauna_core::mind::{Curve, Factor, Reaction, Scorer};
use tinyfauna_core::motion::{Body, Course};
use tinyfauna_core::senses::{Trails, Walker};

use crate::wolf::Wolf;

const ROWS: [&str; shell::ROWS] = [
    "...........#........",
    "...........#........",
    ".######....#........",
    ".######....#........",
    "....................",
    "....................",
];
const MAP: TextMap = TextMap::new(&ROWS);

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Hunt,
    Sleep,
}

const HUNGER: usize = 0;
const MIND: Scorer<Plan> = Scorer::new(&[
    (Plan::Hunt, Reaction::new(&[Factor::new(HUNGER, Curve::LINEAR, Score::ONE)])),
    (Plan::Sleep, Reaction::new(&[]).with_scale(Score::percent(30))),
]);

struct Game {
    player: Body,
    feet: Walker,
    trails: Trails<64>,
    wolf: Wolf,
    hunger: Score,
    plan: Option<Plan>,
    bites: u8,
}

impl Game {
    fn tick(&mut self, (across, down): (i8, i8)) {
        let here = self.player.position();
        let ahead = here + Vector::from_pixels(i32::from(across) * 2, i32::from(down) * 2);
        self.player.follow(&MAP, Course::chase(here, ahead, Length::per_second(50)));
        self.trails.tick();
        self.feet.step(&mut self.trails, self.player.position(), self.player.heading(), true);

        self.hunger += Score::ratio(1, 200);
        self.plan = MIND.decide(&[self.hunger], &[], self.plan).winner();
        if self.plan == Some(Plan::Hunt) && self.wolf.hunt(&MAP, &self.trails, self.player.position()) {
            (self.hunger, self.bites) = (Score::ZERO, self.bites.saturating_add(1));
        }
    }

    fn draw(&self, screen: &mut Screen) {
        for (line, row) in screen.iter_mut().zip(ROWS) {
            line.copy_from_slice(row.as_bytes());
        }
        let prints = self.trails.prints().map(|print| (print.position(), b':'));
        let wolf = (self.wolf.body.position(), if self.plan == Some(Plan::Sleep) { b'z' } else { b'W' });
        let player = (self.player.position(), if self.bites > 0 { b'X' } else { b'@' });
        for (position, letter) in prints.chain([wolf, player]) {
            if let Some(tile) = Tile::at(position) {
                screen[usize::from(tile.y)][usize::from(tile.x)] = letter;
            }
        }
    }
}

shell::start!(play);

fn play() {
    let mut game = Game {
        player: Body::new(Tile::new(1, 0).centre()),
        feet: Walker::new(0, Length::from_pixels(10)),
        trails: Trails::new(Ticks::seconds(10)),
        wolf: Wolf::new(Tile::new(0, 0).centre()),
        hunger: Score::ZERO,
        plan: None,
        bites: 0,
    };
    shell::run(|direction, screen| {
        game.tick(direction);
        game.draw(screen);
    });
}
