//! Handing out room in the pools.

use bytemuck::Pod;

use super::layout::Layout;
use super::pool::{Pool, Pooled, Widths};
use super::tables::{Share, Span};
use crate::map::MAX_RADIUS;
use crate::math::Length;
use crate::world::engine::PartSet;

/// A scene is gone over twice, by the same code: once to count, and once with the words that were counted, to fill them.
pub(crate) struct Plan<'a> {
    pub(super) counts: [u32; Pool::COUNT],
    /// The set of species that leave prints.
    pub(crate) printers: u32,
    pub(crate) widest: Length,
    /// The parts of the engine that the scene uses.
    pub(crate) parts: PartSet,
    filling: Option<(&'a Layout, &'a mut [u32])>,
}

impl<'a> Plan<'a> {
    #[inline(never)]
    pub(crate) const fn new(filling: Option<(&'a Layout, &'a mut [u32])>) -> Self {
        Self { counts: [0; Pool::COUNT], printers: 0, widest: MAX_RADIUS, parts: PartSet::NONE, filling }
    }

    /// How many records a pool has been given so far.
    pub(crate) const fn used(&self, pool: Pool) -> u32 {
        self.counts[pool as usize]
    }

    /// The words of some pool, and those of them all.
    pub(super) fn words_of(&self, pool: usize) -> u32 {
        (self.counts[pool] * u32::from(Pool::SIZES[pool])).div_ceil(4)
    }

    pub(crate) fn words(&self) -> usize {
        (0..Pool::COUNT).map(|pool| self.words_of(pool) as usize).sum()
    }

    /// Keeps room for some records that start zeroed.
    pub(crate) const fn reserve(&mut self, pool: Pool, count: usize) -> Span {
        let start = self.used(pool);
        self.counts[pool as usize] += count as u32;
        Span { start, end: self.used(pool) }
    }

    /// Adds a record.
    pub(crate) fn add<T: Pooled>(&mut self, record: &T) {
        let place = self.reserve(T::POOL, 1).start;
        self.set(place, record);
    }

    /// Adds records.
    pub(crate) fn extend<T: Pooled>(&mut self, records: impl Iterator<Item = T>) -> Span {
        let start = self.used(T::POOL);
        records.for_each(|record| self.add(&record));
        Span { start, end: self.used(T::POOL) }
    }

    /// Puts a record in a place. Its table grows to hold it, unless it is all zeros.
    pub(crate) fn set<T: Pooled + Pod>(&mut self, place: u32, record: &T) {
        self.write(T::POOL, place, bytemuck::bytes_of(record));
    }

    fn write(&mut self, pool: Pool, place: u32, record: &[u8]) {
        if record.iter().all(|&byte| byte == 0) {
            return;
        }
        self.counts[pool as usize] = self.used(pool).max(place + 1);
        if let Some((layout, words)) = &mut self.filling {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words[layout.start(pool)..]);
            bytes[place as usize * record.len()..][..record.len()].copy_from_slice(record);
        }
    }

    /// Gives one of some number of species its share of each column, for its slots.
    pub(crate) fn add_columns(&mut self, species: usize, of: usize, widths: &Widths, slots: Span) {
        for (column, &width) in widths.0.iter().enumerate() {
            let count = &mut self.counts[Pool::FIRST_COLUMN as usize + column];
            let share = Share::new(slots.start as usize, *count as usize, width.into());
            *count += u32::from(width) * (slots.end - slots.start);
            self.set((column * of + species) as u32, &share);
        }
    }
}
