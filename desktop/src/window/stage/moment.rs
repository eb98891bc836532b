//! The moment at a stage's playhead, as a link or a saved game holds it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tinyfauna_firmware::{Buttons, RULES};

use super::Stage;
use crate::recording::{Poke, snapshot_bytes};
use crate::window::rerun::Rerun;
use crate::window::timeline::Timeline;

/// A tick of a run, and how the run got there. It is stored, so its shape is fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::window) struct Moment {
    pub(in crate::window) rules: u32,
    /// A byte of buttons for each tick before it.
    pub(in crate::window) inputs: Vec<u8>,
    pub(in crate::window) pokes: BTreeMap<u32, Poke>,
    pub(in crate::window) hash: u32,
    pub(in crate::window) snapshot: Vec<u8>,
    /// The id of the animal in the inspector.
    pub(in crate::window) selected: Option<u32>,
}

impl Stage {
    pub(in crate::window) fn moment(&mut self) -> Result<Moment> {
        self.finish_rerun()?;
        let (run, game) = (self.timeline.recording(), self.timeline.game());
        Ok(Moment {
            rules: run.rules(),
            inputs: run.inputs()[..game.now() as usize].iter().map(|buttons| buttons.bits()).collect(),
            pokes: run.pokes().range(..game.now()).map(|(&tick, poke)| (tick, poke.clone())).collect(),
            hash: game.hash(),
            snapshot: snapshot_bytes(game),
            selected: None,
        })
    }

    /// Starts playing a new run up to a moment, so that its story and its timeline are there too.
    pub(in crate::window) fn head_for(&mut self, moment: Moment) {
        let run = self.timeline.recording();
        let inputs = moment.inputs.iter().copied().map(Buttons::from_bits).collect();
        self.rerun = Some(Rerun::start(run.scene().clone(), run.seed(), inputs, moment.pokes.clone()));
        self.goal = Some(moment);
    }

    /// Under other rules, or in a scene that has been tuned, the same buttons lead elsewhere, and the moment's snapshot puts the animals right.
    pub(super) fn reach(&mut self, played: Timeline, goal: &Moment) -> Result<()> {
        self.timeline = played;
        self.jumps += 1;
        self.runs += 1;
        if self.timeline.game().hash() == goal.hash {
            return Ok(());
        }
        // Whatever made the difference, the run must be played as one under other rules is.
        let rules = if goal.rules == RULES { 0 } else { goal.rules };
        self.timeline.end_in(&goal.snapshot, rules).context("the animals are not where they were left")
    }
}
