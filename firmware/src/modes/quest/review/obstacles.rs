//! Goes through a quest's stages, and finds the goals that can never be met and the deeds that cannot be done.
//! It assumes the best wherever it cannot be sure.

use std::cell::OnceCell;
use std::format;
use std::string::String;
use std::vec::Vec;

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score};
use tinyfauna_core::world::{Refused, SpeciesId, World};

use super::forecast::{Forecast, Terrains, only};
use super::losses::Losses;
use super::{Obstacle, place_name};
use crate::game::Review;
use crate::modes::quest::clause::{Clause, Feeling, Name, Role, Verb};
use crate::modes::quest::conditions::FRIEND;
use crate::modes::quest::plan::{Plan, RuleSet};

/// What stands in the way of each of a plan's clauses.
pub(super) fn find<'a>(plan: &'a Plan, review: &Review<'a>) -> Vec<Option<Obstacle>> {
    let mut found: Vec<_> = plan.clauses.iter().map(|_| None).collect();
    let mut walk = Walk {
        plan,
        review,
        forecast: Forecast::new(plan, review),
        stage: 0,
        items: review.world.clone(),
        possible: RuleSet::default(),
        given: Vec::new(),
        losses: OnceCell::new(),
    };
    for stage in plan.last.min(1)..=plan.last {
        walk.begin(stage);
        walk.admit_rules(&mut found);

        for (goal, found) in plan.clauses.iter().zip(&mut found) {
            if goal.role == Role::Goal && goal.holds_in(stage) && found.is_none() {
                *found = walk.goal(goal).err();
            }
        }
        walk.gather_items();
        for (index, deed) in plan.clauses.iter().enumerate() {
            if deed.role == Role::Then && deed.rule == stage {
                found[index] = walk.deed(deed, &plan.clauses[index + 1..]).err();
            }
        }
    }
    walk.admit_rules(&mut found);
    walk.explain_idle_rules(&mut found);
    found
}

pub(super) type Verdict = Result<(), Obstacle>;

/// Passes a goal that `is_possible`.
pub(super) fn require(is_possible: bool, why: impl FnOnce() -> String, help: &'static str) -> Verdict {
    if is_possible { Ok(()) } else { Err(Obstacle { why: format!("cannot be met: {}", why()), help }) }
}

pub(super) struct Walk<'w, 'a> {
    pub(super) plan: &'a Plan,
    pub(super) review: &'w Review<'a>,
    pub(super) forecast: Forecast<'a>,
    pub(super) stage: u8,
    /// A world in which items are spawned and gathered, to find out whether there is room for them.
    items: World<Vec<u32>>,
    /// The scene's own rules that may have fired by now.
    pub(super) possible: RuleSet,
    /// The deeds that may have been done by now, each with how often at the most.
    pub(super) given: Vec<(Clause, u32)>,
    pub(super) losses: OnceCell<Losses>,
}

impl Walk<'_, '_> {
    /// Lets the player gather tiles, and go wherever it then can.
    pub(super) fn begin(&mut self, stage: u8) {
        self.stage = stage;
        let start = self.review.start().and_then(|start| self.review.world.terrain(start));
        let floors = only(self.plan.floor) | start.map_or(0, only);
        let mut has_changed = true;
        while core::mem::take(&mut has_changed) {
            for clause in self.plan.clauses.iter().filter(|clause| clause.verb == Verb::Gather) {
                if clause.changes_tiles() && clause.holds_in(stage) {
                    has_changed |= self.forecast.change(clause, clause.leaves().map_or(floors, only), false);
                }
            }
        }
        let open = self.forecast.open_to(Some(SpeciesId::PLAYER));
        self.forecast.range = self.forecast.spread(self.forecast.range.tiles(), open);
    }

    pub(super) fn goals(&self, stage: u8, verb: Verb) -> impl Iterator<Item = &Clause> {
        let clauses = self.plan.clauses.iter();
        clauses.filter(move |goal| {
            goal.role == Role::Goal && goal.verb == verb && goal.rule == stage && !goal.is_negated
        })
    }

    /// The sum, over the stages before one, of the largest number in a goal with some verb and name.
    pub(super) fn total_before(&self, stage: u8, verb: Verb, name: Option<Name>) -> u32 {
        let most =
            |stage| self.goals(stage, verb).filter(|goal| goal.names[0] == name).map(|goal| goal.count).max();
        (0..stage).filter_map(most).map(u32::from).sum()
    }

    /// Whether any button has done something by this stage.
    pub(super) fn has_button(&self, verb: Verb) -> bool {
        (self.plan.last.min(1)..=self.stage).any(|stage| self.plan.has_button(stage, verb))
    }

    pub(super) fn goal(&self, goal: &Clause) -> Verdict {
        match (goal.verb, goal.species(), goal.item()) {
            _ if goal.is_negated => Ok(()),
            (Verb::Survive, ..) => self.survive(goal),
            (Verb::Gather, _, Some(item)) => self.gather_item(goal, item),
            (Verb::Gather, ..) => self.gather_terrain(goal),
            (Verb::Reach | Verb::Visit, None, _) => self.reach_place(goal),
            (Verb::Use, None, _) => self.can_use().and_then(|()| self.use_place(goal)),
            (Verb::Have | Verb::Eat, None, _) => self.have(goal),
            (Verb::Day | Verb::Night, ..) => self.time_of_day(goal),
            (Verb::Stage, ..) => require(
                u16::from(self.stage.max(1)) >= goal.count,
                || "the game never gets so far".into(),
                "",
            ),
            (Verb::Hear, ..) => self.hear(goal),
            (Verb::Above, None, _) => self.grow_hungry(goal),
            (Verb::Unseen, ..) | (_, None, _) => Ok(()),
            (verb, Some(id), _) => {
                let species = &self.forecast.species[id.index()];
                self.enough_animals(goal, species)?;
                match verb {
                    Verb::Reach => self.reach_animal(id),
                    Verb::Use => self.can_use().and_then(|()| self.reach_animal(id)),
                    Verb::Herd => self.herd(goal, species),
                    Verb::Hunt => self.hunt(species),
                    Verb::Be => self.take_on(goal, species),
                    Verb::Tame => self.win_trust(species, FRIEND),
                    Verb::Teach => self.teach(goal, species),
                    Verb::Above if goal.feeling() == Some(Feeling::Trust) && goal.share() >= Score::HALF => {
                        self.win_trust(species, goal.share())
                    }
                    _ => Ok(()),
                }
            }
        }
    }

