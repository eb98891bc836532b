//! `drop`: puts down what it carries.

use super::context::{Context, Deed, Skill, Status};
use crate::world::event::Failure;
use crate::world::scene::script::{Aim, Syntax};
use crate::world::store::Cargo;

pub(super) struct Drop;

impl Skill for Drop {
    const SYNTAX: Syntax = Syntax::new("drop", Aim::None).instant();

    fn run(context: &mut Context<'_>) -> Status {
        match context.being.cell::<Cargo>().and_then(Cargo::get) {
            Some(_) => context.finish_with(Deed::Drop),
            None => Status::Failed(Failure::Cargo),
        }
    }
}
