//! Standing for a time. `wait [SECONDS]` does no more, and `face TARGET [SECONDS]` looks at something. `watch TARGET` does
//! so warily for half a second, and `notice` for the species' `senses.notice`.

use super::{Answer, Context, Deadline, Skill, Status};
use crate::math::Ticks;
use crate::world::action::Action;

const GAZE: Ticks = Ticks::new(16);

pub(super) struct Wait;
pub(super) struct Face;
pub(super) struct Watch;
pub(super) struct Notice;

impl Skill for Wait {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after_its_time()
    }

    fn plan(_: &mut Deadline, context: &mut Context<'_>) -> Status {
        context.put_at_ease();
        Status::Running
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        context.until(*end, Answer::WAIT)
    }
}

/// Where its target was only changes when it thinks.
fn face(end: Deadline, context: &Context<'_>) -> Answer {
    context.until(end, context.target().map_or(Answer::STAND, |target| context.face(target.at)).held())
}

impl Skill for Face {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after_its_time()
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        face(*end, context)
    }
}

impl Skill for Watch {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after(GAZE)
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        face(*end, context)
    }

    fn action(_: &Deadline) -> Action {
        Action::Watch
    }
}

impl Skill for Notice {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after(context.creature.species.notice())
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        face(*end, context)
    }

    fn action(_: &Deadline) -> Action {
        Action::Notice
    }
}
