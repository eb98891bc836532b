//! Half a byte for each tile of a window on the map.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::map::search::compass::Spot;

pub(super) const UNSEEN: u32 = 0;
pub(super) const QUEUED: u32 = 1;
/// A settled tile at which the links end.
pub(super) const END: u32 = 7;
/// A settled tile, plus the direction of the step into it. In a finished path it is the step out of it.
pub(super) const LINKED: u32 = 8;

/// The part of the map that a search may use.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Window {
    origin: Spot,
    size: Spot,
    /// The rows that this search has cleared. The others may hold anything.
    top: u32,
    bottom: u32,
}

impl Window {
    /// The whole map if `words` can mark it, or else a part with `from` in it that leans towards `goal`.
    pub(super) fn new((width, height): (u16, u16), words: usize, from: Spot, goal: Spot) -> Self {
        let (width, height, words) = (u32::from(width), u32::from(height), words.min(1 << 28) as u32);
        let (mut across, mut down) = (width, height);
        if width.div_ceil(8) * height > words {
            // The bytes of a row of the largest square that fits. Counting up to it is far less code than a square root.
            let square = (1..).take_while(|bytes: &u32| (8 * bytes - 4).pow(2) <= words * 8).count() as u32;
            let stride = square.max(words / height).min(width.div_ceil(8)).max(1);
            (across, down) = (width.min(stride * 8), height.min(words / stride));
        }
        let place = |from: u32, goal: u32, side: u32, whole: u32| {
            let lean = side * 3 / 8;
            let middle = ((from + goal) / 2).clamp(from.saturating_sub(lean), from + lean);
            middle.saturating_sub(side / 2).min(whole - side)
        };
        let origin =
            Spot::new(place(from.x(), goal.x(), across, width), place(from.y(), goal.y(), down, height));
        let row = from.y().saturating_sub(origin.y());
        Self { origin, size: Spot::new(across, down), top: row, bottom: row }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size.x().div_ceil(8) as usize
    }

    pub(super) fn words(&self) -> usize {
        self.stride() * self.size.y() as usize
    }

    pub(super) fn tiles(&self) -> u32 {
        self.size.x() * self.size.y()
    }

    fn end(&self) -> (u32, u32) {
        (self.origin.x() + self.size.x(), self.origin.y() + self.size.y())
    }

    pub(super) fn is_inside(&self, (width, height): (u16, u16)) -> bool {
        self.end().0 <= u32::from(width) && self.end().1 <= u32::from(height)
    }

    /// Whether a tile is on an edge that `goal` lies beyond.
    pub(super) fn is_exit(&self, spot: Spot, goal: Spot) -> bool {
        let leaves = |at, goal, start, end| at == start && goal < start || at + 1 == end && goal >= end;
        leaves(spot.x(), goal.x(), self.origin.x(), self.end().0)
            || leaves(spot.y(), goal.y(), self.origin.y(), self.end().1)
    }

    /// Where a tile's mark is, if it is in the window.
    #[inline]
    pub(super) fn place(&self, spot: Spot) -> Option<Place> {
        let local = Spot(spot.0.wrapping_sub(self.origin.0));
        (local.x() < self.size.x() && local.y() < self.size.y()).then(|| Place {
            word: local.y() as usize * self.stride() + local.x() as usize / 8,
            shift: local.x() % 8 * 4,
        })
    }

    /// Clears the next row that a tile or its neighbours need, and gives its words, or `None` if all are ready.
    #[inline]
    pub(super) fn clear_towards(&mut self, marks: &mut [u32], spot: Spot) -> Option<usize> {
        let row = spot.y().wrapping_sub(self.origin.y());
        let row = if self.top > row.saturating_sub(1) && self.top <= self.size.y() {
            self.top -= 1;
            self.top
        } else if self.bottom < row.saturating_add(2).min(self.size.y()) {
            self.bottom += 1;
            self.bottom - 1
        } else {
            return None;
        };
        Some(self.clear(marks, row..row + 1))
    }

    /// Clears every row that was used, and gives the number of words.
    pub(super) fn wipe(&self, marks: &mut [u32]) -> usize {
        self.clear(marks, self.top.min(self.size.y())..self.bottom.min(self.size.y()))
    }

    fn clear(&self, marks: &mut [u32], rows: Range<u32>) -> usize {
        let words = rows.start as usize * self.stride()..rows.end as usize * self.stride();
        let words = marks.get_mut(words).unwrap_or_default();
        words.fill(0);
        words.len()
    }
}

/// Where one mark is kept.
#[derive(Clone, Copy)]
pub(super) struct Place {
    word: usize,
    shift: u32,
}

impl Place {
    #[inline]
    pub(super) fn get(self, marks: &[u32]) -> u32 {
        marks.get(self.word).map_or(END, |word| word >> self.shift & 15)
    }

    #[inline]
    pub(super) fn set(self, marks: &mut [u32], mark: u32) {
        if let Some(word) = marks.get_mut(self.word) {
            *word = *word & !(15 << self.shift) | (mark & 15) << self.shift;
        }
    }
}
