//! Going to a target. `go`, `run` and `sneak`, each with `TARGET [PIXELS]`, end that near it. With no number they end on it, or beside
//! it if it cannot be entered. `stalk TARGET [PIXELS]` sneaks up by way of cover, until it is that near or the target bolts.
//! `hide [TERRAIN] [SECONDS]` goes into cover, and crouches.

use super::{Answer, Context, Deadline, Skill, Status};
use crate::math::{Length, Score};
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::scene::step::{Known, TargetKind};
use crate::world::sense::{glimpse, is_behind_another};
use crate::world::store::{CreatureData, REVIEW};

/// Goes at the gait with this number.
pub(super) struct Travel<const GAIT: u8>;

pub(super) type Go = Travel<{ Gait::Walk as u8 }>;
pub(super) type Run = Travel<{ Gait::Sprint as u8 }>;
pub(super) type Sneak = Travel<{ Gait::Sneak as u8 }>;

impl<const GAIT: u8> Travel<GAIT> {
    const GAIT: Gait = [Gait::Walk, Gait::Sneak, Gait::Sprint][GAIT as usize];
}

impl<const GAIT: u8> Skill for Travel<GAIT> {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn plan((): &mut (), context: &mut Context<'_>) -> Status {
        context.pace(Self::GAIT);
        if has_joined_a_crowd(context) {
            return Status::Done;
        }
        if is_sure_of_its_target(context) {
            context.put_at_ease();
        }
        context.head_for_target()
    }

    fn run((): &mut (), context: &mut Context<'_>) -> Answer {
        let speed = context.pace(Self::GAIT);
        if context.step.amount == 0 { context.go_to_target(speed) } else { go_near(context, speed) }
    }
}

/// Goes until it is at the step's distance from where the target is now.
#[inline(never)]
fn go_near(context: &mut Context<'_>, speed: Length) -> Answer {
    let Some(target) = context.target() else { return Answer::failed(Failure::Gone) };
    let sighting = glimpse(context.creature, target).map(|(place, _)| place);
    let answer = context.travel_to(sighting.unwrap_or(target.at), speed, context.distance_or(Length::ZERO));
    if sighting.is_some() { answer.holding(0) } else { answer }
}

/// Whether it is going home, or to ground that it has made sure of since it set out, or is far from.
fn is_sure_of_its_target(context: &Context<'_>) -> bool {
    let (position, species) = (context.creature.me.position, context.creature.species);
    match context.step.target() {
        TargetKind::Known(Known::Home) => true,
        TargetKind::Terrain(_) if !context.is_new => context.target().is_some_and(|target| {
            position.is_within(target.at, species.smell())
                || !position.is_within(target.at, species.run() * (2 * REVIEW as i32))
        }),
        _ => false,
    }
}

/// Whether it is near where a call has brought it, and those who came first stand in its way.
fn has_joined_a_crowd(context: &Context<'_>) -> bool {
    const CROWD: Length = Length::from_pixels(64);
    let (creature, is_a_call) = (context.creature, matches!(context.step.target(), TargetKind::Call(_)));
    let has_come = |other: &CreatureData| {
        other.mind.speed == 0
            && [Action::Own, Action::Eat, Action::Forage].iter().any(|&action| other.is(action))
    };
    let target = is_a_call.then(|| context.target()).flatten();
    target.is_some_and(|target| {
        creature.me.position.is_within(target.at, CROWD) && is_behind_another(creature, target.at, &has_come)
    })
}

pub(super) struct Stalk;

impl Skill for Stalk {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn plan((): &mut (), context: &mut Context<'_>) -> Status {
        let world = &context.creature.world;
        let prey =
            context.target().filter(|target| target.is_sensed).and_then(|target| world.find(target.who?));
        if prey.is_some_and(|slot| world.creatures[slot].is(Action::Flee)) {
            return Status::Done;
        }
        Sneak::plan(&mut (), context)
    }

    fn run((): &mut (), context: &mut Context<'_>) -> Answer {
        let species = context.creature.species;
        let Some(target) = context.target() else { return Answer::failed(Failure::Gone) };
        let reach = match target.is_sensed {
            true => context.distance_or(species.yellow() * Score::percent(90)),
            false => species.radius(),
        };
        let speed = context.pace(Gait::Sneak);
        let answer = context.travel_to(target.at, speed, reach);
        if answer.is_done() && !target.is_sensed { Answer::failed(Failure::Lost) } else { answer }
    }
}

pub(super) struct Hide;

impl Skill for Hide {
    /// When it comes out, once it is there.
    type State = Option<Deadline>;

    fn start(_: &mut Context<'_>) -> Self::State {
        None
    }

    fn plan(end: &mut Self::State, context: &mut Context<'_>) -> Status {
        if end.is_none() {
            return context.head_for_target();
        }
        context.put_at_ease();
        Status::Running
    }

    fn run(end: &mut Self::State, context: &mut Context<'_>) -> Answer {
        if end.is_none() {
            let answer = context.go_to_target(context.trot());
            if !answer.is_done() {
                return answer;
            }
            context.drop_destination();
        }
        context.pace(Gait::Sneak);
        context.until(*end.get_or_insert_with(|| context.after_its_time()), Answer::WAIT)
    }
}
