//! A world's state at its first tick.

use super::tables::name_hash;
use crate::map::Tile;
use crate::math::{Random, Vector, below};
use crate::mind::Temperament;
use crate::senses::Ring;
use crate::world::effects::lifecycle;
use crate::world::refused::Refused;
use crate::world::scene::Scene;
use crate::world::scene::schema::{SpawnArea, SpawnRecord};
use crate::world::store::{CreatureData, Pools, Route, StatusFlags, Walls};

/// `finish` is given the place of each new creature's spawn, and its slot.
pub(super) fn populate(
    pools: &mut Pools<'_>,
    scene: &Scene<'_>,
    seed: u32,
    finish: &mut dyn FnMut(&mut Pools<'_>, usize, usize),
) {
    for (index, tile) in pools.tiles.iter_mut().enumerate() {
        *tile = scene.contents.terrain_at(index);
    }
    vacate(pools, scene, seed);
    for (place, spawn) in scene.contents.spawns.iter().enumerate() {
        let mut spots = Spots::new(spawn.place);
        for _ in 0..spawn.count {
            if spawn_one(pools, &spawn, &mut spots, &mut |pools, slot| finish(pools, place, slot)).is_err() {
                break;
            }
        }
    }
}

#[inline(never)]
fn vacate(pools: &mut Pools<'_>, scene: &Scene<'_>, seed: u32) {
    for (species, record) in scene.contents.species.iter().enumerate() {
        let lifetime = pools.tables.species[species].print_lifetime();
        let tally = pools.tally(species);
        tally.random = Random::new(seed).stream(name_hash(record.name.bytes()));
        tally.ring = Ring::new(lifetime);
        for slot in pools.tables.populations[species].slots.range() {
            pools.creatures[slot] = CreatureData::vacant(species as u8, slot as u32);
        }
    }
}

/// Finds open spots in a place.
pub(crate) struct Spots {
    place: SpawnArea,
    /// The last that was found. An area that is nearly all wall is scanned once, and not every time.
    last: Option<Tile>,
}

impl Spots {
    pub(crate) const fn new(place: SpawnArea) -> Self {
        Self { place, last: None }
    }

    pub(crate) fn next(&mut self, walls: &Walls<'_>, random: &mut Random) -> Option<Vector> {
        match self.place {
            SpawnArea::Point { x, y } => Some(Vector::from_pixels(x.into(), y.into())),
            SpawnArea::Area { x, y, width, height } => {
                let tries = core::iter::repeat_with(|| {
                    Tile::new(x + below(random, width), y + below(random, height))
                });
                let mut every = (0..u32::from(width) * u32::from(height)).map(|place| {
                    Tile::new(x + (place % u32::from(width)) as u16, y + (place / u32::from(width)) as u16)
                });
                let has_room = |tile: &Tile| walls.fitted(tile.centre()).is_some();
                self.last = tries.take(64).find(has_room).or(self.last).or_else(|| every.find(has_room));
                self.last.map(Tile::centre)
            }
        }
    }
}

/// Adds one of a spawn's creatures, and gives its slot. `finish` may change it before it takes on a state.
pub(crate) fn spawn_one(
    pools: &mut Pools<'_>,
    spawn: &SpawnRecord,
    spots: &mut Spots,
    finish: &mut dyn FnMut(&mut Pools<'_>, usize),
) -> Result<usize, Refused> {
    let species = usize::from(spawn.species);
    let (population, data) = (&pools.tables.populations[species], &pools.tables.species[species]);
    let temperament = spawn.personality.map_or(population.temperament, Temperament);
    let stimuli = spawn.stimuli.map_or(population.stimuli, Temperament);
    let mut random = lifecycle::next_stream(pools, species);
    let at =
        spots.next(&pools.tables.layout.walls(pools.tiles, data), &mut random).ok_or(Refused::Blocked)?;
    let slot = lifecycle::spawn(pools, species, at, random, &temperament, &stimuli)?;
    pools.put(slot, Route::to(spawn.node));
    pools.creatures[slot].status.set(StatusFlags::HURRIES, spawn.hurries);
    finish(pools, slot);
    lifecycle::take_first_state(pools, slot);
    Ok(slot)
}
