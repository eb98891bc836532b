//! Pixels, text and pictures. Nothing here knows about games.

pub(crate) mod art;
mod canvas;
mod frame;
mod panic;
mod shapes;
mod sprite;
pub(crate) mod text;
pub(crate) mod theme;

pub(crate) use canvas::{Area, Canvas};
pub(crate) use frame::draw_in_strips;
pub use frame::{Frame, HEIGHT, WIDTH};
pub use panic::draw_panic;
pub(crate) use sprite::{Coat, Light, Picture, Sheet};
