//! What goes with steps that a scene gives: reporting how they begin and end, and cooling down after them.

use super::{aiming, intent, progress, resuming};
use crate::math::TICKS_PER_SECOND;
use crate::world::event::{Event, Failure};
use crate::world::ids::{CreatureId, ReactionId};
use crate::world::learning::{self, Note};
use crate::world::scene::step::{Kin, Step, TargetKind};
use crate::world::sense::Percepts;
use crate::world::skills::{SkillId, Status};
use crate::world::store::{
    Attention, Cooldown, CreatureView, Flags, Heard, MaybeSpot, Pools, ReactionView, SLOW_TICK, Sequence,
    Stage, StepState, Target,
};

/// How long a reaction cools down after a failure, in ticks.
const PAUSE: u16 = 8 * TICKS_PER_SECOND;

pub(crate) struct Sequences {
    pub(super) target: fn(&CreatureView<'_>, &Percepts, &ReactionView<'_>, bool) -> Option<Target>,
    pub(super) can_begin: fn(&CreatureView<'_>, &Percepts, &ReactionView<'_>) -> bool,
    pub(super) settled_facts: fn(&CreatureView<'_>) -> u32,
    pub(super) has_moved_a_factor: fn(&CreatureView<'_>) -> bool,
    pub(super) is_finishing: fn(&CreatureView<'_>) -> bool,
    pub(super) go_on: fn(&mut Pools<'_>, usize, bool, &Percepts) -> Status,
    pub(super) end_step: fn(&mut Pools<'_>, usize, Result<(), Failure>) -> bool,
    /// Reports that the reaction which has begun is broken off, if there is one.
    pub(crate) interrupt: fn(&mut Pools<'_>, usize, Option<ReactionId>),
    pub(crate) note_wound: fn(&mut Pools<'_>, usize),
    pub(crate) note_kill: fn(&mut Pools<'_>, usize, CreatureId),
    pub(super) pass_time: fn(&mut Pools<'_>, usize),
}

impl Sequences {
    pub(crate) const SYSTEM: Self = Self {
        target: aiming::target,
        can_begin: aiming::can_begin,
        settled_facts: resuming::settled_facts,
        has_moved_a_factor: resuming::has_moved_a_factor,
        is_finishing: resuming::is_finishing,
        go_on,
        end_step,
        interrupt,
        note_wound,
        note_kill,
        pass_time,
    };
}

/// At each thought: finds its step's target, and says how that step is getting on.
fn go_on(pools: &mut Pools<'_>, slot: usize, is_next_step: bool, percepts: &Percepts) -> Status {
    let Some(mut sequence) = pools.view().cell::<Sequence>(slot) else { return Status::Running };
    let is_first = !sequence.has_begun();
    if is_first {
        begin(pools, slot, &mut sequence);
    }
    let creature = &pools.creature(slot);
    let (number, before) = (creature.me.mind.progress.step.number(), sequence.target());
    let Some(reaction) = &creature.reaction().filter(|reaction| number < reaction.steps().len()) else {
        return Status::Running;
    };
    let (steps, kind) = (reaction.steps(), reaction.steps()[number].target());
    // A target stays the same from step to step for as long as they name it.
    let is_new_target =
        is_first || is_next_step && steps[..number].last().is_none_or(|last| last.target() != kind);
    let target = aiming::aim(creature, percepts, reaction, kind, is_new_target);
    sequence.set_target(target.filter(|_| !aiming::is_kept_elsewhere(kind)));

    let has_moved = |(before, now): (Target, Target)| now.who.is_none() && before.at != now.at;
    let status = if is_next_step && target.is_none() && aiming::must_have_target(&steps[number]) {
        Status::Failed(Failure::NoTarget)
    } else if is_next_step || before.zip(target).is_some_and(has_moved) {
        progress::start(creature, target, &mut sequence);
        Status::Running
    } else {
        progress::take_stock(creature, &steps[number..], target, &mut sequence)
    };
    let is_answering = creature.heard().is_some_and(|heard| answering_step(steps, &heard) == Some(number));
    pools.put(slot, sequence);
    if is_answering && let Some(heard) = pools.cell::<Heard>(slot) {
        heard.attention.remove(Attention::UNANSWERED);
    }
    status
}

#[inline(never)]
fn begin(pools: &mut Pools<'_>, slot: usize, sequence: &mut Sequence) {
    let view = pools.creature(slot);
    let Some(row) = view.reaction() else { return };
    let (first, began) = (
        resuming::first_step(&view, row.steps()),
        Event::Began { creature: view.me.id(), reaction: row.id() },
    );

    pools.creatures[slot].mind.progress.step = StepState::numbered(first.unwrap_or(0));
    sequence.set_begun(true);
    sequence.set_hurt(false);
    pools.report(began);
    learning::note(pools, slot, Note::Began);
}

/// The place of the first step that is about the call that a creature has in mind, or about its caller.
fn answering_step(steps: &[Step], heard: &Heard) -> Option<usize> {
    steps
        .iter()
        .map(Step::target)
        .position(|kind| kind == TargetKind::Call(heard.name()) || kind == TargetKind::Kin(Kin::Caller))
}

/// Goes on to the next step, or else ends the reaction. It says whether there is a next.
fn end_step(pools: &mut Pools<'_>, slot: usize, ending: Result<(), Failure>) -> bool {
    let creature = pools.creature(slot);
    let next = creature.me.mind.progress.step.number() + 1;
    let later = creature.reaction().and_then(|reaction| reaction.steps().get(next..)).unwrap_or_default();
    // One that was backing off to fight does so from where it is.
    let goes_on = match ending {
        Ok(()) => !later.is_empty(),
        Err(why) => why == Failure::Cornered && later.iter().any(Step::fights),
    };
    if !goes_on {
        end(pools, slot, ending);
    } else {
        let mind = &mut pools.creatures[slot].mind;
        mind.break_off();
        mind.intent.reaction.set_stage(Stage::BetweenSteps);
        mind.progress.step = StepState::numbered(next);
    }
    goes_on
}

/// Reports that a reaction has finished or failed at the step that it is on, and starts its cooldown.
fn end(pools: &mut Pools<'_>, slot: usize, ending: Result<(), Failure>) {
    let view = pools.creature(slot);
    let Some(row) = view.reaction() else { return };
    let (creature, reaction, stated) = (view.me.id(), row.id(), *row.stated());
    let (step, near) = (view.me.mind.progress.step.number() as u8, view.target().map(|target| target.at));
    // A game's call that came too late for this reaction's answer is kept for the next.
    let answers_call = view.heard().is_some_and(|heard| {
        !heard.attention.contains(Attention::UNANSWERED) && answering_step(row.steps(), &heard).is_some()
    });
    // Having lost one of these, it cannot begin again until it finds them, and then it should at once.
    let is_about_company =
        view.step().is_some_and(|step| matches!(step.target(), TargetKind::Kin(kin) if kin != Kin::Caller));

    let cooldown = match ending {
        Ok(()) => {
            pools.report(Event::Finished { creature, reaction });
            Cooldown { near: MaybeSpot::NONE, ticks_left: stated.every.get() }
        }
        Err(why) => {
            pools.report(Event::Failed { creature, reaction, step, why });
            // It may try another target at once, but only if it was the first step's target that let it down.
            let near = near.filter(|_| step == 0 && matches!(why, Failure::NoWay | Failure::Lost));
            let is_excused = why == Failure::Lost && step == 0 && is_about_company;
            Cooldown { near: MaybeSpot::of(near), ticks_left: if is_excused { 0 } else { PAUSE } }
        }
    };
    if let Some(sequence) = pools.cell::<Sequence>(slot) {
        sequence.set_begun(false);
        match ending {
            Err(why) => sequence.note_failure(reaction, why),
            Ok(()) if sequence.last_failure().is_some_and(|(failed, _)| failed == reaction) => {
                sequence.forget_failure()
            }
            Ok(()) => {}
        }
    }
    if let Some(own) = pools
        .column::<Cooldown>(slot)
        .get_mut(usize::from(stated.cooldown))
        .filter(|_| cooldown.ticks_left > 0)
    {
        // It can pass over only one target, so when a second lets it down, the whole reaction cools down.
        *own = if own.ticks_left > 0 { Cooldown { near: MaybeSpot::NONE, ..cooldown } } else { cooldown };
    }
    if answers_call && let Some(heard) = pools.cell::<Heard>(slot) {
        heard.ticks_left = 0;
    }
    learning::note(pools, slot, Note::Ended);
}

fn interrupt(pools: &mut Pools<'_>, slot: usize, by: Option<ReactionId>) {
    let Some(sequence) = pools.cell::<Sequence>(slot).filter(|sequence| sequence.has_begun()) else { return };
    sequence.set_begun(false);
    let view = pools.creature(slot);
    let Some(reaction) = view.reaction().map(|row| row.id()) else { return };
    let (creature, step) = (view.me.id(), view.me.mind.progress.step.number() as u8);
    pools.report(Event::Interrupted { creature, reaction, step, by: by.filter(|&by| by != reaction) });
    learning::note(pools, slot, Note::Ended);
}

/// Tells its step that someone has hurt it. If it has just failed to fight or to get away, it may try again at once.
fn note_wound(pools: &mut Pools<'_>, slot: usize) {
    let Some(sequence) = pools.cell::<Sequence>(slot) else { return };
    sequence.set_hurt(true);
    let Some((failed, why)) = sequence.last_failure() else { return };
    let defends =
        |step: &Step| step.fights() || [SkillId::Flee, SkillId::Avoid].iter().any(|&skill| step.is(skill));
    let row =
        pools.creature(slot).reactions().find(|row| row.id() == failed && row.steps().iter().any(defends));
    let place =
        row.filter(|row| row.has_stated_steps() && why != Failure::Hurt).map(|row| row.stated().cooldown);
    if let Some(cooldown) = place.and_then(|place| pools.column::<Cooldown>(slot).get_mut(usize::from(place)))
    {
        cooldown.ticks_left = 0;
    }
}

/// A step that attacks is done when its victim dies, before anything else can come up.
fn note_kill(pools: &mut Pools<'_>, slot: usize, victim: CreatureId) {
    let killer = pools.creature(slot);
    if killer.me.mind.intent.reaction.is(Stage::InStep)
        && killer.reaction().is_some_and(|reaction| reaction.has_stated_steps())
        && killer.step().is_some_and(|step| step.attacks())
        && killer.target().is_some_and(|target| target.who == Some(victim))
    {
        intent::conclude(pools, slot, Status::Done);
        pools.creatures[slot].mind.flags.insert(Flags::DUE);
    }
}

fn pass_time(pools: &mut Pools<'_>, slot: usize) {
    let mut has_cooled = false;
    for cooldown in pools.column::<Cooldown>(slot).iter_mut().filter(|cooldown| cooldown.ticks_left > 0) {
        cooldown.ticks_left = cooldown.ticks_left.saturating_sub(SLOW_TICK);
        has_cooled |= cooldown.ticks_left == 0;
    }
    if has_cooled {
        pools.creatures[slot].mind.stir();
    }
}
