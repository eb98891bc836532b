//! Where each pool is, and the few other things that a scene fixes.

use core::ops::Range;

use super::land::Land;
use super::plan::Plan;
use super::pool::{Column, Pool};
use super::tables::{Population, Share, SpeciesData};
use super::walls::Walls;
use crate::map::MAX_RADIUS;
use crate::math::{Length, Vector};
use crate::senses::Cells;
use crate::world::decode::Text;
use crate::world::engine::{Linked, SystemId};
use crate::world::ids::CreatureId;
use crate::world::limits::{MAX_PLAYERS, MAX_SPECIES, search_words};
use crate::world::scene::Scene;

/// What follows from a scene's map and population limits alone.
#[derive(Clone, Copy, Debug)]
// In this order, so that the chip reaches the small fields in one instruction.
#[repr(C)]
pub(crate) struct Outline {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Sets of terrains.
    pub(crate) solid: u16,
    pub(crate) opaque: u16,
    pub(crate) takes_prints: u16,
    pub(crate) grows_food: u16,
    pub(crate) gives_cover: u16,
    /// The most baits on the ground.
    pub(crate) baits: u16,
    /// An id is its slot, plus this for each creature that had the slot before. It is a power of two.
    pub(crate) generation: u32,
    pub(crate) players: u32,
    /// A hash of what a snapshot's lasting part depends on: the names, the map's size and the limits.
    pub(crate) fingerprint: u32,
}

impl Outline {
    const EMPTY: Self = Self {
        width: 0,
        height: 0,
        solid: 0,
        opaque: 0,
        takes_prints: 0,
        grows_food: 0,
        gives_cover: 0,
        baits: 0,
        generation: 0,
        players: 0,
        fingerprint: 0,
    };

    pub(crate) fn of(scene: &Scene<'_>) -> Self {
        let (contents, mut hasher) = (&scene.contents, crate::Hasher::new());
        let mut outline =
            Self { width: contents.width, height: contents.height, baits: contents.baits, ..Self::EMPTY };
        // Snapshots store this hash, so it never changes.
        let mut hash = |name: Text<'_>, number: u32| {
            name.bytes().iter().for_each(|&byte| hasher.write(byte.into()));
            hasher.write(number);
        };
        hash(contents.name, u32::from(contents.width) << 16 | u32::from(contents.height));
        for (place, terrain) in contents.terrains.iter().enumerate() {
            hash(terrain.name, 0);
            let bit = |has: bool| u16::from(has) << place;
            outline.solid |= bit(terrain.is_solid);
            outline.opaque |= bit(terrain.blocks_sight);
            outline.takes_prints |= bit(terrain.takes_prints);
            outline.grows_food |= bit(terrain.regrowth > 0);
            outline.gives_cover |= bit(terrain.cover > 0 || terrain.blocks_sight);
        }
        let mut slots = MAX_PLAYERS as u32;
        for (place, species) in contents.species.iter().enumerate() {
            hash(species.name, species.limit);
            if place == 0 {
                outline.players = species.limit;
            } else {
                slots += species.limit;
            }
        }
        // A chip that cannot count zeros would link a routine for `next_power_of_two`.
        outline.generation = 1;
        while outline.generation < slots {
            outline.generation *= 2;
        }
        outline.fingerprint = hasher.finish();
        outline
    }

    /// Whether a position is on the map. The far edges count, since a remembered position may be rounded onto them.
    pub(crate) fn reaches(&self, position: Vector) -> bool {
        let within = |at: Length, tiles: u16| (Length::ZERO..=Length::from_tiles(tiles.into())).contains(&at);
        within(position.x, self.width) && within(position.y, self.height)
    }

    /// The nearest position on the map.
    pub(crate) fn nearest(&self, position: Vector) -> Vector {
        let within = |at: Length, tiles: u16| at.min(Length::from_tiles(tiles.into())).max(Length::ZERO);
        Vector::new(within(position.x, self.width), within(position.y, self.height))
    }

    /// The slot that an id belongs to.
    #[inline]
    pub(crate) const fn slot(&self, id: CreatureId) -> usize {
        (id.get() & (self.generation - 1)) as usize
    }

    #[inline]
    pub(crate) const fn land<'a>(&self, tiles: &'a [u8], closed: u16) -> Land<'a> {
        Land { tiles, width: self.width, height: self.height, closed, opaque: self.opaque, wide: None }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Layout {
    pub(crate) outline: Outline,
    /// The radius of the widest body, or of the widest that fits a tile if that is more.
    pub(crate) widest: Length,
    /// The columns and rows of the index of who is where.
    pub(crate) cells: (u32, u32),
    /// The set of species that leave prints.
    pub(crate) printers: u32,
    /// Ticks from dawn to dawn, if there are days.
    pub(crate) day: u32,
    /// The words of each species' path search.
    search_words: u32,
    /// The checksum of the scene.
    pub(crate) scene: u32,
    pub(crate) engine: Linked,
    /// The species, with the one that has most slots first.
    pub(crate) by_number: [u8; MAX_SPECIES],
    /// The word where each pool starts, and where the last ends.
    starts: [u32; Pool::COUNT + 1],
    /// How many records each holds.
    counts: [u32; Pool::COUNT],
}

