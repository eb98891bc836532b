//! Whether the player can get to a place, or near enough to use it.

use std::format;
use std::vec::Vec;

use tinyfauna_core::world::SpeciesId;

use super::forecast::Terrains;
use super::obstacles::{Verdict, Walk, require};
use super::place_name;
use crate::game::Region;
use crate::modes::quest::clause::{Clause, Verb};

impl Walk<'_, '_> {
    pub(super) fn use_place(&self, goal: &Clause) -> Verdict {
        let is_near = self
            .forecast
            .place(goal, Terrains::MAX)
            .into_iter()
            .any(|tile| self.forecast.range.touches(tile));
        let why = || format!("the player has no way to `{}`", place_name(self.plan, self.review, goal));
        require(is_near, why, "open a way, or `change` a door in an earlier stage")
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

    pub(super) fn reach_place(&self, goal: &Clause) -> Verdict {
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
}
