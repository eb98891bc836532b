//! The events of a run that are worth telling, in order.

use eframe::egui::Color32;
use tinyfauna_core::world::{Cause, CreatureId, Event, SpeciesId};

use super::curves::Curves;
use crate::audit::{Auditor, Finding};
use crate::recording::{Happened, Poke};
use crate::roster::Roster;
use crate::scene::{Game, SceneFile};
use crate::window::theme;

/// Past this many entries, the oldest half go: first the everyday ones, and then births and deaths too.
const MOST_ENTRIES: usize = 200_000;

/// Someone, alive or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::window) struct Who {
    pub(in crate::window) id: CreatureId,
    pub(in crate::window) species: SpeciesId,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::window) enum What {
    Event(Event),
    Poke(Box<Poke>),
    Finding(Box<Finding>),
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::window) struct Entry {
    /// The first tick at which it has happened.
    pub(in crate::window) tick: u32,
    pub(super) topic: Topic,
    pub(super) what: What,
    pub(super) subject: Option<Who>,
    /// The parent, the victim, the killer and so on.
    pub(super) other: Option<Who>,
}

impl Entry {
    pub(super) fn concerns(&self, id: CreatureId) -> bool {
        [self.subject, self.other].iter().flatten().any(|who| who.id == id)
    }
}

/// What the log is filtered by. Where marks crowd on the timeline, the earliest of these shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Findings,
    Pokes,
    Deaths,
    Births,
    Fights,
    States,
    Trust,
    Lessons,
    Calls,
    Meals,
    Items,
    Reactions,
    Needs,
    Places,
    Days,
}

impl Topic {
    pub(super) const ALL: &[(Self, &str, Color32)] = &[
        (Self::Findings, "findings", Color32::from_rgb(0xff, 0x4f, 0xd8)),
        (Self::Pokes, "pokes", Color32::WHITE),
        (Self::Deaths, "deaths", theme::DANGER),
        (Self::Births, "births", theme::ACCENT),
        (Self::Fights, "fights", theme::WARNING),
        (Self::States, "states", Color32::from_rgb(0xc7, 0x92, 0xf0)),
        (Self::Trust, "trust", Color32::from_rgb(0xeb, 0xa6, 0xcf)),
        (Self::Lessons, "lessons", Color32::from_rgb(0xb8, 0xe0, 0x5c)),
        (Self::Calls, "calls", Color32::from_rgb(0x62, 0xd0, 0xcf)),
        (Self::Meals, "meals", Color32::from_rgb(0x7f, 0xb8, 0x6a)),
        (Self::Items, "items", Color32::from_rgb(0xf0, 0x97, 0x5a)),
        (Self::Reactions, "reactions", Color32::from_rgb(0x6c, 0xb2, 0xf5)),
        (Self::Needs, "needs", Color32::from_rgb(0xd9, 0xb4, 0x84)),
        (Self::Places, "places", Color32::from_rgb(0xa9, 0xb8, 0xe8)),
        (Self::Days, "days", Color32::from_rgb(0xff, 0xf1, 0xa8)),
    ];

    pub(super) fn colour(self) -> Color32 {
        Self::ALL[self as usize].2
    }

