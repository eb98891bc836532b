//! The words in which a group of travellers keeps its searches and its long paths.
//!
//! A header comes first, then a ring of legs in which new paths overwrite the oldest, then the searches.

use bytemuck::{Pod, Zeroable};

use crate::map::{Direction, Priced, Spot, priced_words};

/// A straight or diagonal run of up to 31 tiles. One of no length ends a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Leg(pub(super) u8);

impl Leg {
    pub(super) const NONE: Self = Self(0);
    pub(super) const LONGEST: u32 = 31;

    pub(super) const fn new(direction: Direction, steps: u32) -> Self {
        Self((steps << 3 | direction) as u8)
    }

    pub(super) const fn direction(self) -> Direction {
        self.0 as u32 & 7
    }

    pub(super) const fn steps(self) -> u32 {
        self.0 as u32 >> 3
    }

    pub(super) fn end(self, start: Spot) -> Option<Spot> {
        (self.steps() > 0).then(|| start.moved(self.direction(), self.steps()))
    }
}

/// The lane for any search, and a small one in which short searches pass a long one.
pub(super) const MAIN: usize = 0;
pub(super) const SIDE: usize = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// Set by the first search, which learns the size of the map.
    ring_words: u32,
    /// The number of legs ever stored. A cursor is the low half of such a number.
    stored: u32,
    /// Where in the ring the next leg goes.
    head: u32,
    /// One more than the index of the traveller in each lane, or zero.
    pub(super) seekers: [u32; 2],
    /// The index of the traveller to ask first.
    pub(super) turn: u32,
}

const HEADER_WORDS: usize = size_of::<Header>() / size_of::<u32>();
/// A cursor can tell this many legs apart, with room to notice that its own are gone.
const LARGEST_RING: usize = 8192;
const SIDE_WORDS: usize = priced_words((40, 40), 40);

/// One species' searches and the long paths of its animals, in 60 words or more. Zeros are an empty one.
pub(crate) struct Atlas<W>(pub(crate) W);

const fn side_words(words: usize) -> usize {
    if words >= 8 * SIDE_WORDS { SIDE_WORDS } else { 0 }
}

const fn main_words(size: (u16, u16)) -> usize {
    let (width, height) = (size.0 as usize, size.1 as usize);
    priced_words(size, 8 + (width + height) / 2 + width * height / 256)
}

/// The words that are ample for this many travellers on a map of this size.
pub(crate) const fn atlas_words(size: (u16, u16), travellers: usize) -> usize {
    let span = size.0 as usize + size.1 as usize;
    let ring = travellers.saturating_mul(3 + span / 256).saturating_add(32 + span / 4);
    let words = HEADER_WORDS + main_words(size) + if ring < LARGEST_RING { ring } else { LARGEST_RING };
    words + side_words(words + SIDE_WORDS)
}

impl<'a> Atlas<&'a [u32]> {
    pub(super) fn header(&self) -> Header {
        self.0.first_chunk::<HEADER_WORDS>().map_or(Header::zeroed(), |words| bytemuck::cast(*words))
    }

