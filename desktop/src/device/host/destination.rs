//! The options that say where a UF2 goes.

use std::path::PathBuf;

use anyhow::Result;

use super::drive;
use crate::device::{Board, Chip};
use crate::output::{self, Kind, Output, Written};
use crate::report::{note, unless_closed};

/// Where a UF2 goes: to a file, to a drive, or with neither to the board that is plugged in.
#[derive(Debug, clap::Args)]
pub(crate) struct Destination {
    /// Write the UF2 to this file, and leave any board alone
    #[arg(long, short, value_name = "FILE.uf2")]
    out: Option<PathBuf>,
    /// The board's RPI-RP2 or RP2350 drive, if it is not found by itself
    #[arg(long, value_name = "DIR")]
    drive: Option<PathBuf>,
}

impl Destination {
    /// Refuses a destination that cannot work for any of `boards`, before a long build is spent on it.
    pub(crate) fn check(&self, kind: Kind, boards: &[Board]) -> Result<()> {
        self.out.as_deref().map(|out| Output::create("--out", kind, out)).transpose()?;
        self.drive.as_deref().map_or(Ok(()), |drive| drive::check(drive, boards))
    }

    /// Delivers a UF2, under `name` if to a drive. If there is none, says how to bring it up on `boards`.
    ///
    /// The UF2 is for the drive's chip, or where no drive tells, for that of the first of `boards`.
    pub(crate) fn deliver(
        &self,
        kind: Kind,
        uf2: impl Fn(Chip) -> Vec<u8>,
        name: &str,
        boards: &[Board],
    ) -> Result<()> {
        let drive = match (&self.drive, &self.out) {
            (None, None) => Some(drive::find(boards)?),
            (drive, _) => drive.clone(),
        };
        let chip = drive.as_deref().and_then(drive::chip).unwrap_or(boards[0].chip());
        let uf2 = uf2(chip);
        let out = self.out.as_deref().map(|out| Output::create("--out", kind, out)).transpose()?;
        let written = unless_closed(out.map(|out| out.close_with(&uf2)).transpose())?.flatten();
        if let Some(drive) = &drive {
            drive::copy(kind, &uf2, drive, name)?;
        }
        written.map(Written::put_in_place).transpose()?;
        if let Some(out) = self.out.as_deref().filter(|out| !output::is_stdout(out)) {
            note(format_args!("Wrote {}", out.display()));
        }
        if drive.as_deref().and_then(drive::chip).is_none() && boards.iter().any(|board| board.chip() != chip)
        {
            note(format_args!("It is for {chip} boards. For any other, give --board."));
        }
        Ok(())
    }
}
