//! Compiles scene and map files. This is the only part of the crate that needs `std`.

mod error;
mod text;

pub use error::Error;
pub use text::{MAX_FILE_SIZE, read_text};
