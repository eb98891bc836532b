//! Compiles scene and map files. This is the only part of the crate that needs `std`.

mod edit;
mod error;
mod fields;
mod files;
mod import;
mod include;
mod scene;
mod source;
mod text;

pub use edit::{Edit, Pin};
pub use error::Error;
pub use fields::MAX_SCENE_SIZE;
#[doc(hidden)]
pub use fields::suggestion;
pub use files::{Disk, Files};
pub use import::MapFile;
pub use source::{Compiled, Source, Tunable};
pub use text::{MAX_FILE_SIZE, read_text};
