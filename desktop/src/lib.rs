//! The `tinyfauna` command: a simulator, a workbench and a flashing tool for creature AI.
//!
//! This crate is a program. To put animals in a game of your own, use `tinyfauna-core`.

mod commands;
mod output;
mod queries;
mod report;

use std::process::ExitCode;

/// Runs the command line of this process.
#[doc(hidden)]
pub fn main() -> ExitCode {
    report::finish(commands::run())
}
