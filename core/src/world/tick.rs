//! The tick, as a list of phases. Each goes over all whom it concerns before the next begins.
//!
//! The device benchmark finds the phases by name, so they stay out of line.

use core::ops::Range;

use super::event::Event;
use super::input::Input;
use super::sense::{self, Percepts};
use super::skills::{Asks, Status};
use super::store::{
    CreatureData, Driver, Flags, Pool, Pools, Population, SLOW_TICK, SpeciesData, Stage, StatusFlags,
};
use super::{brain, effects, movement, skills};
use crate::math::Vector;
use crate::senses::Neighbours;
use crate::work::{self, Task};

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, inputs: &[Input]) {
    work::charge(0);
    mark_the_hour(pools);
    think(pools);
    let has_effects = move_all(pools, inputs);
    apply(pools, inputs, has_effects);
    find_paths(pools);
    pools.clock.now = pools.clock.now.wrapping_add(1);
    index(pools);
}

fn mark_the_hour(pools: &mut Pools<'_>) {
    let (now, length) = (pools.clock.now, pools.tables.layout.day);
    match now.checked_rem(length) {
        Some(0) => pools.report(Event::Dawn { day: now / length }),
        Some(time) if time == length / 2 => pools.report(Event::Dusk { day: now / length }),
        _ => {}
    }
}

/// Those whose turn it is, and those to whom something has happened, sense, choose and plan. Those whom the game killed
/// between ticks are reported.
#[inline(never)]
fn think(pools: &mut Pools<'_>) {
    // It is too large to be worth making for each thought.
    let percepts = &mut Percepts::default();
    for (species, (population, usual)) in
        pools.tables.populations.iter().zip(pools.tables.species).enumerate()
    {
        let (Range { start: mut slot, end }, interval) = (population.slots.range(), usual.think().get());
        let mut turn = first_due(pools, population, interval);
        loop {
            slot += pass_over(&pools.creatures[slot..turn.min(end)]);
            if slot == end {
                break;
            }
            let me = &pools.creatures[slot];
            if me.is_alive() && me.driver() == Driver::Brain {
                let phase = population.phase(pools.clock.now, slot);
                let species = if me.is_in_a_state() { pools.species_of(slot) } else { usual };
                let is_due = me.has(Flags::DUE) || phase & (u32::from(species.think().get()) - 1) == 0;
                if is_due && brain::look_round(pools, slot, species, percepts) {
                    brain::think(pools, slot, species, percepts);
                }
            } else if me.has(Flags::DUE) || me.status.contains(StatusFlags::DYING) {
                effects::report_commands(pools, slot);
            }
            turn += if slot == turn { interval.into() } else { 0 };
            slot += 1;
        }
        work::charge(species);
    }
}

/// How many of some creatures come before one who may not wait for its species' turn. A state has an interval of its own.
#[inline]
fn pass_over(creatures: &[CreatureData]) -> usize {
    let is_urgent = |me: &CreatureData| {
        me.has(Flags::DUE) || me.status.intersects(StatusFlags::DYING | StatusFlags::IN_STATE)
    };
    creatures.iter().position(is_urgent).unwrap_or(creatures.len())
}

/// Everyone moves: on the course that they hold, as their step answers, or by their input. It says whether any has asked
/// for an effect.
#[inline(never)]
fn move_all(pools: &mut Pools<'_>, inputs: &[Input]) -> bool {
    let mut has_effects = false;
    for (species, (population, usual)) in
        pools.tables.populations.iter().zip(pools.tables.species).enumerate()
    {
        let Range { start: mut slot, end } = population.slots.range();
        let first_phase = pools.clock.now.wrapping_sub(slot as u32);
        loop {
            let phase = |slot: usize| first_phase.wrapping_add(slot as u32);
            slot += movement::coast(&mut pools.creatures[slot..end], phase(slot), usual);
            if slot == end {
                break;
            }
            has_effects |= move_one(pools, slot, usual, phase(slot), inputs);
            slot += 1;
        }
        work::note(Task::Slot, population.slots.range().len());
        #[cfg(feature = "work")]
        work::note(Task::Body, pools.tally(species).alive as usize);
        work::charge(species);
    }
    has_effects
}

#[inline]
fn move_one<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    usual: &'a SpeciesData,
    phase: u32,
    inputs: &[Input],
) -> bool {
    work::note(Task::Move, 1);
    let me = &mut pools.creatures[slot];
    me.mind.reload = me.mind.reload.saturating_sub(1);
    if me.driver() != Driver::Brain {
        return movement::be_driven(pools, slot, inputs.get(slot).copied().unwrap_or_default());
    }
    let species = if me.is_in_a_state() { pools.species_of(slot) } else { usual };
    let movement::Rest::Step(push) = movement::coast_with_care(pools, slot, species, phase) else {
        return false;
    };
    !movement::keep_course(pools, slot, species, push) && run_step(pools, slot, species, push)
}

