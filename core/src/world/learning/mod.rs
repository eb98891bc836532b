//! Creatures that learn: what they notice, what follows, and which tricks pay. The rules are those of [`mind`](crate::mind).

mod cues;
pub(super) mod lessons;
mod training;

pub(super) use cues::experience;
pub(super) use training::take_feedback;

use super::ids::ReactionId;
use super::scene::FactorId;
use super::store::{CreatureView, Learner, Pools, SLOW_TICK};
use crate::math::{Angle, Score, Vector};
use crate::mind::{Association, Cues, Feedback, Outcome};

/// Steps are counted afresh after this many ticks, so that the wrap of the tick counter is like any other such time.
const CLOCK_CYCLE: u32 = 1 << 24;

/// Something that a creature may learn from.
#[derive(Clone, Copy)]
pub(crate) enum Note {
    /// It has a new call in mind, which may be a cue, praise or a scolding.
    Heard,
    /// A game's call is about to replace the one that it has in mind.
    CallComing,
    /// It has eaten what it found, or what someone gave it.
    Meal,
    Treat,
    Wound,
    /// It has just noticed whom it heeds.
    Sighting,
    /// A reaction whose steps the scene gives has begun, or has ended.
    Began,
    Ended,
}

/// Tells a creature of something, if its species learns.
#[inline]
pub(crate) fn note(pools: &mut Pools<'_>, slot: usize, note: Note) {
    if let Some(learning) = pools.engine().learning_of(pools.species_of(slot)) {
        (learning.note)(pools, slot, note);
    }
}

pub(crate) struct Learning {
    /// A slow tick.
    pub(crate) pass_time: fn(&mut Pools<'_>, usize),
    note: fn(&mut Pools<'_>, usize, Note),
    /// The least that a trick scores now.
    pub(crate) least_score: fn(&CreatureView<'_>, ReactionId) -> Score,
    pub(crate) read: fn(&CreatureView<'_>, FactorId) -> Score,
    pub(crate) dreads: fn(&CreatureView<'_>, Vector) -> bool,
    /// Whether a step in some direction would take it somewhere that it dreads.
    pub(crate) balks: fn(&CreatureView<'_>, Angle) -> bool,
}

impl Learning {
    pub(crate) const SYSTEM: Self = Self {
        pass_time,
        note: take_note,
        least_score: training::least_score,
        read,
        dreads: cues::dreads,
        balks: cues::balks,
    };
}

/// Most slow ticks have no call in the air and are between two steps, so they end at once.
fn pass_time(pools: &mut Pools<'_>, slot: usize) {
    let learner = pools.tables.learner(pools.creatures[slot].species);
    if learner.hears_cues != 0 {
        cues::listen(pools, slot);
    }
    let (beat, pace) = (pools.phase(slot) % CLOCK_CYCLE / u32::from(SLOW_TICK), u32::from(learner.pace));
    if beat.is_multiple_of(pace) {
        step(pools, slot, learner, beat);
    }
}

#[inline(never)]
fn step(pools: &mut Pools<'_>, slot: usize, learner: &Learner, beat: u32) {
    cues::step(pools, slot, learner.rates);
    if !learner.tricks.is_empty() {
        training::step(pools, slot, beat / u32::from(learner.pace));
    }
    cues::look(pools, slot, learner);
}

fn take_note(pools: &mut Pools<'_>, slot: usize, note: Note) {
    match note {
        Note::Heard => training::hear(pools, slot),
        Note::CallComing => training::make_way(pools, slot),
        Note::Meal => experience(pools, slot, Outcome::Food),
        Note::Treat => {
            experience(pools, slot, Outcome::Food);
            take_feedback(pools, slot, Feedback::Treat);
        }
        Note::Wound => experience(pools, slot, Outcome::Harm),
        Note::Sighting => cues::note_sighting(pools, slot),
        Note::Began => training::begin(pools, slot),
        Note::Ended => training::finish(pools, slot),
    }
}

fn read(creature: &CreatureView<'_>, factor: FactorId) -> Score {
    match factor {
        FactorId::Expects(outcome) => Cues(creature.column::<Association>()).expects(outcome),
        FactorId::Doubt => training::doubt(creature),
        FactorId::Training(trick) => training::inclination(creature, trick.into()),
        _ => Score::ZERO,
    }
}
