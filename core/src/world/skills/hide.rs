//! `hide [TERRAIN] [SECONDS]`: goes into cover, and crouches there.

use super::context::{Context, Skill, Status};
use crate::world::input::Gait;
use crate::world::scene::script::{Aim, Amount, Syntax};
use crate::world::sense::Percepts;

pub(super) struct Hide;

impl Skill for Hide {
    const SYNTAX: Syntax = Syntax::new("hide", Aim::Cover).with_amount(Amount::Seconds(30));

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        if context.out.progress.timer > 0 { Status::Running } else { context.head_for_mark() }
    }

    fn run(context: &mut Context<'_>) -> Status {
        if context.out.progress.timer == 0 {
            match context.go_to_mark(context.trot()) {
                Status::Done => context.drop_goal(),
                status => return status,
            }
            context.out.progress.timer = context.step.amount;
        }
        context.out.gait = Gait::Sneak;
        context.until_time_is_up()
    }
}
