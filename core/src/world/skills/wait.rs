//! `wait [SECONDS]`: stands still.

use super::context::{Context, Skill, Status};
use crate::world::scene::script::{Aim, Amount, Syntax};
use crate::world::sense::Percepts;

pub(super) struct Wait;

impl Skill for Wait {
    const SYNTAX: Syntax = Syntax::new("wait", Aim::None).with_amount(Amount::Seconds(30));

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        context.start_timer();
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        context.until_time_is_up()
    }
}
