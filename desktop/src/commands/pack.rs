//! `pack`: puts a designer's scenes on a board that already has the firmware.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tinyfauna_firmware::pack;

use crate::device::{self, Board, Destination};
use crate::report::{Outcome, note};
use crate::scene::SceneFile;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// TOML files or built-in names. They replace any that were packed before
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: Args) -> Result<Outcome> {
    let files = args.scenes.iter().map(|path| SceneFile::load(path)).collect::<Result<Vec<_>>>()?;
    args.destination.check()?;
    let scenes: Vec<_> = files.iter().map(SceneFile::scene).collect();
    for (index, (&scene, path)) in scenes.iter().zip(&args.scenes).enumerate() {
        pack::fits(scene).with_context(|| format!("{} does not fit a board", path.display()))?;
        if let Some(first) = scenes[..index].iter().position(|other| other.name() == scene.name()) {
            bail!(
                "{} and {} are both named \"{}\", so the menu could not tell them apart: change one's `name`",
                args.scenes[first].display(),
                path.display(),
                scene.name()
            );
        }
    }
    let uf2 = device::pack_uf2(&scenes).context("the scenes do not fit a board together")?;

    let names: Vec<_> = scenes.iter().map(|scene| scene.name()).collect();
    let (used, room) = (pack::len(&scenes).div_ceil(1024), pack::MAX_BYTES / 1024);
    note(format_args!("Packed {} in {used} of {room} KiB, for the menu's \"Your scenes\"", names.join(", ")));
    args.destination.deliver(&uf2, "tinyfauna-scenes.uf2", Board::ALL)?;
    Ok(Outcome::Success)
}
