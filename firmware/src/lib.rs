//! The handheld app.
#![no_std]
#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports, unused_macros)]

#[cfg(test)]
extern crate std;

mod draw;
mod input;
mod stored;

pub use draw::{Frame, HEIGHT, WIDTH, draw_panic};
pub use input::{Button, Buttons, Debouncer};
pub use stored::storage::{self, Storage, StorageError};
