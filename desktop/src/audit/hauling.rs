//! Finds animals that undo work, by carrying an item back to where it has been.

use std::collections::{HashMap, VecDeque};

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{CreatureId, Event, Food, ItemId, World};

use super::finding::Fault;

const SAME_PLACE: Length = Length::from_pixels(28);
/// An item on the ground keeps its place to within this.
const EXACTLY: Length = Length::from_pixels(1);
/// An item has been carried to and fro once it has come back to a place this often.
const RETURNS: usize = 3;
/// How many items that have been put down it keeps track of, and how many places for each.
const MOST_ITEMS: usize = 256;
const MOST_PLACES: usize = 12;

/// Where an item has been put down since a player last touched it. The latest is last.
type History = VecDeque<Vector>;

#[derive(Debug, Default)]
pub(super) struct Items {
    lying: VecDeque<(ItemId, History)>,
    carried: HashMap<CreatureId, History>,
}

impl Items {
    pub(super) fn hear(&mut self, world: &World<Vec<u32>>, event: &Event) -> Option<Fault> {
        match *event {
            Event::Took { creature, item, .. } => {
                let taker = world.creature(creature)?;
                let history = self.take_away(world, item, taker.position()).filter(|_| !taker.is_player());
                self.carried.insert(creature, history.unwrap_or_default());
                None
            }
            Event::Dropped { creature, item, position, .. } => {
                let mut history = self.carried.remove(&creature).unwrap_or_default();
                let returns = history.iter().filter(|place| place.is_within(position, SAME_PLACE)).count();
                history.drain(..history.len().saturating_sub(MOST_PLACES));
                history.push_back(position);
                self.lying.drain(..self.lying.len().saturating_sub(MOST_ITEMS));
                self.lying.push_back((item, history));
                let reaction = world.creature(creature)?.reaction().filter(|_| returns >= RETURNS)?;
                Some(Fault::Undoes { reaction, item })
            }
            Event::Rotted { item, position, .. } => {
                let is_it = |(kind, history): &(ItemId, History)| {
                    *kind == item && history.back().is_some_and(|at| at.is_within(position, EXACTLY))
                };
                self.lying.remove(self.lying.iter().position(is_it)?);
                None
            }
            Event::Ate { creature, food: Food::Item(item), .. } => {
                self.take_away(world, item, world.creature(creature)?.position());
                None
            }
            _ => None,
        }
    }

    /// The history of an item that was put down near a place, and is no longer there.
    fn take_away(&mut self, world: &World<Vec<u32>>, kind: ItemId, near: Vector) -> Option<History> {
        let is_gone = |place: &Vector| {
            place.is_within(near, SAME_PLACE)
                && !world
                    .items()
                    .any(|item| item.kind() == kind && item.position().is_within(*place, EXACTLY))
        };
        let place = self
            .lying
            .iter()
            .rposition(|(item, history)| *item == kind && history.back().is_some_and(is_gone))?;
        self.lying.remove(place).map(|(_, history)| history)
    }
}
