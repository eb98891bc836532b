//! Creatures that learn: what they notice, what follows, and which tricks pay. The rules are those of [`mind`](crate::mind).

mod cues;
pub(super) mod lessons;
mod training;

pub(super) use cues::experience;
pub(super) use training::take_feedback;

use super::ids::ReactionId;
use super::scene::FactorId;
use super::store::{CreatureView, Pools, SLOW_TICK};
use crate::math::{Score, Vector};
use crate::mind::{Association, Cues, Feedback, Outcome};

pub(crate) struct Learning {
    /// A slow tick.
    pub(crate) pass_time: fn(&mut Pools<'_>, usize),
    /// Takes in the call that it has in mind, as a cue, as praise or as a scolding.
    pub(crate) hear: fn(&mut Pools<'_>, usize),
    /// A game's call is about to replace that one.
    pub(crate) make_way: fn(&mut Pools<'_>, usize),
    /// It has eaten, and someone may have given it that food.
    pub(crate) note_meal: fn(&mut Pools<'_>, usize, bool),
    pub(crate) note_wound: fn(&mut Pools<'_>, usize),
    /// It has just noticed whom it heeds.
    pub(crate) note_sighting: fn(&mut Pools<'_>, usize),
    /// A reaction whose steps the scene gives has begun, or has ended.
    pub(crate) begin: fn(&mut Pools<'_>, usize, ReactionId),
    pub(crate) finish: fn(&mut Pools<'_>, usize),
    /// The least that a trick scores now.
    pub(crate) least_score: fn(&CreatureView<'_>, ReactionId) -> Score,
    pub(crate) read: fn(&CreatureView<'_>, FactorId) -> Score,
    pub(crate) dreads: fn(&CreatureView<'_>, Vector) -> bool,
}

impl Learning {
    pub(crate) const SYSTEM: Self = Self {
        pass_time,
        hear: training::hear,
        make_way: training::make_way,
        note_meal,
        note_wound: |pools, slot| experience(pools, slot, Outcome::Harm),
        note_sighting: cues::note_sighting,
        begin: training::begin,
        finish: training::finish,
        least_score: training::least_score,
        read,
        dreads: cues::dreads,
    };
}

fn pass_time(pools: &mut Pools<'_>, slot: usize) {
    let (learner, _, tricks) = pools.tables.learner(pools.creatures[slot].species);
    let (beat, pace) = (pools.phase(slot) / u32::from(SLOW_TICK), u32::from(learner.pace));
    cues::listen(pools, slot);
    if beat.is_multiple_of(pace) {
        cues::step(pools, slot);
        if !tricks.is_empty() {
            training::step(pools, slot, beat / pace);
        }
        cues::look(pools, slot);
    }
}

fn note_meal(pools: &mut Pools<'_>, slot: usize, is_given: bool) {
    experience(pools, slot, Outcome::Food);
    if is_given {
        take_feedback(pools, slot, Feedback::Treat);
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
