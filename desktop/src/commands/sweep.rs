//! `tinyfauna sweep`

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;

use crate::output::{Kind, Output, Written, is_stdout};
use crate::report::{Outcome, note, progress_bar};
use crate::scene;
use crate::script::Script;
use crate::sweep::{Rows, Summary, Variant, Vary, for_each_run};
use crate::text::printable_cell;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// The seeds to run, from A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Range<u64>,
    /// How many ticks each run lasts, at 30 a second [default: as long as the input, or 1800]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// The player's buttons in every run, as for `run`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Values to try for a key, as in `species.wolf.run=50,60,70`. Given again, every combination is run
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<Vary>,
    /// Write one row for each run
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub(super) fn parse_seeds(text: &str) -> Result<Range<u64>, String> {
    let range = text.split_once("..").and_then(|(a, b)| Some(a.trim().parse().ok()?..b.trim().parse().ok()?));
    match range {
        None => Err("write two whole numbers, such as 0..100".into()),
        Some(range) if range.is_empty() => Err("the second number is left out, so it must be larger".into()),
        Some(range) if range.end > 1 << 32 => Err(format!("the largest seed is {}", u32::MAX)),
        Some(range) => Ok(range),
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let variants = Variant::all(&scene::source(&args.scene)?, &args.vary)?;
    let script = Script::load(args.input.as_deref())?;
    let ticks = script.run_length(args.ticks);
    let mut rows = None;
    if let Some(path) = &args.csv {
        rows = Some(Rows::new(Output::create("--csv", Kind::Csv, path)?, &variants[0])?);
    }
    let to_stdout = args.csv.as_deref().is_some_and(is_stdout);
    let progress = progress_bar((args.seeds.end - args.seeds.start) * variants.len() as u64, "runs", true);
    let mut summaries: Vec<_> = variants.iter().map(Summary::new).collect();
    for_each_run(&variants, args.seeds.clone(), ticks, &script, &progress, |variant, run| {
        summaries[variant].add(&run);
        rows.as_mut().map_or(Ok(()), |rows| rows.add(&variants[variant], &run))
    })?;
    progress.finish_and_clear();
    let written = rows.map(Rows::close).transpose()?;

    let (name, Range { start, end }) = (variants[0].scene.name(), &args.seeds);
    let player = args
        .input
        .as_ref()
        .map_or("presses nothing".into(), |file| format!("follows {}", printable_cell(file.display())));
    let text = format!(
        "{name}, seeds {start}..{end}, {ticks} ticks each\n\n{}",
        Summary::tables(&summaries, &player)
    );
    if to_stdout {
        note(text.trim_end());
    } else {
        Output::print(text)?;
    }
    written.map(Written::put_in_place).transpose()?;
    Ok(Outcome::Success)
}
