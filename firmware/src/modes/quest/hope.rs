//! Finds out when a game can no longer be won. Where there is any doubt, it still can.

use tinyfauna_core::world::{ItemId, SpeciesId, World};

use super::clause::{Clause, Feeling, Role, Sort, Verb};
use super::{Quest, Setback};
use crate::game::Memory;

/// Counting items and tiles is dear, so each goal has its turn once in this many ticks.
const STOCKTAKING_TICKS: u32 = 32;

impl Quest {
    /// The place among the clauses of a goal, of this stage or a later one, that can no longer be met, and why.
    #[inline(never)]
    pub(super) fn lost_cause<M: Memory>(&self, world: &World<M>, blocked: &[u8]) -> Option<(u8, Setback)> {
        (0..).zip(&self.plan.clauses).find_map(|(index, goal)| {
            let is_present = goal.holds_in(self.stage);
            if goal.role != Role::Goal || goal.is_negated || !(is_present || goal.rule > self.stage) {
                return None;
            }
            let has_turn = self.elapsed % STOCKTAKING_TICKS == u32::from(index) % STOCKTAKING_TICKS;
            let is_met = is_present && goal.is_met();
            let is_counted = has_turn || is_present && goal.species().is_some();
            if is_counted && self.has_too_few(world, goal, blocked) {
                Some((index, Setback::TooFew))
            } else if has_turn && !is_met && self.has_no_place(world, goal) {
                Some((index, Setback::NoPlace))
            } else if has_turn && is_present && goal.verb == Verb::Tame && !is_met {
                self.has_no_bait(world).then_some((index, Setback::NoBait))
            } else {
                None
            }
        })
    }

    /// Whether a deed has work left that comes before a goal is judged, or a `gather` holds by then.
    fn acts_in_time(&self, clause: &Clause, goal: &Clause) -> bool {
        match clause.role {
            _ if clause.is_in_own_rule() => clause.progress > 0 || !self.is_spent(clause.rule),
            Role::Then => clause.progress > 0 || (self.stage..goal.rule).contains(&clause.rule),
            _ => clause.rule == 0 || (self.stage..=goal.rule).contains(&clause.rule),
        }
    }

    #[inline(never)]
    fn has_too_few<M: Memory>(&self, world: &World<M>, goal: &Clause, blocked: &[u8]) -> bool {
        let needed = match goal.verb {
            Verb::Gather | Verb::Hunt | Verb::Eat => goal.remaining(),
            Verb::Use | Verb::Teach => goal.remaining().min(1),
            Verb::Reach
            | Verb::Herd
            | Verb::Tame
            | Verb::Protect
            | Verb::Have
            | Verb::Be
            | Verb::Above
            | Verb::Below => goal.needed(),
            _ => return false,
        };
        let (is_present, Some(name)) = (goal.holds_in(self.stage), goal.names[0]) else { return false };
        let held = if matches!(goal.verb, Verb::Have | Verb::Eat) { self.stock_of(name) } else { 0 };
        let (present, is_renewed) = match (goal.species(), goal.item()) {
            (Some(species), _) => (world.population(species), false),
            (_, Some(ItemId::BAIT)) => (count_items(world, ItemId::BAIT), self.can_throw()),
            (_, Some(item)) => (count_items(world, item), self.plan.renewed >> item.index() & 1 != 0),
            _ if goal.verb == Verb::Gather => {
                (self.plan.place(goal).count_tiles(world, None), self.may_appear(goal))
            }
            _ if name.0 == Sort::Counter => (0, false),
            _ => return false,
        };
        let present = present + held;
        if is_renewed || present >= needed {
            return false;
        }
        let mut coming = 0;
        for (index, deed) in (0..).zip(&self.plan.clauses) {
            let is_in_vain = is_present && blocked.contains(&index);
            let brings =
                matches!(deed.verb, Verb::Spawn | Verb::Give | Verb::Count) && deed.names[0] == Some(name);
            if brings && self.acts_in_time(deed, goal) && !is_in_vain {
                if deed.is_in_own_rule() && !self.plan.once.has(deed.rule) {
                    return false;
                }
                coming += if deed.progress > 0 { deed.progress } else { deed.count.into() };
            }
        }
        let breeds = goal.species().is_some_and(|species| self.plan.breeders >> species.index() & 1 != 0);
        let can_wait = !(is_present && goal.verb == Verb::Protect);
        present + coming < if breeds && can_wait { 1 } else { needed }
    }

    /// Whether the map may change in time to give a goal more of its place.
    #[inline(never)]
    fn may_appear(&self, goal: &Clause) -> bool {
        self.plan.clauses.iter().any(|clause| {
            // With no `leaving`, it is whatever the player started on.
            let may_leave_it = goal.ground().zip(clause.leaves()).is_none_or(|(wanted, left)| wanted == left);
            let removes_it = clause.ground().is_some() && clause.ground() == goal.ground();
            clause.changes_tiles() && may_leave_it && !removes_it && self.acts_in_time(clause, goal)
        })
    }

    /// Whether the place to reach or herd into is gone, or is closed to those who must enter it.
    #[inline(never)]
    fn has_no_place<M: Memory>(&self, world: &World<M>, goal: &Clause) -> bool {
        let entrant = match (goal.verb, goal.species()) {
            (Verb::Herd, species) => species,
            (Verb::Reach, None) => goal.ground().is_none().then_some(SpeciesId::PLAYER),
            _ => return false,
        };
        !self.may_appear(goal) && self.plan.place(goal).count_tiles(world, entrant) == 0
    }

    fn can_throw(&self) -> bool {
        self.throws > 0 || self.plan.reload > 0
    }

    fn has_no_bait<M: Memory>(&self, world: &World<M>) -> bool {
        let helps = |deed: &Clause| {
            deed.role == Role::Then
                && (deed.item() == Some(ItemId::BAIT) || deed.feeling() == Some(Feeling::Trust))
        };
        let has_help =
            self.plan.clauses.iter().any(|deed| helps(deed) && deed.is_in_own_rule() && self.is_live(deed));
        !self.can_throw() && !has_help && count_items(world, ItemId::BAIT) == 0
    }
}

/// Those on the ground, and those that animals carry.
#[inline(never)]
fn count_items<M: Memory>(world: &World<M>, kind: ItemId) -> u32 {
    let lying = world.items().filter(|item| item.kind() == kind).count();
    let carried = world.creatures().filter(|animal| animal.cargo() == Some(kind)).count();
    (lying + carried) as u32
}
