//! Getting firmware and scenes onto a board.

mod board;
mod build;
mod drive;
mod image;
mod uf2;

use std::path::PathBuf;

use anyhow::Result;

pub use board::Board;
pub use build::{build, default_source};
pub use image::{Image, pack_uf2};

use crate::output::{self, Output};
use crate::report::note;

/// Where a UF2 goes: to a file, to a drive, or with neither to the board that is plugged in.
#[derive(Debug, clap::Args)]
pub(crate) struct Destination {
    /// Write the UF2 to this file, and leave any board alone
    #[arg(long, short, value_name = "FILE.uf2")]
    out: Option<PathBuf>,
    /// The board's RPI-RP2 drive, if it is not found by itself
    #[arg(long, value_name = "DIR")]
    drive: Option<PathBuf>,
}

impl Destination {
    /// Refuses a destination that cannot work, before a long build is spent on it.
    pub(crate) fn check(&self) -> Result<()> {
        self.out.as_deref().map(|out| Output::create("--out", out)).transpose()?;
        self.drive.as_deref().map_or(Ok(()), drive::check)
    }

    /// Delivers a UF2, under `name` if to a drive. If there is none, says how to bring it up on `boards`.
    pub(crate) fn deliver(&self, uf2: &[u8], name: &str, boards: &[Board]) -> Result<()> {
        if let Some(out) = &self.out {
            Output::create("--out", out)?.finish_with(uf2)?;
            if !output::is_stdout(out) {
                note(format_args!("Wrote {}", out.display()));
            }
        }
        let drive = match (&self.drive, &self.out) {
            (Some(drive), _) => drive.clone(),
            (None, Some(_)) => return Ok(()),
            (None, None) => drive::find(boards)?,
        };
        drive::copy(uf2, &drive, name)
    }
}
