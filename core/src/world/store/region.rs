//! Finding pools and columns in a run of the block's words.

use core::ops::Range;

use bytemuck::Pod;

use super::compact::Spot;
use super::item::ItemDetails;
use super::layout::Layout;
use super::pool::{Column, Pool, Pooled};
use super::tables::Share;
use crate::math::Vector;

/// Some of the pools, one after another.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a, W> {
    pub(crate) layout: &'a Layout,
    /// The word of the block that it starts at.
    start: usize,
    words: W,
}

/// No pool has more records than this mask keeps. Knowing so, the compiler casts with no division.
const MOST: usize = (1 << 23) - 1;

impl<'a, W> Region<'a, W> {
    pub(crate) const fn whole(layout: &'a Layout, words: W) -> Self {
        Self { layout, start: 0, words }
    }

    /// The byte at which a pool starts.
    #[inline]
    fn offset(&self, pool: Pool) -> usize {
        (self.layout.start(pool) - self.start) * 4
    }
}

impl<'a> Region<'a, &'a [u32]> {
    /// Those from some way into a pool. This is apart from the type of record, so that a build for size has one copy.
    #[inline]
    pub(super) fn bytes_from(&self, pool: Pool, first: usize) -> &'a [u8] {
        &bytemuck::cast_slice::<u32, u8>(self.words)[self.offset(pool) + first..]
    }

    #[inline]
    fn part<T: Pod>(&self, pool: Pool, first: usize, count: usize) -> &'a [T] {
        bytemuck::cast_slice(
            &self.bytes_from(pool, first * size_of::<T>())[..(count & MOST) * size_of::<T>()],
        )
    }

    #[inline]
    pub(crate) fn pool<T: Pooled>(&self) -> &'a [T] {
        self.part(T::POOL, 0, self.layout.count(T::POOL))
    }

    #[inline]
    pub(crate) fn words(&self, pool: Pool) -> &'a [u32] {
        self.part(pool, 0, self.layout.count(pool))
    }

    /// The words that a pool takes up, whatever its records are.
    pub(crate) fn words_under(&self, pool: Pool) -> &'a [u32] {
        &self.words[self.layout.start(pool) - self.start..self.layout.end(pool) - self.start]
    }

    /// The words of every column. They are the last of the pools.
    pub(crate) fn columns(&self) -> &'a [u32] {
        &self.words[self.layout.start(Pool::FIRST_COLUMN) - self.start..self.layout.words() - self.start]
    }

    /// The first few items on the ground. Without details, each is plain bait.
    pub(crate) fn items(&self, count: u16) -> impl Iterator<Item = (Vector, ItemDetails)> + use<'a> {
        let details = self.pool::<ItemDetails>().iter().copied().chain(core::iter::repeat(ItemDetails::BAIT));
        self.pool::<Spot>()[..count.into()].iter().map(|spot| spot.position()).zip(details)
    }

    /// A slot's records in a column, of which its species has some share.
    #[inline]
    pub(crate) fn cells<T: Column>(&self, share: Share, slot: usize) -> &'a [T] {
        if share.width() == 0 { &[] } else { self.part(T::POOL, share.start(slot), share.width()) }
    }

    /// The first of those.
    #[inline]
    pub(crate) fn cell<T: Column>(&self, share: Share, slot: usize) -> Option<&'a T> {
        if share.width() == 0 { None } else { self.part(T::POOL, share.start(slot), 1).first() }
    }
}

impl<'a> Region<'a, &'a mut [u32]> {
    #[inline]
    pub(crate) fn read(&self) -> Region<'_, &[u32]> {
        Region { layout: self.layout, start: self.start, words: self.words }
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> Region<'_, &mut [u32]> {
        Region { layout: self.layout, start: self.start, words: self.words }
    }

    /// The pools before one, and the rest.
    pub(crate) fn split(self, pool: Pool) -> (Self, Self) {
        let start = self.layout.start(pool);
        let (before, after) = self.words.split_at_mut(start - self.start);
        (Self { words: before, ..self }, Self { words: after, start, layout: self.layout })
    }

    pub(crate) fn freeze(self) -> Region<'a, &'a [u32]> {
        Region { layout: self.layout, start: self.start, words: self.words }
    }

    #[inline]
    pub(super) fn into_bytes(self, pool: Pool, first: usize, length: usize) -> &'a mut [u8] {
        let start = self.offset(pool) + first;
        &mut bytemuck::cast_slice_mut::<u32, u8>(self.words)[start..][..length]
    }

    #[inline]
    pub(crate) fn into_part<T: Pod>(self, pool: Pool, first: usize, count: usize) -> &'a mut [T] {
        bytemuck::cast_slice_mut(self.into_bytes(
            pool,
            first * size_of::<T>(),
            (count & MOST) * size_of::<T>(),
        ))
    }

    #[inline]
    pub(crate) fn into_pool<T: Pooled>(self) -> &'a mut [T] {
        let count = self.layout.count(T::POOL);
        self.into_part(T::POOL, 0, count)
    }

    #[inline]
    pub(crate) fn pool_mut<T: Pooled>(&mut self) -> &mut [T] {
        self.reborrow().into_pool()
    }

    pub(crate) fn words_mut(&mut self, pool: Pool) -> &mut [u32] {
        let count = self.layout.count(pool);
        self.reborrow().into_part(pool, 0, count)
    }

    /// Zeroes a slot's records in the column in some place.
    pub(super) fn clear_cells(&mut self, column: usize, share: Share, slot: usize) {
        let size = usize::from(Pool::SIZES[Pool::FIRST_COLUMN as usize + column]);
        let bytes: &mut [u8] =
            bytemuck::cast_slice_mut(&mut self.words[self.layout.start_of_column(column) - self.start..]);
        bytes[share.start(slot) * size..][..share.width() * size].fill(0);
    }

    /// The records of a run of slots of one species.
    #[inline]
    pub(crate) fn run_mut<T: Column>(&mut self, share: Share, slots: Range<usize>) -> &mut [T] {
        match share.width() {
            0 => &mut [],
            width => self.reborrow().into_part(T::POOL, share.start(slots.start), width * slots.len()),
        }
    }
}
