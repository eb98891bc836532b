use crate::math::{Length, Vector};
use crate::work::{self, Task};

/// Shifting the bits of a `Length` right by this gives cells, which are 4 tiles wide.
const CELL_SHIFT: u32 = 14;
/// An entry has an item's number in its low bits. Above them is the set of the groups of that item and all those after it
/// in its cell, so an empty cell is zero, and a look stops as soon as nobody is left whom it wants.
const NONE: u32 = 0;
/// The numbers of a game's own items, which are all of one group, and those of a world's creatures.
const ANY_NUMBER: u32 = u32::MAX >> 1;
const NUMBER: u32 = (1 << 18) - 1;
const EVERY_GROUP: u32 = !NUMBER;

/// A set of the groups that a world's creatures are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Groups(u32);

impl Groups {
    pub(crate) const NONE: Self = Self(0);
    /// Those of any species that are running from something, and those that may be going for someone.
    pub(crate) const FLEEING: Self = Self(1 << 31);
    pub(crate) const HUNTING: Self = Self(1 << 30);

    /// Those of a set of species. The species from the twelfth on share one.
    #[inline]
    pub(crate) const fn of(species: u32) -> Self {
        const LAST: u32 = EVERY_GROUP.count_ones() - 3;
        let own = species & ((1 << LAST) - 1) | ((species >> LAST != 0) as u32) << LAST;
        Self(own << NUMBER.count_ones())
    }

    /// The byte that holds those two, for a small table.
    pub(crate) const fn top_byte(self) -> u8 {
        (self.0 >> 24) as u8
    }

    #[inline]
    pub(crate) const fn from_top_byte(byte: u8) -> Self {
        Self((byte as u32) << 24)
    }

    #[inline]
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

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
        let Some(link) = self.links.get_mut(item).filter(|_| item <= ANY_NUMBER as usize) else {
            return false;
        };
        *link = core::mem::replace(
            &mut self.cells[(row * self.columns + column) as usize],
            item as u32 | !ANY_NUMBER,
        );
        true
    }

    /// Adds those of a species' creatures that have a `place` on the map, which also gives any other groups that they are
    /// in. They are numbered from `first`.
    #[inline(never)]
    pub(crate) fn insert_each<T>(
        &mut self,
        first: usize,
        species: u8,
        items: &[T],
        place: impl Fn(&T) -> Option<(Vector, Groups)>,
    ) {
        let (cells, columns) = (&mut *self.cells, self.columns);
        let mut entry = Groups::of(1 << species).0 | first as u32;
        #[allow(clippy::explicit_counter_loop, reason = "a small chip has no registers for a third iterator")]
        for (item, link) in items.iter().zip(&mut self.links[first..]) {
            if let Some((position, Groups(others))) = place(item)
                && let (x, y) = position.bits()
                && let cell = (y as u32 >> CELL_SHIFT) * columns + (x as u32 >> CELL_SHIFT)
                && let Some(head) = cells.get_mut(cell as usize)
            {
                *link = *head;
                *head = *link >> NUMBER.count_ones() << NUMBER.count_ones() | others | entry;
            }
            entry += 1;
        }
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

/// The creatures of one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    first: u32,
    links: &'a [u32],
}

impl Cell<'_> {
    /// Whether it may have any of some groups.
    pub(crate) const fn may_have(self, groups: Groups) -> bool {
        Groups(self.first).meets(groups)
    }

    #[inline]
    pub(crate) fn has_only(self, number: usize) -> bool {
        (self.first & NUMBER) as usize == number && self.links[number] == NONE
    }

    /// Goes over the first few, of all the `items` that there are.
    #[inline]
    pub(crate) fn each<T>(self, items: &[T], mut each: impl FnMut(usize, &T)) {
        let (links, mut entry, mut room) = (&self.links[..items.len()], self.first, Cells::MOST_OF_A_CELL);
        loop {
            let number = (entry << EVERY_GROUP.count_ones() >> EVERY_GROUP.count_ones()) as usize;
            entry = links[number];
            each(number, &items[number]);
            room -= 1;
            if entry == NONE || room == 0 {
                work::note(Task::Brush, (Cells::MOST_OF_A_CELL - room) as usize);
                return;
            }
        }
    }
}

/// A [look](Cells::look) that is under way.
struct Look<'a, F> {
    index: &'a Cells<'a>,
    position: Vector,
    wanted: u32,
    each: F,
    /// What is left of its fill of its own cell, of the ring round that, and of the rest.
    hunger: [u32; 3],
    is_whole: bool,
}

