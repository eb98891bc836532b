//! `follow TARGET [SECONDS]`: keeps close to someone for a while, running if it falls behind.

use super::context::{Context, Skill, Status};
use crate::motion::Going;
use crate::world::event::Failure;
use crate::world::scene::script::{Aim, Amount, Syntax};
use crate::world::sense::{Clue, Percepts, glimpse};

pub(super) struct Follow;

impl Skill for Follow {
    const SYNTAX: Syntax = Syntax::new("follow", Aim::Creature).with_amount(Amount::Seconds(90));

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        context.start_timer();
        context.head_for_mark()
    }

    fn run(context: &mut Context<'_>) -> Status {
        let (being, kind) = (context.being, context.being.kind);
        let Some(mark) = being.mark() else { return Status::Failed(Failure::Gone) };
        let sighting = glimpse(being, mark);
        context.out.clue = sighting.map(|(place, _)| Clue::Glimpse(place));
        let (place, spacing) = (sighting.map_or(mark.at, |(place, _)| place), kind.herd_spacing());
        let is_within = |distance| being.me.position.is_within(place, distance);
        let speed = match is_within(spacing + spacing + spacing) {
            false => context.sprint(),
            true if is_within(spacing + spacing) => {
                sighting.map_or(kind.walk(), |(_, moving)| moving.speed().clamp(kind.walk(), context.trot()))
            }
            true => context.trot(),
        };
        match context.go_to(place, speed, if mark.is_sensed { spacing } else { kind.radius() }) {
            Going::NoWay => return Status::Failed(Failure::NoWay),
            Going::Arrived if !mark.is_sensed => return Status::Failed(Failure::Lost),
            Going::Arrived | Going::Waiting => context.face(place),
            // It does not give up on one that it has lost sight of until it has been to look.
            Going::On(_) if !mark.is_sensed => return Status::Running,
            Going::On(_) => {}
        }
        context.until_time_is_up()
    }
}
