//! When something becomes true, do these deeds.
//!
//! A stage is a rule too. It waits for its goals, fires once, and has going on to the next as its last deed. Its bonuses
//! are conditions that it does not wait for.
//!
//! A tick has a few rounds. In each, all the rules are judged on the same state, and then the deeds of those that have
//! fired are done, which may set off others in the next.

use tinyfauna_core::world::World;

use super::clause::{Clause, Role, Verb};
use super::plan::{FIRST_OWN_RULE, RuleSet};
use super::{Quest, SAFE_TICKS};
use crate::game::{Memory, Turn};

/// Rules that are still setting each other off after so many rounds go on in the next tick.
const MAX_ROUNDS: usize = 8;
/// So many of the conditions that go over every animal are measured in each tick, or more where there are few animals.
/// Any others are measured once in so many ticks.
const DEAR_A_TICK: usize = 4;
const ANIMALS_A_TICK: usize = 512;
const TURNS: usize = 16;

impl Quest {
    /// Whether a clause's rule can still fire, or its stage is under way.
    #[inline(never)]
    pub(super) fn is_live(&self, clause: &Clause) -> bool {
        clause.holds_in(self.stage) && !self.is_spent(clause.rule)
    }

    pub(super) fn is_spent(&self, rule: u8) -> bool {
        self.plan.once.has(rule) && self.fired.contains(&rule)
    }

    /// Moves the conditions on by a tick.
    #[inline(never)]
    pub(super) fn follow_conditions<M: Memory>(&mut self, world: &World<M>) {
        let mut dear = 0;
        for index in 0..self.plan.clauses.len() {
            let clause = self.plan.clauses[index];
            // A place may be visited before the stage that asks for it.
            if !(clause.is_followed() && (clause.verb == Verb::Visit || self.is_live(&clause))) {
                continue;
            }
            dear += usize::from(clause.is_dear());
            let is_due = !clause.is_dear()
                || dear <= DEAR_A_TICK.max(ANIMALS_A_TICK / self.room)
                || self.focus == Some(index as u8)
                || (self.in_stage as usize + index).is_multiple_of(TURNS);
            if clause.verb == Verb::Unseen {
                self.plan.clauses[index].progress = self.suspicion(world, &clause);
            } else if is_due {
                self.advance(index, self.measure(world, &clause));
            }
        }
    }

    /// Gives a condition new progress. A task that moves is the one to show.
    #[inline(never)]
    pub(super) fn advance(&mut self, index: usize, progress: u32) {
        let clause = &mut self.plan.clauses[index];
        let has_moved = core::mem::replace(&mut clause.progress, progress) != progress;
        // A clock moves all the time, and a stage's first count is no move.
        if has_moved
            && clause.is_task()
            && clause.rule == self.stage
            && clause.verb != Verb::Survive
            && self.in_stage > 1
        {
            self.focus = if clause.is_met() { self.focus } else { Some(index as u8) };
        }
    }

    /// Fires the rules that have become true. It stops at speech, so that what a speech sets off comes after it.
    #[inline(never)]
    pub(super) fn run_rules<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        for round in 0..MAX_ROUNDS {
            if round > 0 || self.verdict.is_some() {
                self.measure_afresh(turn.world, &|clause| !clause.is_dear());
            }
            let ready = self.judge_rules(turn.world);
            if ready == RuleSet::default() {
                return;
            }
            (0..u64::BITS as u8).filter(|&rule| ready.has(rule)).for_each(|rule| self.fire(rule));
            self.do_deeds(turn);
            if ready.has(self.stage) && self.verdict.is_none() {
                self.finish_stage(turn);
            }
            if self.speech().is_some() {
                return;
            }
        }
    }

    #[inline(never)]
    fn measure_afresh<M: Memory>(&mut self, world: &World<M>, is_wanted: &dyn Fn(&Clause) -> bool) {
        for index in 0..self.plan.clauses.len() {
            let clause = self.plan.clauses[index];
            if clause.is_awaited() && self.is_live(&clause) && is_wanted(&clause) {
                self.advance(index, self.measure(world, &clause));
            }
        }
    }

    /// The rules whose awaited conditions are all met, by the last that is known of each.
    #[inline(never)]
    fn true_rules(&self) -> RuleSet {
        let (mut waiting, mut unmet) = (RuleSet::default(), RuleSet::default());
        for clause in self.plan.clauses.iter().filter(|clause| clause.is_awaited() && self.is_live(clause)) {
            if clause.is_met() { &mut waiting } else { &mut unmet }.set(clause.rule, true);
        }
        RuleSet(waiting.0 & !unmet.0)
    }

    /// The rules that are to fire in this round.
    #[inline(never)]
    fn judge_rules<M: Memory>(&mut self, world: &World<M>) -> RuleSet {
        let mut now = self.true_rules();
        let rising = RuleSet(now.0 & !self.held.0);
        if rising != RuleSet::default() {
            // Nothing fires on a count that has waited for its turn.
            self.measure_afresh(world, &|clause| clause.is_dear() && rising.has(clause.rule));
            now = self.true_rules();
        }
        let mut ready = RuleSet(now.0 & !self.held.0);
        // Only the scene's own rules need to become false before they fire again.
        self.held = RuleSet(now.0 >> FIRST_OWN_RULE << FIRST_OWN_RULE);
        if self.verdict.is_some() || self.in_stage == 0 || self.respite > SAFE_TICKS {
            ready.set(self.stage, false);
        }
        for rule in
            (FIRST_OWN_RULE..).take(if ready == RuleSet::default() { 0 } else { self.plan.own_rules.into() })
        {
            if ready.has(rule) {
                ready.set(rule, self.allows(world, rule));
                self.use_up_tallies(rule);
            }
        }
        ready
    }

    /// Takes off what a rule has counted, so that as many again make it true again.
    fn use_up_tallies(&mut self, rule: u8) {
        for clause in &mut self.plan.clauses {
            if clause.rule == rule && clause.role == Role::When && clause.is_tally() && !clause.is_negated {
                clause.progress -= clause.needed();
                self.held.set(rule, false);
            }
        }
    }

    /// Makes a rule's deeds due, after those of every other.
    #[inline(never)]
    pub(super) fn fire(&mut self, rule: u8) {
        self.fired.retain(|&other| other != rule);
        self.fired.extend([rule]);
        for deed in self.plan.clauses.iter_mut().filter(|deed| deed.role == Role::Then && deed.rule == rule) {
            deed.begin();
        }
    }
}
