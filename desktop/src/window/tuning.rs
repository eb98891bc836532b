//! Sliders for a species' numbers.

use eframe::egui::{
    Align2, Button, CollapsingHeader, FontId, Grid, Label, RichText, ScrollArea, Slider, SliderClamping, Ui,
    vec2,
};
use tinyfauna_core::authoring::Tunable;
use tinyfauna_core::mind::Stimulus;

use super::document::Document;
use super::request::Request;
use super::stage::Stage;
use super::{plots, theme};

#[derive(Debug, Default)]
pub(super) struct Tuning {
    /// The species whose sliders are shown.
    pub(super) species: String,
}

/// A key's table within its species, and its own name: `zones` and `green`.
fn split(tunable: &Tunable) -> (&str, &str) {
    let key = tunable.key();
    let within = key.strip_prefix("species.").unwrap_or(key);
    let within = within.split_once(tunable.species()).map_or(within, |(_, rest)| rest);
    let within = within.trim_start_matches(['"', '\'', '.']);
    // A reaction's stimuli stand together, as in `reactions.attack` and `hunger.weight`.
    let dots = if within.starts_with("reactions.") { 2 } else { 1 };
    within
        .match_indices('.')
        .take(dots)
        .last()
        .map_or(("", within), |(at, _)| (&within[..at], &within[at + 1..]))
}

impl Tuning {
    pub(super) fn show(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        let Some(document) = stage.document() else {
            ui.label("This recording does not hold its scene's text, so there is nothing to tune.");
            return;
        };
        show_saving(ui, document, requests);
        let scene = stage.timeline().scene();
        let has_sliders = |name: &&str| document.tunables().iter().any(|tunable| tunable.species() == *name);
        let names = scene.animals().chain(scene.species().take(1)).map(|(_, name)| name);
        let names: Vec<_> = names.filter(has_sliders).collect();
        if !names.contains(&self.species.as_str()) {
            self.species = names.first().copied().unwrap_or_default().into();
        }
        ui.horizontal_wrapped(|ui| {
            for name in names {
                ui.selectable_value(&mut self.species, name.into(), name);
            }
        });
        ui.separator();

        let mut groups: Vec<(&str, Vec<&Tunable>)> = Vec::new();
        for tunable in document.tunables().iter().filter(|tunable| tunable.species() == self.species) {
            match groups.iter_mut().find(|(group, _)| *group == split(tunable).0) {
                Some((_, members)) => members.push(tunable),
                None => groups.push((split(tunable).0, vec![tunable])),
            }
        }
        groups.sort_by_key(|(group, _)| *group != "zones");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (group, members) in groups {
                let is_edited = members.iter().any(|tunable| document.edit(tunable.key()).is_some());
                let title = if group.is_empty() { "body".into() } else { group.replace('.', ": ") };
                let title = RichText::new(title).color(if is_edited { theme::WARNING } else { theme::TEXT });
                let header =
                    CollapsingHeader::new(title).id_salt(group).default_open(["", "zones"].contains(&group));
                header.show_unindented(ui, |ui| {
                    if let Some(action) = group.strip_prefix("reactions.") {
                        show_curves(ui, stage, &self.species, action);
                    }
                    Grid::new(group).min_col_width(0.0).show(ui, |ui| {
                        members.iter().for_each(|tunable| show_slider(ui, document, tunable, requests));
                    });
                });
            }
        });
    }
}

fn show_saving(ui: &mut Ui, document: &Document, requests: &mut Vec<Request>) {
    let changes = document.unsaved_changes();
    ui.horizontal(|ui| {
        for (label, is_enabled, request) in [
            ("Save", changes > 0, Request::Save),
            ("Save as...", true, Request::AskWhereToSave),
            ("Revert", changes > 0, Request::Revert(None)),
        ] {
            requests.extend(ui.add_enabled(is_enabled, Button::new(label)).clicked().then_some(request));
        }
        match changes {
            0 => ui.weak("no changes"),
            1 => ui.colored_label(theme::WARNING, "1 unsaved change"),
            _ => ui.colored_label(theme::WARNING, format!("{changes} unsaved changes")),
        }
    });
}

/// The curves of one reaction, as the sliders under them have shaped them.
fn show_curves(ui: &mut Ui, stage: &Stage, species: &str, action: &str) {
    let scene = stage.timeline().scene().scene();
    let reactions =
        scene.species().filter(|other| other.name() == species).flat_map(|found| found.reactions());
    for (action, reaction) in reactions.filter(|(other, _)| other.name() == action) {
        ui.horizontal_wrapped(|ui| {
            for factor in reaction.factors() {
                let name = Stimulus::from_index(factor.input()).map_or("", Stimulus::name);
                let rect = plots::show_curve(
                    ui,
                    vec2(60.0, 44.0),
                    factor.curve(),
                    None,
                    theme::action_colour(action),
                )
                .rect;
                ui.painter().text(
                    rect.center_bottom(),
                    Align2::CENTER_TOP,
                    name,
                    FontId::proportional(10.0),
                    theme::FAINT,
                );
            }
        });
        ui.add_space(12.0);
    }
}

/// A unit, short enough to stand beside a slider.
fn abbreviation(unit: &str) -> String {
    unit.replace(" a second", "/s").replace("pixels", "px").replace("seconds", "s").replace("degrees", "deg")
}

fn show_slider(ui: &mut Ui, document: &Document, tunable: &Tunable, requests: &mut Vec<Request>) {
    let (key, range) = (tunable.key(), tunable.range());
    let (edit, name) = (document.edit(key), split(tunable).1.replace(['.', '_'], " "));
    let colour = if edit.is_some() { theme::WARNING } else { theme::TEXT };
    let hint = format!("{key}\n{} to {} {}", range.start(), range.end(), tunable.unit());
    ui.allocate_ui(vec2(124.0, 20.0), |ui| {
        ui.set_width(124.0);
        ui.add(Label::new(RichText::new(name).color(colour)).truncate()).on_hover_text(hint);
    });

    let (old, width) = (edit.unwrap_or(tunable.value()), range.end() - range.start());
    let (mut value, saved) = (old, document.saved_value(key).unwrap_or(old));
    ui.spacing_mut().slider_width = 104.0;
    // Most values lie near the bottom of a wide range, where a straight slider has too few steps.
    let slider = Slider::new(&mut value, range.clone())
        .logarithmic(*range.start() >= 0.0 && (width > 50.0 || key.ends_with("exponent")))
        .smallest_positive(if saved > 0.0 { saved / 8.0 } else { 1.0 })
        .clamping(SliderClamping::Edits)
        .update_while_editing(false)
        .max_decimals(if tunable.is_whole() { 0 } else { 3 })
        .custom_formatter(|value, _| ((value * 1000.0).round() / 1000.0).to_string());
    ui.name_inputs(key, |ui| ui.add(slider));
    if value != old {
        requests.push(Request::Tune(key.into(), value));
    }
    if edit.is_some() {
        let undo = Button::new(RichText::new("undo").small().color(theme::WARNING)).frame(false);
        if ui.add(undo).on_hover_text(format!("Back to {saved}")).clicked() {
            requests.push(Request::Revert(Some(key.into())));
        }
    } else {
        ui.label(RichText::new(abbreviation(tunable.unit())).small().color(theme::FAINT));
    }
    ui.end_row();
}
