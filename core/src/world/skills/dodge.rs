//! `dodge`: sidesteps a shot.

use super::{Answer, Context, Deadline, Motion, Skill};
use crate::math::Ticks;
use crate::motion::Course;
use crate::world::action::Action;
use crate::world::input::Gait;

const TIME: Ticks = Ticks::new(8);

pub(super) struct Dodge;

impl Skill for Dodge {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        let Some(way) = context.percepts.and_then(|percepts| percepts.sidestep(context.creature)) else {
            return context.after(Ticks::ZERO);
        };
        context.head_along(way);
        context.after(TIME)
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        let (heading, speed) = (context.direction(), context.pace(Gait::Sprint));
        context.until(*end, Answer::moving(Motion::stride(Course::new(heading, speed), heading)))
    }

    fn action(_: &Deadline) -> Action {
        Action::KeepAway
    }
}
