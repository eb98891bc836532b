//! A copy of a map at one bit a tile, so that a search reads a stretch of a line at once.

use super::compass::{Direction, Spot};
use super::scan::{Scan, Scanner};
use crate::map::{Grid, Tile};

/// A copy of which tiles are open, for [`Search::run_packed`](super::Search::run_packed).
///
/// It takes half a byte a tile, in storage that you lend it, and is made in one pass over the map. It
/// pays on a large map and a 64-bit processor. On a microcontroller, search the map itself.
///
/// ```
/// use tinyfauna_core::map::{PackedGrid, Progress, Search, TextMap, Tile};
///
/// let map = TextMap::new(&[".#.", "..."]);
/// let mut bytes = [0; PackedGrid::bytes(3, 2)];
/// let mut packed = PackedGrid::new(&map, &mut bytes).unwrap();
/// packed.set_open(Tile::new(1, 1), false);
///
/// let mut storage = [0; Search::words(8)];
/// let mut search = Search::start(&mut storage, Tile::new(0, 0), Tile::new(2, 0));
/// assert_eq!(search.run_packed(&packed, &mut 1000), Progress::NoPath);
/// ```
#[derive(Debug)]
pub struct PackedGrid<'a> {
    bytes: &'a mut [u8],
    width: u32,
    height: u32,
    views: [View; 4],
}

/// The map turned so that one of the straight directions runs along rising bits. Each line ends in a
/// closed tile, and there is a closed line on either side of the map.
#[derive(Clone, Copy, Debug)]
struct View {
    origin: i64,
    per_column: i64,
    per_row: i64,
    line_bytes: usize,
}

impl View {
    #[inline]
    fn locate(&self, spot: Spot) -> (usize, u32) {
        let bit = self.origin + i64::from(spot.x()) * self.per_column + i64::from(spot.y()) * self.per_row;
        ((bit >> 3) as usize, bit as u32 & 7)
    }
}

const fn line_bytes(length: u16) -> usize {
    length as usize / 8 + 1
}

const fn view_bytes(length: u16, lines: u16) -> usize {
    line_bytes(length) * (lines as usize + 2)
}

impl<'a> PackedGrid<'a> {
    /// The storage that a map of this size needs.
    pub const fn bytes(width: u16, height: u16) -> usize {
        2 * (view_bytes(width, height) + view_bytes(height, width)) + size_of::<u64>()
    }

    /// Copies a map, unless the storage is smaller than [`bytes`](Self::bytes).
    pub fn new(grid: &(impl Grid + ?Sized), storage: &'a mut [u8]) -> Option<Self> {
        let (width, height) = grid.size();
        let bytes = storage.get_mut(..Self::bytes(width, height))?;
        bytes.fill(0);

        let mut start = 0;
        let views = [0, 1, 2, 3].map(|direction| {
            let (length, lines) = if direction % 2 == 0 { (width, height) } else { (height, width) };
            let line = 8 * line_bytes(length) as i64;
            let (per_column, per_row) = [(1, line), (-line, 1), (-1, -line), (line, -1)][direction];
            let backwards = |step: i64, side: u16| -step.min(0) * (i64::from(side) - 1);
            let origin = 8 * start as i64 + line + backwards(per_column, width) + backwards(per_row, height);
            start += view_bytes(length, lines);
            View { origin, per_column, per_row, line_bytes: line_bytes(length) }
        });
        let mut packed = Self { bytes, width: width.into(), height: height.into(), views };
        for tile in (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x, y))) {
            packed.set_open(tile, grid.is_open(tile));
        }
        Some(packed)
    }

    /// Opens or closes a tile, to follow a change in the map. A tile off the map stays closed.
    #[inline]
    pub fn set_open(&mut self, tile: Tile, open: bool) {
        if self.contains(tile.into()) {
            for view in &self.views {
                let (byte, bit) = view.locate(tile.into());
                self.bytes[byte] = self.bytes[byte] & !(1 << bit) | u8::from(open) << bit;
            }
        }
    }

    #[inline]
    fn contains(&self, spot: Spot) -> bool {
        spot.x() < self.width && spot.y() < self.height
    }

    #[inline]
    fn word(&self, byte: usize) -> u64 {
        self.bytes
            .get(byte..byte.wrapping_add(8))
            .and_then(|bytes| bytes.try_into().ok())
            .map_or(0, u64::from_le_bytes)
    }
}

impl Scanner for PackedGrid<'_> {
    /// What is left of 64 bits after lining up on the starting tile.
    const REACH: u32 = 56;

    #[inline]
    fn is_open(&self, spot: Spot) -> bool {
        let (byte, bit) = self.views[0].locate(spot);
        self.contains(spot) && self.bytes[byte] >> bit & 1 != 0
    }

    #[inline]
    fn scan(&self, from: Spot, direction: Direction, limit: u32) -> Scan {
        let view = &self.views[direction as usize & 3];
        let (byte, bit) = view.locate(from);
        // Bit n of each of these is about the tile n + 1 steps on.
        let opening = |beside: u64| (beside >> bit >> 1) & !(beside >> bit);
        let left = opening(self.word(byte.wrapping_sub(view.line_bytes)));
        let right = opening(self.word(byte.wrapping_add(view.line_bytes)));
        let closed = !(self.word(byte) >> bit >> 1);

        let stop = (closed | left | right | 1 << (limit - 1)).trailing_zeros();
        let at_stop = |bits: u64| bits >> stop & 1 != 0;
        Scan {
            steps: stop + u32::from(!at_stop(closed)),
            blocked: at_stop(closed),
            opens_left: at_stop(left & !closed),
            opens_right: at_stop(right & !closed),
            work: 1,
        }
    }
}
