//! `tinyfauna check`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tinyfauna_firmware::pack;

use crate::device::Board;
use crate::errors;
use crate::output::Output;
use crate::report::Outcome;
use crate::scene::{self, SceneFile};
use crate::table::Table;
use crate::text::{json_line, printable_cell};
use crate::warnings::Warnings;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// Check it against this board only
    #[arg(long, value_enum, ignore_case = true)]
    board: Option<Board>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    fn boards(&self) -> &[Board] {
        self.board.as_ref().map_or(Board::ALL, std::slice::from_ref)
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let source = scene::source(&args.scene)?;
    let compiled = errors::compile(&source)?;
    let file = SceneFile::from_compiled(&source, &compiled)?;
    let warnings = Warnings::report(&source, &compiled, args.boards())?;
    if args.json {
        Output::print(json_line(&as_json(args, &file, &warnings))?)?;
        return Ok(Outcome::Success);
    }
    let (scene, game) = (file.scene(), file.start(None)?);
    let (width, height) = scene.size();
    let mut out = Output::stdout();
    writeln!(out, "{} is valid: {width}x{height} tiles\n", printable_cell(args.scene.display()))?;

    let mut table = Table::with_heading(["species", "at start", "at most"]);
    for species in scene.species() {
        let count = game.world().population(species.id());
        table.row([species.name().into(), count.to_string(), species.limit().to_string()]);
    }
    writeln!(out, "{table}")?;

    let kib = |bytes: usize| bytes.div_ceil(1024);
    let verdict = |words| match pack::fits(scene, words) {
        Ok(()) => format!(
            "fits, in {} of {} KiB of memory and {} of {} KiB of a pack",
            kib(scene.memory_words() * 4),
            kib(words * 4),
            kib(pack::len(&[scene])),
            kib(pack::MAX_BYTES)
        ),
        Err(limit) => format!("does not fit: {limit}"),
    };
    let mut table = Table::default();
    for &board in args.boards() {
        let time =
            warnings.forecast.frame_ms(board).map(|ms| format!("; a frame takes up to about {ms:.0} ms"));
        table.row([board.name(), &(verdict(board.world_words()) + &time.unwrap_or_default())]);
    }
    write!(out, "{table}")?;
    let words = Board::least_world_words();
    if pack::fits(scene, words).is_err() && args.boards().iter().any(|board| board.has_room(scene)) {
        writeln!(out, "\nIt needs over {} KiB of memory, so give `pack` a --board.", kib(words * 4))?;
    }
    out.finish()?;
    Ok(Outcome::Success)
}

fn as_json(args: &Args, file: &SceneFile, warnings: &Warnings) -> Value {
    let fits = |words| pack::fits(file.scene(), words).is_ok();
    let boards = args.boards().iter().map(|&board| {
        json!({
            "board": board.name(),
            "fits": fits(board.world_words()),
            "memory_bytes": board.world_words() * 4,
            "frame_ms": warnings.forecast.frame_ms(board).map(|ms| (ms * 10.0).round() / 10.0),
        })
    });
    json!({
        "scene": file.name(),
        "fits": fits(args.board.map_or_else(Board::least_world_words, Board::world_words)),
        "warnings": warnings.to_json(),
        "memory_bytes": file.scene().memory_words() * 4,
        "boards": boards.collect::<Value>(),
    })
}
