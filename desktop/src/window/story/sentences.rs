//! Entries of the chronicle in words.

use tinyfauna_core::world::{Cause, Creature, Event, SpeciesId};

use super::chronicle::{Entry, What, Who};
use super::names;
use crate::recording::Touch;
use crate::scene::SceneFile;
use crate::window::timeline::Timeline;

/// Knows the names in one run.
#[derive(Clone, Copy)]
pub(in crate::window) struct Teller<'a> {
    pub(super) scene: &'a SceneFile,
    seed: u32,
}

impl From<Creature<'_>> for Who {
    fn from(creature: Creature<'_>) -> Self {
        Self { id: creature.id(), species: creature.species() }
    }
}

impl<'a> Teller<'a> {
    pub(in crate::window) fn new(timeline: &'a Timeline) -> Self {
        Self { scene: timeline.scene(), seed: timeline.recording().seed() }
    }

    /// Such as `Fenwick`.
    pub(in crate::window) fn name(self, who: Who) -> String {
        match (who.species, who.id.get()) {
            (SpeciesId::PLAYER, 0) => "the player".into(),
            (SpeciesId::PLAYER, index) => format!("player {}", index + 1),
            _ => names::name(self.seed, who.id),
        }
    }

    /// Such as `Fenwick the wolf`.
    pub(in crate::window) fn full_name(self, who: Option<Who>) -> String {
        match who {
            Some(who) if who.species == SpeciesId::PLAYER => self.name(who),
            Some(who) => format!("{} the {}", self.name(who), self.scene.species_name(who.species)),
            None => "someone".into(),
        }
    }

    pub(super) fn tell(self, entry: &Entry) -> String {
        let mut sentence = match &entry.what {
            What::Poke(poke) => match &poke.what {
                Touch::Animal(_) => format!("you dropped {}", self.full_name(entry.subject)),
                Touch::Item(name) => format!("you dropped {name}"),
                Touch::Carry(..) => format!("you moved {}", self.full_name(entry.subject)),
                Touch::Noise(_) => "you made a noise".into(),
            },
            What::Event(event) => format!("{} {}", self.full_name(entry.subject), self.deed(entry, event)),
        };
        sentence.get_mut(..1).map(str::make_ascii_uppercase);
        sentence
    }

    /// What an entry's subject did, or had done to it.
    pub(super) fn deed(self, entry: &Entry, event: &Event) -> String {
        let other = self.full_name(entry.other);
        match *event {
            Event::Born { .. } => format!("was born to {other}"),
            Event::Died { cause: Cause::Killed(Some(_)), .. } => format!("was killed by {other}"),
            Event::Died { cause: Cause::Killed(None), .. } => "died of wounds".into(),
            Event::Died { cause: Cause::Starved, .. } => "starved".into(),
            Event::Died { cause: Cause::OldAge, .. } => "died of old age".into(),
            Event::Rolled { .. } => format!("went for {other}"),
            Event::Bit { .. } => format!("bit {other}"),
            Event::Hit { .. } => format!("shot {other}"),
            _ => event.name().replace('_', " "),
        }
    }
}
