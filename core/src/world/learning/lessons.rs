//! What a creature has learnt, as a game sees it.

use heapless::Vec;

use crate::mind::{Association, Cues, Habits, Link, Outcome, PackedHabit, Strength};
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
    /// There are two places for each cue, and then two for each trick.
    #[inline(never)]
    fn nth(&self, place: usize) -> Option<(Lesson, Strength)> {
        let (pair, side) = (place / 2, place % 2);
        let Some(trick) = pair.checked_sub(self.cues.len()) else {
            return Some((expectation(place), self.cues[pair].strength(Outcome::ALL[side])));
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

/// Changes what its cues predict, and reports each lesson that this takes over its threshold or back. It is worth a thought.
#[inline(never)]
pub(super) fn change_cues(pools: &mut Pools<'_>, slot: usize, change: &dyn Fn(Cues<&mut [Association]>)) {
    let cues = pools.column::<Association>(slot);
    let before = known(cues);
    change(Cues(&mut *cues));
    let after = known(cues);
    pools.creatures[slot].mind.stir();
    if before != after {
        for place in (0..u32::BITS as usize).filter(|place| (before ^ after) >> place & 1 != 0) {
            let (creature, lesson) = (pools.creatures[slot].id(), expectation(place));
            pools.report(if after >> place & 1 != 0 {
                Event::Learnt { creature, lesson }
            } else {
                Event::Unlearnt { creature, lesson }
            });
        }
    }
}

/// There are two places for each cue.
const fn expectation(place: usize) -> Lesson {
    Lesson::Expects { outcome: Outcome::ALL[place % 2], cue: CueId::new((place / 2) as u8) }
}

/// The places of the expectations that count as learnt, as a set.
#[inline(never)]
fn known(cues: &[Association]) -> u32 {
    const THRESHOLD: Strength = expectation(0).threshold();
    cues.iter().rfold(0, |set, cue| {
        set << 2
            | u32::from(cue.reaches(Outcome::Harm, THRESHOLD)) << 1
            | u32::from(cue.reaches(Outcome::Food, THRESHOLD))
    })
}

/// The same for its habits.
#[inline(never)]
pub(super) fn change_habits(
    pools: &mut Pools<'_>,
    slot: usize,
    change: &mut dyn FnMut(Habits<&mut [PackedHabit]>),
) {
    let habits = pools.column::<PackedHabit>(slot);
    let before = Vec::<PackedHabit, MAX_TRICKS>::from_slice(habits).unwrap_or_default();
    change(Habits(&mut *habits));
    if before == *habits {
        return;
    }
    pools.creatures[slot].mind.stir();
    let (creature, tricks) = (pools.creatures[slot].id(), pools.tables.tricks(pools.creatures[slot].species));
    let known = |habits: &[PackedHabit], place: usize| {
        let (lesson, strength) = Lessons { cues: &[], habits, tricks }.nth(place)?;
        (strength >= lesson.threshold()).then_some(lesson)
    };
    for place in 0..2 * before.len() {
        let (old, new) = (known(&before, place), known(pools.column(slot), place));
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
