//! One creature's thought, from its look to its step's plan.

use super::{choose, encounter, intent};
use crate::world::sense::{self, Percepts};
use crate::world::skills::{self, Status};
use crate::world::store::{Attitude, Flags, Pools, Stage};

/// A step may turn out to be over as soon as it is planned. The brain chooses again this many times at most.
const SECOND_THOUGHTS: usize = 2;

#[inline(never)]
pub(crate) fn think(pools: &mut Pools<'_>, slot: usize, percepts: &mut Percepts) {
    take_in(pools, slot, percepts);
    let mut has_news = encounter::roll(pools, slot, percepts);
    for _ in 0..=SECOND_THOUGHTS {
        let creature = pools.creature(slot);
        if has_news {
            percepts.reconsider(&creature);
        }
        let winner = choose(&creature, percepts);
        let status = match intent::take_up(pools, slot, winner, percepts) {
            Ok(is_new) => skills::plan(pools, slot, is_new, percepts),
            Err(why) => Status::Failed(why),
        };
        if status == Status::Running {
            break;
        }
        intent::conclude(pools, slot, status);
        has_news = true;
    }
    percepts.searches.keep_place(pools, slot);
    let mind = &mut pools.creatures[slot].mind;
    mind.focus.attitude.remove(Attitude::EATEN);
    mind.flags.set(Flags::DUE, !mind.intent.reaction.is(Stage::InStep));
    mind.progress.course.cancel();
}

/// It looks and listens, and brings its state and its order up to date.
fn take_in(pools: &mut Pools<'_>, slot: usize, percepts: &mut Percepts) {
    let (engine, species) = (pools.engine(), pools.species_of(slot));
    sense::look(pools, slot, percepts);
    if let Some(listening) = engine.listening(species) {
        (listening.listen)(pools, slot);
    }
    if let Some(memory) = engine.memory(species) {
        (memory.note_landmarks)(pools, slot);
    }
    if let Some(game) = engine.game_factors(species) {
        (game.ask)(pools, slot);
    }
    percepts.reconsider(&pools.creature(slot));
    if let Some(states) = engine.states(species)
        && (states.settle)(pools, slot, Some(percepts))
    {
        percepts.reconsider(&pools.creature(slot));
    }
    if let Some(orders) = engine.orders(species) {
        (orders.review)(pools, slot, percepts);
    }
}
