//! What a creature has learnt, as a game sees it.

use heapless::Vec;

use crate::mind::{Association, Link, MAX_CUES, Outcome, PackedHabit, Strength};
use crate::world::event::Event;
use crate::world::ids::CueId;
use crate::world::lesson::Lesson;
use crate::world::limits::MAX_TRICKS;
use crate::world::store::{Pools, Topic};

/// A creature's columns, with its species' tricks.
#[derive(Clone, Copy)]
pub(crate) struct Lessons<'a> {
    pub(crate) cues: &'a [Association],
    pub(crate) habits: &'a [PackedHabit],
    pub(crate) tricks: &'a [Topic],
}

impl<'a> Lessons<'a> {
    fn of(pools: &'a Pools<'_>, slot: usize) -> Self {
        let (world, tricks) = (pools.view(), pools.tables.tricks(pools.creatures[slot].species));
        Self { cues: world.column(slot), habits: world.column(slot), tricks }
    }

    /// There are two places for each cue, and then two for each trick.
    #[inline(never)]
    fn nth(&self, place: usize) -> Option<(Lesson, Strength)> {
        let (pair, side) = (place / 2, place % 2);
        let Some(trick) = pair.checked_sub(self.cues.len()) else {
            let outcome = Outcome::ALL[side];
            return Some((
                Lesson::Expects { outcome, cue: CueId::new(pair as u8) },
                self.cues[pair].strength(outcome),
            ));
        };
        let link = self.habits.get(trick)?.get().links[side];
        Some((
            Lesson::Trick { reaction: self.tricks.get(trick)?.reaction(), cue: link.cue.map(CueId::new) },
            link.strength(),
        ))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = (Lesson, Strength)> + 'a {
        (0..).map_while(move |place| self.nth(place)).filter(|&(_, strength)| strength != Strength::ZERO)
    }

    #[inline(never)]
    pub(crate) fn strength(self, lesson: Lesson) -> Strength {
        self.iter().find(|&(own, _)| own == lesson).map_or(Strength::ZERO, |(_, strength)| strength)
    }
}

/// Makes a change, and reports each lesson that it takes over its threshold or back. Any change is worth a thought.
#[inline(never)]
pub(super) fn watching(pools: &mut Pools<'_>, slot: usize, change: &mut dyn FnMut(&mut Pools<'_>)) {
    let Lessons { cues, habits, .. } = Lessons::of(pools, slot);
    let cues = Vec::<Association, MAX_CUES>::from_slice(cues).unwrap_or_default();
    let habits = Vec::<PackedHabit, MAX_TRICKS>::from_slice(habits).unwrap_or_default();
    change(pools);
    let after = Lessons::of(pools, slot);
    if after.cues != &cues[..] || after.habits != &habits[..] {
        let tricks = pools.tables.tricks(pools.creatures[slot].species);
        pools.creatures[slot].mind.stir();
        report(pools, slot, Lessons { cues: &cues, habits: &habits, tricks });
    }
}

fn report(pools: &mut Pools<'_>, slot: usize, before: Lessons<'_>) {
    let creature = pools.creatures[slot].id();
    let known = |(lesson, strength): (Lesson, Strength)| (strength >= lesson.threshold()).then_some(lesson);
    for (place, old) in (0..).map_while(|place| Some((place, before.nth(place)?))) {
        let (old, new) = (known(old), Lessons::of(pools, slot).nth(place).and_then(known));
        if old != new {
            old.into_iter().for_each(|lesson| pools.report(Event::Unlearnt { creature, lesson }));
            new.into_iter().for_each(|lesson| pools.report(Event::Learnt { creature, lesson }));
        }
    }
}

/// Sets a lesson's strength, if its species can learn that.
pub(crate) fn set(pools: &mut Pools<'_>, slot: usize, lesson: Lesson, strength: Strength) -> Option<()> {
    let cues = pools.tables.cues(pools.creatures[slot].species);
    let tricks = pools.tables.tricks(pools.creatures[slot].species);
    lesson.cue().is_none_or(|cue| cue.index() < cues.len()).then_some(())?;
    match lesson {
        Lesson::Expects { outcome, cue } => {
            pools.column::<Association>(slot).get_mut(cue.index())?.set_strength(outcome, strength)
        }
        Lesson::Trick { reaction, cue } => {
            let trick = tricks.iter().position(|trick| trick.reaction() == reaction)?;
            let link = Link::new(cue.map(|cue| cue.index() as u8), strength);
            pools.column::<PackedHabit>(slot).get_mut(trick)?.update(|habit| habit.set(link));
        }
    }
    Some(())
}
