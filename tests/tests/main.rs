//! The tests that cross crates are one program, so that they share the firmware's builds and the emulators.

mod boards;
mod meadow;
mod minds;
mod release;
mod robustness;
mod savanna;
mod scenes;
mod stories;
mod wild_learning;
