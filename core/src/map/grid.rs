use crate::math::{Length, Score, Vector};

/// The side of a tile in pixels.
pub const TILE_SIZE: i32 = 16;

/// Shifting the bits of a `Length` right by this gives whole tiles.
pub(super) const TILE_SHIFT: u32 = 12;

impl Length {
    /// A whole number of tiles.
    pub const fn from_tiles(tiles: i32) -> Self {
        Self::from_pixels(tiles.saturating_mul(TILE_SIZE))
    }
}

/// A tile's column and row, counted from the top left.
///
/// ```
/// use tinyfauna_core::{map::Tile, math::Vector};
///
/// assert_eq!(Tile::at(Vector::from_pixels(40, 3)), Some(Tile::new(2, 0)));
/// assert_eq!(Tile::new(2, 0).centre(), Vector::from_pixels(40, 8));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tile {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Tile {
    /// The tile in a column and row.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The tile under a position, unless that is outside every possible map.
    #[inline]
    pub const fn at(position: Vector) -> Option<Self> {
        let (x, y) = position.bits();
        let (x, y) = (x as u32 >> TILE_SHIFT, y as u32 >> TILE_SHIFT);
        if (x | y) >> 16 == 0 { Some(Self::new(x as u16, y as u16)) } else { None }
    }

    /// The position of its middle.
    #[inline]
    pub const fn centre(self) -> Vector {
        let half = 1 << (TILE_SHIFT - 1);
        Vector::from_bits(((self.x as i32) << TILE_SHIFT) + half, ((self.y as i32) << TILE_SHIFT) + half)
    }
}

/// A map as sight, collision and path search need it. Implement it for your game's own map.
///
/// It is only asked about tiles inside its size. Everything outside counts as a wall.
///
/// ```
/// use tinyfauna_core::map::{Grid, Tile};
///
/// struct Level([[u8; 20]; 15]);
///
/// impl Grid for Level {
///     fn size(&self) -> (u16, u16) {
///         (20, 15)
///     }
///
///     fn is_open(&self, tile: Tile) -> bool {
///         self.0[usize::from(tile.y)][usize::from(tile.x)] == 0
///     }
/// }
/// ```
pub trait Grid {
    /// The width and height in tiles.
    fn size(&self) -> (u16, u16);

    /// Whether a creature may stand on the tile.
    fn is_open(&self, tile: Tile) -> bool;

    /// Whether the tile hides what is behind it. By default, every closed tile does.
    fn blocks_sight(&self, tile: Tile) -> bool {
        !self.is_open(tile)
    }

    /// The share of its full speed that a creature keeps on the tile. By default, all of it.
    ///
    /// A priced search and a path follower go round slow ground where that is quicker. To them a pace
    /// under a 64th, even zero, is a 64th.
    fn pace(&self, _tile: Tile) -> Score {
        Score::ONE
    }
}

/// The tile at signed coordinates, if the grid has it.
#[inline]
pub(super) fn tile_of(grid: &(impl Grid + ?Sized), x: i32, y: i32) -> Option<Tile> {
    let (width, height) = grid.size();
    ((x as u32) < u32::from(width) && (y as u32) < u32::from(height)).then(|| Tile::new(x as u16, y as u16))
}

/// A map drawn as rows of ASCII text, for small games, examples and tests.
///
/// `#` is a wall, `+` is a fence that can be seen through, and anything else is open. The first row
/// sets the width; where a later one is shorter, the rest of it is wall.
///
/// ```
/// use tinyfauna_core::map::{Grid, TextMap, Tile};
///
/// let map = TextMap::new(&[
///     "..#",
///     "...",
/// ]);
/// assert_eq!(map.size(), (3, 2));
/// assert!(!map.is_open(Tile::new(2, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextMap<'a> {
    rows: &'a [&'a str],
}

impl<'a> TextMap<'a> {
    /// A map from its rows, top first.
    pub const fn new(rows: &'a [&'a str]) -> Self {
        Self { rows }
    }

    fn symbol(&self, tile: Tile) -> u8 {
        let row = self.rows.get(usize::from(tile.y));
        row.and_then(|row| row.as_bytes().get(usize::from(tile.x))).copied().unwrap_or(b'#')
    }
}

impl Grid for TextMap<'_> {
    fn size(&self) -> (u16, u16) {
        let side = |length: usize| u16::try_from(length).unwrap_or(u16::MAX);
        (side(self.rows.first().map_or(0, |row| row.len())), side(self.rows.len()))
    }

    fn is_open(&self, tile: Tile) -> bool {
        !matches!(self.symbol(tile), b'#' | b'+')
    }

    fn blocks_sight(&self, tile: Tile) -> bool {
        self.symbol(tile) == b'#'
    }
}
