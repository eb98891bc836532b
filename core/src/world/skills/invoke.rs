//! Calling the skill of the step that a creature is on, and keeping what it has changed.

use super::answer::{Answer, Status};
use super::context::{Context, Notes, RarerNotes};
use super::effects::Effects;
use super::skill::SkillCode;
use super::state::Words;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::scene::step::TargetKind;
use crate::world::sense::{self, Percepts};
use crate::world::store::{Pools, Stage};

/// Has a step start if it `is_new`, and plan.
pub(crate) fn plan(pools: &mut Pools<'_>, slot: usize, is_new: bool, percepts: &Percepts) -> Status {
    // Only a damaged scene has a reaction with no step.
    let mut status = Status::Failed(Failure::NoTarget);
    call(
        pools,
        slot,
        &mut |code, words, context| {
            context.is_new = is_new;
            status = (code.plan)(words, context);
        },
        Some(percepts),
    );
    status
}

/// Asks a step for a course, and gives the gait too. One that is between steps stands.
#[inline]
pub(crate) fn run(pools: &mut Pools<'_>, slot: usize) -> (Answer, Gait) {
    let (mut answer, mut gait) = (Answer::WAIT, Gait::Walk);
    if pools.creatures[slot].mind.intent.reaction.is(Stage::InStep) {
        call(
            pools,
            slot,
            &mut |code, words, context| {
                answer = (code.run)(words, context);
                gait = context.notes.gait;
            },
            None,
        );
    }
    (answer, gait)
}

#[inline(never)]
fn call(
    pools: &mut Pools<'_>,
    slot: usize,
    entry: &mut dyn FnMut(&SkillCode, &mut Words, &mut Context<'_>),
    percepts: Option<&Percepts>,
) {
    let mut game = pools.game.take();
    let creature = &pools.creature(slot);
    let (me, mind) = (creature.me, &creature.me.mind);
    let Some((step, code)) =
        creature.step().and_then(|step| Some((step, creature.engine().skill(step.skill)?)))
    else {
        pools.game = game;
        return;
    };
    let notes = &mut Notes {
        destination: mind.progress.destination,
        random: me.random,
        action: Action::Own,
        gait: Gait::Walk,
        way: None,
        rarer: None,
    };
    let (words, target) = (&mut [mind.progress.step.state(), 0, 0, 0], step.target);
    entry(
        code,
        words,
        &mut Context { creature, step, notes, is_new: false, percepts, game: game.as_deref_mut() },
    );

    pools.game = game;
    let me = &mut pools.creatures[slot];
    me.mind.progress.step.set_state(words[0]);
    me.mind.progress.destination = notes.destination;
    me.mind.look.set_action(notes.action);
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
    notes.clue.into_iter().for_each(|clue| sense::learn(pools, slot, clue, target));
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
    let status = (code.act)(words, &mut Effects { pools: pools.reborrow(), slot, step });
    pools.creatures[slot].mind.progress.step.set_state(words[0]);
    status
}
