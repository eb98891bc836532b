//! A whole world, opened for change.

use core::any::Any;

use super::columns::StateData;
use super::creature::{CreatureData, StatusFlags};
use super::creature_view::CreatureView;
use super::pool::{Column, Pool};
use super::region::Region;
use super::tables::SpeciesData;
use super::things::{Clock, Tally};
use super::view::{Tables, WorldView};
use crate::senses::Slot;
use crate::world::engine::Linked;
use crate::world::event::Event;

pub(crate) struct Pools<'a> {
    pub(crate) creatures: &'a mut [CreatureData],
    pub(crate) tiles: &'a mut [u8],
    pub(crate) clock: &'a mut Clock,
    /// Everything else that changes.
    pub(crate) region: Region<'a, &'a mut [u32]>,
    /// In a tick: who is told what happens, and the game's own data for its steps and factors.
    pub(crate) listener: Option<&'a mut (dyn FnMut(Event) + 'a)>,
    pub(crate) game: Option<&'a mut dyn Any>,
    /// Whether anyone may have died since it was opened.
    pub(crate) has_deaths: bool,
    pub(crate) tables: Tables<'a>,
}

impl<'a> Pools<'a> {
    pub(crate) fn open(block: Region<'a, &'a mut [u32]>, clock: &'a mut Clock) -> Self {
        let (tables, rest) = block.split(Pool::Creatures);
        let (creatures, rest) = rest.split(Pool::Tiles);
        let (tiles, region) = rest.split(Pool::Tallies);
        Self {
            creatures: creatures.into_pool(),
            tiles: tiles.into_pool(),
            clock,
            region,
            listener: None,
            game: None,
            has_deaths: false,
            tables: Tables::of(tables.freeze()),
        }
    }

    pub(crate) fn reborrow(&mut self) -> Pools<'_> {
        Pools {
            creatures: self.creatures,
            tiles: self.tiles,
            clock: self.clock,
            region: self.region.reborrow(),
            listener: self.listener.as_deref_mut().map(|listener| listener as _),
            game: self.game.as_deref_mut(),
            has_deaths: self.has_deaths,
            tables: self.tables,
        }
    }

    pub(crate) fn report(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }

    #[inline]
    pub(crate) fn engine(&self) -> &'a Linked {
        &self.tables.layout.engine
    }

    #[inline]
    pub(crate) fn view(&self) -> WorldView<'_> {
        WorldView {
            tables: &self.tables,
            clock: self.clock,
            creatures: self.creatures,
            tiles: self.tiles,
            region: self.region.read(),
        }
    }

    #[inline(never)]
    pub(crate) fn creature(&self, slot: usize) -> CreatureView<'_> {
        self.creature_of(slot, self.species_of(slot))
    }

    /// The same, for one who knows how it behaves now.
    #[inline]
    pub(crate) fn creature_of(&self, slot: usize, species: &'a SpeciesData) -> CreatureView<'_> {
        CreatureView { me: &self.creatures[slot], species, slot, world: self.view() }
    }

    /// How a creature behaves now.
    #[inline]
    pub(crate) fn species_of(&self, slot: usize) -> &'a SpeciesData {
        let me = &self.creatures[slot];
        if me.is_in_a_state() {
            self.species_in_state(slot)
        } else {
            &self.tables.species[usize::from(me.species)]
        }
    }

    fn species_in_state(&self, slot: usize) -> &'a SpeciesData {
        &self.tables.species[self.view().place_in_state(slot)]
    }

    /// As [`CreatureView::phase`].
    #[inline]
    pub(crate) fn phase(&self, slot: usize) -> u32 {
        self.tables.populations[usize::from(self.creatures[slot].species)].phase(self.clock.now, slot)
    }

    /// Sets which state a creature is in.
    pub(crate) fn set_state(&mut self, slot: usize, state: StateData) {
        self.put(slot, state);
        self.note_state(slot);
    }

    /// Brings a creature's flag into line with its state.
    pub(crate) fn note_state(&mut self, slot: usize) {
        let is_in_one = self.cell::<StateData>(slot).is_some_and(|state| state.state().is_some());
        self.creatures[slot].status.set(StatusFlags::IN_STATE, is_in_one);
    }

    pub(crate) fn column<T: Column>(&mut self, slot: usize) -> &mut [T] {
        self.column_bytes(T::POOL, size_of::<T>(), slot).map_or(&mut [], bytemuck::cast_slice_mut)
    }

    /// Out of line, as a snapshot asks for every type of record, and one copy then serves them all.
    #[inline(never)]
    fn column_bytes(&mut self, column: Pool, size: usize, slot: usize) -> Option<&mut [u8]> {
        self.first_bytes(column, size, slot, usize::MAX)
    }

    /// A slot's record in a column, if its species has that.
    pub(crate) fn cell<T: Column>(&mut self, slot: usize) -> Option<&mut T> {
        self.first_bytes(T::POOL, size_of::<T>(), slot, 1).map(bytemuck::from_bytes_mut)
    }

    /// Up to so many of a slot's records in a column. This is apart from the type of record, so that a build for size has one copy.
    #[inline]
    fn first_bytes(&mut self, column: Pool, size: usize, slot: usize, most: usize) -> Option<&mut [u8]> {
        let share = self
            .tables
            .share_of_column(column as usize - Pool::FIRST_COLUMN as usize, self.creatures[slot].species);
        let length = share.width().min(most) * size;
        (share.width() > 0)
            .then(|| self.region.reborrow().into_bytes(column, share.start(slot) * size, length))
    }

    /// Sets a slot's record in a column, if its species has that.
    pub(crate) fn put<T: Column>(&mut self, slot: usize, record: T) {
        if let Some(cell) = self.cell(slot) {
            *cell = record;
        }
    }

    #[inline]
    pub(crate) fn tally(&mut self, species: usize) -> &mut Tally {
        &mut self.region.pool_mut()[species]
    }

    /// Adds a print of some age to a species', which must have none that is younger.
    pub(crate) fn lay(&mut self, species: usize, print: Slot, age: u16) {
        let (population, mut ring) = (&self.tables.populations[species], self.tally(species).ring);
        let (prints, buckets) = self.region.reborrow().split(Pool::Buckets);
        let buckets = &mut buckets.into_pool()[population.buckets(species)];
        ring.lay(&mut prints.into_pool()[population.prints.range()], buckets, print, age);
        self.tally(species).ring = ring;
    }

    /// Empties a slot's part of every column.
    pub(crate) fn clear_columns(&mut self, slot: usize) {
        for column in 0..Pool::COLUMNS {
            let share =
                self.tables.layout.share_of_column(self.tables.shares, column, self.creatures[slot].species);
            self.region.clear_cells(column, share, slot);
        }
    }
}
