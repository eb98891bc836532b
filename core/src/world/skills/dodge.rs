//! Sidesteps a shot.

use super::context::{Context, Motion, Skill, Status};
use crate::motion::Course;
use crate::world::scene::script::Syntax;
use crate::world::sense::Percepts;

const TICKS: u16 = 8;

pub(super) struct Dodge;

impl Skill for Dodge {
    const SYNTAX: Syntax = Syntax::BUILT_IN;

    fn plan(context: &mut Context<'_>, percepts: &Percepts) -> Status {
        if let Some(way) = percepts.sidestep.filter(|_| context.is_new) {
            context.out.progress.direction = way;
            context.out.progress.timer = TICKS;
        }
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        let (heading, speed) = (context.out.progress.direction, context.sprint());
        context.out.motion = Motion::Stride { course: Course::new(heading, speed), heading };
        context.until_time_is_up()
    }
}
