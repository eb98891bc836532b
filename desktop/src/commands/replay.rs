//! `tinyfauna replay`

use std::path::PathBuf;

use anyhow::Result;
use tinyfauna_firmware::ScreenSize;

use super::play::open_window;
use crate::inputs;
use crate::opening::Opening;
use crate::output::Output;
use crate::recording::{Difference, Recording};
use crate::report::Outcome;
use crate::units::hex;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A recording made with `--record`
    file: PathBuf,
    /// Open no window: run it again and name the first tick whose hash differs
    #[arg(long)]
    verify: bool,
    /// The size of the handheld's screen, from 128x128 to 320x240
    #[arg(long, value_name = "WxH", default_value_t, conflicts_with = "verify")]
    screen: ScreenSize,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    inputs::protect(&args.file);
    let recording = Recording::load(&args.file)?;
    if !args.verify {
        let advice = "`tinyfauna replay --verify` and `tinyfauna run` work without one";
        return open_window(Opening::Recording(recording), args.screen, None, advice);
    }
    let (outcome, verdict) = verify(&recording)?;
    let (scene, seed, ticks) = (recording.scene().name(), recording.seed(), recording.ticks());
    Output::print(format_args!("{scene}, seed {seed}, {ticks} ticks\n{verdict}\n"))?;
    Ok(outcome)
}

fn verify(recording: &Recording) -> Result<(Outcome, String)> {
    if let Some(note) = recording.rules_note() {
        let mut game = recording.game_at(0)?;
        while recording.advance(&mut game)? {}
        let snapshots = recording.snapshot_ticks().count();
        return Ok((
            Outcome::Success,
            format!("{note}\nIt played to its end through {snapshots} snapshots."),
        ));
    }
    Ok(match recording.verify()? {
        None => (Outcome::Success, "Every tick matches.".into()),
        Some(Difference { tick, recorded, replayed }) => (
            Outcome::Differs,
            format!(
                "It first differs at tick {tick}: recorded {}, replayed {}.",
                hex(recorded),
                hex(replayed)
            ),
        ),
    })
}
