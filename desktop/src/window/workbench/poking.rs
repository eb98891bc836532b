//! Carries out a poke, as a tick of the run.

use anyhow::Result;
use tinyfauna_core::authoring::Edit;
use tinyfauna_core::world::Refused;

use super::Workbench;
use crate::recording::{Poke, Touch};
use crate::window::layout::Tab;

/// How much room is made for a species that is at its limit.
const MORE_ROOM: u32 = 8;

impl Workbench {
    pub(super) fn poke(&mut self, poke: &Poke) -> Result<()> {
        let buttons = self.keyboard.held();
        let mut result = self.stage.poke(buttons, poke)?;
        if let (Err(Refused::Full), Touch::Animal(name)) = (result, &poke.what)
            && self.stage.document().is_some()
        {
            self.make_room(name)?;
            result = self.stage.poke(buttons, poke)?;
        }
        match result {
            Ok(()) => self.load_handheld(),
            Err(refused) => self.notices.tell(format!("Not done: {refused}")),
        }
        Ok(())
    }

    /// Such a run is a trial, so it does not take the place of a saved game.
    pub(super) fn start_at(&mut self, stage: u8) -> Result<()> {
        self.keep_game()?;
        self.restart(self.recording().seed())?;
        self.handheld.keeps_game = false;
        self.panels.tab = Tab::Animal;
        self.poke(&Poke { at: (0, 0), what: Touch::Stage(stage) })
    }

    /// Most species have room only for those that the scene spawns.
    fn make_room(&mut self, name: &str) -> Result<()> {
        let species = self.stage.timeline().scene().scene().species().find(|species| species.name() == name);
        let limit = species.map_or(0, |species| species.limit()) + MORE_ROOM;
        let key = format!("limits.population.{}", serde_json::Value::from(name));
        self.stage.edit(|document| document.apply(Edit::Set(key, limit.to_string())))?;
        self.notices.tell(format!(
            "To make room, the scene's limit for {name} is now {limit}. That is an unsaved change."
        ));
        Ok(())
    }
}
