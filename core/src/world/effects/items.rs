//! What lies on the ground or grows there.

use super::room;
use crate::map::Tile;
use crate::math::Vector;
use crate::world::event::{Event, Events};
use crate::world::ids::ItemId;
use crate::world::refused::Refused;
use crate::world::store::{
    Cargo, ItemDetails, ItemTraits, Pools, REGROWTH_SWEEP, SLOW_TICK, Spot, Tables, Who,
};

/// A whole, fresh item of a kind.
pub(crate) fn fresh(tables: &Tables<'_>, kind: ItemId, giver: Who) -> Option<ItemDetails> {
    let Some(traits) = tables.region.pool::<ItemTraits>().get(kind.index()) else {
        return (kind == ItemId::BAIT).then_some(ItemDetails::BAIT);
    };
    Some(ItemDetails {
        giver,
        ticks_left: traits.rots.get(),
        portions: traits.portions,
        kind: kind.index() as u8,
        species: 0,
    })
}

/// Leaves a game's new item, which takes no place that is kept for a carried one.
pub(crate) fn place(pools: &mut Pools<'_>, at: Vector, item: ItemDetails) -> Result<(), Refused> {
    if !room::has_room(&pools.view(), &item, false) {
        let place = room::least_missed(&pools.view(), &item).ok_or(Refused::Full)?;
        remove(pools, place);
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

/// Leaves an item, in place of any that it [displaces](room::displaced).
#[inline(never)]
pub(crate) fn put_down(pools: &mut Pools<'_>, at: Vector, item: ItemDetails) -> Result<(), Refused> {
    if let Some(place) = room::displaced(&pools.view(), &item)? {
        remove(pools, place);
    }
    let place = usize::from(pools.clock.items);
    *pools.region.pool_mut().get_mut(place).ok_or(Refused::Full)? = Spot::of(at);
    if let Some(details) = pools.region.pool_mut().get_mut(place) {
        *details = item;
    }
    pools.clock.items += 1;
    Ok(())
}

/// Takes away the item in some place in the list.
pub(crate) fn remove(pools: &mut Pools<'_>, place: usize) {
    let after = place + 1..usize::from(pools.clock.items);
    pools.region.pool_mut::<Spot>().copy_within(after.clone(), place);
    let details = pools.region.pool_mut::<ItemDetails>();
    if !details.is_empty() {
        details.copy_within(after, place);
    }
    pools.clock.items -= 1;
}

/// Eats the food on a tile, which then grows back.
pub(super) fn crop(pools: &mut Pools<'_>, at: Vector) {
    let land = pools.tables.layout.land(pools.tiles, 0);
    let stages = pools.tables.grounds[land.terrain(at)].stages;
    if let Some(index) = Tile::at(at).map(|tile| land.index(tile)) {
        pools.tiles[index] |= (stages as u8) << 4;
    }
}

/// A tick of rotting and growing.
#[inline(never)]
pub(crate) fn pass_time(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    if pools.clock.now.is_multiple_of(SLOW_TICK.into()) {
        rot(pools, events);
    }
    if pools.tables.layout.grows_food != 0 {
        regrow(pools);
    }
}

fn rot(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    for place in (0..usize::from(pools.clock.items)).rev() {
        let Some(item) = pools.region.pool_mut::<ItemDetails>().get_mut(place) else { return };
        if item.ticks_left > SLOW_TICK {
            item.ticks_left -= SLOW_TICK;
        } else if item.ticks_left > 0 {
            let item = item.kind();
            events(Event::Rotted { item, position: pools.region.pool_mut::<Spot>()[place].position() });
            remove(pools, place);
        }
    }
}

/// Brings eaten food a stage nearer to growing back, on this tick's share of the map.
fn regrow(pools: &mut Pools<'_>) {
    let (sweep, part) = (pools.clock.now / REGROWTH_SWEEP % 256, (pools.clock.now % REGROWTH_SWEEP) as usize);
    let share = pools.tiles.len().div_ceil(REGROWTH_SWEEP as usize);
    let Some(tiles) = pools.tiles.chunks_mut(share).nth(part) else { return };
    for tile in tiles.iter_mut().filter(|tile| **tile >= 16) {
        let pace = u32::from(pools.tables.grounds[usize::from(*tile & 0x0F)].pace);
        if (sweep * pace) % 256 + pace >= 256 {
            *tile -= 16;
        }
    }
}
