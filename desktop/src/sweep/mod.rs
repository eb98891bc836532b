//! Many runs of one scene, over seeds and parameter values, on all cores.

mod detail;
mod heritage;
mod key;
mod rows;
mod summary;
mod tally;
mod variant;

use std::ops::Range;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

pub(crate) use rows::Rows;
pub(crate) use summary::Summary;
use tally::Run;
pub(crate) use variant::{Variant, Vary};

use crate::script::Script;

/// How many results are held at once, so that memory does not grow with the sweep.
const BATCH: usize = 1024;

/// Runs every variant with every seed, and hands each result over with its variant's index.
///
/// Results come in order of variant and then seed, whichever thread finishes first.
pub(crate) fn for_each_run(
    variants: &[Variant],
    seeds: Range<u64>,
    ticks: u32,
    script: &Script,
    progress: &ProgressBar,
    mut take: impl FnMut(usize, Run) -> Result<()>,
) -> Result<()> {
    let mut jobs =
        (0..variants.len()).flat_map(|variant| seeds.clone().map(move |seed| (variant, seed as u32)));
    loop {
        let batch: Vec<_> = jobs.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return Ok(());
        }
        let play = |&(variant, seed): &(usize, u32)| {
            Run::play(&variants[variant].scene, seed, ticks, script).inspect(|_| progress.inc(1))
        };
        let runs: Vec<_> = batch.par_iter().with_max_len(1).map(play).collect();
        batch.iter().zip(runs).try_for_each(|(&(variant, _), run)| take(variant, run?))?;
    }
}
