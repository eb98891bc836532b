//! Calling the skill of the step that a creature is on, and keeping what it has changed.

use super::answer::{Answer, Status};
use super::context::{Context, Notes, RarerNotes};
use super::effects::Effects;
use crate::work::{self, Task};
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::movement;
use crate::world::scene::step::TargetKind;
use crate::world::sense::{self, Percepts};
use crate::world::store::{Flags, Pools, SpeciesData, Stage};

/// Has a step start if it `is_new`, and plan.
#[inline(never)]
pub(crate) fn plan<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    species: &'a SpeciesData,
    is_new: bool,
    percepts: &Percepts,
) -> Status {
    let notes = &mut Notes::of(&pools.creatures[slot]);
    notes.is_at_ease = false;
    call(pools, slot, species, notes, Some((is_new, percepts)));
    if notes.answer.holds > 0 {
        movement::hold_ahead(&mut pools.creatures[slot], species, &notes.answer, notes.gait);
    }
    notes.answer.status
}

/// Asks a step for a course, and gives the gait too. One that is between steps stands.
#[inline]
pub(crate) fn run<'a>(pools: &mut Pools<'a>, slot: usize, species: &'a SpeciesData) -> (Answer, Gait) {
    if !pools.creatures[slot].mind.intent.reaction.is(Stage::InStep) {
        return (Answer::WAIT, Gait::Walk);
    }
    work::note(Task::Course, 1);
    let notes = &mut Notes::of(&pools.creatures[slot]);
    call(pools, slot, species, notes, None);
    (notes.answer, notes.gait)
}

/// Has the skill plan if there is a `thought`, and otherwise run.
#[inline(never)]
fn call<'a>(
    pools: &mut Pools<'a>,
    slot: usize,
    species: &'a SpeciesData,
    notes: &mut Notes,
    thought: Option<(bool, &Percepts)>,
) {
    let mut game = pools.game.take();
    let creature = &pools.creature_of(slot, species);
    let words = &mut [creature.me.mind.progress.step.state(), 0, 0, 0];
    let step = creature.step().and_then(|step| Some((step, creature.engine().skill(step.skill)?)));
    let Some((step, code)) = step else {
        // Only a damaged scene or snapshot has a reaction with no such step.
        notes.answer = Answer::failed(Failure::NoTarget);
        pools.game = game;
        return;
    };
    let (is_new, percepts) = (thought.is_some_and(|thought| thought.0), thought.map(|thought| thought.1));
    let context = &mut Context { creature, step, notes, is_new, percepts, game: game.as_deref_mut() };
    match percepts {
        Some(_) => notes.answer.status = (code.plan)(words, context),
        None => notes.answer = (code.run)(words, context),
    }
    let target = step.target;
    pools.game = game;

    let me = &mut pools.creatures[slot];
    me.mind.progress.step.set_state(words[0]);
    me.mind.progress.destination = notes.destination;
    // One that has balked goes on doing so until it is next asked for a course.
    let is_undecided = || !is_new && percepts.is_some() && notes.answer.holds == 0;
    let has_balked = notes.has_balked || me.is(Action::LookAround) && me.was_scared() && is_undecided();
    me.mind.look.set_action(if has_balked { Action::LookAround } else { notes.action });
    me.mind.flags.set(Flags::AT_EASE, notes.is_at_ease);
    me.random = notes.random;
    if let Some(way) = notes.way {
        pools.put(slot, way);
    }
    if let Some(rarer) = &notes.rarer {
        keep_the_rest(pools, slot, rarer, target.get());
    }
}

#[inline(never)]
fn keep_the_rest(pools: &mut Pools<'_>, slot: usize, notes: &RarerNotes, target: TargetKind) {
    notes.flight.into_iter().for_each(|flight| pools.put(slot, flight));
    notes.route.into_iter().for_each(|route| pools.put(slot, route));
    notes.game.into_iter().for_each(|state| pools.put(slot, state));
    notes.clue.into_iter().for_each(|clue| sense::take_clue(pools, slot, clue, target));
}

/// Has a step carry out its effect.
#[inline(never)]
pub(crate) fn act(pools: &mut Pools<'_>, slot: usize) -> Status {
    let Some((&step, code)) =
        pools.creature(slot).step().and_then(|step| Some((step, pools.engine().skill(step.skill)?)))
    else {
        return Status::Running;
    };
    let words = &mut [pools.creatures[slot].mind.progress.step.state(), 0, 0, 0];
    let effects = &mut Effects { pools: pools.reborrow(), slot, step };
    let status = (code.act)(words, effects);
    pools.has_deaths = effects.pools.has_deaths;
    // A game's step may have had its own creature stunned.
    let me = &mut pools.creatures[slot];
    if me.mind.intent.reaction.is(Stage::InStep) {
        me.mind.progress.step.set_state(words[0]);
    }
    status
}
