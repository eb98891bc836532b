//! Tiles, line of sight, collision and path search, over any map that implements [`Grid`].

mod collision;
mod grid;
mod pace;
mod search;
mod sight;
mod wide;

pub use collision::{MAX_RADIUS, can_walk, slide};
pub(crate) use collision::{covers_no_more, fits, is_open_between, nudge};
pub use grid::{Grid, TILE_SIZE, TextMap, Tile};
pub(crate) use pace::{FLAT, is_free, mean_price, price, step_time};
pub(crate) use search::{Direction, Priced, SearchMode, Spot, priced_words};
pub use search::{PackedGrid, Progress, Search};
pub use sight::line_of_sight;
pub use wide::{MAX_WIDE_RADIUS, WideGrid};
