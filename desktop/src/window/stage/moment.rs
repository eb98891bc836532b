//! The moment at a stage's playhead, as a link carries it.

use anyhow::{Context, Result};
use tinyfauna_firmware::Buttons;

use super::Stage;
use crate::recording::snapshot_bytes;
use crate::window::link::Moment;
use crate::window::rerun::Rerun;
use crate::window::timeline::Timeline;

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

    /// Under other rules the same buttons lead elsewhere, and the moment's snapshot puts the animals right.
    pub(super) fn reach(&mut self, played: Timeline, goal: &Moment) -> Result<()> {
        self.timeline = played;
        self.jumps += 1;
        self.runs += 1;
        if self.timeline.game().hash() == goal.hash {
            return Ok(());
        }
        self.timeline
            .end_in(&goal.snapshot, goal.rules)
            .context("the animals are not where the link had them")
    }
}
