//! What outlives a run: saves and packs, and the envelope that they share with snapshots.

pub mod storage;
