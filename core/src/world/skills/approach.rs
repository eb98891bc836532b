//! Walks up to what it has noticed.

use super::common::pursuit;
use super::context::{Context, Skill, Status};
use crate::world::action::Action;
use crate::world::scene::script::{Aim, Syntax};
use crate::world::sense::Percepts;

/// The built-in reaction's step, which goes on until an encounter is settled.
pub(super) struct Approach;

impl Skill for Approach {
    const SYNTAX: Syntax = Syntax { aim: Aim::Anything, ..Syntax::BUILT_IN };

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        pursuit::plan(context, Action::Approach)
    }

    fn run(context: &mut Context<'_>) -> Status {
        pursuit::run(context, Action::Approach)
    }
}
