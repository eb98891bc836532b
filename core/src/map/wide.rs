//! The map as a body meets it that is wider than a tile.
//!
//! A square of radius r touches a wall exactly when a square of radius r − 8, half a tile up and left,
//! touches a block of 2 × 2 tiles that holds a wall. So the code for small bodies serves wide ones.

use super::grid::{Grid, TILE_SHIFT, TILE_SIZE, Tile, tile_of};
use super::pace::is_free;
use crate::math::{Length, Score, Vector};

/// The largest radius of a [`WideBody`](crate::motion::WideBody), which still fits a gap of two tiles.
pub const MAX_WIDE_RADIUS: Length = Length::from_pixels(15);

const HALF_TILE: Length = Length::from_pixels(TILE_SIZE / 2);

/// A view of a map in which each tile stands for a block of four: itself, and those right of and below it.
///
/// It is open where all four are, so its paths are those that a [`WideBody`](crate::motion::WideBody)
/// fits. Its pace is the slowest of the four. For sight, use the map itself.
///
/// ```
/// use tinyfauna_core::map::{Progress, Search, TextMap, Tile, WideGrid};
/// use tinyfauna_core::math::Vector;
///
/// let map = TextMap::new(&[
///     ".....",
///     "..#..",
///     ".....",
///     ".....",
/// ]);
/// let mut storage = [0; Search::words(32)];
/// let mut search = Search::start(&mut storage, Tile::new(0, 0), Tile::new(3, 0));
/// assert_eq!(search.run(&WideGrid::new(&map), &mut 1000), Progress::Found);
///
/// // It passes below the rock, because the gap above is too narrow.
/// let first = search.corners().next().map(|tile| WideGrid::to_map(tile.centre()));
/// assert_eq!(first, Some(Vector::from_pixels(16, 48)));
/// ```
#[derive(Debug)]
pub struct WideGrid<'a, G: ?Sized>(&'a G);

impl WideGrid<'_, ()> {
    /// Where a position on the map is on its wide grid: half a tile up and left.
    pub const fn from_map(position: Vector) -> Vector {
        let ((x, y), half) = (position.bits(), HALF_TILE.to_bits());
        Vector::from_bits(x.saturating_sub(half), y.saturating_sub(half))
    }

    /// Where a position on a wide grid is on its map.
    pub const fn to_map(position: Vector) -> Vector {
        let ((x, y), half) = (position.bits(), HALF_TILE.to_bits());
        Vector::from_bits(x.saturating_add(half), y.saturating_add(half))
    }

    /// The radius on a wide grid of a body with this radius on the map.
    pub(crate) const fn narrow_radius(radius: Length) -> Length {
        let (bits, least, most) = (radius.to_bits(), HALF_TILE.to_bits(), MAX_WIDE_RADIUS.to_bits());
        Length::from_bits(if bits < least {
            0
        } else if bits > most {
            most - least
        } else {
            bits - least
        })
    }

    /// The radius on the map of a body with this radius on a wide grid.
    pub(crate) const fn wide_radius(radius: Length) -> Length {
        Length::from_bits(radius.to_bits().saturating_add(HALF_TILE.to_bits()))
    }
}

impl<'a, G: Grid + ?Sized> WideGrid<'a, G> {
    /// The view of a map. It copies nothing.
    pub const fn new(map: &'a G) -> Self {
        Self(map)
    }

    /// The blocks that hold the tile under a position on the map.
    fn blocks_at(&self, position: Vector) -> impl Iterator<Item = Tile> {
        let (x, y) = (position.x.to_bits() >> TILE_SHIFT, position.y.to_bits() >> TILE_SHIFT);
        (0..4).filter_map(move |corner| tile_of(self, x - (corner & 1), y - (corner >> 1)))
    }

    /// The nearest open block that holds the tile under a position on the map.
    pub(crate) fn room_at(&self, position: Vector) -> Option<Tile> {
        nearest(self.blocks_at(position).filter(|&block| self.is_open(block)), position)
    }

    /// A position on the map as one on this grid. By a wall it would be in a closed block, so it moves into
    /// the nearest open one that covers its tile, if there is one.
    pub(crate) fn nearest_to(&self, position: Vector) -> Option<Vector> {
        self.room_at(position).map(|block| inside(block, WideGrid::from_map(position)))
    }

    /// The goal and the reach on this grid for a trip between two positions on the map.
    pub(crate) fn approach(&self, from: Vector, goal: Vector, reach: Length) -> (Vector, Length) {
        let exact = WideGrid::from_map(goal);
        // A trip ends beside a closed goal, whichever side it comes from.
        let beside = |sides: usize| {
            let blocks =
                self.blocks_at(goal).filter(|&block| !self.is_open(block) && self.open_sides(block) >= sides);
            nearest(blocks, from).map(|block| inside(block, exact))
        };
        let moved = match self.nearest_to(goal) {
            Some(near) if self.is_pinch(goal) && Tile::at(near) != Tile::at(WideGrid::from_map(from)) => {
                beside(2)
            }
            Some(near) => Some(near),
            None => beside(1),
        };
        moved.map_or((exact, reach), |moved| (moved, (reach - exact.distance(moved)).max(Length::ZERO)))
    }

    fn open_sides(&self, Tile { x, y }: Tile) -> usize {
        let sides = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        sides.into_iter().filter(|&(x, y)| is_free(self, Tile::new(x, y))).count()
    }

    /// Whether a position's tile is all that two open blocks share, so that only one may be within reach.
    fn is_pinch(&self, position: Vector) -> bool {
        let mut open = self.blocks_at(position).filter(|&block| self.is_open(block));
        matches!((open.next(), open.next()), (Some(one), Some(other)) if one.x != other.x && one.y != other.y)
    }
}

/// The nearest position inside a block.
fn inside(block: Tile, position: Vector) -> Vector {
    let clamp = |part: Length, middle: Length| {
        part.clamp(middle - HALF_TILE, middle + HALF_TILE - Length::from_bits(1))
    };
    Vector::new(clamp(position.x, block.centre().x), clamp(position.y, block.centre().y))
}

/// The block whose middle is nearest to a position on the map.
fn nearest(blocks: impl Iterator<Item = Tile>, position: Vector) -> Option<Tile> {
    blocks.min_by_key(|block| WideGrid::to_map(block.centre()).distance(position))
}

fn tiles_of(Tile { x, y }: Tile) -> [Tile; 4] {
    let (right, below) = (x.saturating_add(1), y.saturating_add(1));
    [Tile::new(x, y), Tile::new(right, y), Tile::new(x, below), Tile::new(right, below)]
}

impl<G: Grid + ?Sized> Grid for WideGrid<'_, G> {
    fn size(&self) -> (u16, u16) {
        let (width, height) = self.0.size();
        (width.saturating_sub(1), height.saturating_sub(1))
    }

    fn is_open(&self, block: Tile) -> bool {
        tiles_of(block).into_iter().all(|tile| self.0.is_open(tile))
    }

    fn pace(&self, block: Tile) -> Score {
        tiles_of(block).into_iter().fold(Score::ONE, |slowest, tile| slowest.min(self.0.pace(tile)))
    }
}
