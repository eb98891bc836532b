//! `tinyfauna new`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::output::{Output, is_stdout};
use crate::report::{Outcome, note};
use crate::scene::{BLANK, built_in, built_in_names};

const HEADER: &str = "\
# A tinyfauna scene. Times are in seconds, lengths in pixels (a tile is 16), speeds in pixels a second and
# angles in degrees. Weights, chances and shares go from 0 to 1. A key that is left out has its default.
#
#   tinyfauna play FILE     shows it, and reloads it each time you save
#   tinyfauna check FILE    finds mistakes, and says whether it fits the boards
#   tinyfauna pack FILE     puts it on a board, whose menu lists it by the `name` below
";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The built-in scene to start from, or `blank` for an empty field
    scene: PathBuf,
    /// The file to create. One that exists is never replaced
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let blank =
        args.scene.to_str().is_some_and(|name| name.trim().eq_ignore_ascii_case("blank")).then_some(BLANK);
    let text = built_in(&args.scene).map(|scene| scene.source()).or(blank).with_context(|| {
        format!(
            "there is no built-in scene `{}`; start from `blank`, or from one of {}",
            args.scene.display(),
            built_in_names()
        )
    })?;
    let mut out = Output::create_new(&args.out)?;
    write!(out, "{HEADER}\n{text}")?;
    out.finish()?;
    if !is_stdout(&args.out) {
        note(format_args!(
            "Wrote {}. `tinyfauna play` opens it, and reloads it as you edit.",
            args.out.display()
        ));
    }
    Ok(Outcome::Success)
}