/// Asks a creature's step for a course, and takes it. It says whether the step has an effect.
#[inline(never)]
fn run_step<'a>(pools: &mut Pools<'a>, slot: usize, species: &'a SpeciesData, push: Option<Vector>) -> bool {
    let (answer, gait) = skills::run(pools, slot, species);
    movement::take_course(pools, slot, species, &answer, gait, push);
    brain::conclude(pools, slot, answer.status);
    answer.asks.contains(Asks::EFFECT)
}

/// The world changes: prints, the steps' effects, blows and shots, and then deaths and all that time does.
#[inline(never)]
fn apply(pools: &mut Pools<'_>, inputs: &[Input], has_effects: bool) {
    movement::leave_prints(pools);
    if has_effects {
        carry_out_effects(pools, inputs);
        effects::land_blows(pools, inputs);
    }
    effects::fly_shots(pools);
    age(pools);
    effects::pass_time(pools);
}

fn carry_out_effects(pools: &mut Pools<'_>, inputs: &[Input]) {
    let mut slot = 0;
    while let Some(skipped) = pools.creatures[slot..].iter().position(|me| me.has(Flags::ACTS)) {
        slot += skipped;
        let me = &mut pools.creatures[slot];
        me.mind.flags.remove(Flags::ACTS);
        if me.is_alive() && me.mind.intent.reaction.is(Stage::InStep) {
            let status = skills::act(pools, slot);
            work::note(Task::Effect, 1);
            work::charge(pools.creatures[slot].species.into());
            if status != Status::Running {
                // A blow is aimed at its step's target, so it cannot wait for the rest.
                effects::land_blow(pools, slot, inputs);
            }
            // A blow in return may have stunned it.
            if pools.creatures[slot].mind.intent.reaction.is(Stage::InStep) {
                brain::conclude(pools, slot, status);
            }
        }
    }
}

/// The dead are reported, and an eighth of the living have their slow tick.
fn age(pools: &mut Pools<'_>) {
    for slot in 0..if pools.has_deaths { pools.creatures.len() } else { 0 } {
        if pools.creatures[slot].status.contains(StatusFlags::DYING) {
            effects::settle_death(pools, slot);
        }
    }
    let dither = (pools.clock.now / u32::from(SLOW_TICK)).wrapping_mul(40_503) & 0xFFFF;
    for (number, population) in pools.tables.populations.iter().enumerate() {
        let mut slot = first_due(pools, population, SLOW_TICK);
        while slot < population.slots.end as usize {
            if pools.creatures[slot].is_alive() {
                let species = pools.species_of(slot);
                sense::fade(pools, slot, species, dither);
                brain::pass_time(pools, slot, species);
                effects::live(pools, slot, species, dither);
            }
            slot += usize::from(SLOW_TICK);
        }
        work::charge(number);
    }
}

/// Each species that has walls to go round spends its budget of search.
#[inline(never)]
fn find_paths(pools: &mut Pools<'_>) {
    for species in 0..pools.tables.populations.len() {
        if let Some(paths) = pools.engine().paths(&pools.tables.species[species]) {
            (paths.search)(pools, species);
            work::charge(species);
        }
    }
}

/// Lists who is where. The rarest species come first in each cell, and each tick starts every species at another
/// slot, so a look that is cut short in a crowd misses nobody for long.
#[inline(never)]
pub(super) fn index(pools: &mut Pools<'_>) {
    let (layout, populations) = (pools.tables.layout, pools.tables.populations);
    let Some(mut index) = Neighbours::new(pools.region.words_mut(Pool::Index), (layout.width, layout.height))
    else {
        return;
    };
    let turn = (pools.clock.now.wrapping_mul(40_503) & 0xFFFF) >> 2;
    for &species in &layout.by_number[..populations.len()] {
        let slots = populations[usize::from(species)].slots.range();
        let middle = slots.start + ((slots.len() as u32 * turn) >> 14) as usize;
        for part in [middle..slots.end, slots.start..middle] {
            let creatures = &pools.creatures[part.clone()];
            index.insert_each(part.start, species, creatures, |me| {
                me.is_alive().then_some((me.position, sense::groups_of(me)))
            });
        }
    }
}

/// The first of a species' slots whose turn it is, of those that have one once in an `interval`.
const fn first_due(pools: &Pools<'_>, population: &Population, interval: u16) -> usize {
    population.slots.start as usize + (pools.clock.now.wrapping_neg() as usize & (interval as usize - 1))
}
