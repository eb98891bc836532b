//! Saving a world's state and going back to it, and taking creatures from one world to another.

mod extras;
mod lessons;
mod migrate;
mod party;
mod read;
mod save;
mod schema;
mod scratch;
mod stream;
mod write;

pub use migrate::{Change, Loss};
pub use party::{Party, PartyError};
