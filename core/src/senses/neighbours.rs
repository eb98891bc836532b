use core::ops::ControlFlow;

use crate::math::{Length, Vector};

/// Shifting the bits of a `Length` right by this gives cells, which are 4 tiles wide.
const CELL_SHIFT: u32 = 14;
const NONE: u32 = u32::MAX;

/// Finds what is near a point without looking at everything. Clear and fill it each tick.
///
/// It lives in the caller's words: one for each item, and one for each 4x4 tiles of the map.
///
/// ```
/// use tinyfauna_core::math::{Length, Vector};
/// use tinyfauna_core::senses::Neighbours;
///
/// let mut storage = [0; Neighbours::words(2, (64, 64))];
/// let mut index = Neighbours::new(&mut storage, (64, 64)).unwrap();
/// index.insert(0, Vector::from_pixels(20, 20));
/// index.insert(1, Vector::from_pixels(900, 20));
/// assert!(index.near(Vector::ZERO, Length::from_pixels(50)).eq([0]));
/// ```
#[derive(Debug)]
pub struct Neighbours<'a> {
    cells: &'a mut [u32],
    links: &'a mut [u32],
    columns: u32,
    rows: u32,
}

const fn cells_along(tiles: u16) -> u32 {
    if tiles == 0 { 1 } else { (tiles as u32).div_ceil(4) }
}

impl<'a> Neighbours<'a> {
    /// The storage needed for a number of items on a map of this size in tiles.
    pub const fn words(items: usize, size: (u16, u16)) -> usize {
        items.saturating_add((cells_along(size.0) * cells_along(size.1)) as usize)
    }

    /// An empty index, or `None` if the storage is too small even for no items.
    pub fn new(storage: &'a mut [u32], size: (u16, u16)) -> Option<Self> {
        let (cells, links) = storage.split_at_mut_checked(Self::words(0, size))?;
        let mut index = Self::over(cells, links, size);
        index.clear();
        Some(index)
    }

    /// The index as it was left in these words.
    pub(crate) fn over(cells: &'a mut [u32], links: &'a mut [u32], size: (u16, u16)) -> Self {
        Self { cells, links, columns: cells_along(size.0), rows: cells_along(size.1) }
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.cells.fill(NONE);
    }

    /// Adds an item, by a number that no other has. It returns false if the storage has no room for that
    /// number. A position off the map counts as on its edge.
    #[inline]
    pub fn insert(&mut self, item: usize, position: Vector) -> bool {
        let (column, row) = self.read().cell(position.bits());
        let Some(link) = self.links.get_mut(item) else { return false };
        *link = core::mem::replace(&mut self.cells[(row * self.columns + column) as usize], item as u32);
        true
    }

    /// Every item within `radius`, and some a little further: check the distance of each.
    #[inline]
    pub fn near(&self, position: Vector, radius: Length) -> impl Iterator<Item = usize> + '_ {
        self.read().near(position, radius)
    }

    #[inline]
    pub(crate) fn read(&self) -> Cells<'_> {
        Cells { cells: self.cells, links: self.links, columns: self.columns, rows: self.rows }
    }
}

/// A [`Neighbours`] that can only be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells<'a> {
    cells: &'a [u32],
    links: &'a [u32],
    columns: u32,
    rows: u32,
}

impl<'a> Cells<'a> {
    /// A visit takes no more than this many items from a cell, this many in all, and about this many cells.
    const MOST: (u32, u32, u32) = (14, 48, 64);
    /// However many it has met, a visit takes in this many items of each further cell.
    const FEWEST: u32 = 2;

    pub(crate) const fn over(cells: &'a [u32], links: &'a [u32], size: (u16, u16)) -> Self {
        Self { cells, links, columns: cells_along(size.0), rows: cells_along(size.1) }
    }

