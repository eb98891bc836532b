//! Editing a scene's map, spawns, routes, places and species. It shows the scene as it starts.

mod map;
mod palette;
mod quest;
mod species;

use anyhow::Result;
use eframe::egui::{ScrollArea, Ui};
use tinyfauna_core::authoring::Pin;

use super::request::Request;
use super::saving;
use super::stage::Stage;
use crate::scene::{Game, SceneFile};

/// What a click or a drag on the map does.
#[derive(Clone, Debug, Default, PartialEq)]
enum Tool {
    #[default]
    Move,
    Erase,
    /// With a terrain's character.
    Paint(char),
    /// Of a species.
    Spawn(String),
    /// Of a kind of item.
    Item(String),
    /// Of a route.
    Node(String),
    /// Drags out a named place.
    Place(String),
}

/// The scene with its changes, at tick 0.
struct Draft {
    revision: u64,
    scene: SceneFile,
    game: Game,
    pins: Vec<Pin>,
    is_quest: bool,
}

#[derive(Default)]
pub(super) struct Editor {
    draft: Option<Draft>,
    tool: Tool,
    /// How many tiles the brush reaches beyond the one under the pointer.
    brush: u16,
    /// The chosen pin's place in the draft's list.
    chosen: Option<usize>,
    stroke: map::Stroke,
    /// The map's size while it is being typed or dragged.
    size: Option<[u16; 2]>,
    /// The name that is being typed for a new place.
    place_name: String,
    species: species::Form,
}

impl Editor {
    /// Makes the draft again if the scene has changed.
    pub(super) fn update(&mut self, stage: &Stage) -> Result<()> {
        let Some(document) = stage.document() else {
            self.draft = None;
            return Ok(());
        };
        if self.draft.as_ref().is_some_and(|draft| draft.revision == stage.revision()) {
            return Ok(());
        }
        let (scene, pins) =
            (document.scene()?, [document.source().pins(), document.source().places()].concat());
        if let Some(old) = self.draft.as_ref().filter(|old| old.pins.len() != pins.len()) {
            // One that was just placed is chosen.
            let is_new = |pin: &Pin| !old.pins.contains(pin);
            self.chosen = pins.iter().rposition(is_new).filter(|_| pins.len() == old.pins.len() + 1);
        }
        let is_stale = match &self.tool {
            Tool::Spawn(name) => scene.species().all(|(_, other)| other != name),
            Tool::Item(name) => !scene.words().items.contains(name),
            Tool::Paint(symbol) => scene.scene().terrains().all(|terrain| terrain.symbol() != *symbol),
            _ => false,
        };
        if is_stale {
            self.tool = Tool::Move;
        }
        let game = scene.start(Some(stage.timeline().recording().seed()))?;
        self.draft =
            Some(Draft { revision: stage.revision(), is_quest: quest::is_quest(&scene), scene, game, pins });
        self.species.forget();
        Ok(())
    }

    pub(super) fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        let (Some(document), Some(draft)) = (stage.document(), self.draft.take()) else {
            ui.label("This recording does not hold its scene's text, so there is nothing to edit.");
            return;
        };
        saving::show(ui, document, requests);
        ui.separator();
        ScrollArea::vertical().id_salt("editor").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.show_palette(ui, &draft, document, requests);
            ui.separator();
            if let Some(added) = self.species.show(ui, &draft, document, requests) {
                self.tool = Tool::Spawn(added);
            }
        });
        self.draft = Some(draft);
    }
}

/// A name as a TOML key or string.
fn quoted(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}
