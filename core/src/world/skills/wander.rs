//! `wander [SECONDS]`: holds a random course for about that long, with its herd and round obstacles.

use super::common::rambling;
use super::context::{Context, Skill, Status};
use crate::math::Ticks;
use crate::world::scene::script::{Aim, Amount, Syntax};
use crate::world::sense::Percepts;

pub(super) struct Wander;

impl Skill for Wander {
    const SYNTAX: Syntax = Syntax::new("wander", Aim::None).with_amount(Amount::Seconds(60));

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        rambling::wander(context, Ticks::new(context.step.amount));
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        context.steer(context.out.progress.direction, context.being.kind.walk());
        context.until_time_is_up()
    }
}
