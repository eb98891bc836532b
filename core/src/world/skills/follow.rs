//! `follow TARGET [SECONDS]`: keeps close to someone for a while, running if it falls behind.

use super::{Answer, Context, Deadline, Motion, Skill, Status};
use crate::math::Ticks;
use crate::motion::Going;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::sense::{Clue, glimpse, is_behind_another};
use crate::world::store::Target;

pub(super) struct Follow;

impl Skill for Follow {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after_its_time()
    }

    fn plan(_: &mut Deadline, context: &mut Context<'_>) -> Status {
        // Several who follow one stop behind each other, and not in a heap. One that waits has no destination.
        let (creature, spacing) = (context.creature, context.creature.species.herd_spacing());
        let waits = |target: Target| {
            creature.me.position.is_within(target.at, spacing + spacing + spacing)
                && is_behind_another(creature, target.at, &|other| {
                    other.mind.speed == 0 && other.is(Action::Own) && Some(other.id()) != target.who
                })
        };
        if context.target().is_some_and(waits) {
            context.drop_destination();
            return Status::Running;
        }
        context.head_for_target()
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        let (creature, species) = (context.creature, context.creature.species);
        let Some(target) = context.target() else { return Answer::failed(Failure::Gone) };
        let sighting = glimpse(creature, target);
        if let Some((place, _)) = sighting {
            context.learn(Clue::Glimpse(place));
        }
        let (place, spacing) = (sighting.map_or(target.at, |(place, _)| place), species.herd_spacing());
        if context.destination().is_none() {
            return context.until(*end, context.face(place));
        }
        let is_within = |distance| creature.me.position.is_within(place, distance);
        let speed = match is_within(spacing + spacing + spacing) {
            false => context.pace(Gait::Sprint),
            true if is_within(spacing + spacing) => sighting
                .map_or(species.walk(), |(_, moving)| moving.speed().clamp(species.walk(), context.trot())),
            true => context.trot(),
        };
        let answer =
            match context.go_to(place, speed, if target.is_sensed { spacing } else { species.radius() }) {
                Going::NoWay => return Answer::failed(Failure::NoWay),
                Going::Arrived if !target.is_sensed => return Answer::failed(Failure::Lost),
                Going::Arrived | Going::Waiting => context.face(place),
                Going::On(course) => {
                    // It does not give up on one that it has lost sight of until it has been to look.
                    if !target.is_sensed {
                        *end = context.after(Ticks::new(context.time_left(*end).get() + 1));
                    }
                    Answer::moving(Motion::Steer(course))
                }
            };
        context.until(*end, answer)
    }
}
