//! What outlives a run: saves and packs.

pub mod pack;
mod save;
pub mod storage;

pub(crate) use save::{Save, Settings};
