//! `search [TARGET] [SECONDS]` casts about where the target was, or where it is itself. `wander [SECONDS]` holds a random
//! course for about that long, with its herd and round obstacles.

use super::common::rambling;
use super::{Answer, Context, Deadline, Skill, Status};
use crate::math::Ticks;
use crate::world::action::Action;

pub(super) struct Search;
pub(super) struct Wander;

impl Skill for Search {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after_its_time()
    }

    fn plan(_: &mut Deadline, context: &mut Context<'_>) -> Status {
        let centre = context.target().map_or(context.creature.me.position, |target| target.at);
        rambling::plan_cast(context, centre);
        Status::Running
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        let answer = rambling::cast(context);
        context.until(*end, answer)
    }

    fn action(_: &Deadline) -> Action {
        Action::Search
    }
}

impl Skill for Wander {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after(Ticks::ZERO)
    }

    fn plan(_: &mut Deadline, context: &mut Context<'_>) -> Status {
        context.put_at_ease();
        Status::Running
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        let answer;
        (*end, answer) = rambling::wander(context, Ticks::new(context.step.amount), Some(*end));
        context.until(*end, answer)
    }
}
