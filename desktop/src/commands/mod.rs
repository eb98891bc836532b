//! The command line. Each command is a module with an `Args` and a `run`.

mod path;

use clap::{Parser, Subcommand};

use crate::report::Outcome;

/// Creature AI for small machines: simulator, workbench and flashing tool.
#[derive(Debug, Parser)]
#[command(name = "tinyfauna", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Find shortest paths on a map file
    Path(path::Args),
}

/// Parses the process's arguments and runs the command they name.
pub(crate) fn run() -> anyhow::Result<Outcome> {
    let cli = Cli::parse();
    let Some(command) = cli.command else { return Ok(Outcome::Success) };
    match command {
        Command::Path(args) => path::run(&args),
    }
}
