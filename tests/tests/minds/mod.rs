//! Common sense, on whole animals: scenes from other games' bug reports, and the audit of our own.

mod cases;
mod generated;
mod play;
mod reports;
