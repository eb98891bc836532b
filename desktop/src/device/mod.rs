//! Getting firmware and scenes onto a board, or into a browser.

mod board;
pub(crate) mod bundle;
mod chip;
#[cfg(not(target_family = "wasm"))]
mod host;
mod image;
mod timing;
mod uf2;

pub use board::Board;
pub use chip::Chip;
#[cfg(not(target_family = "wasm"))]
pub(crate) use host::{Destination, browser};
#[cfg(not(target_family = "wasm"))]
pub use host::{build, default_source};
pub(crate) use image::Packed;
pub use image::{Image, pack_uf2};
pub(crate) use timing::Forecast;
pub use timing::Timing;
