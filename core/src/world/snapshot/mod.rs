//! Saving a world's state, and going back to it.

mod extras;
mod migrate;
mod read;
mod save;
mod schema;
mod scratch;
mod stream;
mod write;

pub use migrate::{Change, Loss};
