//! The questions that stop everything else until they are answered.

use std::path::PathBuf;

use eframe::egui::{Context, Id, Key, Modal, RichText, TextEdit, Ui};

use super::request::Destination;
use super::{keys, theme};

#[derive(Debug)]
pub(super) struct Dialog {
    pub(super) question: Question,
    /// The file name being typed.
    path: String,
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
}

#[derive(Debug)]
pub(super) enum Answer {
    Cancel,
    Path(PathBuf),
    Save,
    Discard,
}

impl Dialog {
    pub(super) fn new(question: Question, path: String) -> Self {
        Self { question, path, error: None }
    }

    /// `scene` is the name of the scene that is open.
    pub(super) fn show(&mut self, ctx: &Context, scene: &str) -> Option<Answer> {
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
                Question::Open => self.ask_path(ui, "Open a scene file", "Open"),
                Question::SaveAs(_) => self.ask_path(ui, "Save the scene as a new file", "Save file"),
                Question::Unsaved(_) => {
                    ui.heading("Save your changes?");
                    ui.label(format!("The sliders have changed {scene}, and that is not saved."));
                    buttons(ui, [("Save changes", Answer::Save), ("Discard", Answer::Discard)])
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

    fn ask_path(&mut self, ui: &mut Ui, title: &str, verb: &str) -> Option<Answer> {
        let title = ui.heading(title);
        let field =
            ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY)).labelled_by(title.id);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Ok(folder) = std::env::current_dir() {
            ui.weak(format!("Relative to {}", folder.display()));
        }
        // File managers put quotes round a path that they copy.
        let answer = || Answer::Path(self.path.trim().trim_matches('"').into());
        buttons(ui, [(verb, answer())]).or(is_entered.then(answer))
    }
}

fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Answer); N]) -> Option<Answer> {
    let choices = choices.into_iter().chain([("Cancel", Answer::Cancel)]);
    ui.horizontal(|ui| {
        choices.filter_map(|(label, answer)| ui.button(label).clicked().then_some(answer)).last()
    })
    .inner
}
