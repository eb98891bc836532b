//! Picking items up and putting them down.

use bytemuck::Zeroable;

use super::{room, surroundings};
use crate::map::Tile;
use crate::math::Vector;
use crate::world::event::{Event, Failure};
use crate::world::ids::{ItemId, SpeciesId};
use crate::world::refused::Refused;
use crate::world::sense::item_at;
use crate::world::skills::Seats;
use crate::world::store::{
    Cargo, ItemDetails, ItemIndex, ItemNumber, ItemTraits, Land, Outwards, Pool, Pools, Spot, Tables, Who,
};

/// What only a world with more items than bait does.
pub(crate) struct Items {
    pub(super) rot: fn(&mut Pools<'_>),
    /// One that has died lets go of what it carried, and then, once that is reported, leaves its carcass.
    pub(super) let_go: fn(&mut Pools<'_>, usize) -> Result<(), Refused>,
    pub(super) leave_carcass: fn(&mut Pools<'_>, usize),
    /// Takes the details of an item that is going out of the list and the index.
    forget: fn(&mut Pools<'_>, usize),
    pub(crate) look_outwards: Outwards,
    /// The places round a meal that several share.
    pub(crate) seats: Seats,
}

impl Items {
    pub(crate) const SYSTEM: Self = Self {
        rot,
        let_go,
        leave_carcass,
        forget,
        look_outwards: |index, from, each| index.outwards(from, each),
        seats: Seats::CODE,
    };
}

/// A whole, fresh item of a kind.
pub(crate) fn fresh(tables: &Tables<'_>, kind: ItemId, giver: Who) -> Option<ItemDetails> {
    let Some(traits) = tables.region.pool::<ItemTraits>().get(kind.index()) else {
        return (kind == ItemId::BAIT).then_some(ItemDetails::BAIT);
    };
    Some(ItemDetails { giver, ..ItemDetails::new(kind, traits.portions, traits.rots.get()) })
}

/// Leaves a game's new item, which takes no place that is kept for a carried one.
pub(crate) fn place(pools: &mut Pools<'_>, at: Vector, item: ItemDetails) -> Result<(), Refused> {
    if !room::has_room(&pools.view(), &item, false) {
        let number = room::least_missed(&pools.view(), &item).ok_or(Refused::Full)?;
        remove(pools, number);
    }
    put_down(pools, at, item)
}

/// Gives a creature an item that has no place kept for it, if there will be room to put that down.
#[inline(never)]
pub(crate) fn hand_over(pools: &mut Pools<'_>, slot: usize, item: ItemDetails) -> Result<(), Refused> {
    let is_free = pools.cell::<Cargo>(slot).ok_or(Refused::Unable)?.get().is_none();
    if !is_free || !room::has_room(&pools.view(), &item, room::is_renewable_cargo(&pools.tables, &item)) {
        return Err(Refused::Full);
    }
    pools.put(slot, Cargo { item });
    Ok(())
}

/// Picks up an item that is still there, or a new one from a source of them, if there will be room to put it down.
pub(crate) fn take(pools: &mut Pools<'_>, slot: usize, at: Vector, kind: ItemId) -> Result<(), Failure> {
    let world = pools.view();
    if world.cell::<Cargo>(slot).is_none_or(|cargo| cargo.get().is_some()) {
        return Err(Failure::Cargo);
    }
    if let Some(number) = item_at(&world, at, &|item| item.kind() == kind) {
        let item = world.item(number);
        if room::is_renewable(&pools.tables, &item) {
            hand_over(pools, slot, item).map_err(|_| Failure::Cargo)?;
        } else {
            pools.put(slot, Cargo { item });
        }
        remove(pools, number);
    } else {
        let sources = pools.tables.get::<ItemTraits>(kind.index()).sources;
        let ground = Tile::at(at).and_then(|tile| world.solids().get(tile));
        let terrain = ground.filter(|&byte| Land::feeds(byte, sources)).ok_or(Failure::Gone)?;
        let item = fresh(&pools.tables, kind, Who::NOBODY).ok_or(Failure::Gone)?;
        hand_over(pools, slot, item).map_err(|_| Failure::Cargo)?;
        if pools.tables.layout.grows_food >> terrain & 1 != 0 {
            surroundings::crop(pools, at);
        }
    }
    pools.report(Event::Took { creature: pools.creatures[slot].id(), item: kind });
    Ok(())
}

/// Puts down what it carries. There is always room, unless the world was saved with a larger limit or under other
/// rules. If there is none, it holds on.
pub(crate) fn let_go(pools: &mut Pools<'_>, slot: usize) -> Result<(), Refused> {
    let Some(item) = pools.view().cell::<Cargo>(slot).and_then(Cargo::get) else { return Ok(()) };
    let (creature, position) = (pools.creatures[slot].id(), pools.creatures[slot].position);
    // What falls from the dead has not been delivered.
    let giver = Who::of(pools.creatures[slot].is_alive().then_some(creature));
    put_down(pools, position, ItemDetails { giver, ..item })?;
    pools.put(slot, Cargo::zeroed());
    pools.report(Event::Dropped { creature, item: item.kind(), position });
    Ok(())
}

fn leave_carcass(pools: &mut Pools<'_>, slot: usize) {
    let (dead, portions) = (&pools.creatures[slot], pools.species_of(slot).carcass());
    if let Some(carcass) = fresh(&pools.tables, ItemId::CARCASS, Who::NOBODY).filter(|_| portions > 0) {
        // With no room for it, there is no carcass.
        put_down(pools, dead.position, carcass.with_portions(portions).left_by(SpeciesId::new(dead.species)))
            .ok();
    }
}

/// Leaves an item, in place of any that it [displaces](room::displaced).
#[inline(never)]
pub(crate) fn put_down(pools: &mut Pools<'_>, at: Vector, item: ItemDetails) -> Result<(), Refused> {
    if let Some(number) = room::displaced(&pools.view(), &item)? {
        remove(pools, number);
    }
    let number = usize::from(pools.clock.items);
    *pools.region.pool_mut().get_mut(number).ok_or(Refused::Full)? = Spot::of(at);
    if let Some(details) = pools.region.pool_mut().get_mut(number) {
        *details = item;
    }
    pools.clock.items += 1;
    index(pools).add_last();
    Ok(())
}

fn index<'p>(pools: &'p mut Pools<'_>) -> ItemIndex<'p, &'p mut [ItemNumber]> {
    let (spots, numbers) = pools.region.reborrow().split(Pool::ItemIndex);
    ItemIndex { spots: &spots.into_pool::<Spot>()[..pools.clock.items.into()], numbers: numbers.into_pool() }
}

/// Takes away the item in some place in the list.
pub(crate) fn remove(pools: &mut Pools<'_>, number: usize) {
    if let Some(items) = pools.engine().items() {
        (items.forget)(pools, number);
    }
    let spots = &mut pools.region.pool_mut::<Spot>()[number..pools.clock.items.into()];
    // A loop is far less code than the library's copy.
    for place in 1..spots.len() {
        spots[place - 1] = spots[place];
    }
    pools.clock.items -= 1;
}

fn forget(pools: &mut Pools<'_>, number: usize) {
    index(pools).remove(number);
    let (after, details) =
        (number + 1..usize::from(pools.clock.items), pools.region.pool_mut::<ItemDetails>());
    if !details.is_empty() {
        details.copy_within(after, number);
    }
}

/// A slow tick of rotting.
fn rot(pools: &mut Pools<'_>) {
    for number in (0..usize::from(pools.clock.items)).rev() {
        let Some(item) = pools.region.pool_mut::<ItemDetails>().get_mut(number) else { return };
        if item.rot() {
            let (item, position) = (item.kind(), pools.region.pool_mut::<Spot>()[number].position());
            pools.report(Event::Rotted { item, position });
            remove(pools, number);
        }
    }
}
