//! Whether there are enough animals for a goal, and the player can reach, herd, hunt or tame them.

use std::format;

use tinyfauna_core::math::Score;
use tinyfauna_core::world::{CallId, ItemId, Species, SpeciesId};

use super::obstacles::{Verdict, Walk, require};
use super::place_name;
use crate::game::Region;
use crate::modes::quest::clause::{Clause, Feeling, Sort, Verb};
use crate::modes::quest::conditions::FRIEND;

fn forms<'a>(species: &Species<'a>) -> impl Iterator<Item = Species<'a>> + use<'a> {
    core::iter::once(*species).chain(species.states().map(|state| state.species()))
}

impl Walk<'_, '_> {
    /// How many of a species there have been, and how many of them the goals up to some stage's have killed.
    pub(super) fn census(&self, species: &Species<'_>, before: u8) -> (u32, u32) {
        let name = (Sort::Species, species.id().index() as u8);
        (self.forecast.stock(name).count, self.total_before(before, Verb::Hunt, Some(name)))
    }

    pub(super) fn enough_animals(&self, goal: &Clause, species: &Species<'_>) -> Verdict {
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

    pub(super) fn reach_animal(&self, species: SpeciesId) -> Verdict {
        let can_meet = self.forecast.range_of(species).tiles().any(|tile| self.forecast.range.touches(tile));
        let help = "open a way, or `change` a door in an earlier stage";
        require(can_meet, || "there is no way between it and the player".into(), help)
    }

    pub(super) fn herd(&self, goal: &Clause, species: &Species<'_>) -> Verdict {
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

    pub(super) fn hunt(&self, quarry: &Species<'_>) -> Verdict {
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

    /// Whether an animal, a button or a deed makes a call.
    fn is_ever_made(&self, call: CallId) -> bool {
        let is_it = |one: &Clause| matches!(one.verb, Verb::Call | Verb::Send) && one.call() == Some(call);
        self.plan.clauses.iter().any(is_it) || self.forecast.species.iter().any(|one| one.makes_call(call))
    }

    /// Passes if a species can meet one of its cues, may then do a trick, and can be rewarded for that.
    pub(super) fn teach(&self, goal: &Clause, species: &Species<'_>) -> Verdict {
        let scene = self.forecast.scene;
        let can_come =
            |(_, name): (_, &str)| scene.find_call(name).is_none_or(|call| self.is_ever_made(call));
        let help = "add a call to its `learning.cues`, and set a button such as x = \"call whistle\"";
        require(scene.cues(species.id()).any(can_come), || "it never meets a cue to do it on".into(), help)?;
        let trick = species.tricks().nth(goal.named(Sort::Trick).unwrap_or(0).into());
        let offers = |form: Species<'_>| {
            form.reactions().any(|(own, table)| Some(own) == trick && table.reaction().scale() > Score::ZERO)
        };
        let help = "raise its `learning.guess`, or the trick's `scale`";
        require(species.guesses() || forms(species).any(offers), || "it never tries the trick".into(), help)?;
        let can_reward =
            scene.calls().any(|(call, _)| species.is_praised_by(call) && self.is_ever_made(call))
                || species.eats_bait() && self.has_button(Verb::Bait);
        let help = "name a call in its `learning.praise`, and set a button such as a = \"call good\"";
        require(can_reward, || "nothing praises it or gives it a treat".into(), help)
    }

    /// Passes if the player can bring a species' trust up to a level.
    pub(super) fn win_trust(&self, species: &Species<'_>, level: Score) -> Verdict {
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
}
