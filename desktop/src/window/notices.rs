//! What the workbench has to tell: passing news, and trouble that stays until it is dealt with.

use eframe::egui::{Align2, Area, Color32, Frame, Id, Label, Rect, RichText, ScrollArea, Ui, vec2};

use super::theme;
use crate::report::describe;

/// How long news stays, in seconds.
const NEWS_TIME: f64 = 4.0;

#[derive(Debug, Default)]
pub(super) struct Notices {
    /// The text, and when it was first shown.
    news: Option<(String, Option<f64>)>,
    warnings: Vec<String>,
    /// Why the scene's file cannot be loaded. It stays until the file is mended.
    broken_file: Option<String>,
}

impl Notices {
    pub(super) fn tell(&mut self, news: impl Into<String>) {
        self.news = Some((news.into(), None));
    }

    /// Shows something until the user dismisses it.
    pub(super) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn set_broken_file(&mut self, error: Option<&anyhow::Error>) {
        self.broken_file = error.map(|error| describe(error, false));
    }

    /// Takes down a warning that no longer holds.
    #[cfg(target_family = "wasm")]
    pub(super) fn withdraw(&mut self, warning: &str) {
        self.warnings.retain(|shown| shown != warning);
    }

    /// Takes down what was said of another scene.
    #[cfg(target_family = "wasm")]
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// All that is being shown.
    #[cfg(target_family = "wasm")]
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().chain(self.news.as_ref().map(|(news, _)| news)).map(String::as_str)
    }

    /// Draws them over the bottom of `area`.
    pub(super) fn show(&mut self, ui: &Ui, area: Rect) {
        let now = ui.input(|input| input.time);
        self.news.take_if(|(_, since)| now - *since.get_or_insert(now) > NEWS_TIME);
        if self.news.is_none() && self.warnings.is_empty() && self.broken_file.is_none() {
            return;
        }
        let place = Area::new(Id::unique("notices")).pivot(Align2::LEFT_BOTTOM).fade_in(false);
        place.fixed_pos(area.left_bottom() + vec2(8.0, -8.0)).show(ui.ctx(), |ui| {
            ui.set_width(area.width() - 16.0);
            if let Some(error) = &self.broken_file {
                card(ui, theme::DANGER, |ui| {
                    ui.colored_label(
                        theme::DANGER,
                        "The file has an error. Its last good version is running.",
                    );
                    let text = Label::new(RichText::new(error).monospace()).wrap();
                    ScrollArea::vertical()
                        .min_scrolled_height(220.0)
                        .max_height(220.0)
                        .show(ui, |ui| ui.add(text));
                });
            }
            self.warnings.retain(|warning| {
                card(ui, theme::WARNING, |ui| {
                    ui.label(warning);
                    !ui.button("Dismiss").clicked()
                })
            });
            if let Some((news, _)) = &self.news {
                card(ui, theme::LINE, |ui| ui.label(news));
                ui.ctx().request_repaint_after_secs(0.5);
            }
        });
    }
}

fn card<T>(ui: &mut Ui, edge: Color32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    Frame::new()
        .fill(theme::BAR)
        .stroke((1.0, edge))
        .corner_radius(4)
        .inner_margin(8)
        .show(ui, contents)
        .inner
}
