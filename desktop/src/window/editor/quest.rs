//! The editor's part for a quest: its named places, and its stages.

use eframe::egui::{DragValue, TextEdit, Ui};
use tinyfauna_core::authoring::{Edit, Pin};
use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{Value, same_name};

use super::map::PLACE;
use super::{Draft, Editor, Tool, quoted};
use crate::scene::SceneFile;
use crate::window::request::Request;
use crate::window::theme;

/// The edit that adds a place, or changes one.
pub(super) fn set_place(name: &str, Tile { x, y }: Tile, size: (u16, u16)) -> Edit {
    let numbers = match size {
        (1, 1) => format!("[{x}, {y}]"),
        (width, height) => format!("[{x}, {y}, {width}, {height}]"),
    };
    Edit::Set(format!("game.places.{}", quoted(name)), numbers)
}

/// Whether a scene's game is one that can have places and stages.
pub(super) fn is_quest(scene: &SceneFile) -> bool {
    let is_it = |value| matches!(value, Value::Text(mode) if same_name(mode, "quest"));
    scene.scene().settings().any(|setting| setting.key() == "mode" && is_it(setting.value()))
}

impl Editor {
    pub(super) fn show_quest(&mut self, ui: &mut Ui, draft: &Draft, requests: &mut Vec<Request>) {
        if !draft.is_quest {
            return;
        }
        theme::heading(ui, "Drag out a place");
        let places = || draft.pins.iter().filter(|pin| pin.is_named_place()).map(Pin::name);
        ui.horizontal_wrapped(|ui| {
            for name in places() {
                self.tool_button(ui, Tool::Place(name.into()), name, Some(PLACE))
                    .accessible_name(format!("place {name}"))
                    .on_hover_text("Drag on the map to give this place new bounds");
            }
        });
        ui.horizontal(|ui| {
            let free =
                (1..).map(|number| format!("place{number}")).find(|name| places().all(|taken| taken != name));
            let field =
                TextEdit::singleline(&mut self.place_name).hint_text(free.as_deref().unwrap_or_default());
            ui.add(field.desired_width(110.0)).accessible_name("New place's name");
            let typed = Some(self.place_name.trim().to_lowercase()).filter(|name| !name.is_empty());
            if self
                .tool_button(ui, Tool::Place(typed.or(free).unwrap_or_default()), "New place", None)
                .clicked()
            {
                self.place_name.clear();
            }
        });
        if draft.game.stages() > 1 {
            theme::heading(ui, "Start a run at a stage");
            ui.horizontal_wrapped(|ui| {
                for stage in 1..=draft.game.stages() as u8 {
                    let button = ui.button(format!("Stage {stage}"));
                    let hint = "The deeds of the stages before it are done first";
                    requests.extend(button.on_hover_text(hint).clicked().then_some(Request::StartAt(stage)));
                }
            });
        }
    }
}

/// The width and the height of the chosen place.
pub(super) fn show_size(ui: &mut Ui, draft: &Draft, pin: &Pin, requests: &mut Vec<Request>) {
    let Some(tile) = pin.tile() else { return };
    let (map, mut size) = (draft.game.world().size(), pin.size());
    ui.horizontal(|ui| {
        for (name, side, most) in
            [("width", &mut size.0, map.0 - tile.x), ("height", &mut size.1, map.1 - tile.y)]
        {
            let label = ui.weak(name);
            ui.add(DragValue::new(side).range(1..=most).speed(0.1).update_while_editing(false))
                .labelled_by(label.id);
        }
    });
    requests.extend((size != pin.size()).then(|| Request::Edit(set_place(pin.name(), tile, size))));
}
