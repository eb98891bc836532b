//! `fly PATTERN [TARGET]`: flies a pattern once, aiming at the target.

use super::common::flying;
use super::context::{Context, Skill, Status};
use crate::motion::Flight;
use crate::world::action::Action;
use crate::world::scene::script::{Aim, Subject, Syntax};
use crate::world::sense::Percepts;

pub(super) struct Fly;

impl Skill for Fly {
    const SYNTAX: Syntax = Syntax::new("fly", Aim::Optional).with_subject(Subject::Pattern);

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        if context.is_new {
            let pattern = u16::from(context.being.herd().patterns) + u16::from(context.step.subject);
            context.out.flight = Some(Flight { pattern, ..Flight::new(context.being.me.heading) });
            context.out.action = Action::Pattern;
        }
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        if flying::fly(context) { Status::Running } else { Status::Done }
    }
}
