//! Audits a scene over many seeds, on all cores, and groups the findings by cause.

use std::ops::Range;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use tinyfauna_core::authoring::Source;

use super::finding::Finding;
use super::wording::Wording;
use super::{Auditor, seconds};
use crate::scene::SceneFile;
use crate::script::Script;

/// The most findings that a group keeps, so that memory does not grow with the audit.
const KEPT: usize = 100;
/// A run tells the progress bar of this many ticks at a time.
const STRIDE: u32 = 256;

/// All that an audit has found.
#[derive(Debug, Default)]
pub struct Report {
    /// The largest first.
    pub groups: Vec<Group>,
    /// How long the animals lived in all.
    pub creature_ticks: u64,
}

/// The findings that have one cause.
#[derive(Debug)]
pub struct Group {
    /// The first hundred, each with its seed, in order of seed and then of time.
    pub findings: Vec<(u32, Finding)>,
    /// How many there are in all, and how many seeds have any.
    pub count: usize,
    pub(crate) seeds: usize,
}

impl Report {
    /// Audits a scene's text, and gives a line about each group too.
    ///
    /// # Errors
    ///
    /// If the scene is not valid.
    pub fn of_source(
        source: &Source,
        seeds: Range<u64>,
        ticks: u32,
        script: &Script,
    ) -> Result<(Self, Vec<String>)> {
        let scene = SceneFile::compile(source)?;
        let report = Self::new(&scene, seeds, ticks, script, &ProgressBar::hidden())?;
        let line = |group: &Group| {
            let (seed, finding) = &group.findings[0];
            let wording = Wording::new(&scene, finding);
            let (sentence, cause) = (wording.sentence(), wording.cause(source).text);
            format!("{} like seed {seed}, tick {}. {sentence} {cause}", group.count, finding.tick)
        };
        let lines = report.groups.iter().map(line).collect();
        Ok((report, lines))
    }

    pub(crate) fn new(
        scene: &SceneFile,
        seeds: Range<u64>,
        ticks: u32,
        script: &Script,
        progress: &ProgressBar,
    ) -> Result<Self> {
        let runs =
            seeds.into_par_iter().map(|seed| Self::of_run(scene, seed as u32, ticks, script, progress));
        let mut report = runs.try_reduce(Self::default, |first, second| Ok(first.joined(second)))?;
        report.groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        Ok(report)
    }

    fn of_run(
        scene: &SceneFile,
        seed: u32,
        ticks: u32,
        script: &Script,
        progress: &ProgressBar,
    ) -> Result<Self> {
        let (mut game, mut auditor) = (scene.start(Some(seed))?, Auditor::new(scene.scene()));
        let (mut report, mut events) = (Self::default(), Vec::new());
        for (tick, buttons) in (1..=ticks).zip(script.buttons()) {
            events.clear();
            game.tick_with(script.press(&game, buttons), |event| events.push(event));
            for finding in auditor.observe_game(&game, &events) {
                report.add(Group { findings: vec![(seed, finding)], count: 1, seeds: 0 });
            }
            report.creature_ticks +=
                scene.animals().map(|(id, _)| u64::from(game.world().population(id))).sum::<u64>();
            if tick.is_multiple_of(STRIDE) {
                progress.inc(STRIDE.into());
            }
        }
        progress.inc((ticks % STRIDE).into());
        report.groups.iter_mut().for_each(|group| group.seeds = 1);
        Ok(report)
    }

    /// This report, and then one of later seeds.
    fn joined(mut self, later: Self) -> Self {
        self.creature_ticks += later.creature_ticks;
        later.groups.into_iter().for_each(|group| self.add(group));
        self
    }

    fn add(&mut self, later: Group) {
        let cause =
            |group: &Group| group.findings.first().map(|(_, finding)| (finding.species, finding.fault));
        let Some(group) = self.groups.iter_mut().find(|group| cause(group) == cause(&later)) else {
            return self.groups.push(later);
        };
        group.findings.extend(later.findings.into_iter().take(KEPT - group.findings.len()));
        group.count += later.count;
        group.seeds += later.seeds;
    }

    /// How many findings there are.
    pub fn count(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// How long the animals lived in all.
    pub fn creature_hours(&self) -> f64 {
        self.creature_ticks as f64 / f64::from(seconds(3600))
    }
}
