//! Looking along a row or column for the next wall or jump point.

use super::compass::{Direction, Spot, left_of, right_of};
use crate::map::Grid;

/// What one look along a line found.
pub(super) struct Scan {
    /// How many open tiles it went over.
    pub(super) steps: u32,
    /// Whether the tile after those is closed.
    pub(super) blocked: bool,
    /// Whether a wall on that side ends beside the last of them, which makes it a jump point.
    pub(super) opens_left: bool,
    pub(super) opens_right: bool,
    pub(super) work: u32,
}

/// A map as the search reads it.
pub(super) trait Scanner {
    /// The most steps in one scan, which bounds how far a search overruns its budget.
    const REACH: u32;

    fn is_open(&self, spot: Spot) -> bool;

    /// Goes up to `limit` steps, from 1 to `REACH`, in a straight direction.
    fn scan(&self, from: Spot, direction: Direction, limit: u32) -> Scan;
}

/// Reads any grid, with one call for each tile that it looks at.
pub(super) struct TileByTile<'a, G: ?Sized> {
    grid: &'a G,
    width: u32,
    height: u32,
}

impl<'a, G: Grid + ?Sized> TileByTile<'a, G> {
    pub(super) fn new(grid: &'a G) -> Self {
        let (width, height) = grid.size();
        Self { grid, width: width.into(), height: height.into() }
    }
}

impl<G: Grid + ?Sized> Scanner for TileByTile<'_, G> {
    const REACH: u32 = 16;

    #[inline]
    fn is_open(&self, spot: Spot) -> bool {
        spot.x() < self.width && spot.y() < self.height && self.grid.is_open(spot.into())
    }

    #[inline]
    fn scan(&self, from: Spot, direction: Direction, limit: u32) -> Scan {
        let mut scan = Scan { steps: 0, blocked: false, opens_left: false, opens_right: false, work: 0 };
        let mut here = from;
        // The first round only learns what is beside the starting tile.
        let (mut left_was_open, mut right_was_open) = (true, true);
        loop {
            let left = self.is_open(here.moved(left_of(direction), 1));
            let right = self.is_open(here.moved(right_of(direction), 1));
            (scan.opens_left, scan.opens_right) = (left && !left_was_open, right && !right_was_open);
            if scan.opens_left || scan.opens_right || scan.steps == limit {
                break;
            }
            (left_was_open, right_was_open) = (left, right);
            here = here.moved(direction, 1);
            if !self.is_open(here) {
                scan.blocked = true;
                break;
            }
            scan.steps += 1;
        }
        scan.work = 3 * (scan.steps + 1);
        scan
    }
}
