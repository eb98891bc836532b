//! The state hash.

use super::container::World;
use super::store::{Column, ColumnVisitor, Record, Spot, Tally, WorldView, each_column};
use crate::Hasher;
use crate::senses::{Call, RecentCalls, Slot};

impl<M: AsRef<[u32]>> World<M> {
    /// A hash of the whole state, which is the same on every machine under the same [`RULES`](super::RULES).
    ///
    /// It is worked out when asked for, at about a quarter of the cost of a tick.
    pub fn hash(&self) -> u32 {
        self.read(hash)
    }
}

#[inline(never)]
fn hash(world: WorldView<'_>) -> u32 {
    let mut hasher = Hasher::new();
    let out = &mut |word| hasher.write(word);
    world.clock.put(out);
    for (species, (population, tally)) in
        world.tables.populations.iter().zip(world.region.pool::<Tally>()).enumerate()
    {
        [tally.random.state(), tally.spawned, tally.vacancy, tally.savings, tally.ring.len() as u32].put(out);
        world.atlas(species).summary().for_each(&mut *out);
        for (print, age) in tally.ring.slots(&world.region.pool::<Slot>()[population.prints.range()]) {
            let marks = u32::from(age) << 16 | u32::from(print.sequence) << 8 | u32::from(print.heading);
            [print.owner(), u32::from(print.x) << 16 | u32::from(print.y), marks].put(out);
        }
    }
    for creature in world.creatures {
        if creature.status.is_empty() { creature.id.put(out) } else { creature.put(out) }
    }
    each_column(&mut Columns { world, out });
    world.shots().iter().for_each(|shot| shot.put(out));
    for (at, item) in world.items() {
        Spot::of(at).put(out);
        item.put(out);
    }
    RecentCalls(world.region.pool::<Call>()).sounding().for_each(|call| call.put(out));
    let (quads, rest) = world.tiles.as_chunks();
    quads.iter().for_each(|&quad| out(u32::from_le_bytes(quad)));
    rest.iter().for_each(|&tile| out(tile.into()));
    hasher.finish()
}

/// A free slot's part of a column is all zeros, so each column is taken whole.
struct Columns<'a, F> {
    world: WorldView<'a>,
    out: &'a mut F,
}

impl<F: FnMut(u32)> ColumnVisitor for Columns<'_, F> {
    fn visit<T: Column>(&mut self) {
        self.world.region.pool::<T>().iter().for_each(|record| record.put(self.out));
    }
}
