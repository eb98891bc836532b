//! Saving a world's state, and going back to it.

mod read;
mod schema;
mod write;
