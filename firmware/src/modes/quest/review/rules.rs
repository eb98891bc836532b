//! Finds out which of a scene's own rules can fire, and what they then make possible.

use std::format;
use std::vec::Vec;

use super::Obstacle;
use super::obstacles::Walk;
use crate::game::Review;
use crate::modes::quest::clause::{Clause, Role, Verb};
use crate::modes::quest::plan::{FIRST_OWN_RULE, Plan};
use crate::modes::quest::reading::line_of_rule;

/// How often a rule that can fire again is taken to. It is more than any sentence can ask for.
const ENDLESS: u32 = 4000;

fn own_rules(plan: &Plan) -> impl Iterator<Item = u8> + use<> {
    (FIRST_OWN_RULE..).take(plan.own_rules.into())
}

/// The clauses of a rule that have some roles, with their places among the plan's.
fn parts<'p>(plan: &'p Plan, rule: u8, roles: &'p [Role]) -> impl Iterator<Item = (usize, &'p Clause)> {
    plan.clauses
        .iter()
        .enumerate()
        .filter(move |(_, clause)| clause.rule == rule && roles.contains(&clause.role))
}

impl Walk<'_, '_> {
    /// Allows for the deeds of every rule that may fire in this stage, and of those that they may set off.
    pub(super) fn admit_rules(&mut self, found: &mut [Option<Obstacle>]) {
        let plan = self.plan;
        while let Some(rule) =
            own_rules(plan).find(|&rule| !self.possible.has(rule) && self.hindrance(rule).is_none())
        {
            self.possible.set(rule, true);
            for (index, deed) in parts(plan, rule, &[Role::Then]) {
                found[index] = self.deed(deed, &[]).err();
            }
            if parts(plan, rule, &[Role::Then]).any(|(_, deed)| deed.verb == Verb::Change) {
                self.spread_changes();
            }
        }
    }

    /// Rules may fire in any order, so each change may come after every other.
    fn spread_changes(&mut self) {
        let is_change = |deed: &Clause| deed.verb == Verb::Change && deed.is_in_own_rule();
        let changes: Vec<Clause> = self.given.iter().map(|given| given.0).filter(is_change).collect();
        let mut has_changed = true;
        while core::mem::take(&mut has_changed) {
            for deed in &changes {
                has_changed |=
                    self.forecast.change(deed, deed.leaves().map_or(0, super::forecast::only), false);
            }
        }
        self.begin(self.stage);
    }

    /// The first condition of a rule that cannot be true by now, and why.
    fn hindrance(&self, rule: u8) -> Option<(usize, Obstacle)> {
        parts(self.plan, rule, &[Role::When, Role::If])
            .find_map(|(index, clause)| Some((index, self.goal(clause).err()?)))
    }

    /// Says why each rule that never fires does not.
    pub(super) fn explain_idle_rules(&self, found: &mut [Option<Obstacle>]) {
        for rule in own_rules(self.plan).filter(|&rule| !self.possible.has(rule)) {
            let Some((index, Obstacle { why, help })) = self.hindrance(rule) else { continue };
            let wins = parts(self.plan, rule, &[Role::Then]).any(|(_, deed)| deed.verb == Verb::Win);
            let why = format!("{why}, so its rule never {}", if wins { "wins the game" } else { "fires" });
            found[index] = Some(Obstacle { why, help });
        }
    }

    /// How often a rule can fire. Some conditions never become false again, or only as a stage begins.
    pub(super) fn most_firings(&self, rule: u8) -> u32 {
        let returns = |(_, clause): (usize, &Clause)| match clause.verb {
            _ if clause.is_negated => ENDLESS,
            Verb::Visit | Verb::Stage | Verb::Won | Verb::Lost => 0,
            Verb::Survive => u32::from(self.plan.last.max(1)) - 1,
            _ => ENDLESS,
        };
        let again: u32 = parts(self.plan, rule, &[Role::When]).map(returns).sum();
        if self.plan.once.has(rule) { 1 } else { (1 + again).min(ENDLESS) }
    }

    /// The most that some deeds can have added up to by now.
    pub(super) fn most_given(&self, is_wanted: impl Fn(&Clause) -> bool) -> u32 {
        let wanted = self.given.iter().filter(|(deed, _)| is_wanted(deed));
        wanted.map(|(deed, times)| u32::from(deed.count) * times).sum()
    }
}

/// Warns of a rule that a press never reaches, as an earlier one about the same thing always answers it.
pub(super) fn check_shadows(plan: &Plan, review: &mut Review<'_>) {
    let uses = |rule| {
        parts(plan, rule, &[Role::When])
            .map(|part| part.1)
            .filter(|clause| clause.verb == Verb::Use && !clause.is_negated)
    };
    for rule in own_rules(plan) {
        let always_answers = |&earlier: &u8| {
            let is_same = uses(earlier).any(|one| uses(rule).any(|other| one.names == other.names));
            is_same && !plan.once.has(earlier) && parts(plan, earlier, &[Role::If]).next().is_none()
        };
        if let Some(line) = (FIRST_OWN_RULE..rule)
            .find(always_answers)
            .and_then(|earlier| line_of_rule(&review.scene, earlier))
        {
            let message =
                format_args!("this rule never fires, as the one on line {line} answers every press first");
            review.warn(
                line_of_rule(&review.scene, rule),
                message,
                "put that one last, or give it an `if` or `once = true`",
            );
        }
    }
}
