//! The buttons that save, undo and revert the changes to a scene, and the warnings about it.

use std::path::Path;

use eframe::egui::{Button, RichText, Ui};

use super::document::Document;
use super::request::Request;
use super::theme;

/// More would crowd out the panel, and `check` lists them all.
const MOST_WARNINGS: usize = 3;

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Vec<Request>) {
    show_buttons(ui, document, requests);
    if let Err(error) = document.ensure_no_errors() {
        ui.label(
            RichText::new(format!("Nothing can be changed here, as {}", error.without_place()))
                .small()
                .color(theme::DANGER),
        );
        return;
    }
    for warning in document.warnings().iter().take(MOST_WARNINGS) {
        let (file, line) = (Path::new(warning.place().0), warning.line().unwrap_or(0));
        let text = match file.file_name().filter(|_| file != document.name()) {
            Some(name) => format!("{}, line {line}: {}", name.display(), warning.message()),
            None => format!("Line {line}: {}", warning.message()),
        };
        let label = ui.label(RichText::new(text).small().color(theme::WARNING));
        warning.advice().map(|help| label.on_hover_text(help));
    }
}

pub(super) fn show_buttons(ui: &mut Ui, document: &Document, requests: &mut Vec<Request>) {
    let changes = document.unsaved_changes();
    // A browser can only download a file, which is worth doing with no change too.
    let is_download = cfg!(target_family = "wasm");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, hint, is_enabled, request) in [
            ("Save", "Ctrl+S", changes > 0 || is_download, Request::Save),
            ("Save as...", "Ctrl+Shift+S", true, Request::AskWhereToSave),
            ("Undo", "Ctrl+Z", document.can_undo(), Request::Undo),
            ("Redo", "Ctrl+Shift+Z", document.can_redo(), Request::Redo),
            ("Revert", "Back to the scene as it is saved", changes > 0, Request::Revert(None)),
        ] {
            if is_download && request == Request::AskWhereToSave {
                continue;
            }
            let button = ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(hint);
            requests.extend(button.clicked().then_some(request));
        }
    });
    let (text, colour) = match changes {
        0 => ("no changes".into(), theme::FAINT),
        1 => ("1 unsaved change".into(), theme::WARNING),
        _ => (format!("{changes} unsaved changes"), theme::WARNING),
    };
    ui.label(RichText::new(text).small().color(colour));
}
