//! The editor's tools, and the keys of the chosen spawn or route.

use eframe::egui::{Button, Color32, DragValue, Response, RichText, Ui};
use embedded_graphics::pixelcolor::IntoStorage;
use tinyfauna_core::authoring::{Edit, Pin};
use tinyfauna_core::world::{MAX_CREATURES, MAX_MAP_SIDE, SpeciesId};

use super::{Draft, Editor, Tool, quest, quoted};
use crate::window::document::Document;
use crate::window::request::Request;
use crate::window::theme;

/// The routes that the text draws, in its order.
fn routes(draft: &Draft) -> impl Iterator<Item = &str> {
    draft.pins.iter().filter(|pin| pin.node() == Some(0)).map(Pin::name)
}

impl Editor {
    pub(super) fn show_palette(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        document: &Document,
        requests: &mut Vec<Request>,
    ) {
        ui.horizontal(|ui| {
            self.tool_button(ui, Tool::Move, "Move", None)
                .on_hover_text("Drag a spawn, a node or a place, or click to choose it");
            self.tool_button(ui, Tool::Erase, "Erase", None)
                .on_hover_text("Click a spawn, a node or a place to take it away");
        });
        theme::heading(ui, "Paint terrain");
        match document.map_file() {
            Some(file) => {
                let then = if cfg!(target_family = "wasm") { "drop it here again" } else { "it reloads" };
                ui.weak(format!("The map is {}. Save it in its own editor, and {then}.", file.display()));
            }
            None => self.show_terrains(ui, draft, requests),
        }
        theme::heading(ui, "Place a spawn");
        ui.horizontal_wrapped(|ui| {
            for (id, name) in draft.scene.species() {
                self.tool_button(
                    ui,
                    Tool::Spawn(name.into()),
                    name,
                    Some(theme::species_colour(&draft.game, id)),
                );
            }
            for name in &draft.scene.words().items {
                self.tool_button(ui, Tool::Item(name.clone()), name, None);
            }
        });
        theme::heading(ui, "Add nodes to a route");
        ui.horizontal_wrapped(|ui| {
            routes(draft).for_each(|name| drop(self.tool_button(ui, Tool::Node(name.into()), name, None)));
            let mut names = (1..).map(|number| format!("route{number}"));
            let free = names.find(|name| routes(draft).all(|taken| taken != name)).unwrap_or_default();
            self.tool_button(ui, Tool::Node(free), "New route", None);
        });
        self.show_quest(ui, draft, requests);
        if draft.pins.iter().any(|pin| pin.tile().is_none()) {
            theme::heading(ui, "Spawns with no place");
            ui.horizontal_wrapped(|ui| {
                for (index, pin) in draft.pins.iter().enumerate().filter(|(_, pin)| pin.tile().is_none()) {
                    let name = format!("{} ×{}", pin.name(), pin.count());
                    if ui.add(Button::new(name).selected(self.chosen == Some(index))).clicked() {
                        self.chosen = Some(index);
                    }
                }
            });
        }
        if let Some(pin) = self.chosen.and_then(|index| draft.pins.get(index)) {
            ui.separator();
            show_pin(ui, draft, document, pin, requests);
        }
    }

    pub(super) fn tool_button(
        &mut self,
        ui: &mut Ui,
        tool: Tool,
        name: &str,
        colour: Option<Color32>,
    ) -> Response {
        let button = theme::chip(ui, name, colour, self.tool == tool);
        if button.clicked() {
            self.tool = tool;
        }
        button
    }

    fn show_terrains(&mut self, ui: &mut Ui, draft: &Draft, requests: &mut Vec<Request>) {
        ui.horizontal_wrapped(|ui| {
            for terrain in draft.scene.scene().terrains().filter(|terrain| !terrain.symbol().is_whitespace())
            {
                let colour = theme::pixel(draft.game.terrain_color(terrain.id()).into_storage());
                self.tool_button(ui, Tool::Paint(terrain.symbol()), terrain.name(), Some(colour));
            }
        });
        ui.horizontal(|ui| {
            ui.weak("Brush");
            for reach in 0..3 {
                ui.selectable_value(&mut self.brush, reach, format!("{0}×{0}", 2 * reach + 1));
            }
            ui.add_space(8.0);
            ui.weak("Map");
            let now = <[u16; 2]>::from(draft.game.world().size());
            let (mut size, mut is_held) = (self.size.unwrap_or(now), false);
            for (side, name) in size.iter_mut().zip(["Map width", "Map height"]) {
                let field =
                    DragValue::new(side).range(1..=MAX_MAP_SIDE).speed(0.2).update_while_editing(false);
                is_held |=
                    ui.add(field).accessible_name(name).on_hover_text(format!("{name}, in tiles")).dragged();
            }
            // Only the size that a drag ends on counts, so that passing a smaller one cuts nothing off.
            self.size = is_held.then_some(size);
            if !is_held && size != now {
                requests.push(Request::Edit(Edit::Resize(size[0], size[1])));
            }
        });
    }
}

fn show_pin(ui: &mut Ui, draft: &Draft, document: &Document, pin: &Pin, requests: &mut Vec<Request>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(pin.to_string()).size(14.0).color(theme::ACCENT));
        ui.add_space(6.0);
        requests.extend(ui.button("Remove").clicked().then(|| Request::Edit(Edit::Unpin(pin.clone()))));
    });
    if pin.is_named_place() {
        return quest::show_size(ui, draft, pin, requests);
    }
    let Some(owner) = pin.key() else { return };
    let stated = |key: &str| document.source().get(&format!("{owner}.{key}"));
    let mut set =
        |key: &str, value| requests.push(Request::Edit(Edit::SetOf(pin.clone(), key.into(), value)));
    let mut number = |ui: &mut Ui, key: &str, default: u32, most: u32, hint: &str| {
        // A route may have a radius for each node, which only the file can say.
        let Ok(old) = stated(key).map_or(Ok(default.into()), |text| text.parse::<f64>()) else { return };
        let (label, mut value) = (ui.weak(key), old as u32);
        let field = DragValue::new(&mut value).range(0..=most).speed(0.1).update_while_editing(false);
        if ui.add(field).labelled_by(label.id).on_hover_text(hint).changed() {
            set(key, (value != default).then(|| value.to_string()));
        }
        ui.add_space(6.0);
    };
    ui.horizontal(|ui| match pin.node() {
        Some(_) => number(ui, "radius", 0, 256, "How near each node counts as reaching it, in pixels"),
        None => {
            number(ui, "count", 1, MAX_CREATURES, "How many start at each of this spawn's places");
            if pin.tile().is_some() && pin.size() == (1, 1) {
                number(ui, "spread", 0, 1024, "Scatters them up to this many tiles away");
            }
        }
    });
    if pin.node().is_some() {
        let mut is_closed = stated("closed").as_deref() == Some("true");
        if ui.checkbox(&mut is_closed, "The last node leads to the first").changed() {
            set("closed", Some(is_closed.to_string()));
        }
    } else if routes(draft).next().is_some() && draft.species(pin).is_some_and(|id| id != SpeciesId::PLAYER) {
        ui.horizontal_wrapped(|ui| {
            ui.weak("route");
            for name in routes(draft) {
                let walks_it = pin.route() == Some(name);
                if theme::chip(ui, name, None, walks_it).accessible_name(format!("walks {name}")).clicked() {
                    set("route", (!walks_it).then(|| quoted(name)));
                }
            }
        });
    }
}
