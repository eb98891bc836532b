//! Compiles scene and map files. This is the only part of the crate that needs `std`.

mod error;
mod import;
mod text;

pub use error::Error;
pub use import::MapFile;
pub use text::{MAX_FILE_SIZE, read_text};
