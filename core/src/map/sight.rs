use super::grid::{Grid, TILE_SHIFT, Tile, tile_of};
use crate::math::Vector;
use crate::work::{self, Task};

/// Whether nothing blocks sight between two positions.
///
/// It is symmetric, and it never sees through the point where two walls touch corners. The tiles at
/// the two ends do not count, so a creature in tall grass sees out and is seen.
///
/// ```
/// use tinyfauna_core::map::{TextMap, Tile, line_of_sight};
///
/// let map = TextMap::new(&[
///     ".#.",
///     "...",
/// ]);
/// assert!(!line_of_sight(&map, Tile::new(0, 0).centre(), Tile::new(2, 0).centre()));
/// assert!(line_of_sight(&map, Tile::new(0, 1).centre(), Tile::new(2, 1).centre()));
/// ```
pub fn line_of_sight(grid: &(impl Grid + ?Sized), from: Vector, to: Vector) -> bool {
    every_tile_between(grid, from, to, |tile| !grid.blocks_sight(tile))
}

/// Whether both ends are on the map and every tile that the line touches between their tiles passes.
#[inline]
pub(crate) fn every_tile_between(
    grid: &(impl Grid + ?Sized),
    from: Vector,
    to: Vector,
    passes: impl Fn(Tile) -> bool,
) -> bool {
    // Quarter pixels keep the products below in 32 bits on the largest grid.
    const DROPPED: u32 = 6;
    const SIDE: i32 = 1 << (TILE_SHIFT - DROPPED);

    let ((x0, y0), (x1, y1)) = (from.bits(), to.bits());
    let (mut x, mut y) = (x0 >> TILE_SHIFT, y0 >> TILE_SHIFT);
    let (end_x, end_y) = (x1 >> TILE_SHIFT, y1 >> TILE_SHIFT);
    if tile_of(grid, x, y).is_none() || tile_of(grid, end_x, end_y).is_none() {
        return false;
    }
    let passes = |x: i32, y: i32| passes(Tile::new(x as u16, y as u16));

    // The line runs between the middles of quarter pixels, so it never starts on a tile's edge.
    let axis = |start: i32, end: i32| {
        let (start, end) = (start >> DROPPED, end >> DROPPED);
        let inside = 2 * (start & (SIDE - 1)) + 1;
        if end >= start { (1, end - start, 2 * SIDE - inside) } else { (-1, start - end, inside) }
    };
    let ((step_x, across, edge_x), (step_y, down, edge_y)) = (axis(x0, x1), axis(y0, y1));

    // Negative while the next upright edge is nearer along the line than the next level one.
    let mut lead = edge_x * down - edge_y * across;
    let mut edges = (end_x - x).abs() + (end_y - y).abs();
    work::note(Task::Line, 2);
    while edges > 1 {
        work::note(Task::Line, 1);
        if lead == 0 && !(passes(x + step_x, y) && passes(x, y + step_y)) {
            return false;
        }
        let before = lead;
        if before <= 0 {
            x += step_x;
            lead += 2 * SIDE * down;
            edges -= 1;
        }
        if before >= 0 {
            y += step_y;
            lead -= 2 * SIDE * across;
            edges -= 1;
        }
        if edges > 0 && !passes(x, y) {
            return false;
        }
    }
    true
}
