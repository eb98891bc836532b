//! The command line. Each command is a module with an `Args` and a `run`.

mod audit;
mod check;
mod compile;
mod explain;
mod export;
mod flash;
mod new;
mod pack;
mod path;
mod play;
mod replay;
mod run;
mod scenes;
mod sweep;

use std::env;

use clap::{Parser, Subcommand};

use crate::report::Outcome;
use crate::text::printable_cell;

/// Creature AI for small machines: simulator, workbench and flashing tool.
///
/// With no command, it opens `meadow` in the window.
#[derive(Debug, Parser)]
#[command(name = "tinyfauna", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Open a scene in the window, to play, inspect and tune
    Play(play::Args),
    /// List the built-in scenes
    Scenes,
    /// Write a built-in scene as TOML, to make your own from
    New(new::Args),
    /// Say whether a scene is valid, and whether it fits each board
    Check(check::Args),
    /// Write a scene as bytes or a C header, for your own game
    Compile(compile::Args),
    /// Run a scene with no window
    Run(run::Args),
    /// Show why an animal decides as it does at one tick
    Explain(explain::Args),
    /// Play a recording in the window, or verify it
    Replay(replay::Args),
    /// Run many seeds and parameter values, and sum them up
    Sweep(sweep::Args),
    /// Run many seeds, and report what a player would call stupid
    Audit(audit::Args),
    /// Find shortest paths on a map file
    Path(path::Args),
    /// Build a board's firmware and put it on the board
    Flash(flash::Args),
    /// Put your own scenes on a board that has the firmware
    Pack(pack::Args),
    /// Write a game as one web page, or the workbench as a static site
    Export(export::Args),
}

/// Parses the process's arguments and runs the command they name.
pub(crate) fn run() -> anyhow::Result<Outcome> {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // The error quotes an argument, so it is made again from arguments that are safe to show.
        let shown = env::args_os().map(|argument| printable_cell(argument.display()));
        Cli::try_parse_from(shown).err().unwrap_or(error).exit()
    });
    match cli.command.unwrap_or_else(|| Command::Play(cli.play.into())) {
        Command::Play(args) => play::run(&args),
        Command::Scenes => scenes::run(),
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Compile(args) => compile::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Sweep(args) => sweep::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Path(args) => path::run(&args),
        Command::Flash(args) => flash::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Export(args) => export::run(&args),
    }
}
