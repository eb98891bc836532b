//! One creature's thought, from its look to its step's plan.

use super::{choose, encounter, intent};
use crate::world::engine::SystemId;
use crate::world::sense::{self, Percepts};
use crate::world::skills::{self, Status};
use crate::world::store::{Attitude, Flags, Pools, SpeciesData, Stage};

/// A step may turn out to be over as soon as it is planned. The brain chooses again this many times at most.
const SECOND_THOUGHTS: usize = 2;

#[inline(never)]
pub(crate) fn think<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    mut species: &'a SpeciesData,
    percepts: &mut Percepts,
) {
    sense::look(pools, slot, species, percepts);
    if species.uses_any(&TAKING_IN) {
        take_in(pools, slot, species, percepts);
        species = pools.species_of(slot);
    }
    encounter::roll(pools, slot, percepts);
    pools.creatures[slot].mind.progress.course.cancel();

    for _ in 0..=SECOND_THOUGHTS {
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

    percepts.searches.keep_place(pools, slot);
    let mind = &mut pools.creatures[slot].mind;
    mind.focus.attitude.remove(Attitude::EATEN);
    mind.flags.set(Flags::DUE, !mind.intent.reaction.is(Stage::InStep));
}

const TAKING_IN: [SystemId; 5] =
    [SystemId::Listening, SystemId::Memory, SystemId::GameFactors, SystemId::States, SystemId::Orders];

/// It listens, notes places, asks the game, and brings its state and its order up to date.
#[inline(never)]
fn take_in(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, percepts: &Percepts) {
    let engine = pools.engine();
    if let Some(listening) = engine.listening(species) {
        (listening.listen)(pools, slot);
    }
    if let Some(memory) = engine.memory(species) {
        (memory.note_landmarks)(pools, slot);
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
