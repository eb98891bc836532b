//! `flash`: builds a board's firmware and puts it on the board.

use std::path::PathBuf;

use anyhow::Result;

use crate::device::{self, Board, Destination, Image};
use crate::inputs;
use crate::output::Kind;
use crate::report::{Outcome, note};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The board that the firmware is for
    #[arg(long, value_enum, ignore_case = true)]
    board: Board,
    /// A built image (UF2 or ELF), or the firmware's source [default: the source that came with this program]
    #[arg(long, value_name = "PATH")]
    firmware: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: Args) -> Result<Outcome> {
    let Args { board, firmware, destination } = args;
    destination.check(Kind::Firmware, &[board])?;
    let mut path = firmware.map_or_else(device::default_source, Ok)?;
    if path.is_dir() {
        path = device::build(&path, board)?;
        note(format_args!("The ELF, which reading the log needs, is {}", path.display()));
    }
    inputs::protect(&path);
    let image = Image::read(&path, board)?;
    note(format_args!("The firmware for {board} takes {} KiB of flash", image.bytes().len().div_ceil(1024)));
    destination.deliver(Kind::Firmware, |_| image.to_uf2(), &board.firmware_file(), &[board])?;
    Ok(Outcome::Success)
}
