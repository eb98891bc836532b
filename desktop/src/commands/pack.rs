//! `pack`: puts a designer's scenes on a board that already has the firmware.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tinyfauna_core::authoring::Compiled;
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::pack;

use crate::device::{Board, Destination, Packed};
use crate::output::Kind;
use crate::report::{Outcome, note};
use crate::scene;
use crate::warnings::Warnings;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// TOML files or built-in names. They replace any that were packed before
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// The board that they are for, with all its memory [default: any, with the memory that all have]
    #[arg(long, value_enum, ignore_case = true)]
    board: Option<Board>,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: Args) -> Result<Outcome> {
    let sources = args.scenes.iter().map(|path| scene::source(path)).collect::<Result<Vec<_>>>()?;
    let compiled = sources.iter().map(scene::compile).collect::<Result<Vec<_>, _>>()?;
    let boards = args.board.as_ref().map_or(Board::ALL, std::slice::from_ref);
    let words = args.board.map_or_else(Board::least_world_words, Board::world_words);
    args.destination.check(Kind::Pack, boards)?;
    let scenes: Vec<_> = compiled.iter().map(Compiled::scene).collect();
    for (&scene, path) in scenes.iter().zip(&args.scenes) {
        if let Err(limit) = pack::fits(scene, words) {
            let roomy = Board::ALL.iter().filter(|board| board.has_room(scene));
            let roomy = roomy.map(|board| board.name()).collect::<Vec<_>>().join(" or ");
            let advice = if roomy.is_empty() { roomy } else { format!("\nIt fits with --board {roomy}.") };
            bail!(
                "{} does not fit {}: {limit}{advice}",
                path.display(),
                args.board.map_or("a board", Board::name)
            );
        }
    }
    ensure_names_differ(&scenes, &args.scenes)?;
    let packed = Packed::new(&scenes).context("the scenes do not fit a board together")?;
    for (source, compiled) in sources.iter().zip(&compiled) {
        Warnings::report(source, compiled, boards)?;
    }

    let names: Vec<_> = scenes.iter().map(|scene| scene.name()).collect();
    let (used, room) = (pack::len(&scenes).div_ceil(1024), pack::MAX_BYTES / 1024);
    note(format_args!("Packed {} in {used} of {room} KiB, for the menu's \"Your scenes\"", names.join(", ")));
    args.destination.deliver(Kind::Pack, |chip| packed.to_uf2(chip), "tinyfauna-scenes.uf2", boards)?;
    Ok(Outcome::Success)
}

/// `paths` are where the scenes came from.
pub(super) fn ensure_names_differ(scenes: &[Scene<'_>], paths: &[PathBuf]) -> Result<()> {
    for (index, (scene, path)) in scenes.iter().zip(paths).enumerate() {
        if let Some(first) = scenes[..index].iter().position(|other| other.name() == scene.name()) {
            bail!(
                "{} and {} are both named \"{}\", so the menu could not tell them apart: change one's `name`",
                paths[first].display(),
                path.display(),
                scene.name()
            );
        }
    }
    Ok(())
}
