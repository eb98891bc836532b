//! Common sense, on whole animals: scenes from other games' bug reports, and the audit of our own.

mod built_in;
mod cases;
mod detectors;
mod generated;
mod laws;
mod play;
mod reports;