impl core::ops::Deref for Layout {
    type Target = Outline;

    #[inline]
    fn deref(&self) -> &Outline {
        &self.outline
    }
}

impl Layout {
    /// That of no scene. As a constant, its zeros would take flash.
    #[inline]
    pub(crate) const fn empty() -> Self {
        Self {
            outline: Outline::EMPTY,
            widest: Length::ZERO,
            cells: (0, 0),
            printers: 0,
            day: 0,
            search_words: 0,
            scene: 0,
            engine: Linked::NOTHING,
            by_number: [0; MAX_SPECIES],
            starts: [0; Pool::COUNT + 1],
            counts: [0; Pool::COUNT],
        }
    }

    /// Becomes the layout of a scene whose pools have been counted. It is too large for a small stack to hold another.
    #[inline(never)]
    pub(crate) fn follow(&mut self, scene: &Scene<'_>, plan: &Plan<'_>) {
        self.outline = Outline::of(scene);
        self.widest = plan.widest;
        self.cells = Cells::covering((self.width, self.height));
        self.printers = plan.printers;
        self.day = scene.day().unwrap_or(0);
        self.search_words = search_words(scene.contents.search_nodes) as u32;
        self.scene = scene.checksum;
        self.counts = plan.counts;
        for pool in 0..Pool::COUNT {
            self.starts[pool + 1] = self.starts[pool] + plan.words_of(pool);
        }
    }

    /// Sorts the species by their slots.
    pub(crate) fn rank(populations: &[Population]) -> [u8; MAX_SPECIES] {
        let mut order = [0; MAX_SPECIES];
        let key = |species: usize| (populations[species].slots.range().len(), !species);
        for species in 0..populations.len() {
            order[(0..populations.len()).filter(|&other| key(other) > key(species)).count()] = species as u8;
        }
        order
    }

    pub(crate) const fn words(&self) -> usize {
        self.starts[Pool::COUNT] as usize
    }

    #[inline]
    pub(crate) const fn start(&self, pool: Pool) -> usize {
        self.starts[pool as usize] as usize
    }

    pub(super) const fn end(&self, pool: Pool) -> usize {
        self.starts[pool as usize + 1] as usize
    }

    pub(super) const fn start_of_column(&self, column: usize) -> usize {
        self.starts[Pool::FIRST_COLUMN as usize + column] as usize
    }

    #[inline]
    pub(crate) const fn count(&self, pool: Pool) -> usize {
        self.counts[pool as usize] as usize
    }

    /// The words of a species' path search, which are none if it has no walls to go round.
    pub(crate) const fn search(&self, population: &Population, species: &SpeciesData) -> Range<usize> {
        let words = if species.uses(SystemId::Paths) { self.search_words } else { 0 };
        population.search as usize..(population.search + words) as usize
    }

    /// The walls that one of some species meets.
    #[inline]
    pub(crate) fn walls<'a>(&self, tiles: &'a [u8], species: &SpeciesData) -> Walls<'a> {
        let walls = Walls { grid: self.land(tiles, species.closed), radius: species.radius() };
        if walls.radius > MAX_RADIUS { walls.widened(self.engine.wide_bodies()) } else { walls }
    }

    /// A species' share of a column, from among all the shares.
    #[inline]
    pub(crate) fn share<T: Column>(&self, shares: &[Share], species: u8) -> Share {
        self.share_of_column(shares, T::PLACE, species)
    }

    #[inline]
    pub(super) fn share_of_column(&self, shares: &[Share], column: usize, species: u8) -> Share {
        shares
            .get(column * self.count(Pool::Populations) + usize::from(species))
            .copied()
            .unwrap_or(Share::NONE)
    }
}
