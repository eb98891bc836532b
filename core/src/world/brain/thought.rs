//! One creature's look, and the thought that it may lead to, as far as its step's plan.

use super::{choose, ease, encounter, intent};
use crate::work::{self, Task};
use crate::world::engine::SystemId;
use crate::world::sense::{self, Percepts};
use crate::world::skills::{self, Status};
use crate::world::store::{Attitude, Features, Flags, Pools, REVIEW, SpeciesData, Stage};

/// A step may turn out to be over as soon as it is planned. The brain chooses again this many times at most.
const SECOND_THOUGHTS: usize = 2;

/// It looks and listens, and says whether it must [`think`] about what it has found.
#[inline(never)]
pub(crate) fn look_round<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    species: &'a SpeciesData,
    percepts: &mut Percepts,
) -> bool {
    work::note(Task::Look, 1);
    sense::look(pools, slot, species, percepts);
    if let Some(listening) = pools.engine().listening(species) {
        (listening.listen)(pools, slot);
    }
    pools.creatures[slot].mind.flags & (Flags::AT_EASE | Flags::DUE) != Flags::AT_EASE
        || pools.phase(slot).is_multiple_of(REVIEW)
        || !ease::is_quiet(pools, slot, species, percepts)
}

#[inline(never)]
pub(crate) fn think<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    mut species: &'a SpeciesData,
    percepts: &mut Percepts,
) {
    if species.uses_any(&TAKING_IN) {
        take_in(pools, slot, species, percepts);
        species = pools.species_of(slot);
    }
    encounter::roll(pools, slot, percepts);
    pools.creatures[slot].mind.progress.course.cancel();

    for _ in 0..=SECOND_THOUGHTS {
        work::note(Task::Thought, 1);
        let winner = choose::choose(pools, slot, species, percepts);
        let status = match intent::take_up(pools, slot, species, winner, percepts) {
            Ok(is_new) => skills::plan(pools, slot, species, is_new, percepts),
            Err(ended) => ended,
        };
        if status == Status::Running {
            break;
        }
        intent::conclude(pools, slot, status);
    }

    let has_looked_for_all = percepts.searches.keep_place(pools, slot);
    let is_at_ease = pools.creatures[slot].has(Flags::AT_EASE)
        && has_looked_for_all
        && ease::is_quiet(pools, slot, species, percepts);
    let mind = &mut pools.creatures[slot].mind;
    mind.flags.set(Flags::AT_EASE, is_at_ease);
    mind.focus.attitude.remove(Attitude::EATEN);
    mind.flags.set(Flags::DUE, !mind.intent.reaction.is(Stage::InStep));
}

const TAKING_IN: [SystemId; 4] =
    [SystemId::Memory, SystemId::GameFactors, SystemId::States, SystemId::Orders];

/// It notes where its friend is, asks the game, and brings its state and its order up to date.
#[inline(never)]
fn take_in(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, percepts: &Percepts) {
    let engine = pools.engine();
    if let Some(memory) = engine.memory(species).filter(|_| species.is(Features::MINDS_FRIEND)) {
        (memory.note_friend)(pools, slot);
    }
    if let Some(game) = engine.game_factors(species) {
        (game.ask)(pools, slot);
    }
    if let Some(states) = engine.states(species) {
        (states.settle)(pools, slot, Some(percepts));
    }
    if let Some(orders) = engine.orders(species) {
        (orders.review)(pools, slot, percepts);
    }
}
