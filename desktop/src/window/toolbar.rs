//! The bar along the top: which scene, which seed, and what to capture.

use std::path::PathBuf;

use eframe::egui::{Align, Button, ComboBox, Grid, Key, Layout, RichText, TextEdit, Ui};
use tinyfauna_firmware::BuiltIn;

use super::request::{Destination, Request};
use super::stage::Stage;
use super::theme;
use crate::units::seconds;

#[derive(Debug, Default)]
pub(super) struct Toolbar {
    /// The scene files that have been open in this window.
    files: Vec<PathBuf>,
    seed: String,
}

impl Toolbar {
    /// `filmed` is how many ticks the GIF being taken has.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &Stage,
        filmed: Option<u32>,
        requests: &mut Vec<Request>,
    ) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("tinyfauna").size(17.0).color(theme::ACCENT));
            ui.add_space(10.0);
            self.scene_picker(ui, stage, requests);
            ui.add_space(10.0);
            self.seed_field(ui, stage.timeline().recording().seed(), requests);
            let button = |ui: &mut Ui, button: Button<'_>, hint: &str, request| {
                ui.add(button).on_hover_text(hint).clicked().then_some(request)
            };
            requests.extend(button(
                ui,
                Button::new("New seed"),
                "Start again with a random seed",
                Request::NewSeed,
            ));
            requests.extend(button(
                ui,
                Button::new("Restart"),
                "Start again with this seed (R)",
                Request::Restart(None),
            ));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                requests.extend(button(ui, Button::new("Keys"), "Every key (K)", Request::ToggleKeys));
                ui.add_space(10.0);
                #[cfg(target_family = "wasm")]
                super::site::show_menus(ui, stage, requests);
                #[cfg(not(target_family = "wasm"))]
                requests.extend(button(
                    ui,
                    Button::new("Save recording"),
                    "Write this run to a file, for `tinyfauna replay`",
                    Request::SaveRecording,
                ));
                let gif = match filmed {
                    Some(ticks) => Button::new(format!("End GIF, {:.0} s", seconds(ticks))).selected(true),
                    None => Button::new("Start GIF"),
                };
                requests.extend(button(ui, gif, "Film the handheld's screen (G)", Request::ToggleGif));
                requests.extend(button(
                    ui,
                    Button::new("Screenshot"),
                    "Save the handheld's screen (P)",
                    Request::Screenshot,
                ));
            });
        });
    }

    fn scene_picker(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        let file = stage.document().and_then(|document| document.file());
        if let Some(file) = file.filter(|file| !self.files.iter().any(|known| known == file)) {
            self.files.push(file.into());
        }
        let (label, current) = (ui.weak("Scene"), stage.name());
        let short =
            file.and_then(|file| file.file_name()).map_or(current.clone(), |name| name.display().to_string());
        let shown = if stage.unsaved_changes() > 0 { format!("{short} (unsaved)") } else { short };
        let picker = ComboBox::from_id_salt("scene").selected_text(shown).width(150.0).height(600.0);
        let picker = picker.show_ui(ui, |ui| {
            let mut offer = |ui: &mut Ui, path: PathBuf| {
                let name = path.display().to_string();
                // A scene from a link may have a built-in one's name.
                let is_other = name != current || cfg!(target_family = "wasm");
                if ui.selectable_label(name == current, &name).clicked() && is_other {
                    requests.push(Request::Leave(Destination::Scene(path, None)));
                }
            };
            self.files.iter().for_each(|file| offer(ui, file.clone()));
            #[cfg(target_family = "wasm")]
            let kept = super::site::show_kept(ui);
            Grid::new("built-in scenes").min_col_width(100.0).show(ui, |ui| {
                for row in BuiltIn::ALL.chunks(2) {
                    row.iter().for_each(|scene| offer(ui, scene.name().into()));
                    ui.end_row();
                }
            });
            #[cfg(target_family = "wasm")]
            requests.extend(kept);
            ui.separator();
            if ui.selectable_label(false, "New blank scene").clicked() {
                requests.push(Request::Leave(Destination::Blank));
            }
            if ui.selectable_label(false, "Open a file...").clicked() {
                requests.push(Request::AskWhatToOpen);
            }
        });
        picker.response.labelled_by(label.id);
    }

    fn seed_field(&mut self, ui: &mut Ui, seed: u32, requests: &mut Vec<Request>) {
        let label = ui.weak("Seed");
        let typed = self.seed.trim().parse::<u32>();
        let colour = if typed.is_ok() { theme::TEXT } else { theme::DANGER };
        let field = TextEdit::singleline(&mut self.seed).desired_width(80.0).text_color(colour);
        let field = ui.add(field).labelled_by(label.id).on_hover_text("A whole number. Enter starts it");
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            match typed {
                Ok(typed) => requests.push(Request::Restart(Some(typed))),
                Err(_) => field.request_focus(),
            }
        } else if !field.has_focus() {
            self.seed = seed.to_string();
        }
    }
}
