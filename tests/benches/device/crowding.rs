//! Work stays bounded in scenes that heap animals together, or let them see right across the map.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_firmware::BuiltIn;
use toml_edit::{DocumentMut, Item};

use crate::run::Run;

const FRAMES: usize = 24;
const USUAL_THINK: i64 = 4;
const ONE_TILE: &str = include_str!("crowds/one-tile.toml");
const SEVEN_HUNDRED: &str = include_str!("crowds/seven-hundred.toml");
const FAR_SIGHT: &str = include_str!("crowds/far-sight.toml");

/// The cycles of a creature-tick, and of the part of it spent thinking for each time that it thinks.
#[derive(Clone, Copy, Debug)]
struct Cost {
    tick: f64,
    look: f64,
}

fn cost(text: &str, compiled: &Compiled, run: &Run) -> Result<Cost> {
    let scene: DocumentMut = text.parse()?;
    let (mut animals, mut looks) = (0.0, 0.0);
    for species in compiled.scene().species().skip(1) {
        let think = scene["species"][species.name()].get("think").and_then(Item::as_integer);
        animals += f64::from(species.limit());
        looks += f64::from(species.limit()) / think.unwrap_or(USUAL_THINK) as f64;
    }
    Ok(Cost { tick: run.per_creature_tick("tick"), look: run.per_creature_tick("think") * animals / looks })
}

/// The dearest look in those scenes, in cycles, and the most that a creature-tick grows
/// with ten times the animals on a tile. The runs come with them.
pub(crate) fn measure(crowd: &Run) -> Result<(f64, f64, Vec<Run>)> {
    let source = BuiltIn::find("crowd").context("there is no crowd")?.source();
    let usual = cost(source, &Source::new("crowd.toml", source).compile()?, crowd)?;
    let scenes = [
        ("one-tile", ONE_TILE.into()),
        ("one-tile-26", ONE_TILE.replace("count = 256", "count = 26")),
        ("seven-hundred", SEVEN_HUNDRED.into()),
        ("seventy", SEVEN_HUNDRED.replace("count = 700", "count = 70")),
        ("far-sight", FAR_SIGHT.into()),
    ];
    let play = |(name, text): &(&str, String)| {
        let compiled = Source::new(format!("{name}.toml"), text.as_str()).compile()?;
        let run = Run::new(name, compiled.scene(), FRAMES, false).context(name.to_string())?;
        Ok((cost(text, &compiled, &run)?, run))
    };
    let (costs, runs): (Vec<_>, Vec<_>) = scenes.par_iter().map(play).collect::<Result<_>>()?;
    println!("\n{:<14} {:>16} {:>10}", "cycles", "a creature-tick", "a look");
    for (name, cost) in scenes.iter().map(|&(name, _)| name).zip(&costs).chain([("crowd", &usual)]) {
        println!("{name:<14} {:>16.0} {:>10.0}", cost.tick, cost.look);
    }
    let dearest = costs.iter().map(|cost| cost.look).fold(0.0, f64::max);
    Ok((dearest, (costs[0].tick / costs[1].tick).max(costs[2].tick / costs[3].tick), runs))
}
