//! `become STATE`: takes on a state, or with `normal` gives up the one that it took on.

use super::context::{Context, Deed, Skill, Status};
use crate::world::scene::script::{Aim, Subject, Syntax};

pub(super) struct Become;

impl Skill for Become {
    const SYNTAX: Syntax = Syntax::new("become", Aim::None).with_subject(Subject::State).instant();

    fn run(context: &mut Context<'_>) -> Status {
        context.finish_with(Deed::Become(context.step.subject))
    }
}
