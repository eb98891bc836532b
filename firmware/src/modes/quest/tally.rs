//! Counts what is gathered and hunted towards the goals that want it.

use tinyfauna_core::math::Vector;
use tinyfauna_core::world::CreatureId;

use super::plan::{Clause, Name, Prize, Role, Sort, Verb};
use super::{Quest, goals};
use crate::game::effects::{Cue, Effect, Effects};
use crate::game::{Memory, Turn, Words};

/// The player, and as many of its tame animals as there is room for, with those that have a target first.
pub(super) type Hunters = heapless::Vec<CreatureId, 24, u8>;

impl Quest {
    /// Notes whose kills count in this tick. It is done beforehand, since a killer may die with its victim.
    #[inline(never)]
    pub(super) fn list_hunters<M: Memory>(&mut self, turn: &Turn<'_, M>) {
        self.hunters.clear();
        let has_hunt = self.plan.clauses.iter().any(|clause| clause.verb == Verb::Hunt);
        let Some(player) = turn.world.player(0).filter(|_| has_hunt && turn.outcome.is_none()) else {
            return;
        };
        let _ = self.hunters.push(player.id());
        for animal in turn.world.creatures().filter(|animal| goals::is_tame(animal, &player)) {
            if animal.target().is_some_and(|target| target != player.id()) {
                self.hunters.truncate(self.hunters.capacity() - 1);
                let _ = self.hunters.insert(1, animal.id());
            } else {
                let _ = self.hunters.push(animal.id());
            }
        }
    }

    /// Has the player pick up whatever is in reach and is wanted now. A goal says what a tile becomes before a
    /// bonus does.
    #[inline(never)]
    pub(super) fn gather<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        for role in [Role::Goal, Role::Bonus] {
            for index in 0..self.plan.clauses.len() {
                let clause = &self.plan.clauses[index];
                if clause.verb != Verb::Gather || clause.role != role || !clause.holds_in(self.stage) {
                    continue;
                }
                let (clause, Some(name)) = (*clause, clause.names[0]) else { continue };
                while (role == Role::Bonus || !self.plan.clauses[index].is_met())
                    && let Some(at) = goals::gather(turn, &clause, self.plan.floor)
                {
                    self.credit(Verb::Gather, name, at, turn.effects);
                }
            }
        }
    }

    /// Counts one thing for every bonus that holds, and for every goal of the first stage that wants it.
    #[inline(never)]
    pub(super) fn credit(&mut self, verb: Verb, name: Name, at: Vector, effects: &mut Effects) {
        let (now, wanting) = (self.stage, self.stage_that_wants(verb, name));
        let mut is_counted = false;
        for clause in self.plan.clauses.iter_mut().filter(|clause| clause.is_about(verb, name)) {
            let counts = match clause.role {
                Role::Bonus => clause.holds_in(now),
                _ => Some(clause.stage) == wanting && !clause.is_met(),
            };
            if counts {
                clause.progress = (clause.progress + 1).min(Words::MAX_SCORE);
                is_counted = true;
            }
        }
        if is_counted {
            self.award(Prize::Each, 1);
            effects.show(Effect::Twinkle, at);
            if let points @ 1.. = self.plan.points[Prize::Each as usize] {
                effects.show(Effect::Points(points), at);
            }
            effects.sound(Cue::Gather);
        }
    }

    /// The first stage, from this one on, that wants more of a thing than deeds are going to bring for it. So a boss
    /// that is killed early counts, and a wave that has yet to come must still be fought.
    fn stage_that_wants(&self, verb: Verb, name: Name) -> Option<u8> {
        let mut coming = 0;
        for stage in self.stage..=self.plan.last {
            let (mut wanted, mut brought) = (0, 0);
            for clause in self.plan.clauses.iter().filter(|clause| clause.stage == stage) {
                if clause.role == Role::Goal && clause.is_about(verb, name) {
                    wanted = wanted.max(clause.remaining());
                }
                brought += brings(clause, name);
            }
            if wanted > coming {
                return Some(stage);
            }
            coming = coming - wanted + brought;
        }
        None
    }
}

/// How many of a species, an item or a terrain a deed is sure to bring.
fn brings(deed: &Clause, name: Name) -> u32 {
    if deed.is_about(Verb::Spawn, name) {
        deed.count.into()
    } else if deed.verb == Verb::Change && deed.named(Sort::Place).is_some() && deed.names[1] == Some(name) {
        deed.patch.area()
    } else {
        0
    }
}
