//! Saving the run as it is left, and taking it up again.

use anyhow::{Context, Result};

use super::Workbench;
use crate::window::saved_runs::SavedRun;

impl Workbench {
    /// Asks whether to continue the scene's saved game, if it has one. Until that is answered, none is saved over it.
    pub(in crate::window) fn offer_saved_game(&mut self) {
        self.handheld.offer(self.stage.timeline().game());
    }

    /// Plays the run up to the saved game that the player has chosen, so that it can be rewound as any other can.
    pub(super) fn continue_game(&mut self) -> Result<()> {
        let run = self.handheld.saved_runs().take_opened().context("the saved game is gone")?;
        self.stage.restart(run.seed)?;
        self.stage.head_for(run.moment);
        self.loaded = self.stage.jumps();
        self.clock.paused = false;
        self.handheld.keeps_game = true;
        Ok(())
    }

    /// Saves a run that has been played, before it is left.
    pub(super) fn keep_game(&mut self) -> Result<()> {
        let is_played = self.recording().inputs().iter().any(|buttons| !buttons.is_empty());
        if is_played && self.stage.rerun_progress().is_none() && self.loaded == self.stage.jumps() {
            self.handheld.save_game()?;
        }
        self.write_saved_game()
    }

    /// Writes the game that the handheld has just saved, with how the run got there.
    pub(super) fn write_saved_game(&mut self) -> Result<()> {
        if !self.handheld.saved_runs().has_unwritten() {
            return Ok(());
        }
        let run = SavedRun { seed: self.recording().seed(), moment: self.stage.moment()? };
        self.handheld.saved_runs().write_run(&run).context("cannot save the game")
    }
}
