//! What goes with steps that a scene gives: finding their targets, reporting them, and cooling down after them.

use crate::math::{TICKS_PER_SECOND, Vector};
use crate::world::event::{Event, Failure};
use crate::world::scene::step::{Aim, Kin, Step, TargetKind};
use crate::world::sense::{Percepts, locate, refresh};
use crate::world::skills::SkillId;
use crate::world::store::{
    Attention, Cooldown, CreatureView, Heard, MaybeSpot, Pools, ReactionView, SLOW_TICK, StepTarget, Target,
};

/// How long a reaction cools down after a failure, in ticks.
const PAUSE: u16 = 8 * TICKS_PER_SECOND;

pub(crate) struct Sequences {
    pub(super) target: fn(&CreatureView<'_>, &Percepts, &ReactionView<'_>, bool) -> Option<Target>,
    pub(super) knows_targets: fn(&CreatureView<'_>, &Percepts, &ReactionView<'_>) -> bool,
    pub(super) aim: fn(&mut Pools<'_>, usize, bool, &Percepts) -> Result<(), Failure>,
    pub(super) end: fn(&mut Pools<'_>, usize, Result<(), Failure>),
    pub(super) pass_time: fn(&mut Pools<'_>, usize),
}

impl Sequences {
    pub(crate) const SYSTEM: Self = Self { target, knows_targets, aim, end, pass_time };
}

/// The place near which a reaction passes over targets, as one there has let it down.
fn passed_over(creature: &CreatureView<'_>, reaction: &ReactionView<'_>) -> Option<Vector> {
    creature.cooldown(reaction)?.near.get()
}

/// Looks for a target for a reaction, if the thought has time to.
fn search(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    kind: TargetKind,
) -> Option<Target> {
    let passes_over = passed_over(creature, reaction);
    percepts
        .searches
        .search(creature, kind, passes_over, &|| locate(creature, &percepts.survey, kind, passes_over))
}

/// The target that a reaction's factors read.
fn target(
    creature: &CreatureView<'_>,
    percepts: &Percepts,
    reaction: &ReactionView<'_>,
    is_under_way: bool,
) -> Option<Target> {
    let kind = reaction.stated().target.get();
    if is_under_way && creature.step().is_some_and(|step| step.target() == kind) {
        creature.target_of(kind)
    } else {
        search(creature, percepts, reaction, kind)
    }
}

fn aim_of(step: &Step) -> Aim {
    step.skill().and_then(SkillId::syntax).map_or(Aim::Optional, |syntax| syntax.aim)
}

/// Whether it knows of a reaction's target, and of that of its first step.
fn knows_targets(creature: &CreatureView<'_>, percepts: &Percepts, reaction: &ReactionView<'_>) -> bool {
    let own = reaction.stated().target.get();
    let first = reaction.steps().first().filter(|step| aim_of(step).needs_target()).map(Step::target);
    let is_known = |kind| kind == TargetKind::None || search(creature, percepts, reaction, kind).is_some();
    is_known(own) && first.is_none_or(|first| first == own || is_known(first))
}

/// Finds the target of a step that is just beginning, or looks for it again.
fn aim(pools: &mut Pools<'_>, slot: usize, is_beginning: bool, percepts: &Percepts) -> Result<(), Failure> {
    let creature = &pools.creature(slot);
    let number = creature.me.mind.progress.step.number();
    let Some(reaction) = creature.reaction() else { return Ok(()) };
    let Some(step) = reaction.steps().get(number) else { return Ok(()) };
    let (kind, before) =
        (step.target(), number.checked_sub(1).and_then(|before| reaction.steps().get(before)));
    let is_kept_elsewhere = kind.is_focus() || matches!(kind, TargetKind::None | TargetKind::Order);
    // A target stays the same from step to step for as long as they name it.
    let target = if is_kept_elsewhere {
        creature.target_of(kind)
    } else if is_beginning && before.is_none_or(|before| before.target != step.target) {
        let passes_over = passed_over(creature, &reaction);
        percepts
            .searches
            .found(kind, passes_over)
            .unwrap_or_else(|| locate(creature, &percepts.survey, kind, passes_over))
    } else {
        creature.target_of(kind).and_then(|target| refresh(creature, &percepts.survey, kind, target))
    };
    let is_missing = is_beginning
        && target.is_none()
        && Some(aim_of(step)).is_some_and(|aim| aim.needs_target() && !matches!(aim, Aim::Food | Aim::Item));
    let is_answering =
        creature.heard().is_some_and(|heard| answering_step(reaction.steps(), &heard) == Some(number));

    let began = Event::Began { creature: creature.me.id(), reaction: reaction.id() };
    if is_beginning && number == 0 {
        pools.report(began);
    }
    if let Some(own) = pools.cell::<StepTarget>(slot) {
        own.set(target.filter(|_| !is_kept_elsewhere));
    }
    if is_answering && let Some(heard) = pools.cell::<Heard>(slot) {
        heard.attention.remove(Attention::UNANSWERED);
    }
    if is_missing { Err(Failure::NoTarget) } else { Ok(()) }
}

/// The place of the first step that is about the call that a creature has in mind, or about its caller.
fn answering_step(steps: &[Step], heard: &Heard) -> Option<usize> {
    steps
        .iter()
        .map(Step::target)
        .position(|kind| kind == TargetKind::Call(heard.name()) || kind == TargetKind::Kin(Kin::Caller))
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

    let cooldown = match ending {
        Ok(()) => {
            pools.report(Event::Finished { creature, reaction });
            Cooldown { near: MaybeSpot::NONE, ticks_left: stated.every.get() }
        }
        Err(why) => {
            pools.report(Event::Failed { creature, reaction, step, why });
            pools.cell::<StepTarget>(slot).into_iter().for_each(|own| own.note_failure(reaction, why));
            // It may try another target at once, but only if it was the first step's target that let it down.
            let near = near.filter(|_| step == 0 && matches!(why, Failure::NoWay | Failure::Lost));
            Cooldown { near: MaybeSpot::of(near), ticks_left: PAUSE }
        }
    };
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
}

fn pass_time(pools: &mut Pools<'_>, slot: usize) {
    for cooldown in pools.column::<Cooldown>(slot) {
        cooldown.ticks_left = cooldown.ticks_left.saturating_sub(SLOW_TICK);
    }
}
