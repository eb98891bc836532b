//! `tinyfauna check`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tinyfauna_core::authoring::Compiled;
use tinyfauna_firmware::{BOARD_WORDS, pack};

use crate::output::Output;
use crate::report::{Diagnostic, Outcome, printable, warn};
use crate::scene::{self, SceneFile};
use crate::table::Table;

const BOARDS: [&str; 2] = ["picosystem", "pico-lcd"];

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let source = scene::source(&args.scene)?;
    let compiled = scene::compile(&source)?;
    let file = SceneFile::from_compiled(&source, &compiled)?;
    compiled.warnings().iter().for_each(|warning| warn(&Diagnostic::from(warning.clone())));
    if args.json {
        return Output::print(format_args!("{}\n", as_json(&file, &compiled))).map(|()| Outcome::Success);
    }
    let (scene, game) = (file.scene(), file.start(None)?);
    let (width, height) = scene.size();
    let mut out = Output::stdout();
    writeln!(out, "{} is valid: {width}x{height} tiles\n", printable(args.scene.display()))?;

    let mut table = Table::with_heading(["species", "at start", "at most"]);
    for species in scene.species() {
        let count = game.world().population(species.id());
        table.row([species.name().into(), count.to_string(), species.limit().to_string()]);
    }
    writeln!(out, "{table}")?;

    let kib = |bytes: usize| bytes.div_ceil(1024);
    let verdict = match pack::fits(scene) {
        Ok(()) => format!(
            "fits, in {} of {} KiB of memory and {} of {} KiB of a pack",
            kib(scene.memory_words() * 4),
            kib(BOARD_WORDS * 4),
            kib(pack::len(&[scene])),
            kib(pack::MAX_BYTES)
        ),
        Err(limit) => format!("does not fit: {limit}"),
    };
    let mut table = Table::default();
    BOARDS.into_iter().for_each(|board| table.row([board, &verdict]));
    write!(out, "{table}")?;
    out.finish()?;
    Ok(Outcome::Success)
}

fn as_json(file: &SceneFile, compiled: &Compiled) -> Value {
    let warnings = compiled.warnings().iter().map(|warning| {
        json!({
            "file": warning.file().display().to_string(),
            "line": warning.line(),
            "message": warning.message(),
            "help": warning.help(),
        })
    });
    json!({ "scene": file.name(), "fits": pack::fits(file.scene()).is_ok(), "warnings": warnings.collect::<Value>() })
}
