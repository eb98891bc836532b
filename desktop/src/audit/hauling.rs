//! Finds animals that undo work, by carrying an item back to where it has been.

use std::collections::{HashMap, VecDeque};

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Creature, CreatureId, Event, Food, ItemId, World};

use super::finding::Fault;

const SAME_PLACE: Length = Length::from_pixels(28);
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
                let history = self
                    .take_away(world, item)
                    .filter(|_| !world.creature(creature).is_some_and(Creature::is_player));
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
            Event::Rotted { item, .. } | Event::Ate { food: Food::Item(item), .. } => {
                self.take_away(world, item);
                None
            }
            _ => None,
        }
    }

    /// The history of the item of a kind that is no longer where it was put down.
    fn take_away(&mut self, world: &World<Vec<u32>>, kind: ItemId) -> Option<History> {
        self.lying.iter().find(|(item, _)| *item == kind)?;
        let still_there: Vec<Vector> =
            world.items().filter(|item| item.kind() == kind).map(|item| item.position()).collect();
        let is_gone = |(item, history): &(ItemId, History)| {
            let is_there =
                |place: &Vector| still_there.iter().any(|at| at.is_within(*place, Length::from_pixels(1)));
            *item == kind && !history.back().is_some_and(is_there)
        };
        let place = self.lying.iter().rposition(is_gone)?;
        self.lying.remove(place).map(|(_, history)| history)
    }
}
