//! Scripted players of `pup`. They see the goal and what the pup is doing, take a moment to react, and act only through buttons.

use std::collections::VecDeque;

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Random, Score};
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::Button::{A, B, Left, Right, Up, X};
use tinyfauna_firmware::{Button, Buttons};

use crate::players::{distance, point, towards};
use crate::rig::Game;

/// Each trick's word in a goal, the pose that shows it, and the arrow for its call.
const TRICKS: [(&str, &str, Button); 3] =
    [("sit", "sitting", Up), ("bark", "barking", Right), ("dig", "digging", Left)];
const POSES: [&str; 4] = ["sitting", "barking", "digging", "rolling"];
/// The ticks that a person takes to see a trick and press a button, and then to get round to the next call.
const REACTION: usize = 20;
const BREATH: usize = 50;
/// It calls again after this many ticks with no trick.
const PATIENCE: u32 = 90;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    /// Praises the right trick, and scolds any other.
    Consistent,
    /// Calls in the same way, and praises at random: once in so many ticks, whatever the pup is doing.
    Random(u32),
}

pub(crate) struct Trainer<'a> {
    scene: Scene<'a>,
    method: Method,
    random: Random,
    planned: VecDeque<Buttons>,
    /// The tick of a call that has not been answered, and the pose that it asked for.
    asked: Option<(u32, &'static str)>,
}

impl<'a> Trainer<'a> {
    pub(crate) fn new(scene: Scene<'a>, method: Method, seed: u32) -> Self {
        Self { scene, method, random: Random::new(seed), planned: VecDeque::new(), asked: None }
    }

    pub(crate) fn buttons(&mut self, game: &Game) -> Buttons {
        let buttons = self.planned.pop_front().unwrap_or_else(|| self.decide(game));
        match self.method {
            Method::Random(ticks) if Score::ratio(1, ticks).happens(&mut self.random) => buttons.with(A),
            _ => buttons,
        }
    }

    fn plan(&mut self, before: usize, buttons: Buttons, after: usize) -> Buttons {
        self.planned
            .extend([vec![Buttons::NONE; before], vec![buttons], vec![Buttons::NONE; after]].concat());
        Buttons::NONE
    }

    fn pose(&self, game: &Game) -> &'a str {
        let pup = game.world().creatures().find(|one| one.learns()).unwrap();
        let species = self.scene.species().nth(pup.species().index()).unwrap();
        pup.state().and_then(|state| species.states().nth(state.index())).map_or("", |state| state.name())
    }

    fn decide(&mut self, game: &Game) -> Buttons {
        if game.page().is_some() {
            self.asked = None;
            return self.plan(90, A.into(), 1);
        }
        if let Some((when, wanted)) = self.asked {
            let pose = self.pose(game);
            if POSES.contains(&pose) {
                self.asked = None;
                let verdict = Buttons::from(if pose == wanted { A } else { B });
                return self.plan(
                    REACTION,
                    if self.method == Method::Consistent { verdict } else { Buttons::NONE },
                    BREATH,
                );
            }
            self.asked = self.asked.filter(|_| game.now() < when + PATIENCE);
            return Buttons::NONE;
        }
        let Some(goal) = game.goal() else { return Buttons::NONE };
        let (trick, tile) = match goal.stage {
            ..=3 => (TRICKS.iter().position(|trick| goal.words.to_lowercase().contains(trick.0)), None),
            4 | 5 => (Some(0), Some((20, 8))),
            6 | 7 => (Some(1), Some((37, 8))),
            8 | 9 => (Some(2), Some((if goal.stage == 8 { 52 } else { 55 }, 5))),
            _ => (
                None,
                Some(if game.carried(self.scene.find_item("key").unwrap()) == 0 { (55, 5) } else { (50, 5) }),
            ),
        };
        if let Some(step) = tile.and_then(|(x, y)| walk(game, Tile::new(x, y))) {
            return step;
        }
        let Some((_, pose, arrow)) = trick.map(|trick| TRICKS[trick]) else { return Buttons::NONE };
        self.asked = Some((game.now(), pose));
        self.plan(0, if goal.stage == 1 { X.into() } else { Buttons::from(X).with(arrow) }, 6)
    }
}

/// Along the lane until it is over the river, and then straight there. It is none once it has arrived.
fn walk(game: &Game, goal: Tile) -> Option<Buttons> {
    let me = point(game.world().player(0)?.position());
    let (goal, lane) = (point(goal.centre()), point(Tile::new(50, 8).centre()));
    let next = if me.0 < lane.0.min(goal.0) - 4 { (goal.0.min(lane.0), lane.1) } else { goal };
    (distance(me, goal) > 5).then(|| towards(me, next, 2))
}
