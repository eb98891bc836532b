use core::ops::{Deref, Range};

use bytemuck::{Pod, Zeroable};

use crate::math::{Length, Random, Score};
use crate::mind::{Factor, Reaction, Temperament};
use crate::senses::Ring;
use crate::world::Drive;
use crate::world::scene::params::{FORMATION, Param, Values};

/// A part of a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    #[inline]
    pub(crate) const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// Where a species' reaction to a drive is in the pool of factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Wish {
    pub(crate) first: u16,
    pub(crate) factors: u8,
    pub(crate) is_stated: u8,
    pub(crate) scale: Score,
}

/// What does not change about a species, and its parts of the pools.
///
/// Each species has slots, prints and a path search of its own, so that none can crowd out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Kind {
    pub(crate) values: Values,
    /// Sets of terrains.
    pub(crate) food: u16,
    pub(crate) closed: u16,
    /// Sets of species.
    pub(crate) eats: u32,
    pub(crate) attacks: u32,
    pub(crate) fears: u32,
    pub(crate) herds: u32,
    pub(crate) slots: Span,
    pub(crate) prints: Span,
    pub(crate) patterns: Span,
    pub(crate) flights: Span,
    pub(crate) search: Span,
    /// Its creatures' streams come from this one, which depends on the seed and the species' name.
    pub(crate) random: Random,
    pub(crate) temperament: Temperament,
    /// The ranges that its stimuli start in.
    pub(crate) stimuli: Temperament,
    pub(crate) wishes: [Wish; Drive::ALL.len()],
}

impl Deref for Kind {
    type Target = Values;

    #[inline(always)]
    fn deref(&self) -> &Values {
        &self.values
    }
}

impl Kind {
    pub(crate) fn reaction<'a>(&self, drive: Drive, factors: &'a [Factor]) -> Option<Reaction<'a>> {
        let wish = &self.wishes[drive as usize];
        let factors = factors.get(wish.first.into()..)?.get(..wish.factors.into())?;
        (wish.is_stated != 0).then(|| Reaction::new(factors).with_scale(wish.scale))
    }

    pub(crate) fn holds_formation(&self) -> bool {
        self.get(Param::Roam) == FORMATION
    }

    /// Half way between walking and running.
    pub(crate) fn trot(&self) -> Length {
        Length::from_bits((i32::from(self.get(Param::Walk)) + i32::from(self.get(Param::Run))) >> 1)
    }
}

/// What changes about a species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    pub(crate) alive: u32,
    /// How many have been spawned, which numbers their random streams.
    pub(crate) spawned: u32,
    /// Where the hunt for a free slot goes on from, and the hunt for someone who wants a path.
    pub(crate) vacancy: u32,
    pub(crate) turn: u32,
    /// Whose search is under way, and its ends as a column and a row.
    pub(crate) seeker: u32,
    pub(crate) from: [u16; 2],
    pub(crate) to: [u16; 2],
    /// The work that it has done.
    pub(crate) work: u32,
    pub(crate) ring: Ring,
}
