//! Tiles, line of sight, collision and path search, over any map that implements [`Grid`].

mod collision;
mod grid;
mod search;
mod sight;

pub(crate) use collision::fits;
pub use collision::{MAX_RADIUS, can_walk, slide};
pub use grid::{Grid, TILE_SIZE, TextMap, Tile};
pub use search::{PackedGrid, Progress, Search};
pub use sight::line_of_sight;
