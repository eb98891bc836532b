//! Sliders for a species' numbers.

use eframe::egui::{
    Button, CollapsingHeader, Grid, Label, RichText, ScrollArea, Slider, SliderClamping, Ui, vec2,
};
use tinyfauna_core::authoring::Tunable;
use tinyfauna_core::world::{Action, FactorId};

use super::document::Document;
use super::factors::{Factors, Reaction};
use super::request::Request;
use super::stage::Stage;
use super::{reference, saving, theme};
use crate::vocabulary::Doing;

#[derive(Debug, Default)]
pub(super) struct Tuning {
    /// The species whose sliders are shown.
    pub(super) species: String,
    factors: Factors,
}

/// A key's table within its species, and its own name: `zones` and `green`.
fn split(tunable: &Tunable) -> (&str, &str) {
    let key = tunable.key();
    let within = key.strip_prefix("species.").unwrap_or(key);
    let within = within.split_once(tunable.species()).map_or(within, |(_, rest)| rest);
    let within = within.trim_start_matches(['"', '\'', '.']);
    // A state's keys are grouped as the species' own are, and a reaction's factors stand together.
    let in_state = within.strip_prefix("states.").and_then(|rest| rest.split_once('.'));
    let rest = in_state.map_or(within, |(_, rest)| rest);
    let dots = match (in_state, rest.starts_with("reactions.")) {
        (Some(_), true) => 4,
        (Some(_), false) | (None, true) => 2,
        (None, false) => 1,
    };
    within
        .match_indices('.')
        .take(dots)
        .last()
        .map_or(("", within), |(at, _)| (&within[..at], &within[at + 1..]))
}

/// What the reference says of a slider's number.
pub(super) fn meaning(tunable: &Tunable) -> Option<&'static str> {
    let (group, name) = split(tunable);
    reference::meaning(format!("{group}.{name}").trim_start_matches('.'))
}

impl Tuning {
    pub(super) fn show(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        let Some(document) = stage.document() else {
            ui.label("This recording does not hold its scene's text, so there is nothing to tune.");
            return;
        };
        saving::show(ui, document, requests);
        let scene = document.compiled().scene();
        let has_sliders = |name: &&str| document.tunables().iter().any(|tunable| tunable.species() == *name);
        let names = scene.species().skip(1).chain(scene.species().take(1)).map(|species| species.name());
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
        let body =
            groups.iter().flat_map(|(_, members)| members).find_map(|one| one.key().strip_suffix(".walk"));
        let always_attacks = body
            .filter(|&key| key != "player" && groups.iter().all(|(group, _)| *group != "reactions.attack"));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (group, members) in groups {
                let is_edited = members.iter().any(|tunable| document.is_edited(tunable.key()));
                let title = if group.is_empty() { "body".into() } else { group.replace('.', ": ") };
                let title = RichText::new(title).color(if is_edited { theme::WARNING } else { theme::TEXT });
                let header =
                    CollapsingHeader::new(title).id_salt(group).default_open(["", "zones"].contains(&group));
                header.show_unindented(ui, |ui| {
                    if let Some(reaction) = reaction(document, &self.species, group, &members) {
                        self.factors.show(ui, document, &reaction, requests);
                    }
                    Grid::new(group).min_col_width(0.0).show(ui, |ui| {
                        members.iter().for_each(|tunable| show_slider(ui, document, tunable, requests));
                    });
                });
            }
            if let Some(species) = always_attacks {
                let button =
                    ui.button("Add reactions: attack").on_hover_text("With no such table, it always attacks");
                requests.extend(
                    button.clicked().then(|| Request::Tune(format!("{species}.reactions.attack.scale"), 1.0)),
                );
            }
        });
    }
}

/// The reaction whose sliders these are, if they are a reaction's.
fn reaction<'a>(
    document: &'a Document,
    species: &str,
    group: &str,
    members: &[&'a Tunable],
) -> Option<Reaction<'a>> {
    let (within, name) = group.rsplit_once("reactions.")?;
    let unquoted = |name: &'_ str| name.trim_matches(['"', '\'', '.']).to_owned();
    let (state, name) = (within.strip_prefix("states.").map(unquoted), &*unquoted(name));
    let key = members.iter().find_map(|tunable| tunable.key().strip_suffix(".scale"))?;
    let species = document.compiled().scene().species().find(|other| other.name() == species)?;
    let form = match state {
        Some(state) => species.states().find(|other| other.name() == state)?.species(),
        None => species,
    };
    let (id, table) = form.reactions().find(|&(id, _)| species.reaction_name(id) == Some(name))?;
    let action = Action::ALL
        .iter()
        .find(|action| action.name() == name && species.own_reactions().all(|(own, _)| own != id));
    let colour =
        theme::action_colour(action.map_or(Doing::Own(species.id(), id), |&action| Doing::Action(action)));
    let named = |input| species.factor_name(FactorId::from_index(input)?);
    let factors: Vec<_> =
        table.factors().iter().filter_map(|factor| Some((named(factor.input())?, *factor))).collect();
    let all = (0..).map_while(FactorId::from_index).filter_map(|factor| species.factor_name(factor));
    let unused = all.filter(|name| factors.iter().all(|(used, _)| used != name)).collect();
    Some(Reaction { key, colour, factors, unused })
}

/// A unit, short enough to stand beside a slider.
fn abbreviation(unit: &str) -> String {
    unit.replace(" a second", "/s").replace("pixels", "px").replace("seconds", "s").replace("degrees", "deg")
}

fn show_slider(ui: &mut Ui, document: &Document, tunable: &Tunable, requests: &mut Vec<Request>) {
    let (key, range) = (tunable.key(), tunable.range());
    let (is_edited, name) = (document.is_edited(key), split(tunable).1.replace(['.', '_'], " "));
    let colour = if is_edited { theme::WARNING } else { theme::TEXT };
    let hint = |ui: &mut Ui| {
        ui.set_max_width(280.0);
        ui.label(meaning(tunable).unwrap_or_default());
        ui.weak(format!("{key}\n{} to {} {}", range.start(), range.end(), tunable.unit()));
    };
    ui.allocate_ui(vec2(124.0, 20.0), |ui| {
        ui.set_width(124.0);
        ui.add(Label::new(RichText::new(name).color(colour)).truncate()).on_hover_ui(hint);
    });

    let (old, width) = (tunable.value(), range.end() - range.start());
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
    ui.name_inputs(key, |ui| ui.add(slider).on_hover_ui(hint));
    if value != old {
        requests.push(Request::Tune(key.into(), value));
    }
    if is_edited {
        let undo = Button::new(RichText::new("undo").small().color(theme::WARNING)).frame(false);
        if ui.add(undo).on_hover_text(format!("Back to {saved}")).clicked() {
            requests.push(Request::Revert(Some(key.into())));
        }
    } else {
        ui.label(RichText::new(abbreviation(tunable.unit())).small().color(theme::FAINT));
    }
    ui.end_row();
}
