//! Who is of which species, for events that name the dead as well as the living.

use std::collections::HashMap;

use tinyfauna_core::world::{CreatureId, Event, SpeciesId};

use crate::scene::Game;

/// The dead that are kept. A shot or a grudge outlasts its owner, but not by this many deaths.
const MOST_DEAD: usize = 1 << 16;

#[derive(Debug, Default)]
pub(crate) struct Roster {
    dead: HashMap<CreatureId, SpeciesId>,
    long_dead: HashMap<CreatureId, SpeciesId>,
}

impl Roster {
    /// Takes in a tick's events, before any of them is asked about.
    pub(crate) fn note(&mut self, events: &[Event]) {
        if self.dead.len() > MOST_DEAD {
            self.long_dead = std::mem::take(&mut self.dead);
        }
        for event in events {
            if let Event::Died { creature, species, .. } = *event {
                self.dead.insert(creature, species);
            }
        }
    }

    pub(crate) fn species(&self, game: &Game, id: CreatureId) -> Option<SpeciesId> {
        let living = game.world().creature(id).map(|creature| creature.species());
        living.or_else(|| self.dead.get(&id).or(self.long_dead.get(&id)).copied())
    }
}
