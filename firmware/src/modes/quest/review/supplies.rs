//! Whether there is enough of an item, a terrain or a counter for a goal, within reach.

use std::format;

use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{ItemId, Species};

use super::forecast::Terrains;
use super::name_of;
use super::obstacles::{Verdict, Walk, require};
use crate::modes::quest::clause::{Clause, Role, Sort, Verb};
use crate::modes::quest::player::MAX_CARRIED;

impl Walk<'_, '_> {
    /// An item to carry or to eat, or a counter.
    pub(super) fn have(&self, goal: &Clause) -> Verdict {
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

    /// Passes if so many are left, after what earlier stages have used.
    pub(super) fn enough(&self, goal: &Clause, count: u32, used: u32) -> Verdict {
        let why = || match (count, used) {
            (0, _) => "there are none by then".into(),
            (1, 0) => "there is only 1".into(),
            (_, 0) => format!("there are only {count}"),
            _ => format!("other goals take {used} of the {count} that there are"),
        };
        let wanted = goal.things_needed();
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

    pub(super) fn gather_item(&self, goal: &Clause, item: ItemId) -> Verdict {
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

    pub(super) fn gather_terrain(&self, goal: &Clause) -> Verdict {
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
}