    fn can_use(&self) -> Verdict {
        require(
            self.has_button(Verb::Use),
            || "no button uses or talks".into(),
            "set one such as a = \"use\"",
        )
    }

    fn time_of_day(&self, goal: &Clause) -> Verdict {
        let lights = self.plan.stages[..=usize::from(self.stage)].iter().filter_map(|stage| stage.light);
        let is_possible = goal.verb == Verb::Day
            || self.forecast.scene.day().is_some()
            || lights.min().is_some_and(|light| light < 50);
        require(
            is_possible,
            || "it never gets dark".into(),
            "give the scene `time.day`, or a stage a `light` below 50",
        )
    }

    fn survive(&self, goal: &Clause) -> Verdict {
        if goal.is_in_own_rule() {
            return Ok(());
        }

        let earlier = self.total_before(self.stage, Verb::Survive, None);
        for (stage, spent) in [(self.stage, 0), (0, earlier)] {
            let time = u32::from(self.plan.stages[usize::from(stage)].time);
            let is_in_time = time == 0 || spent + u32::from(goal.count) <= time;
            require(
                is_in_time,
                || format!("the `time` of {time} seconds runs out first"),
                "allow more `time`",
            )?;
        }
        Ok(())
    }

    /// Takes away the items that this stage's goals and bonuses can.
    fn gather_items(&mut self) {
        for clause in self.plan.clauses.iter().filter(|clause| clause.picks_up()) {
            let Some(kind) = clause.item().filter(|_| clause.holds_in(self.stage)) else { continue };
            let most = if clause.role == Role::Goal { clause.count.into() } else { usize::MAX };
            let taken: Vec<_> = self.items.items().filter(|item| item.kind() == kind).take(most).collect();
            for item in taken {
                self.items.remove_item(kind, item.position(), Length::from_pixels(1));
            }
        }
    }

    /// Allows for a deed. That of a stage is sure to be done, and that of a rule may be.
    pub(super) fn deed(&mut self, deed: &Clause, later: &[Clause]) -> Verdict {
        let is_sure = !deed.is_in_own_rule();
        let times = if is_sure { 1 } else { self.most_firings(deed.rule) };
        self.given.push((*deed, times));

        if !matches!(deed.verb, Verb::Change | Verb::Spawn) {
            return Ok(());
        }
        let name = place_name(self.plan, self.review, deed);
        if let Some(terrain) = deed.leaves() {
            let is_there = !self.forecast.place(deed, Terrains::MAX).is_empty();
            self.forecast.change(deed, only(terrain), is_sure);
            let why = format!("does nothing: the map has no `{name}` by then");
            return if is_there || !is_sure {
                Ok(())
            } else {
                Err(Obstacle { why, help: "put the deeds in another order" })
            };
        }
        let open = self.forecast.open_to(deed.species());
        let mut tiles = self.forecast.place(deed, open);
        if tiles.is_empty() {
            // It waits for a later change.
            let wanted = open & deed.ground().map_or(Terrains::MAX, only);
            let opens = |other: &&Clause| {
                other.changes_tiles() && other.leaves().is_none_or(|left| only(left) & wanted != 0)
            };
            let others = self.plan.clauses.iter().filter(|other| !is_sure || other.is_in_own_rule());
            let openers: Vec<_> =
                later.iter().chain(others).filter(opens).map(|other| self.plan.place(other).patch).collect();
            tiles.extend(
                self.plan
                    .place(deed)
                    .patch
                    .tiles()
                    .filter(|&tile| openers.iter().any(|other| other.contains(tile))),
            );
        }
        if tiles.is_empty() {
            let why = format!("cannot be done: `{name}` is solid, gone or closed to it");
            return Err(Obstacle { why, help: "name a place with an open tile" });
        }
        if let Some(name) = deed.names[0] {
            self.forecast.bring(name, tiles, u32::from(deed.count) * times);
        }
        let has_room = match (deed.species(), deed.item()) {
            // There is no telling who will be left when a rule fires.
            _ if self.given.iter().any(|(other, _)| {
                other.is_in_own_rule() && other.verb == Verb::Spawn && other.names[0] == deed.names[0]
            }) =>
            {
                true
            }
            (Some(id), _) => {
                let (count, hunted) = self.census(&self.forecast.species[id.index()], self.stage + 1);
                count.saturating_sub(hunted) <= self.forecast.species[id.index()].limit()
            }
            (_, Some(item)) => {
                let at = self.review.start().map(Tile::centre).unwrap_or_default();
                (0..deed.count).all(|_| self.items.add_item(item, at) != Err(Refused::Full))
            }
            _ => true,
        };
        let why = "has too little room, so some must wait until others are gone".into();
        if has_room { Ok(()) } else { Err(Obstacle { why, help: "raise the number in [limits]" }) }
    }
}
