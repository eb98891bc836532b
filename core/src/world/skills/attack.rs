//! `attack TARGET`: runs at someone, and bites or shoots until they are dead.

use super::common::pursuit;
use super::context::{Context, Skill, Status};
use crate::senses::Zones;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::scene::script::{Aim, Syntax};
use crate::world::sense::Percepts;
use crate::world::store::{Flags, Mark};

pub(super) struct Attack;

impl Skill for Attack {
    const SYNTAX: Syntax = Syntax::new("attack", Aim::Creature);

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        let (me, reach) = (context.being.me, Zones::exit(context.being.kind.red()));
        let is_out_of_reach = |mark: Mark| !me.position.is_within(mark.at, reach);
        // Whether to let go of whom it heeds is for its senses to say.
        if me.has(Flags::WINDED)
            && !context.target().is_focus()
            && context.being.mark().is_some_and(is_out_of_reach)
        {
            return Status::Failed(Failure::Spent);
        }
        pursuit::plan(context, Action::Attack)
    }

    fn run(context: &mut Context<'_>) -> Status {
        let status = pursuit::run(context, Action::Attack);
        context.out.strikes = status == Status::Running;
        status
    }
}
