//! `call NAME [TARGET]`: makes a call, which passes on what it knows of the target.

use super::context::{Context, Deed, Skill, Status};
use crate::world::ids::CallId;
use crate::world::scene::script::{Aim, Subject, Syntax};

pub(super) struct Call;

impl Skill for Call {
    const SYNTAX: Syntax = Syntax::new("call", Aim::Optional).with_subject(Subject::Call).instant();

    fn run(context: &mut Context<'_>) -> Status {
        context
            .finish_with(Deed::Call { call: CallId::new(context.step.subject), about: context.being.mark() })
    }
}
