//! The scene's text, to type in, with its errors and warnings marked on their lines.

mod code;

use eframe::egui::{Color32, Context, Label, Panel, RichText, ScrollArea, Sense, Ui};

use self::code::Code;
use super::document::{Document, Mark};
use super::request::Request;
use super::stage::Stage;
use super::{saving, theme};

/// The seconds without a key after which the text is compiled.
const PAUSE: f64 = 0.3;
/// A longer text would make every frame slow.
pub(super) const MAX_BYTES: usize = 512 << 10;

#[derive(Debug, Default)]
pub(super) struct TextTab {
    code: Code,
    /// The stage's, when the text was last taken from it.
    revision: Option<u64>,
    /// The document's errors or else its warnings, each with its colour.
    marks: Vec<(Mark, Color32)>,
    /// The time of the last key, while the document lacks what it typed.
    typed_at: Option<f64>,
}

impl TextTab {
    /// Whether the typing has stopped for long enough to be taken up.
    pub(super) fn is_due(&self, ctx: &Context) -> bool {
        let Some(typed_at) = self.typed_at else { return false };
        let left = typed_at + PAUSE - ctx.input(|input| input.time);
        ctx.request_repaint_after_secs(left.max(0.0) as f32);
        left <= 0.0
    }

    /// The whole text, if it has been typed in since this last gave it.
    pub(super) fn take_typed(&mut self) -> Option<String> {
        self.typed_at.take().map(|_| self.code.text().into())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        let Some(document) = stage.document() else {
            ui.label("This recording does not hold its scene's text.");
            return;
        };
        if self.typed_at.is_none() && self.revision.replace(stage.revision()) != Some(stage.revision()) {
            self.code.set_text(ui.ctx(), document.text());
            self.marks = marks(document);
        }
        saving::show_buttons(ui, document, requests);
        if self.code.text().len() > MAX_BYTES {
            ui.label(format!("The text is longer than the {} KiB that can be shown here.", MAX_BYTES >> 10));
            return;
        }
        Panel::bottom("marks").frame(theme::panel(theme::PANEL)).resizable(false).exact_size(96.0).show(
            ui,
            |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.list_marks(ui, document));
            },
        );
        // Typing moves the text from under its marks.
        let marks = if self.typed_at.is_some() { &[][..] } else { &self.marks };
        if self.code.show(ui, marks) {
            self.typed_at = Some(ui.input(|input| input.time));
        }
    }

    fn list_marks(&mut self, ui: &mut Ui, document: &Document) {
        if document.errors().is_empty() {
            ui.weak("No errors. The run is played again as you type.");
        } else {
            ui.weak("The last text with no errors is running.");
        }
        for (mark, colour) in &self.marks {
            let text = RichText::new(format!("Line {}: {}", mark.line, mark.message)).color(*colour);
            if ui
                .add(Label::new(text).wrap().sense(Sense::click()))
                .on_hover_text("Go to this line")
                .clicked()
            {
                self.code.go_to(mark.line);
            }
        }
    }
}

fn marks(document: &Document) -> Vec<(Mark, Color32)> {
    if document.errors().is_empty() {
        document
            .warnings()
            .iter()
            .map(|warning| (Mark::of(warning, document.source()), theme::WARNING))
            .collect()
    } else {
        document.errors().iter().map(|error| (error.clone(), theme::DANGER)).collect()
    }
}
