//! A binary heap of fixed size, which makes room by dropping one of its worst entries.

/// A key, least first, and a tile.
pub(super) type Entry = [u32; 2];

/// How many leaves are compared to choose the one to drop.
const SAMPLE: usize = 8;

pub(super) struct Queue<'a> {
    slots: &'a mut [Entry],
    len: usize,
}

impl<'a> Queue<'a> {
    pub(super) fn new(words: &'a mut [u32], len: u32) -> Self {
        let slots = words.as_chunks_mut().0;
        Self { len: slots.len().min(len as usize), slots }
    }

    pub(super) fn len(&self) -> u32 {
        self.len as u32
    }

    #[inline]
    pub(super) fn least(&self) -> Option<u32> {
        self.slots[..self.len].first().map(|entry| entry[0])
    }

    pub(super) fn forget(&mut self) {
        self.len = 0;
    }

    /// Adds an entry. If it was full, gives the one that had to go, which is never the least.
    #[inline]
    pub(super) fn push(&mut self, entry: Entry, work: &mut u32) -> Option<Entry> {
        let (mut hole, mut dropped) = (self.len, None);
        if hole < self.slots.len() {
            self.len += 1;
        } else {
            *work += 3;
            // The work done so far serves as a dice roll, so that the sample moves about.
            let leaves = (self.len - self.len / 2).min(1 << 16);
            let roll = (work.wrapping_mul(0x9E37_79B9) >> 16) as usize;
            let first = self.len / 2 + ((leaves.saturating_sub(SAMPLE - 1) * roll) >> 16);
            match (first..self.len.min(first + SAMPLE)).max_by_key(|&leaf| self.slots[leaf][0]) {
                Some(worst) if self.slots[worst][0] > entry[0] => {
                    (hole, dropped) = (worst, Some(self.slots[worst]))
                }
                _ => return Some(entry),
            }
        }
        while hole > 0 && self.slots[(hole - 1) / 2][0] >= entry[0] {
            self.slots[hole] = self.slots[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        self.slots[hole] = entry;
        dropped
    }

    /// Takes the least entry, and leaves zeros in the slot that falls free.
    #[inline]
    pub(super) fn pop(&mut self, work: &mut u32) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        let (least, last) = (self.slots[0], core::mem::take(&mut self.slots[self.len]));
        let (heap, mut hole) = (&mut self.slots[..self.len], 0);
        while let Some(left) = heap.get(2 * hole + 1) {
            let child =
                2 * hole + 1 + usize::from(heap.get(2 * hole + 2).is_some_and(|right| right[0] < left[0]));
            if heap[child][0] >= last[0] {
                break;
            }
            (heap[hole], hole) = (heap[child], child);
            *work += 1;
        }
        if let Some(slot) = heap.get_mut(hole) {
            *slot = last;
        }
        Some(least)
    }

    pub(super) fn wipe(&mut self) {
        self.slots[..self.len].fill([0; 2]);
    }
}
