//! Saving a world's state, and going back to it.

mod facts;
mod read;
mod schema;
mod scratch;
mod stream;
mod write;
