//! Eating.

use super::{items, surroundings};
use crate::math::{Score, Vector};
use crate::senses::Landmark;
use crate::world::event::{Event, Failure, Food};
use crate::world::learning::{self, Note};
use crate::world::scene::step::TargetKind;
use crate::world::sense::{Menu, edible_at, item_at};
use crate::world::store::{ItemDetails, ItemTraits, Pools};

/// Eats a mouthful of whatever is still at a place.
pub(crate) fn swallow(pools: &mut Pools<'_>, slot: usize, at: Vector, of: TargetKind) -> Result<(), Failure> {
    let (view, species) = (pools.creature(slot), pools.species_of(slot));
    let (menu, creature) = (Menu::of(&view, of), view.me.id());
    let food = edible_at(&view, &menu, at).ok_or(Failure::Gone)?;
    let (mut worth, mut giver) = (species.graze(), None);
    if let Food::Item(_) = food
        && let Some(number) = item_at(&view.world, at, &|item| menu.has(item))
    {
        let item = view.world.item(number);
        let stated =
            Some(pools.tables.get::<ItemTraits>(item.kind().index()).food).filter(|&food| food > Score::ZERO);
        worth =
            stated.or(item.species().map(|dead| pools.tables.species[dead.index()].meat())).unwrap_or(worth);
        giver = item.giver.get().filter(|&giver| giver != creature);
        match pools.region.pool_mut::<ItemDetails>().get_mut(number).filter(|item| item.portions() > 1) {
            Some(item) => *item = item.with_portions(item.portions() - 1),
            None => items::remove(pools, number),
        }
    } else {
        surroundings::crop(pools, at);
    }
    pools.creatures[slot].stimuli.feed(worth);
    pools.report(Event::Ate { creature, food });
    learning::note(pools, slot, if giver.is_some() { Note::Treat } else { Note::Meal });
    if let Some(memory) = pools.engine().memory(species) {
        if let Some(giver) = giver {
            (memory.trust)(pools, slot, giver, &|trust| trust + species.meal_trust());
        }
        if matches!(food, Food::Plant(_)) {
            (memory.remember)(pools, slot, Landmark::Food, at);
        }
    }
    Ok(())
}
