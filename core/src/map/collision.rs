use super::grid::{Grid, TILE_SHIFT, tile_of};
use super::sight::every_tile_between;
use crate::math::{Length, Vector};
use crate::work::{self, Task};

/// The largest radius of a body, which still fits a gap of one tile. A larger one counts as this.
///
/// Against walls, a body is a square that reaches its radius from its position on each side. For a
/// larger creature there is [`WideBody`](crate::motion::WideBody).
pub const MAX_RADIUS: Length = Length::from_pixels(7);

/// The longest move that cannot jump a tile.
const STRIDE: i32 = 1 << (TILE_SHIFT - 1);

#[inline]
fn reach(radius: Length) -> i32 {
    radius.to_bits().clamp(0, MAX_RADIUS.to_bits())
}

#[inline]
fn is_open(grid: &(impl Grid + ?Sized), x: i32, y: i32) -> bool {
    tile_of(grid, x, y).is_some_and(|tile| grid.is_open(tile))
}

/// Whether a body at `position` is clear of walls.
pub(crate) fn fits(grid: &(impl Grid + ?Sized), position: Vector, radius: Length) -> bool {
    let ((x, y), reach) = (position.bits(), reach(radius));
    let sides = |middle: i32| {
        [middle.saturating_sub(reach) >> TILE_SHIFT, middle.saturating_add(reach) >> TILE_SHIFT]
    };
    sides(y).into_iter().all(|y| sides(x).into_iter().all(|x| is_open(grid, x, y)))
}

/// The nearest place where a body is clear of walls, looking no more than a few tiles away.
pub(crate) fn nudge(grid: &(impl Grid + ?Sized), position: Vector, radius: Length) -> Option<Vector> {
    const TILES: i32 = 8;
    if fits(grid, position, radius) {
        return Some(position);
    }
    let ((x, y), reach) = (position.bits(), reach(radius));
    let inside =
        |at: i32, tile: i32| at.clamp((tile << TILE_SHIFT) + reach, ((tile + 1) << TILE_SHIFT) - 1 - reach);
    let near = |middle: i32| (middle >> TILE_SHIFT) - TILES..=(middle >> TILE_SHIFT) + TILES;
    let mut nearest: Option<(Length, Vector)> = None;
    for row in near(y) {
        for column in near(x).filter(|&column| is_open(grid, column, row)) {
            // Beside a wall, it need only move along one axis.
            let (across, down) = (inside(x, column), inside(y, row));
            for place in [(across, y), (x, down), (across, down)].map(|(x, y)| Vector::from_bits(x, y)) {
                let distance = (place - position).length();
                if nearest.is_none_or(|(least, _)| distance < least) && fits(grid, place, radius) {
                    nearest = Some((distance, place));
                }
            }
        }
    }
    nearest.map(|(_, place)| place)
}

/// Where a body ends up after trying to move by `step`: it stops at walls and slides along them.
///
/// Sliding keeps only the part of the step that runs along the wall, so it is never faster. No step is
/// long enough to cross a wall. A body that starts off the map stays where it is.
///
/// ```
/// use tinyfauna_core::map::{TextMap, slide};
/// use tinyfauna_core::math::{Length, Vector};
///
/// let map = TextMap::new(&[".#", ".#"]);
/// let end = slide(&map, Vector::from_pixels(8, 8), Vector::from_pixels(100, 10), Length::from_pixels(4));
/// assert_eq!((end.x.pixels(), end.y.pixels()), (11, 18));
/// ```
#[inline]
pub fn slide(grid: &(impl Grid + ?Sized), position: Vector, step: Vector, radius: Length) -> Vector {
    if is_in_the_clear(grid, position, step, radius) {
        return position.stepped(step);
    }
    let ((x, y), (across, down), reach) = (position.bits(), step.bits(), reach(radius));
    if tile_of(grid, x >> TILE_SHIFT, y >> TILE_SHIFT).is_none() {
        return position;
    }
    if across.unsigned_abs() | down.unsigned_abs() < STRIDE as u32 * 2 {
        slide_once(grid, position, step, reach)
    } else {
        slide_by_parts(grid, position, step, reach)
    }
}

/// Whether a step on the map takes neither leading edge of a body into a new tile, and so can meet no wall.
#[inline]
fn is_in_the_clear(grid: &(impl Grid + ?Sized), position: Vector, step: Vector, radius: Length) -> bool {
    let (x, y) = position.bits();
    tile_of(grid, x >> TILE_SHIFT, y >> TILE_SHIFT).is_some() && covers_no_more(position, step, reach(radius))
}

