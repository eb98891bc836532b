//! Counts what is gathered, hunted, used, eaten and heard towards the conditions that want it.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{CreatureId, ItemId, SpeciesId};

use super::Quest;
use super::clause::{Clause, Name, Role, Sort, Verb};
use super::conditions::{REACH, is_tame};
use super::plan::{MAX_ITEM_KINDS, Prize};
use super::player::MAX_CARRIED;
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
        for animal in turn.world.creatures().filter(|animal| is_tame(animal, &player)) {
            if animal.target().is_some_and(|target| target != player.id()) {
                self.hunters.truncate(self.hunters.capacity() - 1);
                let _ = self.hunters.insert(1, animal.id());
            } else {
                let _ = self.hunters.push(animal.id());
            }
        }
    }

    /// Has the player pick up whatever is in reach and is wanted now. A goal says what a tile becomes before a
    /// bonus or a rule does.
    #[inline(never)]
    pub(super) fn gather<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        for kind in (0..MAX_ITEM_KINDS as u8).map(ItemId::new) {
            while self.plan.carries(kind)
                && u32::from(self.bag[kind.index()]) < MAX_CARRIED
                && self.pick_up(turn, kind)
            {}
        }
        for role in [Role::Goal, Role::Bonus, Role::When, Role::If] {
            for index in 0..self.plan.clauses.len() {
                while self.wants_more(turn, index, role) && self.take_one(turn, self.plan.clauses[index]) {}
            }
        }
    }

    fn wants_more<M: Memory>(&self, turn: &Turn<'_, M>, index: usize, role: Role) -> bool {
        let clause = &self.plan.clauses[index];
        clause.picks_up()
            && clause.role == role
            && self.is_live(clause)
            && (role == Role::Bonus
                || !clause.is_met() && (role != Role::When || self.allows(turn.world, clause.rule)))
    }

    /// Has the player pick up one of a kind of item, and says whether one was in reach.
    #[inline(never)]
    fn pick_up<M: Memory>(&mut self, turn: &mut Turn<'_, M>, kind: ItemId) -> bool {
        let here = turn.world.player(0).map(|player| player.position());
        let Some(at) = here.and_then(|here| turn.world.remove_item(kind, here, REACH)) else { return false };
        let name = (Sort::Item, kind.index() as u8);
        if self.plan.carries(kind) {
            self.add_to_stock(name, 1);
        }
        self.credit(Verb::Gather, name, at, turn.effects);
        true
    }

    /// Has the player pick up one of what a `gather` clause names, and says whether one was in reach.
    #[inline(never)]
    fn take_one<M: Memory>(&mut self, turn: &mut Turn<'_, M>, clause: Clause) -> bool {
        if let Some(kind) = clause.item() {
            return self.pick_up(turn, kind);
        }
        let (world, ground) = (&mut *turn.world, clause.ground());
        let Some((player, name)) = world.player(0).zip(clause.names[0]) else { return false };
        let Some(tile) = self.plan.place(&clause).touched(world, player.position()) else { return false };
        // The start may have been built over.
        let start = Tile::at(player.home()).filter(|&start| world.grid(SpeciesId::PLAYER).is_open(start));
        let start = start.and_then(|start| world.terrain(start)).filter(|&start| Some(start) != ground);
        let left = clause.leaves().or(start).unwrap_or(self.plan.floor);
        let is_taken = Some(left) != ground && world.set_terrain(tile, left).is_ok();
        if is_taken {
            self.credit(Verb::Gather, name, tile.centre(), turn.effects);
        }
        is_taken
    }

    /// Counts a pick-up or a kill, and scores it if a goal or a bonus wants it.
    #[inline(never)]
    pub(super) fn credit(&mut self, verb: Verb, name: Name, at: Vector, effects: &mut Effects) {
        let scores = self.note(verb, name, None);
        if scores || verb == Verb::Gather {
            effects.show(Effect::Twinkle, at);
            effects.sound(Cue::Gather);
        }
        if let (true, points @ 1..) = (scores, self.plan.points[Prize::Each as usize]) {
            self.award(Prize::Each, 1);
            effects.show(Effect::Points(points), at);
        }
    }

    /// Counts one thing for every bonus and rule that holds, and for every goal of the first stage that wants it. Of the
    /// rules that wait for it, only the `answering` one counts it, if that is given. It says whether a stage wanted it.
    #[inline(never)]
    pub(super) fn note(&mut self, verb: Verb, name: Name, answering: Option<u8>) -> bool {
        let can_come_early = matches!(verb, Verb::Gather | Verb::Hunt);
        let wanting = if can_come_early { self.stage_that_wants(verb, name) } else { Some(self.stage) };
        let mut is_wanted = false;
        for index in 0..self.plan.clauses.len() {
            let clause = self.plan.clauses[index];
            let counts = match clause.role {
                _ if !clause.is_about(verb, name) => false,
                Role::Goal => Some(clause.rule) == wanting && !clause.is_met(),
                Role::When => self.is_live(&clause) && answering.is_none_or(|rule| rule == clause.rule),
                Role::Bonus | Role::If => self.is_live(&clause),
                _ => false,
            };
            if counts {
                self.advance(index, (clause.progress + 1).min(Words::MAX_SCORE));
                is_wanted |= !clause.is_in_own_rule();
            }
        }
        is_wanted
    }

    /// The first stage, from this one on, that wants more of a thing than deeds are going to bring for it. So a boss
    /// that is killed early counts, and a wave that has yet to come must still be fought.
    fn stage_that_wants(&self, verb: Verb, name: Name) -> Option<u8> {
        let mut coming = 0;
        for stage in self.stage..=self.plan.last {
            let (mut wanted, mut brought) = (0, 0);
            for clause in self.plan.clauses.iter().filter(|clause| clause.rule == stage) {
                if clause.role == Role::Goal && clause.is_about(verb, name) {
                    wanted = wanted.max(clause.remaining());
                }
                brought += self.brings(clause, name);
            }
            if wanted > coming {
                return Some(stage);
            }
            coming = coming - wanted + brought;
        }
        None
    }

    /// How many of a species, an item or a terrain a deed is sure to bring.
    fn brings(&self, deed: &Clause, name: Name) -> u32 {
        if deed.is_about(Verb::Spawn, name) {
            deed.count.into()
        } else if deed.verb == Verb::Change
            && deed.named(Sort::Place).is_some()
            && deed.names[1] == Some(name)
        {
            self.plan.place(deed).patch.area()
        } else {
            0
        }
    }
}
