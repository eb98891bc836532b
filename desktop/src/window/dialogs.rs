//! The questions that stop everything else until they are answered.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};

use eframe::egui::{Context, Id, Key, Modal, RichText, Ui};

use super::request::Destination;
use super::{keys, theme};

#[derive(Debug)]
pub(super) struct Dialog {
    pub(super) question: Question,
    /// The answer of the system's file dialog, while that is open.
    pub(super) chosen: Option<Receiver<Option<PathBuf>>>,
    /// Why the last answer did not work.
    pub(super) error: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Question {
    Keys,
    Open,
    /// Where to save, and where to go afterwards.
    SaveAs(Option<Destination>),
    /// What to do with the unsaved changes before leaving.
    Unsaved(Destination),
    /// What to do with unsaved changes that are at odds with the file's.
    Conflict,
}

#[derive(Debug)]
pub(super) enum Answer {
    Cancel,
    /// What the system's file dialog gave.
    Chosen(Option<PathBuf>),
    ChooseAgain,
    Save,
    Discard,
    KeepBoth,
}

impl Dialog {
    pub(super) fn new(question: Question) -> Self {
        Self { question, chosen: None, error: None }
    }

    /// `scene` is the name of the scene that is open.
    pub(super) fn show(&mut self, ctx: &Context, scene: &str) -> Option<Answer> {
        match self.chosen.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => ctx.request_repaint_after_secs(0.1),
            Some(answer) => return Some(Answer::Chosen(answer.ok().flatten())),
            None => {}
        }
        let frame = theme::panel(theme::BAR).inner_margin(16).corner_radius(6).stroke((1.0, theme::LINE));
        let modal = Modal::new(Id::unique("dialog")).frame(frame).show(ctx, |ui| {
            ui.set_width(if self.question == Question::Keys { 520.0 } else { 440.0 });
            ui.spacing_mut().item_spacing.y = 8.0;
            let answer = match &self.question {
                Question::Keys => {
                    ui.heading("Keys");
                    ui.scope(|ui| keys::show_list(ui, 2));
                    ui.add_space(8.0);
                    let is_done = ui.button("Close").clicked() || ui.input(|input| input.key_pressed(Key::K));
                    is_done.then_some(Answer::Cancel)
                }
                Question::Open => self.await_file(ui, "Open a scene file"),
                Question::SaveAs(_) => self.await_file(ui, "Save the scene as a file"),
                Question::Unsaved(_) => {
                    ui.heading("Save your changes?");
                    ui.label(format!("You have changed {scene}, and that is not saved."));
                    buttons(ui, [("Save changes", Answer::Save), ("Discard", Answer::Discard)])
                }
                Question::Conflict => {
                    ui.heading("The file has changed");
                    ui.label(format!("Another program has changed the part of {scene} that you have unsaved changes in."));
                    ui.weak("Keep both puts yours on top, at the columns and rows that they have here. Typed lines that clash are kept both ways, in Text. It saves nothing.");
                    buttons(ui, [("Keep both", Answer::KeepBoth), ("Discard mine", Answer::Discard), ("Save mine as...", Answer::Save)])
                }
            };
            if let Some(error) = &self.error {
                ui.label(RichText::new(error).monospace().color(theme::DANGER));
            }
            answer
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }

    fn await_file(&self, ui: &mut Ui, title: &str) -> Option<Answer> {
        ui.heading(title);
        if self.chosen.is_none() {
            return buttons(ui, [("Choose another file...", Answer::ChooseAgain)]);
        }
        ui.weak("Choose it in the file dialog.");
        buttons(ui, [])
    }
}

fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Answer); N]) -> Option<Answer> {
    let choices = choices.into_iter().chain([("Cancel", Answer::Cancel)]);
    ui.horizontal(|ui| {
        choices.filter_map(|(label, answer)| ui.button(label).clicked().then_some(answer)).last()
    })
    .inner
}
