//! How long ground takes to cross.

use core::cell::Cell;

use super::grid::{Grid, Tile, tile_of};
use super::sight::every_tile_between;
use crate::math::{Score, Vector};

/// The time to cross a tile at full speed.
pub(crate) const FLAT: u32 = 1 << 10;

/// The time to cross a tile. Any pace under a 64th counts as a 64th.
#[inline]
pub(crate) fn price(pace: Score) -> u32 {
    let full = Score::ONE.bits();
    if pace.bits() >= full { FLAT } else { FLAT * full / pace.bits().max(full / 64) }
}

/// The time for a step between the middles of two neighbours with these prices.
#[inline]
pub(crate) const fn step_time(from: u32, to: u32, is_diagonal: bool) -> u32 {
    ((from + to) * if is_diagonal { 181 } else { 128 }) >> 8
}

/// Whether the tile is on the map and open.
#[inline]
pub(crate) fn is_free(grid: &(impl Grid + ?Sized), tile: Tile) -> bool {
    tile_of(grid, tile.x.into(), tile.y.into()).is_some_and(|tile| grid.is_open(tile))
}

/// The mean price of the tiles that a line enters.
pub(crate) fn mean_price(grid: &(impl Grid + ?Sized), from: Vector, to: Vector) -> u32 {
    let (delay, tiles) = (Cell::new(0_u32), Cell::new(1));
    every_tile_between(grid, from, to, |tile| {
        delay.set(delay.get().saturating_add(price(grid.pace(tile)) - FLAT));
        tiles.set(tiles.get() + 1);
        true
    });
    let last = Tile::at(to).filter(|&tile| is_free(grid, tile)).map_or(FLAT, |tile| price(grid.pace(tile)));
    match delay.get().saturating_add(last - FLAT) {
        0 => FLAT,
        delay => FLAT + delay / tiles.get(),
    }
}
