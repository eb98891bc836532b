//! The eight buttons.

mod buttons;
mod debounce;

pub use buttons::{Button, Buttons};
pub use debounce::Debouncer;
