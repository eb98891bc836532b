//! `face TARGET [SECONDS]`: stands and looks at something.

use super::context::{Context, Skill, Status};
use crate::world::scene::script::{Aim, Amount, Syntax};
use crate::world::sense::Percepts;

pub(super) struct Face;

impl Skill for Face {
    const SYNTAX: Syntax = Syntax::new("face", Aim::Anything).with_amount(Amount::Seconds(30));

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        context.start_timer();
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        if let Some(mark) = context.being.mark() {
            context.face(mark.at);
        }
        context.until_time_is_up()
    }
}
