//! The strength of each lesson of each animal, over a whole run.

use std::collections::BTreeMap;

use tinyfauna_core::mind::Strength;
use tinyfauna_core::world::{CreatureId, Lesson};

use crate::scene::Game;

/// The ticks between two looks at the animals.
const INTERVAL: u32 = 15;
/// Past this many points, the curves of the dead go, and the rest keep every other point.
const MOST_POINTS: usize = 400_000;

/// The ticks at which a lesson was found to have changed, with its new strengths.
pub(in crate::window) type Points = Vec<(u32, Strength)>;

#[derive(Debug, Default)]
pub(in crate::window) struct Curves {
    animals: BTreeMap<CreatureId, BTreeMap<Lesson, Points>>,
    /// About how many points there are.
    added: usize,
}

impl Curves {
    pub(in crate::window) fn of(&self, id: CreatureId) -> impl Iterator<Item = (Lesson, &Points)> {
        self.animals.get(&id).into_iter().flatten().map(|(&lesson, points)| (lesson, points))
    }

    /// Takes in the tick that a game has just made.
    pub(super) fn add(&mut self, game: &Game) {
        if !game.now().is_multiple_of(INTERVAL) {
            return;
        }
        for creature in game.world().creatures().filter(|creature| creature.learns()) {
            let curves = self.animals.entry(creature.id()).or_default();
            creature.lessons().for_each(|(lesson, _)| _ = curves.entry(lesson).or_default());
            for (&lesson, points) in curves {
                let strength = creature.strength(lesson);
                if points.last().map_or(Strength::ZERO, |last| last.1) != strength {
                    points.push((game.now(), strength));
                    self.added += 1;
                }
            }
        }
        if self.added > MOST_POINTS {
            self.animals.retain(|&id, _| game.world().creature(id).is_some());
            self.each(|points| *points = points.rchunks(2).rev().map(|pair| pair[pair.len() - 1]).collect());
            self.added /= 2;
        }
    }

    /// Forgets what came after a tick.
    pub(super) fn cut(&mut self, tick: u32) {
        self.each(|points| points.retain(|point| point.0 <= tick));
    }

    fn each(&mut self, change: impl FnMut(&mut Points)) {
        self.animals.values_mut().flat_map(BTreeMap::values_mut).for_each(change);
    }
}
