use bytemuck::Pod;

use super::{Animal, Ground, Kind, Land, Projectile, Span, Spot, Stop, Tally};
use crate::Hasher;
use crate::map::Search;
use crate::mind::Factor;
use crate::motion::{Flight, Move};
use crate::senses::{Neighbours, Slot};
use crate::world::scene::params::Param;
use crate::world::scene::schema::SpeciesRecord;
use crate::world::{MAX_PLAYERS, MAX_TERRAINS, Scene};

/// The pools, in the order that they have in the block.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum Pool {
    Kinds, Grounds, Factors, Patterns, Moves, Stops,
    Tallies, Animals, Flights, Prints, Shots, Baits, Tiles,
    Searches, Cells, Links,
}

const POOLS: usize = Pool::Links as usize + 1;

/// Where each pool is, and the few other things that a scene fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Sets of terrains.
    pub(crate) solid: u16,
    pub(crate) opaque: u16,
    pub(crate) takes_prints: u16,
    pub(crate) grows_food: u16,
    pub(crate) terrains: u8,
    /// The set of species that leave prints.
    pub(crate) printers: u32,
    /// An id is its slot, plus this for each creature that had the slot before. It is a power of two.
    pub(crate) generation: u32,
    pub(crate) players: u32,
    /// A hash of what a snapshot's lasting part depends on: the names, the map's size and the limits.
    pub(crate) outline: u32,
    /// The checksum of all of the scene.
    pub(crate) scene: u32,
    /// The word where each pool starts, and where the last ends.
    starts: [usize; POOLS + 1],
    /// How many records each holds.
    counts: [usize; POOLS],
}

/// How much of each shared pool one species takes.
pub(crate) struct Share {
    pub(crate) slots: usize,
    pub(crate) prints: usize,
    pub(crate) flights: usize,
    pub(crate) search: usize,
}

impl Layout {
    pub(crate) fn share(scene: &Scene<'_>, index: usize, species: &SpeciesRecord<'_>) -> Share {
        let (values, limit) = (species.values(), species.limit as usize);
        let only = |needed: bool, size: usize| if needed && limit > 0 { size } else { 0 };
        Share {
            slots: if index == 0 { MAX_PLAYERS } else { limit },
            prints: only(values.has(Param::PrintSpacing), values.get(Param::PrintsKept).into()),
            flights: only(species.patterns.iter().next().is_some(), limit),
            search: only(index > 0 && species.closed != 0, Search::words(scene.contents.search_nodes.into())),
        }
    }

    pub(crate) fn of(scene: &Scene<'_>) -> Self {
        let contents = &scene.contents;
        let size = (contents.width, contents.height);
        let (mut counts, mut printers, mut players) = ([0; POOLS], 0, 0);
        let mut add = |pool: Pool, count: usize| counts[pool as usize] += count;
        for (index, species) in contents.species.iter().enumerate() {
            let share = Self::share(scene, index, &species);
            printers |= u32::from(share.prints > 0) << index;
            players = if index == 0 { species.limit } else { players };
            add(Pool::Kinds, 1);
            add(Pool::Tallies, 1);
            add(Pool::Animals, share.slots);
            add(Pool::Links, share.slots);
            add(Pool::Prints, share.prints);
            add(Pool::Flights, share.flights);
            add(Pool::Searches, share.search);
            species.reactions.iter().for_each(|reaction| add(Pool::Factors, reaction.factors.iter().count()));
            for moves in species.patterns.iter() {
                add(Pool::Patterns, 1);
                add(Pool::Moves, moves.iter().count());
            }
        }
        add(Pool::Grounds, MAX_TERRAINS);
        add(Pool::Stops, contents.nodes.iter().count());
        add(Pool::Shots, contents.shots.into());
        add(Pool::Baits, contents.baits.into());
        add(Pool::Tiles, contents.tile_count());
        add(Pool::Cells, Neighbours::words(0, size));

        #[rustfmt::skip]
        const SIZES: [usize; POOLS] = [
            size_of::<Kind>(), size_of::<Ground>(), size_of::<Factor>(), size_of::<Span>(), size_of::<Move>(),
            size_of::<Stop>(), size_of::<Tally>(), size_of::<Animal>(), size_of::<Flight>(), size_of::<Slot>(),
            size_of::<Projectile>(), size_of::<Spot>(), 1, 4, 4, 4,
        ];
        let mut starts = [0; POOLS + 1];
        for pool in 0..POOLS {
            starts[pool + 1] = starts[pool] + (counts[pool] * SIZES[pool]).div_ceil(4);
        }
        let mut layout = Self {
            width: size.0,
            height: size.1,
            solid: 0,
            opaque: 0,
            takes_prints: 0,
            grows_food: 0,
            terrains: 0,
            printers,
            generation: (counts[Pool::Animals as usize] as u32).next_power_of_two(),
            players,
            outline: outline(scene),
            scene: scene.checksum,
            starts,
            counts,
        };
        for terrain in contents.terrains.iter() {
            let bit = |has: bool| u16::from(has) << layout.terrains;
            layout.solid |= bit(terrain.is_solid);
            layout.opaque |= bit(terrain.blocks_sight);
            layout.takes_prints |= bit(terrain.takes_prints);
            layout.grows_food |= bit(terrain.regrowth > 0);
            layout.terrains += 1;
        }
        layout
    }

    pub(crate) const fn words(&self) -> usize {
        self.starts[POOLS]
    }

    #[inline]
    pub(crate) fn pool<'a, T: Pod>(&self, block: &'a [u32], pool: Pool) -> &'a [T] {
        let bytes: &[u8] = bytemuck::cast_slice(&block[self.starts[pool as usize]..]);
        bytemuck::cast_slice(&bytes[..self.counts[pool as usize] * size_of::<T>()])
    }

    /// Cuts a pool off the front of what is left of the block.
    pub(crate) fn cut<'a, T: Pod>(&self, rest: &mut &'a mut [u32], pool: Pool) -> &'a mut [T] {
        let index = pool as usize;
        let (words, after) = core::mem::take(rest).split_at_mut(self.starts[index + 1] - self.starts[index]);
        *rest = after;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        bytemuck::cast_slice_mut(&mut bytes[..self.counts[index] * size_of::<T>()])
    }

    /// The slot that an id belongs to.
    #[inline]
    pub(crate) const fn slot(&self, id: u32) -> usize {
        (id & (self.generation - 1)) as usize
    }

    #[inline]
    pub(crate) const fn land<'a>(&self, tiles: &'a [u8], closed: u16) -> Land<'a> {
        Land { tiles, width: self.width, height: self.height, closed, opaque: self.opaque }
    }
}

/// Snapshots store this, so it never changes.
fn outline(scene: &Scene<'_>) -> u32 {
    let (contents, mut hasher) = (&scene.contents, Hasher::new());
    let mut write = |name: &str, number: u32| {
        name.bytes().map(u32::from).chain([number]).for_each(|word| hasher.write(word));
    };
    write(contents.name, u32::from(contents.width) << 16 | u32::from(contents.height));
    contents.terrains.iter().for_each(|terrain| write(terrain.name, 0));
    contents.species.iter().for_each(|species| write(species.name, species.limit));
    hasher.finish()
}
