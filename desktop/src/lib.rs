//! The `tinyfauna` command: a simulator, a workbench and a flashing tool for creature AI.
//!
//! This crate is a program. To put animals in a game of your own, use `tinyfauna-core`.
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a browser runs only the window")
)]

#[doc(hidden)]
pub mod audit;
mod awareness;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod decision;
#[doc(hidden)]
pub mod device;
mod errors;
mod events;
mod inputs;
mod interrupt;
mod lessons;
mod opening;
mod output;
mod page;
mod picture;
mod population;
mod queries;
mod recording;
mod report;
mod roster;
mod scene;
mod script;
#[cfg(not(target_family = "wasm"))]
mod sweep;
mod table;
mod text;
mod trace;
mod units;
mod vocabulary;
mod warnings;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

// For this project's own tests and fuzzers. They are no part of the crate's promises.
#[doc(hidden)]
pub use {
    picture::png, queries::parse as parse_queries, recording::Recording, report::Diagnostic, script::Script,
};

#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use window::Site;

/// Runs the command line of this process.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub fn main() -> ExitCode {
    interrupt::listen();
    report::finish(commands::run())
}
