//! Taking up a reaction, and going through its steps.

use super::built_in::{self, KEENNESS, is_hunting_blind};
use super::orders;
use crate::math::{Score, TICKS_PER_SECOND};
use crate::world::action::Action;
use crate::world::event::{Event, Events, Failure};
use crate::world::ids::ReactionId;
use crate::world::scene::lives::StepRecord;
use crate::world::scene::role::Role;
use crate::world::scene::script::{Aim, Kin, Target};
use crate::world::sense::{Percepts, locate, refresh};
use crate::world::skills::{Current, Status, Verb};
use crate::world::store::{
    Animal, Attention, Being, Features, Flags, Heard, Kind, MaybeSpot, Phase, Pools, Progress, Quest, Regard,
    Rest, SLOW_TICK, Script, Setback,
};

/// How long a reaction rests after a failure, in ticks.
const PAUSE: u16 = 8 * TICKS_PER_SECOND;

/// The step that the creature in a slot is on.
#[inline(always)]
pub(crate) fn current_step(pools: &Pools<'_>, slot: usize, kind: &Kind) -> Option<Current> {
    if kind.uses(Features::OWN_LIFE) {
        own_step(pools, slot, kind)
    } else {
        built_in::step(Role::of(pools.animals[slot].mind.intent.reaction())?, kind)
    }
}

/// The verb of that step, for one with no life of its own.
#[inline(always)]
pub(crate) fn plain_verb(me: &Animal) -> Option<Verb> {
    *built_in::VERBS.get(me.mind.intent.reaction().index())?
}

#[inline(never)]
fn own_step(pools: &Pools<'_>, slot: usize, kind: &Kind) -> Option<Current> {
    let being = pools.being_of(slot, kind);
    let reaction = being.me.mind.intent.reaction();
    if let Some(script) = being.script(reaction) {
        let step = being.step_of(script)?;
        Some(Current { verb: Verb::from_repr(step.verb.into())?, step })
    } else if being.is_obeying() {
        orders::step(&being)
    } else {
        built_in::step(Role::of(reaction)?, being.kind)
    }
}

/// Whether its reaction has steps left.
pub(super) fn is_under_way(being: &Being<'_>) -> bool {
    match being.script(being.me.mind.intent.reaction()) {
        Some(script) => being.step_of(script).is_some(),
        None => !being.me.has(Flags::ENDED),
    }
}

/// Takes up the winner or goes on with it. It says whether the creature is on a new step, or why that step
/// cannot begin.
#[inline(never)]
pub(crate) fn pursue(
    pools: &mut Pools<'_>,
    slot: usize,
    kind: &Kind,
    (winner, score): (ReactionId, Score),
    percepts: &Percepts,
    events: &mut Events<'_>,
) -> Result<bool, Failure> {
    let being = pools.being_of(slot, kind);
    let (role, script) = (Role::of(winner), being.script(winner).copied());
    let is_same = being.me.mind.intent.reaction() == winner;
    let is_new = !is_same
        || if script.is_some() { !is_under_way(&pools.being(slot)) } else { being.me.has(Flags::ENDED) };
    let is_blind = is_hunting_blind(&being.me.mind.focus);

    let me = &mut pools.animals[slot];
    if !is_same || is_new && script.is_some() {
        me.mind.intent.reaction = winner.index() as u8;
        me.mind.intent.held = if is_blind { score.max(KEENNESS) } else { score }.to_byte();
    }
    match role {
        Some(Role::Flee | Role::KeepAway) => {
            let was_hurt =
                me.mind.focus.is(Regard::WRONGED) || me.mind.intent.setback() == Some(Setback::Wounded);
            me.mind.intent.suffer(if was_hurt { Setback::Wounded } else { Setback::Scared });
        }
        Some(Role::Track | Role::Notice | Role::Dodge | Role::Formation) | None => {}
        Some(_) if is_blind => me.mind.focus.forget(),
        Some(_) => {}
    }
    let is_next_step = is_new || me.has(Flags::ENDED);
    if is_next_step {
        me.mind.flags.remove(Flags::ENDED);
        me.mind.progress = Progress { timer: 0, direction: me.heading, goal: MaybeSpot::NONE };
        me.mind.pose.set_action(if script.is_some() { Action::Own } else { winner.action() });
    }
    if let Some(script) = script {
        if is_new {
            events(Event::Began { creature: me.id(), reaction: winner });
            pools.cell::<Quest>(slot).into_iter().for_each(|quest| quest.step = 0);
        }
        aim_step(pools, slot, &script, is_next_step, percepts)?;
    }
    Ok(is_next_step)
}

/// Finds the target of a scripted step that is just beginning, or looks for it again.
#[inline(never)]
fn aim_step(
    pools: &mut Pools<'_>,
    slot: usize,
    script: &Script,
    is_beginning: bool,
    percepts: &Percepts,
) -> Result<(), Failure> {
    let being = pools.being(slot);
    let (Some(mut quest), Some(Current { verb, step })) =
        (being.cell::<Quest>(), own_step(pools, slot, being.kind))
    else {
        return Ok(());
    };
    let target = Target::of(step.target).unwrap_or(Target::None);
    let before = usize::from(quest.step).checked_sub(1).and_then(|place| being.steps(script).get(place));
    // A target stays the same from step to step for as long as they name it.
    let mark = if target == Target::None || target.is_focus() {
        None
    } else if is_beginning && before.is_none_or(|before| before.target != step.target) {
        let rest = being.column::<Rest>().get(usize::from(script.rest)).filter(|rest| rest.ticks_left > 0);
        locate(&being, &percepts.survey, target, rest.and_then(|rest| rest.near.get()))
    } else {
        being.mark().and_then(|mark| refresh(&being, &percepts.survey, target, mark))
    };
    let is_missing = if target.is_focus() { being.mark().is_none() } else { mark.is_none() };
    let is_needed = !matches!(verb.syntax().aim, Aim::None | Aim::Optional | Aim::Food | Aim::Item);
    let answering = being.cell::<Heard>().and_then(|heard| answering_step(being.steps(script), &heard));
    quest.aim_at(mark);
    pools.put(slot, quest);
    if answering == Some(quest.step.into())
        && let Some(heard) = pools.cell::<Heard>(slot)
    {
        heard.attention.remove(Attention::UNANSWERED);
    }
    if is_beginning && is_missing && is_needed { Err(Failure::NoTarget) } else { Ok(()) }
}