    fn ring(&self) -> &'a [u32] {
        let rest = self.0.get(HEADER_WORDS..).unwrap_or_default();
        &rest[..rest.len().min(self.header().ring_words as usize).min(LARGEST_RING)]
    }

    /// How many legs the ring holds.
    pub(super) fn capacity(&self) -> usize {
        self.ring().len() * 4
    }

    fn lane_range(&self, lane: usize) -> core::ops::Range<usize> {
        let (start, end) = ((HEADER_WORDS + self.ring().len()).min(self.0.len()), self.0.len());
        let split = (start + side_words(end)).min(end);
        if lane == SIDE { start..split } else { split..end }
    }

    pub(super) fn lane(&self, lane: usize) -> Priced<&'a [u32]> {
        Priced(&self.0[self.lane_range(lane)])
    }

    /// The leg at a cursor, unless it has been overwritten.
    pub(super) fn leg(&self, cursor: u16) -> Option<Leg> {
        let (header, capacity) = (self.header(), self.capacity());
        let age = usize::from((header.stored as u16).wrapping_sub(cursor));
        if !(1..=capacity).contains(&age) {
            return None;
        }
        let head = (header.head as usize).min(capacity);
        let place = if age <= head { head - age } else { head + capacity - age };
        Some(Leg((self.ring().get(place / 4)? >> (place % 4 * 8)) as u8))
    }

    /// A few words that stand for it in a hash of the state.
    pub(crate) fn summary(&self) -> impl Iterator<Item = u32> {
        let Header { stored, seekers, turn, .. } = self.header();
        let work = |lane: usize| if seekers[lane] == 0 { 0 } else { self.lane(lane).work() };
        [stored, turn, seekers[MAIN], work(MAIN), seekers[SIDE], work(SIDE)].into_iter()
    }

    /// The words that a snapshot must keep. The rest are zeros.
    pub(crate) fn live(&self) -> &[u32] {
        let header = self.header();
        let end = match header.seekers {
            [0, 0] => HEADER_WORDS + self.ring().len().min(header.stored.div_ceil(4) as usize),
            _ => self.0.len(),
        };
        &self.0[..end.min(self.0.len())]
    }
}

impl Atlas<&mut [u32]> {
    pub(super) fn read(&self) -> Atlas<&[u32]> {
        Atlas(self.0)
    }

    pub(super) fn update(&mut self, change: impl FnOnce(&mut Header)) {
        if let Some(words) = self.0.first_chunk_mut::<HEADER_WORDS>() {
            change(bytemuck::cast_mut(words));
        }
    }

    /// Shares the words out, unless that is done. The ring gets what the searches can spare.
    pub(super) fn lay_out(&mut self, size: (u16, u16)) {
        let words = self.0.len();
        let spare = words.saturating_sub(HEADER_WORDS + side_words(words) + main_words(size));
        let most =
            (words - words / 8).saturating_sub(HEADER_WORDS + side_words(words) + priced_words((16, 8), 4));
        let ring = spare.min(most).max((words / 10).min(128)).clamp(1, LARGEST_RING) as u32;
        self.update(|header| {
            if !(1..=ring).contains(&header.ring_words) {
                header.ring_words = ring;
            }
        });
    }

    pub(super) fn lane(&mut self, lane: usize) -> Priced<&mut [u32]> {
        let range = self.read().lane_range(lane);
        Priced(&mut self.0[range])
    }

    /// Stores the path in a lane from its tile number `skip` on, and gives the cursor of its first leg.
    /// No path takes more than half of the ring.
    pub(super) fn store(&mut self, lane: usize, skip: usize) -> u16 {
        let (mut header, capacity, range) =
            (self.read().header(), self.read().capacity(), self.read().lane_range(lane));
        let cursor = header.stored as u16;
        let (front, search) = self.0[..range.end].split_at_mut(range.start);
        let ring = front.get_mut(HEADER_WORDS..).unwrap_or_default();
        let mut steps = Priced(&*search).path().skip(skip).map_while(|(_, onward)| onward).peekable();
        let legs = core::iter::from_fn(|| {
            let (direction, mut length) = (steps.next()?, 1);
            while length < Leg::LONGEST && steps.next_if_eq(&direction).is_some() {
                length += 1;
            }
            Some(Leg::new(direction, length))
        });
        for leg in legs.take(capacity / 2).chain([Leg::NONE]) {
            let place = if (header.head as usize) < capacity { header.head as usize } else { 0 };
            if let Some(word) = ring.get_mut(place / 4) {
                let shift = place % 4 * 8;
                *word = *word & !(0xFF << shift) | u32::from(leg.0) << shift;
            }
            // The count wraps to a number with the same low half that still says that the ring is full.
            header.stored = header.stored.checked_add(1).unwrap_or(1 << 16);
            header.head = place as u32 + 1;
        }
        self.update(|old| *old = header);
        cursor
    }
}
