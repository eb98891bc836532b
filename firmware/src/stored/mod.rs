//! What outlives a run: saves and packs, and the envelope that they share with snapshots.

mod envelope;
pub mod pack;
mod save;
pub mod storage;

pub(crate) use envelope::{Envelope, checksum};
pub(crate) use save::{Save, Settings};