    #[inline]
    pub(crate) fn near(self, position: Vector, radius: Length) -> impl Iterator<Item = usize> + 'a {
        let reach = Vector::new(radius.abs(), radius.abs());
        let ((left, top), (right, bottom)) =
            (self.cell((position - reach).bits()), self.cell((position + reach).bits()));
        let (mut cell, mut row_end) = (top * self.columns + left, top * self.columns + right);
        let last = bottom * self.columns + right;
        let mut item = self.cells[cell as usize];
        // A number inserted twice makes a ring of links, which this count gets out of.
        let mut most = self.links.len();
        core::iter::from_fn(move || {
            loop {
                if let Some(&next) = self.links.get(item as usize) {
                    most = most.checked_sub(1)?;
                    return Some(core::mem::replace(&mut item, next) as usize);
                }
                if cell != row_end {
                    cell += 1;
                } else if cell != last {
                    row_end += self.columns;
                    cell = row_end - (right - left);
                } else {
                    return None;
                }
                item = self.cells[cell as usize];
            }
        })
    }

    /// Like [`near`](Self::near) with a bound on the work, until `each` breaks. Its own cell comes first
    /// and then the rows round it. Each `turn` starts the further rows somewhere else, so that none is
    /// left out for long. It says whether it went over everything.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        position: Vector,
        radius: Length,
        turn: u32,
        mut each: impl FnMut(usize) -> ControlFlow<()>,
    ) -> bool {
        let reach = Vector::new(radius, radius);
        let ((left, top), (right, bottom)) =
            (self.cell((position - reach).bits()), self.cell((position + reach).bits()));
        let (column, row) = self.cell(position.bits());
        let (width, height) = (right - left + 1, bottom - top + 1);

        // The first item of its own cell, then of the eight round it, and then of the rest.
        let mut heads = heapless::Vec::<u32, { 9 + Cells::MOST.2 as usize }>::new();
        let mut note = |cell: u32| {
            if self.cells[cell as usize] != NONE {
                heads.push(self.cells[cell as usize]).ok();
            }
        };
        let (near_left, near_right) = (left.max(column.saturating_sub(1)), right.min(column + 1));
        let (near_top, near_bottom) = (top.max(row.saturating_sub(1)), bottom.min(row + 1));
        let own = row * self.columns + column;
        note(own);
        for y in near_top..near_bottom + 1 {
            for cell in y * self.columns + near_left..y * self.columns + near_right + 1 {
                if cell != own {
                    note(cell);
                }
            }
        }
        let is_wide = width * height > Self::MOST.2;
        if (left, top, right, bottom) != (near_left, near_top, near_right, near_bottom) {
            let rows = if is_wide { (Self::MOST.2 / width).max(1) } else { height };
            let mut y = if is_wide { top + turn.wrapping_mul(rows) % height } else { top };
            for _ in 0..rows {
                let is_near = (near_top..=near_bottom).contains(&y);
                for x in left..right + 1 {
                    if !(is_near && (near_left..=near_right).contains(&x)) {
                        note(y * self.columns + x);
                    }
                }
                y = if y == bottom { top } else { y + 1 };
            }
        }

        let (mut items_left, mut is_whole) = (Self::MOST.1, !is_wide);
        for &head in &heads {
            let (mut item, most) = (head, items_left.clamp(Self::FEWEST, Self::MOST.0));
            let mut room = most;
            while let Some(&next) = self.links.get(item as usize) {
                if room == 0 {
                    is_whole = false;
                    break;
                }
                room -= 1;
                if each(item as usize).is_break() {
                    return false;
                }
                item = next;
            }
            items_left = items_left.saturating_sub(most - room);
        }
        is_whole
    }

    /// Visits the first few items in each cell within a radius, which is small beside a cell.
    #[inline(always)]
    pub(crate) fn touch(
        &self,
        position: Vector,
        radius: Length,
        mut each: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let ((x, y), reach) = (position.bits(), radius.to_bits());
        let ((left, top), (right, bottom)) =
            (self.cell((x - reach, y - reach)), self.cell((x + reach, y + reach)));
        for row in top..bottom + 1 {
            for cell in row * self.columns + left..row * self.columns + right + 1 {
                let (mut item, mut room) = (self.cells[cell as usize], Self::MOST.0);
                while let Some(&next) = self.links.get(item as usize) {
                    if each(item as usize).is_break() {
                        return;
                    }
                    room -= 1;
                    item = if room == 0 { NONE } else { next };
                }
            }
        }
    }

    #[inline]
    fn cell(&self, (x, y): (i32, i32)) -> (u32, u32) {
        let along = |bits: i32, count: u32| (bits.max(0) as u32 >> CELL_SHIFT).min(count - 1);
        (along(x, self.columns), along(y, self.rows))
    }
}
