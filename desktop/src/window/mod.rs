//! The workbench window.
//!
//! A [`stage::Stage`] is the scene being worked on and its run, and knows nothing of the screen. The
//! panels only read it, and ask for changes with a [`request::Request`], which the
//! [`workbench::Workbench`] carries out at the end of the frame.
//!
//! It runs on a desktop and in a browser. What differs is in `native` and `site`, one of which is `platform`.

mod biography;
mod capture;
mod clock;
mod dialogs;
mod document;
mod editor;
mod factors;
mod handheld;
mod inspector;
mod keys;
mod layout;
#[cfg(any(target_family = "wasm", test))]
mod link;
#[cfg(not(target_family = "wasm"))]
mod native;
mod notices;
mod overlays;
mod packing;
mod plots;
mod pokes;
mod reference;
mod request;
mod rerun;
mod saved_runs;
mod saving;
#[cfg(target_family = "wasm")]
mod site;
mod stage;
mod story;

mod text_tab;
mod theme;
mod things;
mod timeline;
mod toolbar;
mod transport;
mod tuning;
mod workbench;
mod world_view;

#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
use native as platform;
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::open;
#[cfg(target_family = "wasm")]
use site as platform;
#[cfg(target_family = "wasm")]
pub use site::Site;
