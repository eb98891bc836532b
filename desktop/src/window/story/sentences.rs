//! Entries of the chronicle in words.

use tinyfauna_core::mind::{Feedback, Strength};
use tinyfauna_core::world::{Cause, Creature, Event, FactorId, SpeciesId};

use super::chronicle::{Entry, What, Who};
use super::names;
use crate::audit::Wording;
use crate::decision::reason;
use crate::events::food_name;
use crate::recording::Touch;
use crate::scene::SceneFile;
use crate::units::fraction;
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
                Touch::Stage(stage) => format!("you started at stage {stage}"),
            },
            What::Finding(finding) => {
                format!("{} {}", self.full_name(entry.subject), Wording::new(self.scene, finding).deed())
            }
            What::Event(Event::Dawn { day, .. }) => format!("day {} began", day + 1),
            What::Event(Event::Dusk { .. }) => "night fell".into(),
            What::Event(Event::Rotted { item, .. }) => {
                format!("{} rotted away", self.scene.words().item(*item))
            }
            What::Event(event) => format!("{} {}", self.full_name(entry.subject), self.deed(entry, event)),
        };
        sentence.get_mut(..1).map(str::make_ascii_uppercase);
        sentence
    }

    /// What an entry's subject did, or had done to it.
    pub(super) fn deed(self, entry: &Entry, event: &Event) -> String {
        let other = self.full_name(entry.other);
        let words = self.scene.words();
        let own = words.species(entry.subject.map_or(SpeciesId::PLAYER, |who| who.species));
        match *event {
            Event::Born { .. } => format!("was born to {other}"),
            Event::Died { cause: Cause::Killed(Some(_)), .. } => format!("was killed by {other}"),
            Event::Died { cause: Cause::Killed(None), .. } => "died of wounds".into(),
            Event::Died { cause: Cause::Starved, .. } => "starved".into(),
            Event::Died { cause: Cause::OldAge, .. } => "died of old age".into(),
            Event::Rolled { .. } => format!("went for {other}"),
            Event::Bit { .. } => format!("bit {other}"),
            Event::Missed { .. } => format!("struck at {other}, and missed"),
            Event::Downed { cause: Cause::Killed(Some(_)), .. } => format!("was downed by {other}"),
            Event::Downed { .. } => "collapsed".into(),
            Event::Hit { .. } => format!("shot {other}"),
            Event::Died { cause: Cause::Need(need), .. } => {
                format!("died of {}", own.factor(FactorId::Need(need)))
            }
            Event::Ate { food, .. } => format!("ate {}", food_name(self.scene, food)),
            Event::Became { state: Some(state), .. } => format!("became {}", own.state(state)),
            Event::Became { state: None, .. } => "was its usual self again".into(),
            Event::Trusted { trust, .. } => format!("now trusts {other} {:.2}", fraction(trust)),
            Event::Called { call, .. } => format!("called {}", words.call(call)),
            Event::Took { item, .. } | Event::Dropped { item, .. } => {
                format!("{} {}", event.name(), words.item(item))
            }
            Event::Began { reaction, .. } | Event::Finished { reaction, .. } => {
                format!("{} {}", event.name(), own.reaction(reaction))
            }
            Event::Failed { reaction, why, .. } => {
                format!("gave up {}: {}", own.reaction(reaction), reason(why))
            }
            Event::Interrupted { reaction, by, .. } => {
                let by = by.map(|by| format!(", for {}", own.reaction(by)));
                format!("broke off {}{}", own.reaction(reaction), by.unwrap_or_default())
            }
            Event::Craved { need, .. } => format!("is desperate with {}", own.factor(FactorId::Need(need))),
            Event::Remembered { landmark, .. } => format!("learnt a place of {}", words.landmark(landmark)),
            Event::Cued { cue, trick: None, .. } => format!("made nothing of the {}", own.cue(cue)),
            Event::Cued { cue, trick: Some(trick), .. } => {
                format!("took the {} to mean {}", own.cue(cue), own.reaction(trick))
            }
            Event::Trained { feedback, trick, .. } => {
                let what = match feedback {
                    Feedback::Praise => "was praised",
                    Feedback::Scolding => "was scolded",
                    _ => "had a treat",
                };
                format!("{what} for {}", trick.map_or("nothing", |trick| own.reaction(trick)))
            }
            Event::Learnt { lesson, .. } => format!("now {}", own.phrase(lesson, Strength::ONE)),
            Event::Unlearnt { lesson, .. } => format!("no longer {}", own.phrase(lesson, Strength::ONE)),
            _ => event.name().replace('_', " "),
        }
    }
}
