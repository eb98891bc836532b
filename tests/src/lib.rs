//! Shared parts of the tests that cross crates.

pub mod crowd;
pub mod device;
pub mod sound;
pub mod trial;