    /// An event's topic and its second party, if it is worth telling.
    fn of(event: &Event) -> Option<(Self, Option<CreatureId>)> {
        Some(match *event {
            Event::Died { cause: Cause::Killed(killer), .. }
            | Event::Downed { cause: Cause::Killed(killer), .. } => (Self::Deaths, killer),
            Event::Died { .. } | Event::Downed { .. } => (Self::Deaths, None),
            Event::Born { parent, .. } => (Self::Births, Some(parent)),
            Event::Rolled { target, attacks: true, .. }
            | Event::Missed { target, .. }
            | Event::Bit { target, .. }
            | Event::Hit { target, .. } => (Self::Fights, Some(target)),
            Event::Ate { .. } => (Self::Meals, None),
            Event::Became { .. } => (Self::States, None),
            Event::Trusted { target, .. } => (Self::Trust, Some(target)),
            Event::Called { .. } => (Self::Calls, None),
            Event::Cued { .. } | Event::Trained { .. } | Event::Learnt { .. } | Event::Unlearnt { .. } => {
                (Self::Lessons, None)
            }
            Event::Took { .. } | Event::Dropped { .. } | Event::Rotted { .. } => (Self::Items, None),
            Event::Began { .. }
            | Event::Finished { .. }
            | Event::Failed { .. }
            | Event::Interrupted { .. } => (Self::Reactions, None),
            Event::Craved { .. } => (Self::Needs, None),
            Event::Remembered { .. } => (Self::Places, None),
            Event::Dawn { .. } | Event::Dusk { .. } => (Self::Days, None),
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
pub(in crate::window) struct Chronicle {
    entries: Vec<Entry>,
    roster: Roster,
    curves: Curves,
    /// It starts afresh wherever the run is taken over.
    auditor: Option<Auditor>,
    /// The last tick that it has heard of.
    end: u32,
    /// Goes up whenever entries are taken away.
    cuts: u64,
    /// The latest tick from which entries were dropped for want of room.
    thinned_to: Option<u32>,
}

impl Chronicle {
    pub(in crate::window) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(in crate::window) fn curves(&self) -> &Curves {
        &self.curves
    }

    pub(in crate::window) fn end(&self) -> u32 {
        self.end
    }

    pub(super) fn cuts(&self) -> u64 {
        self.cuts
    }

    pub(super) fn thinned_to(&self) -> Option<u32> {
        self.thinned_to
    }

    /// Forgets what came after a tick.
    pub(in crate::window) fn cut(&mut self, tick: u32) {
        if tick < self.end {
            self.entries.truncate(self.entries.partition_point(|entry| entry.tick <= tick));
            (self.end, self.cuts) = (tick, self.cuts + 1);
            self.auditor = None;
            self.curves.cut(tick);
        }
    }

    /// Takes in the tick that `game` has just made, if that is the next one.
    pub(in crate::window) fn add(&mut self, scene: &SceneFile, game: &Game, happened: &Happened) {
        if game.now() != self.end + 1 {
            return;
        }
        self.end = game.now();
        self.roster.note(&happened.events);
        self.curves.add(game);
        let who = |id: Option<CreatureId>| Some(Who { id: id?, species: self.roster.species(game, id?)? });
        let entry = |topic, what, subject, other| Entry {
            tick: game.now(),
            topic,
            what,
            subject: who(subject),
            other: who(other),
        };
        if let Some((poke, whom)) = &happened.poke {
            self.entries.push(entry(Topic::Pokes, What::Poke(poke.clone().into()), *whom, None));
        }
        self.entries.extend(happened.events.iter().filter_map(|event| {
            Topic::of(event).map(|(topic, other)| entry(topic, What::Event(*event), event.subject(), other))
        }));
        let auditor = self.auditor.get_or_insert_with(|| Auditor::new(scene.scene()));
        for finding in auditor.observe_game(game, &happened.events) {
            self.entries.push(entry(
                Topic::Findings,
                What::Finding(finding.into()),
                Some(finding.creature),
                None,
            ));
        }
        self.thin(MOST_ENTRIES);
    }

    fn thin(&mut self, most: usize) {
        if self.entries.len() <= most {
            return;
        }
        let middle = self.entries[self.entries.len() / 2].tick;
        self.entries.retain(|entry| entry.tick > middle || entry.topic <= Topic::Births);
        if self.entries.len() > most / 4 * 3 {
            self.entries.retain(|entry| entry.tick > middle);
        }
        (self.thinned_to, self.cuts) = (Some(middle), self.cuts + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::timeline::Timeline;

    #[test]
    fn a_full_chronicle_gives_up_old_meals_before_births_and_deaths() {
        let scene = crate::scene::SceneFile::load("life".as_ref()).unwrap();
        let mut timeline = Timeline::start(scene, Some(1)).unwrap();
        (0..1800).for_each(|_| timeline.play(Default::default(), None).unwrap());
        let all = timeline.chronicle().entries();
        let mut thinned = Chronicle { entries: all.to_vec(), ..Default::default() };
        thinned.thin(all.len() - 1);
        let lives = |entries: &[Entry]| entries.iter().filter(|entry| entry.topic <= Topic::Births).count();
        assert!(thinned.entries.len() < all.len() * 3 / 4 && lives(all) > 0);
        assert_eq!((lives(&thinned.entries), thinned.entries.last()), (lives(all), all.last()));
    }
}
