//! Births and deaths.

use bytemuck::Zeroable;
use rand_core::RngCore;

use super::{Events, needs};
use crate::map::fits;
use crate::math::{Angle, Random, Score, Vector, below};
use crate::mind::{Stimuli, Stimulus, Temperament};
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, NO_NODE, NOBODY, Pools, Spot, State};
use crate::world::{Action, Cause, CreatureId, Drive, Event, Refused, SpeciesId};

/// The random stream of the next creature of a species to be spawned.
pub(crate) fn next_stream(pools: &Pools<'_>, species: usize) -> Random {
    pools.kinds[species].random.stream(pools.tallies[species].spawned)
}

/// Adds a grown creature, of an age that staggers its generation, and gives its slot.
pub(crate) fn spawn(
    pools: &mut Pools<'_>,
    species: usize,
    at: Vector,
    random: Random,
    temperament: &Temperament,
    stimuli: &Temperament,
) -> Result<usize, Refused> {
    let kind = &pools.kinds[species];
    if !fits(&pools.land(kind), at, kind.pixels(Param::Radius)) {
        return Err(Refused::Blocked);
    }
    let slot = add(pools, species, at, random, stimuli).ok_or(Refused::Full)?;
    pools.tallies[species].spawned = pools.tallies[species].spawned.wrapping_add(1);
    let me = &mut pools.animals[slot];
    me.personality = temperament.draw(&mut me.random);
    let prime = if kind.has(Param::Lifespan) {
        kind.get(Param::Lifespan) / 4 * 3
    } else {
        kind.get(Param::Mature).saturating_mul(2)
    };
    me.age = below(&mut me.random, prime) / needs::INTERVAL as u16;
    Ok(slot)
}

#[inline(never)]
fn add(
    pools: &mut Pools<'_>,
    species: usize,
    at: Vector,
    mut random: Random,
    stimuli: &Temperament,
) -> Option<usize> {
    let (kind, tally) = (&pools.kinds[species], &mut pools.tallies[species]);
    let (first, room) = (kind.slots.start as usize, kind.slots.range().len());
    let slot = if species == 0 {
        (tally.spawned < pools.layout.players).then_some(tally.spawned as usize)?
    } else if (tally.alive as usize) < room {
        // Slots are taken in turn, so that their ids are used up evenly.
        let from = (tally.vacancy as usize).min(room);
        let is_free = |animal: &Animal| animal.state == 0 && animal.id != NOBODY;
        (from..room).chain(0..from).find(|place| is_free(&pools.animals[first + place]))? + first
    } else {
        return None;
    };
    (tally.alive, tally.vacancy) = (tally.alive + 1, (slot + 1 - first) as u32);

    let action = match species {
        0 => Action::Play,
        _ if kind.holds_formation() => Action::Formation,
        _ => Action::Roam,
    };
    let heading = kind.facing().unwrap_or_else(|| match action {
        Action::Roam => Angle::random(&mut random),
        _ => Angle::QUARTER,
    });
    let me = &mut pools.animals[slot];
    *me = Animal {
        species: species as u8,
        // It first thinks when its turn comes, so that a scene's first tick is no dearer than the rest.
        state: State::Alive as u8,
        action: action as u8,
        drive: Drive::Roam as u8,
        heading,
        course: heading,
        node: NO_NODE,
        stimuli: Stimuli(stimuli.draw(&mut random).0.map(Score::from_byte)),
        position: at,
        goal: Spot::NONE,
        home: Spot::of(at),
        target: NOBODY,
        id: me.id,
        random,
        ..Animal::zeroed()
    };
    Some(slot)
}

/// Has one young, if its species has room.
#[inline(never)]
pub(super) fn breed(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) {
    let random = Random::new(pools.animals[slot].random.next_u32());
    let parent = pools.animals[slot];
    let Some(young) = add(pools, parent.species.into(), parent.position, random, &kind.stimuli) else {
        return;
    };
    pools.animals[slot].stimuli.raise(Stimulus::Hunger, kind.share(Param::BirthCost));
    let hunger = pools.animals[slot].stimuli[Stimulus::Hunger];
    let young = &mut pools.animals[young];
    young.personality =
        kind.temperament.inherit(parent.personality, kind.share(Param::Mutation), &mut young.random);
    (young.home, young.stimuli[Stimulus::Hunger]) = (parent.home, hunger);
    events(Event::Born { creature: CreatureId::new(young.id), parent: CreatureId::new(parent.id) });
}

/// Ends a life. The slot stays taken, with the killer as its target, until the death is reported.
pub(crate) fn die(pools: &mut Pools<'_>, slot: usize, killer: u32) {
    let me = &mut pools.animals[slot];
    (me.state, me.target, me.speed, me.stimuli[Stimulus::Health]) =
        (State::Thinks as u8, killer, 0, Score::ZERO);
    pools.tallies[usize::from(me.species)].alive -= 1;
}

/// Frees a slot, under a new id. A slot that has used all its ids is never used again.
pub(crate) fn bury(pools: &mut Pools<'_>, slot: usize) {
    let me = &mut pools.animals[slot];
    (me.state, me.target) = (0, NOBODY);
    if !me.is_player() {
        let id = me.id.saturating_add(pools.layout.generation);
        *me = Animal { species: me.species, id, ..Animal::zeroed() };
    }
}

pub(super) fn report_killed(pools: &mut Pools<'_>, slot: usize, events: &mut Events<'_>) {
    let killer = pools.animals[slot].target;
    report(pools, slot, Cause::Killed((killer != NOBODY).then_some(CreatureId::new(killer))), events);
}

pub(super) fn perish(pools: &mut Pools<'_>, slot: usize, cause: Cause, events: &mut Events<'_>) {
    die(pools, slot, NOBODY);
    report(pools, slot, cause, events);
}

#[inline(never)]
fn report(pools: &mut Pools<'_>, slot: usize, cause: Cause, events: &mut Events<'_>) {
    let Animal { id, species, position, .. } = pools.animals[slot];
    events(Event::Died { creature: CreatureId::new(id), species: SpeciesId::new(species), position, cause });
    bury(pools, slot);
}
