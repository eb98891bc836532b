//! Adding a species, and saying what it looks like and whom it eats, attacks, fears and herds with.

use eframe::egui::{Button, Key, TextEdit, Ui};
use serde_json::Value;
use tinyfauna_core::authoring::Edit;

use super::{Draft, quoted};
use crate::window::document::Document;
use crate::window::request::Request;
use crate::window::{reference, theme};

const RELATIONS: [&str; 4] = ["eats", "attacks", "fears", "herds"];

#[derive(Default)]
pub(super) struct Form {
    /// The name being typed for a new species.
    new: String,
    shown: String,
    /// The names that the text gives under each relation, once they have been read.
    stated: Option<[Vec<String>; RELATIONS.len()]>,
    sprite: String,
}

impl Form {
    pub(super) fn forget(&mut self) {
        self.stated = None;
    }

    /// Returns the name of a species that it has asked to add.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        document: &Document,
        requests: &mut Vec<Request>,
    ) -> Option<String> {
        theme::heading(ui, "Species");
        let names: Vec<&str> = draft.scene.animals().map(|(_, name)| name).collect();
        if !names.contains(&self.shown.as_str()) {
            (self.shown, self.stated) = (names.first().copied().unwrap_or_default().into(), None);
        }
        ui.horizontal_wrapped(|ui| {
            for name in names {
                let tab =
                    ui.selectable_label(self.shown == name, name).accessible_name(format!("about {name}"));
                if tab.clicked() {
                    (self.shown, self.stated) = (name.into(), None);
                }
            }
        });
        if !self.shown.is_empty() {
            self.show_keys(ui, draft, document, requests);
        }
        ui.add_space(6.0);
        let name = ui.horizontal(|ui| {
            let label = ui.weak("New species");
            let field =
                ui.add(TextEdit::singleline(&mut self.new).hint_text("its name").desired_width(130.0));
            let is_entered =
                field.labelled_by(label.id).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let name = self.new.trim().to_lowercase();
            let is_asked = ui.add_enabled(!name.is_empty(), Button::new("Add")).clicked() || is_entered;
            (is_asked && !name.is_empty()).then_some(name)
        });
        let name = name.inner?;
        requests.push(Request::Edit(Edit::Add(format!("species.{}", quoted(&name)), "{}".into())));
        (self.new, self.shown) = (String::new(), name.clone());
        Some(name)
    }

    fn show_keys(&mut self, ui: &mut Ui, draft: &Draft, document: &Document, requests: &mut Vec<Request>) {
        let key = |name: &str| format!("species.{}.{name}", quoted(&self.shown));
        let read = |name: &str| -> Vec<String> {
            let value = document.source().get(&key(name)).and_then(|text| serde_json::from_str(&text).ok());
            let items = match value {
                Some(Value::Array(items)) => items,
                one => one.into_iter().collect(),
            };
            items.iter().filter_map(Value::as_str).map(|name| name.trim().to_lowercase()).collect()
        };
        let stated = self.stated.get_or_insert_with(|| {
            self.sprite = read("sprite").concat();
            RELATIONS.map(read)
        });
        let scene = draft.scene.scene();
        let plants: Vec<&str> =
            scene.terrains().filter(|kind| kind.grows_food()).map(|kind| kind.name()).collect();
        for (relation, list) in RELATIONS.into_iter().zip(stated) {
            ui.horizontal_wrapped(|ui| {
                theme::side_label(ui, relation)
                    .on_hover_text(reference::meaning(relation).unwrap_or_default());
                ui.spacing_mut().button_padding.x = 5.0;
                let species = draft.scene.species().map(|(_, name)| name);
                let others = species.filter(|name| relation == "herds" || *name != self.shown);
                for name in plants
                    .iter()
                    .copied()
                    .chain(scene.items().skip(1).map(|kind| kind.name()))
                    .filter(|_| relation == "eats")
                    .chain(others)
                {
                    let is_on = list.iter().any(|other| other == name);
                    if theme::chip(ui, name, None, is_on)
                        .accessible_name(format!("{relation} {name}"))
                        .clicked()
                    {
                        let kept = list.iter().map(String::as_str).filter(|other| *other != name);
                        let new: Vec<_> = kept.chain((!is_on).then_some(name)).map(quoted).collect();
                        requests
                            .push(Request::Edit(Edit::Set(key(relation), format!("[{}]", new.join(", ")))));
                    }
                }
            });
        }
        ui.horizontal(|ui| {
            let label = theme::side_label(ui, "sprite");
            let field =
                ui.add(TextEdit::singleline(&mut self.sprite).hint_text(&self.shown).desired_width(130.0));
            if field.labelled_by(label.id).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                requests.push(Request::Edit(match self.sprite.trim() {
                    "" => Edit::Remove(key("sprite")),
                    sprite => Edit::Set(key("sprite"), quoted(sprite)),
                }));
            }
        });
    }
}
