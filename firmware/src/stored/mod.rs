//! What outlives a run: saves and packs.

pub mod pack;
mod profile;
mod save;
pub mod storage;

pub(crate) use profile::Profile;
pub(crate) use save::Settings;
