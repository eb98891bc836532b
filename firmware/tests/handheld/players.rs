//! Scripted players. They know the map, see only what is on the screen, and act only through buttons.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Scene, SpeciesId, TerrainId};
use tinyfauna_firmware::{Button, Buttons};

use crate::rig::Game;

type Point = (i32, i32);

fn point(position: Vector) -> Point {
    (position.x.pixels(), position.y.pixels())
}

fn distance(a: Point, b: Point) -> i32 {
    ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).isqrt()
}

fn towards(from: Point, to: Point, slack: i32) -> Buttons {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    [
        (dx > slack, Button::Right),
        (dx < -slack, Button::Left),
        (dy > slack, Button::Down),
        (dy < -slack, Button::Up),
    ]
    .into_iter()
    .filter_map(|(is_down, button)| is_down.then_some(button))
    .collect()
}

/// Plays `meadow`: goes to the nearest food until it has enough, and then home.
pub(crate) struct Forager<'a> {
    scene: Scene<'a>,
    is_careful: bool,
    need: u32,
    /// The tiles ahead, the next one last.
    route: Vec<Tile>,
    next_bait: u32,
}

impl<'a> Forager<'a> {
    /// One that is not careful takes the shortest way at a walk, whatever is in it.
    pub(crate) fn new(scene: Scene<'a>, is_careful: bool) -> Self {
        let need = scene.settings().find_map(|setting| match setting.value() {
            tinyfauna_core::world::Value::Thousandths(number) if setting.key() == "need" => {
                Some(number as u32 / 1000)
            }
            _ => None,
        });
        Self { scene, is_careful, need: need.unwrap(), route: Vec::new(), next_bait: 0 }
    }

    pub(crate) fn buttons(&mut self, game: &Game) -> Buttons {
        let player = game.world().player(0).unwrap();
        let me = point(player.position());
        let dangerous = ["wolf", "boar"].map(|name| self.scene.find_species(name));
        let threats: Vec<_> = (game.world().creatures())
            .filter(|animal| self.is_careful && dangerous.contains(&Some(animal.species())))
            .map(|animal| (point(animal.position()), animal.action()))
            .filter(|(at, _)| (at.0 - me.0).abs() < 120 && (at.1 - me.1).abs() < 104)
            .collect();
        if self.route.last().is_some_and(|tile| distance(point(tile.centre()), me) < 5) {
            self.route.pop();
        }
        if self.route.is_empty() || game.now().is_multiple_of(16) {
            self.route = self.plan(game, Tile::at(player.position()).unwrap(), &threats);
        }
        let mut buttons =
            self.route.last().map_or(Buttons::NONE, |tile| towards(me, point(tile.centre()), 1));

        let nearest = |wanted: fn(Action) -> bool| {
            threats.iter().filter(|threat| wanted(threat.1)).map(|threat| distance(threat.0, me)).min()
        };
        let hunter = nearest(|action| matches!(action, Action::Attack | Action::Approach | Action::Track));
        if hunter.is_some_and(|gap| gap < 90) && game.now() >= self.next_bait {
            self.next_bait = game.now() + 240;
            buttons = buttons.with(Button::X);
        }
        if hunter.is_some_and(|gap| gap < 70) && player.stimulus(Stimulus::Fatigue) < Score::percent(90) {
            buttons = buttons.with(Button::A);
        } else if hunter.is_none() && nearest(|action| action != Action::Flee).is_some_and(|gap| gap < 110) {
            buttons = buttons.with(Button::B);
        }
        buttons
    }

    /// The cheapest way to a goal. For a careful player, tiles near a threat are dear, and less so in cover.
    fn plan(&self, game: &Game, from: Tile, threats: &[(Point, Action)]) -> Vec<Tile> {
        let (world, terrain) = (game.world(), |name| self.scene.find_terrain(name));
        let (grid, width) = (world.grid(SpeciesId::PLAYER), usize::from(world.size().0));
        let goal = terrain(if game.score() / 100 >= self.need { "home" } else { "berries" });
        let cover: [Option<TerrainId>; 2] = [terrain("bush"), terrain("reeds")];
        let index = |tile: Tile| usize::from(tile.y) * width + usize::from(tile.x);
        let mut came_from = vec![None; width * usize::from(world.size().1)];
        let mut open = BinaryHeap::from([Reverse((0, (from.x, from.y), (from.x, from.y)))]);
        while let Some(Reverse((cost, (x, y), before))) = open.pop() {
            let tile = Tile::new(x, y);
            if came_from[index(tile)].is_some() {
                continue;
            }
            came_from[index(tile)] = Some(Tile::new(before.0, before.1));
            if world.terrain(tile) == goal {
                let back = std::iter::successors(Some(tile), |&tile| came_from[index(tile)]);
                return back.take_while(|&tile| tile != from).collect();
            }
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let next = Tile::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                let is_open = |tile| {
                    world.terrain(tile).is_some() && (grid.is_open(tile) || world.terrain(tile) == goal)
                };
                if [next, Tile::new(x, next.y), Tile::new(next.x, y)].into_iter().all(is_open) {
                    let danger: i32 = threats
                        .iter()
                        .map(|threat| (110 - distance(threat.0, point(next.centre()))).max(0))
                        .sum();
                    let danger = if cover.contains(&world.terrain(next)) { danger / 3 } else { danger };
                    let step = if dx != 0 && dy != 0 { 14 } else { 10 };
                    open.push(Reverse((cost + step + danger, (next.x, next.y), (x, y))));
                }
            }
        }
        Vec::new()
    }
}

/// Plays `swarm`: fires all the time, steps aside from whatever is coming, and otherwise lines up on a ship.
pub(crate) fn gunner(game: &Game) -> Buttons {
    let (world, me) = (game.world(), point(game.world().player(0).unwrap().position()));
    let shots = world
        .shots()
        .filter(|shot| shot.species() != SpeciesId::PLAYER)
        .map(|shot| (shot.position(), shot.heading()));
    let coming: Vec<_> =
        shots.chain(world.creatures().map(|ship| (ship.position(), ship.heading()))).collect();
    let target = world.creatures().map(|ship| point(ship.position()).0).min_by_key(|x| (x - me.0).abs());
    let cost = |&step: &i32| {
        let risk = (1..6).flat_map(|ahead| {
            let at = ((me.0 + step * 10 * ahead.min(3)).clamp(4, 236), me.1);
            let travel = tinyfauna_core::math::Length::from_pixels(9 * ahead);
            coming
                .iter()
                .map(move |&(from, way)| (22 - distance(point(from + Vector::polar(way, travel)), at)).max(0))
        });
        100 * risk.sum::<i32>() + (me.0 + 4 * step - target.unwrap_or(120)).abs()
    };
    let step = [0, -1, 1].into_iter().min_by_key(cost).unwrap();
    towards(me, (me.0 + step, me.1), 0).with(Button::A)
}