impl<F: FnMut(usize)> Look<'_, F> {
    /// Goes over the cell with a `head`.
    #[inline(never)]
    fn take_in(&mut self, head: u32, column: u32, row: u32) {
        let apart = |cell: u32, at: Length| cell.abs_diff(at.to_bits() as u32 >> CELL_SHIFT);
        let ring = apart(column, self.position.x).max(apart(row, self.position.y)).min(2) as usize;
        let most = self.hunger[ring].clamp(Cells::FEWEST_OF_A_CELL, Cells::MOST_OF_A_CELL);
        let (mut item, mut room) = (head, most);
        while item & self.wanted != 0 && room > 0 {
            (self.each)((item & NUMBER) as usize);
            item = self.index.links[(item & NUMBER) as usize];
            room -= 1;
        }
        work::note(Task::Neighbour, (most - room) as usize);
        self.is_whole &= item & self.wanted == 0;
        self.hunger[ring] = self.hunger[ring].saturating_sub(most - room);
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
    /// A look takes in no more than this many items of a cell, and this many of each once it has had its fill.
    const MOST_OF_A_CELL: u32 = 14;
    const FEWEST_OF_A_CELL: u32 = 2;
    /// Its fill of the items of the eight cells round its own, and of those beyond them.
    const FILL: u32 = 24;
    /// It goes over about this many cells beyond those.
    const MOST_CELLS: u32 = 64;

    /// The columns and rows of cells on a map of this size in tiles.
    pub(crate) const fn covering(size: (u16, u16)) -> (u32, u32) {
        (cells_along(size.0), cells_along(size.1))
    }

    /// The index that was left in some words.
    #[inline]
    pub(crate) const fn over(words: &'a [u32], (columns, rows): (u32, u32)) -> Self {
        let (cells, links) = words.split_at((columns * rows) as usize);
        Self { cells, links, columns, rows }
    }

    #[inline]
    fn near(self, position: Vector, radius: Length) -> impl Iterator<Item = usize> + 'a {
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
                if item != NONE {
                    most = most.checked_sub(1)?;
                    let number = (item & ANY_NUMBER) as usize;
                    item = *self.links.get(number)?;
                    return Some(number);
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

    /// Goes over the creatures of some groups in the cells within a radius, and perhaps others, with a bound on the
    /// work. The cells next to its own are always gone over. If the rest are too many, each `turn` takes
    /// other rows of them. It says whether it went over everything.
    #[inline]
    pub(crate) fn look(
        &self,
        position: Vector,
        radius: Length,
        Groups(wanted): Groups,
        turn: impl Fn() -> u32,
        each: impl FnMut(usize),
    ) -> bool {
        let ((left, top), (right, bottom)) = self.square(position, radius);
        let is_whole = (right - left + 1) * (bottom - top + 1) <= Self::MOST_CELLS;
        work::note(Task::Square, ((right - left + 1) * (bottom - top + 1)).min(Self::MOST_CELLS) as usize);
        let look = &mut Look {
            index: self,
            position,
            wanted,
            each,
            hunger: [Self::MOST_OF_A_CELL, Self::FILL, Self::FILL],
            is_whole,
        };
        for row in top..bottom + 1 {
            let (from, to) = match is_whole {
                true => (left, right + 1),
                false => self.part_of_row(position, radius, row, turn()),
            };
            let (start, mut column) = ((row * self.columns) as usize, from);
            for &head in &self.cells[start + from as usize..start + to as usize] {
                if head & wanted != 0 {
                    look.take_in(head, column, row);
                }
                column += 1;
            }
        }
        look.is_whole
    }

    /// The first column and the one after the last that a look takes of a row, when it cannot take all.
    #[inline(never)]
    fn part_of_row(&self, position: Vector, radius: Length, row: u32, turn: u32) -> (u32, u32) {
        let (((left, top), (right, bottom)), own) =
            (self.square(position, radius), self.cell(position.bits()));
        let (rows, height) = ((Self::MOST_CELLS / (right - left + 1)).max(1), bottom - top + 1);
        if (row - top + height - turn.wrapping_mul(rows) % height) % height < rows {
            (left, right + 1)
        } else if row.abs_diff(own.1) <= 1 {
            (left.max(own.0.saturating_sub(1)), right.min(own.0 + 1) + 1)
        } else {
            (left, left)
        }
    }

    /// Visits each cell that has anyone in it, within a radius that is small beside a cell.
    #[inline]
    pub(crate) fn each_cell(&self, position: Vector, radius: Length, mut each: impl FnMut(Cell<'a>)) {
        let ((left, top), (right, bottom)) = self.square(position, radius);
        for row in top..bottom + 1 {
            for cell in row * self.columns + left..row * self.columns + right + 1 {
                let first = self.cells[cell as usize];
                if first != NONE {
                    each(Cell { first, links: self.links });
                }
            }
        }
    }

    /// The first and the last cell within a radius of a position on the map.
    #[inline]
    fn square(&self, position: Vector, radius: Length) -> ((u32, u32), (u32, u32)) {
        let ((x, y), reach) = (position.bits(), radius.to_bits());
        (self.cell((x - reach, y - reach)), self.cell((x + reach, y + reach)))
    }

    #[inline]
    fn cell(&self, (x, y): (i32, i32)) -> (u32, u32) {
        let along = |bits: i32, count: u32| (bits.max(0) as u32 >> CELL_SHIFT).min(count - 1);
        (along(x, self.columns), along(y, self.rows))
    }
}
