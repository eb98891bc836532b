//! `tinyfauna play`, which is also what `tinyfauna` alone does.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tinyfauna_core::world::CreatureId;
use tinyfauna_firmware::ScreenSize;

use crate::opening::{Moment, Opening};
use crate::output::{Kind, Output};
use crate::recording::MAX_TICKS;
use crate::report::Outcome;
use crate::scene::FIRST_SCENE;
use crate::script::Script;
use crate::warnings::load_and_warn;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    #[arg(default_value = FIRST_SCENE)]
    scene: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The seed [default: the scene's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The player's buttons, as for `run`. Press one to take over
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Open the run paused at this tick
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..i64::from(MAX_TICKS)))]
    tick: Option<u32>,
    /// The id of the animal to select
    #[arg(long, value_name = "ID")]
    creature: Option<u32>,
    /// When the window closes, write a recording of the run in it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The size of the handheld's screen, from 128x128 to 320x240
    #[arg(long, value_name = "WxH", default_value_t)]
    screen: ScreenSize,
}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self { scene: FIRST_SCENE.into(), options }
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    // A wrong scene or path is reported now, whether or not there is a display.
    load_and_warn(&args.scene)?;
    let record = args.options.record.as_deref();
    if let Some(path) = record {
        Output::create("--record", Kind::Recording, path)?;
    }
    let Options { seed, ref input, tick, creature, .. } = args.options;
    let moment =
        Moment { script: Script::load(input.as_deref())?, tick, creature: creature.map(CreatureId::new) };
    ensure!(moment.script.ticks() < MAX_TICKS, "a run in the window holds at most {MAX_TICKS} ticks");
    let opening = Opening::Scene { name: args.scene.clone(), seed, moment };
    let advice = "`tinyfauna run SCENE` works without one, and its `--png` saves the screen";
    open_window(opening, args.options.screen, record, advice)
}

#[cfg(feature = "window")]
pub(super) fn open_window(
    opening: Opening,
    screen: ScreenSize,
    record: Option<&Path>,
    advice: &str,
) -> Result<Outcome> {
    crate::window::open(opening, screen, record, advice).map(|()| Outcome::Success)
}

#[cfg(not(feature = "window"))]
pub(super) fn open_window(_: Opening, _: ScreenSize, _: Option<&Path>, advice: &str) -> Result<Outcome> {
    anyhow::bail!("this build has no window, as its `window` feature is off\n{advice}")
}
