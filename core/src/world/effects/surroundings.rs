//! Changes to the ground, noises, and what time does to things that are not alive.

use crate::map::Tile;
use crate::math::{Length, Vector};
use crate::motion::Way;
use crate::senses::{Call, RecentCalls, Slot};
use crate::world::ids::TerrainId;
use crate::world::refused::Refused;
use crate::world::sense;
use crate::world::store::{
    Cooldown, Driver, Flags, MaybeSpot, Pools, REGROWTH_SWEEP, SLOW_TICK, Setback, StatusFlags,
};

/// A tick of prints fading, items rotting, plants growing and calls dying away.
#[inline(never)]
pub(crate) fn pass_time(pools: &mut Pools<'_>) {
    for (species, population) in pools.tables.populations.iter().enumerate() {
        let mut ring = pools.tally(species).ring;
        ring.tick(&pools.region.read().pool::<Slot>()[population.prints.range()]);
        pools.tally(species).ring = ring;
    }
    if pools.clock.now.is_multiple_of(SLOW_TICK.into())
        && let Some(items) = pools.engine().items()
    {
        (items.rot)(pools);
    }
    if pools.tables.layout.grows_food != 0 {
        regrow(pools);
    }
    RecentCalls(pools.region.pool_mut::<Call>()).tick();
}

/// Eats the food on a tile, which then grows back.
pub(super) fn crop(pools: &mut Pools<'_>, at: Vector) {
    let land = pools.tables.layout.land(pools.tiles, 0);
    let stages = pools.tables.grounds[land.terrain(at)].stages;
    if let Some(index) = Tile::at(at).map(|tile| land.index(tile)) {
        pools.tiles[index] |= (stages as u8) << 4;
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

pub(crate) fn make_noise(pools: &mut Pools<'_>, at: Vector, radius: Length) {
    for slot in 0..pools.creatures.len() {
        let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
        let hears = species.hearing() > Length::ZERO && me.position.is_within(at, radius);
        if hears && me.is_alive() && me.driver() == Driver::Brain {
            sense::hear_noise(species, me, at);
        }
    }
}

pub(crate) fn set_terrain(pools: &mut Pools<'_>, tile: Tile, terrain: TerrainId) -> Result<(), Refused> {
    let now = *pools.tables.grounds.get(terrain.index()).ok_or(Refused::Unknown)?;
    let land = pools.view().solids();
    let (byte, index) = (land.get(tile).ok_or(Refused::Blocked)?, land.index(tile));
    let was = usize::from(byte & 0x0F);
    pools.tiles[index] = terrain.index() as u8;
    if was == terrain.index() {
        return Ok(());
    }
    let is_walled_up = |slot: usize| {
        let creature = pools.creature(slot);
        creature.me.status.intersects(StatusFlags::ALIVE | StatusFlags::STEERED)
            && creature.species.closed >> terrain.index() & 1 != 0
            && creature.me.driver() != Driver::Game
            && !creature.walls().fits(creature.me.position)
    };
    if (0..pools.creatures.len()).any(is_walled_up) {
        pools.tiles[index] = byte;
        return Err(Refused::Blocked);
    }
    pools.creatures.iter_mut().for_each(|creature| creature.mind.stir());
    for (population, species) in pools.tables.populations.iter().zip(pools.tables.species) {
        let [was_open, is_open] = [was, terrain.index()].map(|terrain| species.closed >> terrain & 1 == 0);
        if was_open != is_open || is_open && pools.tables.grounds[was].speed != now.speed {
            population.slots.range().for_each(|slot| doubt_way(pools, slot, is_open && !was_open));
        }
    }
    Ok(())
}

/// Tells a creature that the ground has changed. If a way `has_opened`, what it gave up on is worth another try.
fn doubt_way(pools: &mut Pools<'_>, slot: usize, has_opened: bool) {
    let me = &mut pools.creatures[slot];
    if !me.is_alive() {
        return;
    }
    if has_opened && me.mind.intent.setback() == Some(Setback::NoWay) {
        me.mind.intent.recover();
        me.mind.flags.insert(Flags::DUE);
    }
    me.mind.progress.course.cancel();
    if me.mind.progress.destination.is_a_place() {
        pools.cell::<Way>(slot).into_iter().for_each(Way::doubt);
    }
    for cooldown in
        pools.column::<Cooldown>(slot).iter_mut().filter(|own| has_opened && own.near != MaybeSpot::NONE)
    {
        cooldown.ticks_left = 0;
    }
}