/// The place of the first step that is about the call that a creature has in mind, or about its caller.
fn answering_step(steps: &[StepRecord], heard: &Heard) -> Option<usize> {
    let is_about_it = |target| target == Target::Call(heard.name()) || target == Target::Kin(Kin::Caller);
    steps.iter().position(|step| Target::of(step.target).is_some_and(is_about_it))
}

/// Acts on a step's answer. One that has ended makes the creature think again.
#[inline]
pub(crate) fn conclude(pools: &mut Pools<'_>, slot: usize, status: Status, events: &mut Events<'_>) {
    if status != Status::Running {
        end_step(pools, slot, status, events);
    }
}

#[inline(never)]
fn end_step(pools: &mut Pools<'_>, slot: usize, status: Status, events: &mut Events<'_>) {
    let being = pools.being(slot);
    let (reaction, creature, span) =
        (being.me.mind.intent.reaction(), being.me.id(), being.kind.memory_span());
    let (script, near) = (being.script(reaction).copied(), being.mark().map(|mark| mark.at));
    let is_about_focus = current_step(pools, slot, being.kind)
        .and_then(|now| Target::of(now.step.target))
        .is_some_and(Target::is_focus);
    // A game's call that came too late for this reaction's answer is kept for the next.
    let answers_call = script.zip(being.cell::<Heard>()).is_some_and(|(script, heard)| {
        !heard.attention.contains(Attention::UNANSWERED)
            && answering_step(being.steps(&script), &heard).is_some()
    });

    let me = &mut pools.animals[slot];
    me.mind.flags.insert(Flags::ENDED | Flags::DUE);
    let (focus, is_hunting) =
        (&mut me.mind.focus, !matches!(Role::of(reaction), Some(Role::Eat | Role::Rest | Role::Roam)));
    match status {
        Status::Failed(Failure::NoWay) => {
            me.mind.intent.suffer(Setback::NoWay);
            if is_about_focus && is_hunting && focus.is(Regard::WRONGED | Regard::THREAT) {
                // What it cannot get at, it gets away from.
                focus.regard = (focus.regard - Regard::FOE - Regard::LOST) | Regard::THREAT;
                me.stimuli.frighten(if focus.is(Regard::WRONGED) { Score::ONE } else { Score::ZERO });
            } else if is_about_focus && is_hunting {
                focus.forget();
            }
        }
        Status::Failed(Failure::Lost) if is_about_focus => {
            focus.regard.insert(Regard::LOST);
            focus.memory = span;
        }
        Status::Running | Status::Done | Status::Failed(_) => {}
    }

    if reaction == Role::Obey.id() {
        return orders::conclude(pools, slot, status, events);
    }
    let (Some(script), Some(quest)) = (script, pools.cell::<Quest>(slot)) else { return };
    let rest = if let Status::Failed(why) = status {
        events(Event::Failed { creature, reaction, step: quest.step, why });
        quest.note_failure(reaction, why);
        // It may try another target at once, but only if it was the first step's target that let it down.
        let near = near.filter(|_| quest.step == 0 && matches!(why, Failure::NoWay | Failure::Lost));
        quest.abandon();
        Rest { near: near.map_or(MaybeSpot::NONE, MaybeSpot::some), ticks_left: PAUSE }
    } else {
        quest.step = quest.step.saturating_add(1);
        if usize::from(quest.step) < script.steps.range().len() {
            return;
        }
        events(Event::Finished { creature, reaction });
        Rest { near: MaybeSpot::NONE, ticks_left: script.every.get() }
    };
    if let Some(own) =
        pools.column::<Rest>(slot).get_mut(usize::from(script.rest)).filter(|_| rest.ticks_left > 0)
    {
        // It can pass over only one target, so when a second lets it down, the whole reaction rests.
        *own = if own.ticks_left > 0 { Rest { near: MaybeSpot::NONE, ..rest } } else { rest };
    }
    if let Some(heard) = pools.cell::<Heard>(slot).filter(|_| answers_call) {
        heard.ticks_left = 0;
    }
}

/// A slow tick off its setback, its rests and its state.
#[inline]
pub(crate) fn pass_time(pools: &mut Pools<'_>, slot: usize, kind: &Kind) {
    pools.animals[slot].mind.intent.pass_time();
    if !kind.uses(Features::OWN_LIFE) {
        return;
    }
    for rest in pools.column::<Rest>(slot) {
        rest.ticks_left = rest.ticks_left.saturating_sub(SLOW_TICK);
    }
    if let Some(phase) = pools.cell::<Phase>(slot) {
        phase.settling = phase.settling.saturating_sub(SLOW_TICK);
        if (1..=SLOW_TICK).contains(&phase.chosen_left) {
            phase.chosen = 0;
        }
        phase.chosen_left = phase.chosen_left.saturating_sub(SLOW_TICK);
    }
}
