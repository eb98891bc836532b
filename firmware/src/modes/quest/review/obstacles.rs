//! Goes through a quest's stages, and finds the goals that can never be met and the deeds that cannot be done.
//! It assumes the best wherever it cannot be sure.

use std::cell::OnceCell;
use std::format;
use std::string::String;
use std::vec::Vec;

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score};
use tinyfauna_core::world::{ItemId, Refused, Species, SpeciesId, World};

use super::forecast::{Forecast, Terrains, only};
use super::losses::Losses;
use super::{Obstacle, name_of, place_name};
use crate::game::{Region, Review};
use crate::modes::quest::clause::{Clause, Feeling, Name, Role, Sort, Verb};
use crate::modes::quest::conditions::FRIEND;
use crate::modes::quest::plan::{Plan, RuleSet};
use crate::modes::quest::player::MAX_CARRIED;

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

fn forms<'a>(species: &Species<'a>) -> impl Iterator<Item = Species<'a>> + use<'a> {
    core::iter::once(*species).chain(species.states().map(|state| state.species()))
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

    fn goals(&self, stage: u8, verb: Verb) -> impl Iterator<Item = &Clause> {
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
        (self.plan.last.min(1)..=self.stage).any(|stage| self.plan.verbs(stage).contains(&verb))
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

    fn use_place(&self, goal: &Clause) -> Verdict {
        let is_near = self
            .forecast
            .place(goal, Terrains::MAX)
            .into_iter()
            .any(|tile| self.forecast.range.touches(tile));
        let why = || format!("the player has no way to `{}`", place_name(self.plan, self.review, goal));
        require(is_near, why, "open a way, or `change` a door in an earlier stage")
    }

    /// An item to carry or to eat, or a counter.
    fn have(&self, goal: &Clause) -> Verdict {
        let Some(name) = goal.names[0].filter(|_| goal.item() != Some(ItemId::BAIT)) else { return Ok(()) };
        let given = self
            .most_given(|deed| matches!(deed.verb, Verb::Give | Verb::Count) && deed.names[0] == Some(name));
        let missing = Clause { count: goal.count.saturating_sub(given.min(u16::MAX.into()) as u16), ..*goal };
        let shown = name_of(self.review, name);
        match goal.item() {
            Some(_) if goal.verb == Verb::Have && u32::from(goal.count) > MAX_CARRIED => {
                require(false, || format!("the player can carry only {MAX_CARRIED}"), "ask for fewer")
            }
            _ if missing.count == 0 => Ok(()),
            Some(item) if self.plan.carries(item) => self.gather_item(&missing, item),
            Some(_) => {
                let why = || format!("the player does not pick up `{shown}`, and deeds give {given}");
                require(false, why, "add it to `carries`, or `give` it in a rule that can fire")
            }
            None => {
                let why = || format!("the deeds that can be done by then count `{shown}` up to {given}");
                require(false, why, "`count` it in a rule that can fire, or ask for less")
            }
        }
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

    /// Passes if so many are left, after what earlier stages have used.
    fn enough(&self, goal: &Clause, count: u32, used: u32) -> Verdict {
        let why = || match (count, used) {
            (0, _) => "there are none by then".into(),
            (1, 0) => "there is only 1".into(),
            (_, 0) => format!("there are only {count}"),
            _ => format!("other goals take {used} of the {count} that there are"),
        };
        let wanted = if goal.verb == Verb::Use { 1 } else { goal.needed() };
        require(count >= used + wanted, why, "put more in the scene, or ask for fewer")
    }

    fn in_reach(&self, goal: &Clause, count: u32, used: u32) -> Verdict {
        let why = || "the player cannot get to enough of them".into();
        require(
            count >= used + u32::from(goal.count),
            why,
            "open a way, or `change` a door in an earlier stage",
        )
    }

    fn gather_item(&self, goal: &Clause, item: ItemId) -> Verdict {
        if self.plan.renewed >> item.index() & 1 != 0 || item == ItemId::BAIT && self.has_button(Verb::Bait) {
            return Ok(());
        }
        let stock = self.forecast.stock((Sort::Item, item.index() as u8));
        let is_goal = goal.verb == Verb::Gather && !goal.is_in_own_rule();
        let used = if is_goal { self.total_before(self.stage, Verb::Gather, goal.names[0]) } else { 0 };
        self.enough(goal, stock.count, used)?;
        self.outlast(goal, stock.count - used)?;
        let is_carried = self.forecast.species.iter().any(Species::takes_items);
        let is_near =
            |tiles: &[Tile]| is_carried || tiles.iter().any(|&tile| self.forecast.range.touches(tile));
        let near = stock.origins.iter().filter(|(tiles, _)| is_near(tiles)).map(|(_, count)| count).sum();
        self.in_reach(goal, near, used)
    }

    fn gather_terrain(&self, goal: &Clause) -> Verdict {
        let left = goal.leaves().or_else(|| {
            let start = self.review.start().and_then(|start| self.review.world.terrain(start));
            start.filter(|&start| Some(start) != goal.ground()).or(Some(self.plan.floor))
        });
        let why = || "it would leave the terrain as it is".into();
        require(left != goal.ground(), why, "end it with `leaving` and another terrain")?;
        let clauses = || {
            self.plan
                .clauses
                .iter()
                .filter(|clause| clause.rule <= self.stage || self.possible.has(clause.rule))
        };
        let is_left = |clause: &Clause| clause.leaves().unwrap_or(self.plan.floor);
        if clauses().any(|clause| {
            clause.verb == Verb::Gather && clause.changes_tiles() && Some(is_left(clause)) == goal.ground()
        }) {
            return Ok(());
        }
        // Tiles that a deed has planted again can be gathered again, and a bonus can gather them early.
        let is_planted = clauses().any(|deed| deed.rule != self.stage && deed.leaves() == goal.ground());
        let has_bonus = clauses().any(|bonus| bonus.role == Role::Bonus && bonus.names[0] == goal.names[0]);
        if is_planted && has_bonus {
            return Ok(());
        }
        let used = if is_planted || goal.is_in_own_rule() {
            0
        } else {
            self.total_before(self.stage, Verb::Gather, goal.names[0])
        };
        let tiles =
            if has_bonus { self.forecast.ever_place(goal) } else { self.forecast.place(goal, Terrains::MAX) };
        self.enough(goal, tiles.len() as u32, used)?;
        let near = tiles.iter().filter(|&&tile| self.forecast.range.touches(tile)).count();
        self.in_reach(goal, near as u32, used)
    }

    /// The tiles on which the player meets a goal to reach a place. A terrain can be touched from beside it.
    fn standpoints(&self, goal: &Clause) -> Region {
        let mut region = Region::empty(self.forecast.scene.size());
        if goal.ground().is_some() {
            for tile in self.forecast.place(goal, Terrains::MAX) {
                Region::sides(tile).into_iter().chain([tile]).for_each(|tile| region.add(tile));
            }
        } else {
            let open = self.forecast.open_to(Some(SpeciesId::PLAYER));
            self.forecast.place(goal, open).into_iter().for_each(|tile| region.add(tile));
        }
        region
    }

    fn reach_place(&self, goal: &Clause) -> Verdict {
        let (name, standpoints) = (place_name(self.plan, self.review, goal), self.standpoints(goal));
        let is_there = standpoints.tiles().next().is_some();
        if goal.ground().is_some() {
            require(is_there, || format!("the map has no `{name}` by then"), "`change` a place to it first")?;
        } else {
            let help =
                "a named place must be entered: widen it, or name its terrain, which need only be touched";
            require(is_there, || format!("`{name}` is solid, or closed to the player"), help)?;
        }
        let has_way = standpoints.tiles().any(|tile| self.forecast.range.contains(tile));
        let help = "open a way, or `change` a door in an earlier stage";
        require(has_way, || format!("the player has no way to `{name}`"), help)?;
        if goal.verb == Verb::Visit || goal.is_in_own_rule() {
            return Ok(());
        }
        let earlier = self.goals(self.stage, Verb::Reach).take_while(|other| !core::ptr::eq(*other, goal));
        let mut shared: Vec<_> = standpoints.tiles().collect();
        for other in earlier.filter(|other| other.species().is_none()) {
            let its_standpoints = self.standpoints(other);
            shared.retain(|&tile| its_standpoints.contains(tile));
            let why = || {
                format!(
                    "the player cannot be there and at `{}` at once",
                    place_name(self.plan, self.review, other)
                )
            };
            require(
                !shared.is_empty(),
                why,
                "a stage's goals must all be met at once, so give each a stage",
            )?;
        }
        Ok(())
    }

    /// How many of a species there have been, and how many of them the goals up to some stage's have killed.
    fn census(&self, species: &Species<'_>, before: u8) -> (u32, u32) {
        let name = (Sort::Species, species.id().index() as u8);
        (self.forecast.stock(name).count, self.total_before(before, Verb::Hunt, Some(name)))
    }

    fn enough_animals(&self, goal: &Clause, species: &Species<'_>) -> Verdict {
        // All of a stage's goals are met at once, so those that it hunts are dead by then.
        let before = if goal.is_in_own_rule() {
            0
        } else {
            self.stage + u8::from(!matches!(goal.verb, Verb::Hunt | Verb::Use))
        };
        let (count, hunted) = self.census(species, before);
        if species.breeds() && count > 0 {
            let is_judged_at_once = goal.verb == Verb::Protect && self.stage <= 1;
            return if is_judged_at_once { self.enough(goal, count, 0) } else { Ok(()) };
        }
        self.enough(goal, count, hunted)?;
        self.outlast(goal, count - hunted)
    }

    fn reach_animal(&self, species: SpeciesId) -> Verdict {
        let can_meet = self.forecast.range_of(species).tiles().any(|tile| self.forecast.range.touches(tile));
        let help = "open a way, or `change` a door in an earlier stage";
        require(can_meet, || "there is no way between it and the player".into(), help)
    }

    fn herd(&self, goal: &Clause, species: &Species<'_>) -> Verdict {
        let (name, open) =
            (place_name(self.plan, self.review, goal), self.forecast.open_to(Some(species.id())));
        let tiles = self.forecast.place(goal, open);
        let why = || format!("`{name}` is gone, solid or closed to them");
        require(!tiles.is_empty(), why, "name a place that they can enter")?;
        let range = self.forecast.range_of(species.id());
        let help = "open a way, or `change` a door in an earlier stage";
        require(
            tiles.iter().any(|&tile| range.contains(tile)),
            || format!("they have no way to `{name}`"),
            help,
        )?;

        if goal.is_in_own_rule() {
            return Ok(());
        }
        let (count, hunted) = self.census(species, self.stage + 1);
        let most = if species.breeds() { species.limit() } else { count.saturating_sub(hunted) };
        let mut taken = Region::empty(self.forecast.scene.size());
        tiles.into_iter().for_each(|tile| taken.add(tile));
        let mut wanted = u32::from(goal.count);
        let earlier = self.goals(self.stage, Verb::Herd).take_while(|other| !core::ptr::eq(*other, goal));
        for other in earlier.filter(|other| other.species() == goal.species()) {
            let tiles = self.forecast.place(other, open);
            if !tiles.iter().any(|&tile| taken.contains(tile)) {
                tiles.into_iter().for_each(|tile| taken.add(tile));
                wanted += u32::from(other.count);
            }
        }
        let why = || format!("the stage's places want {wanted} at once, out of {most}");
        require(wanted <= most, why, "a stage's goals must all be met at once, so give each a stage")
    }

    fn hunt(&self, quarry: &Species<'_>) -> Verdict {
        let can_be_hurt = forms(quarry).any(|form| form.toughness() < Score::ONE);
        require(can_be_hurt, || "nothing hurts it".into(), "lower its `toughness`")?;
        let has_pet = self.forecast.species.iter().skip(1).any(|pet| {
            self.census(pet, 0).0 > 0
                && self.win_trust(pet, FRIEND).is_ok()
                && forms(pet).any(|form| form.is_armed())
        });
        if has_pet {
            return Ok(());
        }
        let help = "give [player] a `damage` or `shots`, and set a button such as a = \"attack\"";
        require(
            self.forecast.species[0].is_armed(),
            || "the player has nothing to attack with".into(),
            help,
        )?;
        require(
            self.has_button(Verb::Attack),
            || "no button attacks".into(),
            "set one such as a = \"attack\"",
        )?;
        // Bites and shots cross whatever is not solid.
        let line_of_fire = self.forecast.spread(self.forecast.range.tiles(), self.forecast.open_to(None));
        let is_exposed = self.forecast.range_of(quarry.id()).tiles().any(|tile| line_of_fire.touches(tile));
        let help = "open a way, or `change` a door in an earlier stage";
        require(is_exposed, || "it is walled off from the player".into(), help)
    }

    /// Passes if the player can bring a species' trust up to a level.
    fn win_trust(&self, species: &Species<'_>, level: Score) -> Verdict {
        let is_raised = |deed: &Clause| {
            deed.verb == Verb::Raise
                && deed.species() == Some(species.id())
                && deed.feeling() == Some(Feeling::Trust)
        };
        let help = "give it a `memory` table, with a `meal` above 0";
        require(species.learns_trust(), || "it does not remember who feeds it".into(), help)?;
        if self.most_given(is_raised) > 0 {
            return Ok(());
        }
        require(species.eats_bait(), || "it does not eat bait".into(), "give it `bait = true`")?;
        require(self.has_button(Verb::Bait), || "no button throws bait".into(), "set x = \"throw bait\"")?;
        let baits = self.plan.throws
            + self.most_given(|deed| deed.is_about(Verb::Give, (Sort::Item, ItemId::BAIT.index() as u8)));
        let portions = self.review.scene.items().next().map_or(1, |bait| bait.portions());
        let meal = forms(species).map(|form| u64::from(form.meal_trust().to_bits())).max().unwrap_or(0);
        let gain = u64::from(baits) * u64::from(portions) * meal;
        let why = || format!("{baits} baits are too few to win its trust, and none comes back");
        let help = "raise `throws` or its `memory.meal`, or set a `reload`";
        require(self.plan.reload > 0 || gain >= u64::from((level - Score::HALF).to_bits()), why, help)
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
