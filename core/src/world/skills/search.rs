//! `search [TARGET] [SECONDS]`: casts about where the target was, or where it is itself.

use super::common::rambling;
use super::context::{Context, Skill, Status};
use crate::world::action::Action;
use crate::world::scene::script::{Aim, Amount, Syntax};
use crate::world::sense::Percepts;

pub(super) struct Search;

impl Skill for Search {
    const SYNTAX: Syntax = Syntax::new("search", Aim::Optional).with_amount(Amount::Seconds(120));

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        context.start_timer();
        context.out.action = Action::Search;
        let centre = context.being.mark().map_or(context.being.me.position, |mark| mark.at);
        rambling::plan_cast(context, centre);
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        rambling::cast(context);
        context.until_time_is_up()
    }
}
