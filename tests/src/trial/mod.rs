//! Trials by random scenes and damaged files, for the robustness tests, the soak and the fuzzer.

mod laws;
mod lives;
mod meddling;
mod samples;
mod scenes;
mod seals;
mod targets;

pub use laws::Laws;
pub use meddling::{any_input, meddle};
pub use scenes::any_scene;
pub use targets::{TARGETS, Target};
