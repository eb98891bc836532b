//! Leaving a scene for another, which loses no change unasked, and the dialogs that ask.

use anyhow::Result;
use eframe::egui::Context;

use super::Workbench;
use crate::report::describe;
use crate::window::dialogs::{Answer, Dialog, Question};
use crate::window::layout::Tab;
use crate::window::pokes::Hand;
use crate::window::request::Destination;
use crate::window::stage::Stage;

impl Workbench {
    pub(super) fn ask_to_leave(&mut self, destination: Destination) -> Result<()> {
        if self.stage.unsaved_changes() == 0 {
            return self.leave(destination);
        }
        self.dialog = Some(Dialog::new(Question::Unsaved(destination)));
        Ok(())
    }

    pub(super) fn leave(&mut self, destination: Destination) -> Result<()> {
        let stage = match &destination {
            Destination::Scene(name, seed) => Stage::open(name, *seed)?,
            Destination::Saved(name) => Stage::open(name, None)?,
            Destination::Blank => Stage::blank()?,
            #[cfg(target_family = "wasm")]
            Destination::Arrival => return self.arrive(),
            Destination::Exit => {
                self.host.close();
                return Ok(());
            }
        };
        if destination == Destination::Blank {
            self.panels.tab = Tab::Edit;
        }
        self.change_stage(stage);
        match destination {
            Destination::Saved(_) => return self.continue_game(),
            Destination::Scene(_, None) => self.offer_saved_game(),
            // The handheld's own menu has asked already.
            Destination::Scene(..) => self.handheld.keeps_game = true,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn change_stage(&mut self, stage: Stage) {
        self.attempt(Self::keep_game);
        self.handheld.keeps_game = false;
        self.stage.replace(stage);
        self.notices.set_broken_file(None);
        self.panels.selected = None;
        self.panels.world.fit();
        self.panels.world.hand = Hand::Look;
        self.clock.paused = self.panels.tab == Tab::Edit;
        self.clock.reset_speed();
        self.load_handheld();
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let answer = dialog.show(ctx, &self.stage.name());
        let Some(answer) = answer else {
            self.dialog = Some(dialog);
            return;
        };
        ctx.request_repaint();
        if let Err(error) = self.take_answer(dialog.question.clone(), answer) {
            (dialog.error, dialog.chosen) = (Some(describe(&error, false)), None);
            self.dialog = Some(dialog);
        }
    }

    fn take_answer(&mut self, question: Question, answer: Answer) -> Result<()> {
        match (question, answer) {
            (Question::Unsaved(destination), Answer::Save) => self.save(Some(destination)),
            (Question::Unsaved(destination), Answer::Discard) => self.leave(destination),
            #[cfg(not(target_family = "wasm"))]
            (question, answer) => self.act_on(question, answer),
            #[cfg(target_family = "wasm")]
            _ => Ok(()),
        }
    }
}
