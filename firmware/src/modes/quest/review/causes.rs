//! Conditions that something has to bring about: a call, a state and the player's hunger.

use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::Species;

use super::obstacles::{Verdict, Walk, require};
use crate::modes::quest::clause::{Clause, Feeling, Role, Verb};

impl Walk<'_, '_> {
    pub(super) fn hear(&self, goal: &Clause) -> Verdict {
        let Some(call) = goal.call() else { return Ok(()) };
        let is_it = |one: &Clause| matches!(one.verb, Verb::Call | Verb::Send) && one.call() == Some(call);
        let has_button = self.plan.clauses.iter().any(|one| one.role != Role::Then && is_it(one));
        let has_caller = self.forecast.species.iter().any(|species| species.makes_call(call));
        let help = "give an animal a `call` step, or the player a button or a deed that calls";
        require(
            has_button || has_caller || self.most_given(is_it) > 0,
            || "nobody makes that call".into(),
            help,
        )
    }

    pub(super) fn take_on(&self, goal: &Clause, species: &Species<'_>) -> Verdict {
        let Some(state) = goal.state() else { return Ok(()) };
        let is_made = self.most_given(|deed| deed.verb == Verb::Make && deed.names == goal.names) > 0;
        let starts_so = self
            .review
            .world
            .creatures()
            .any(|one| one.species() == species.id() && one.state() == Some(state));
        let help = "give the state a `when`, or `make` it so in a rule that can fire";
        require(
            is_made || starts_so || species.may_take_on(state),
            || "nothing brings that state on".into(),
            help,
        )
    }

    pub(super) fn grow_hungry(&self, goal: &Clause) -> Verdict {
        let is_hunger = goal.feeling() == Some(Feeling::Stimulus(Stimulus::Hunger));
        let is_raised = self.most_given(|deed| deed.verb == Verb::Raise && deed.names == goal.names) > 0;
        let starts_so = self
            .review
            .world
            .player(0)
            .is_some_and(|player| player.stimulus(Stimulus::Hunger) > goal.share());
        let is_possible = !is_hunger || self.plan.has_hunger || is_raised || starts_so;
        require(is_possible, || "the player never gets hungry".into(), "give [player] a `life.hunger`")
    }
}
