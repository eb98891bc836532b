//! The `tinyfauna` command: a simulator, a workbench and a flashing tool for creature AI.
//!
//! This crate is a program. To put animals in a game of your own, use `tinyfauna-core`.

#[doc(hidden)]
pub mod audit;
mod awareness;
mod commands;
mod decision;
#[doc(hidden)]
pub mod device;
mod events;
mod inputs;
mod interrupt;
mod opening;
mod output;
mod picture;
mod population;
mod queries;
mod recording;
mod report;
mod roster;
mod scene;
mod script;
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

/// Runs the command line of this process.
#[doc(hidden)]
pub fn main() -> ExitCode {
    interrupt::listen();
    report::finish(commands::run())
}