/// Whether a step leaves the front of a square that has some `reach` on the tiles that it is on.
#[inline(always)]
pub(crate) fn covers_no_more(position: Vector, step: Vector, reach: i32) -> bool {
    let ((x, y), (across, down)) = (position.bits(), step.bits());
    let stays = |along: i32, step: i32| {
        let edge = if step > 0 { along + reach } else { along - reach };
        (edge ^ edge.wrapping_add(step)) >> TILE_SHIFT == 0
    };
    stays(x, across) && stays(y, down)
}

#[inline(never)]
fn slide_once(grid: &(impl Grid + ?Sized), position: Vector, step: Vector, reach: i32) -> Vector {
    let ((x, y), (across, down)) = (position.bits(), step.bits());
    work::note(Task::Line, 2);
    let x = advance(x, y, across, reach, |x, y| is_open(grid, x, y));
    Vector::from_bits(x, advance(y, x, down, reach, |y, x| is_open(grid, x, y)))
}

#[inline(never)]
fn slide_by_parts(grid: &(impl Grid + ?Sized), mut position: Vector, step: Vector, reach: i32) -> Vector {
    let (across, down) = step.bits();
    let mut halvings = 0;
    while (across.unsigned_abs() | down.unsigned_abs()) >> halvings >= STRIDE as u32 * 2 {
        halvings += 1;
    }
    // Each part takes an even share of the step, and the first ones take what is left over.
    let share = |whole: i32, part: u32| {
        let size = whole.unsigned_abs();
        ((size >> halvings) + u32::from(part < size & ((1 << halvings) - 1))) as i32 * whole.signum()
    };
    for part in 0..1 << halvings {
        position =
            slide_once(grid, position, Vector::from_bits(share(across, part), share(down, part)), reach);
    }
    position
}

/// Moves along one axis by at most a tile, stopping just short of a closed one.
#[inline]
fn advance(along: i32, beside: i32, step: i32, reach: i32, is_open: impl Fn(i32, i32) -> bool) -> i32 {
    let edge = if step > 0 { along + reach } else { along - reach };
    let entered = (edge + step) >> TILE_SHIFT;
    if entered == edge >> TILE_SHIFT
        || is_open(entered, (beside - reach) >> TILE_SHIFT)
            && is_open(entered, (beside + reach) >> TILE_SHIFT)
    {
        along + step
    } else if step > 0 {
        (entered << TILE_SHIFT) - 1 - reach
    } else {
        ((entered + 1) << TILE_SHIFT) + reach
    }
}

/// Whether a body can go straight from one position to another without meeting a wall.
///
/// The end may be nearer a wall than the radius, as when it is a smaller creature's position.
///
/// ```
/// use tinyfauna_core::map::{TextMap, can_walk};
/// use tinyfauna_core::math::{Length, Vector};
///
/// let map = TextMap::new(&[".#.", "..."]);
/// let (from, to) = (Vector::from_pixels(8, 21), Vector::from_pixels(40, 21));
/// assert!(can_walk(&map, from, to, Length::from_pixels(4)));
/// assert!(!can_walk(&map, from, to, Length::from_pixels(7)));
/// ```
pub fn can_walk(grid: &(impl Grid + ?Sized), from: Vector, to: Vector, radius: Length) -> bool {
    let ((x0, y0), (x1, y1), reach) = (from.bits(), to.bits(), reach(radius));
    let (column, row) = (x1 >> TILE_SHIFT, y1 >> TILE_SHIFT);
    if !is_open(grid, column, row) || tile_of(grid, x0 >> TILE_SHIFT, y0 >> TILE_SHIFT).is_none() {
        return false;
    }
    if reach == 0 {
        return is_open_between(grid, from, to);
    }
    // A body is narrower than a tile, so no wall fits between the tracks of its two outer corners.
    let lean = if (x1 > x0) == (y1 > y0) { -reach } else { reach };
    [(reach, lean), (-reach, -lean)].into_iter().all(|(across, down)| {
        let (mut x, mut y) = (x1 + across, y1 + down);
        if !is_open(grid, x >> TILE_SHIFT, y >> TILE_SHIFT) {
            let last = (1 << TILE_SHIFT) - 1;
            x = x.clamp(column << TILE_SHIFT, (column << TILE_SHIFT) + last);
            y = y.clamp(row << TILE_SHIFT, (row << TILE_SHIFT) + last);
        }
        is_open_between(grid, Vector::from_bits(x0 + across, y0 + down), Vector::from_bits(x, y))
    })
}

/// Whether every tile that a line crosses between its ends is open.
#[inline(never)]
pub(crate) fn is_open_between(grid: &(impl Grid + ?Sized), from: Vector, to: Vector) -> bool {
    every_tile_between(grid, from, to, |tile| grid.is_open(tile))
}
