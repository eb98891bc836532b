//! The one trait of every step, ours or a game's.

use super::answer::{Answer, Status};
use super::context::Context;
use super::effects::Effects;
use super::state::{Pack, Words};
use crate::world::action::Action;

/// A kind of step. The [module](crate::world::skill) has an example.
pub trait Skill {
    /// What it keeps while a creature is on the step.
    type State: Pack;

    /// Raise this when the meaning of its packed state changes. A step that was saved under another version starts again.
    const VERSION: u8 = 0;

    /// Its state as the step begins.
    fn start(context: &mut Context<'_>) -> Self::State;

    /// The costly part, such as choosing where to go. It is called after [`start`](Self::start), and then whenever the
    /// creature has thought and goes on with the step. That is at each look, unless it is [at ease](Context::put_at_ease).
    fn plan(_: &mut Self::State, _: &mut Context<'_>) -> Status {
        Status::Running
    }

    /// How the creature moves, and for how long that holds. It is called after each plan, and when the last course ends.
    fn run(state: &mut Self::State, context: &mut Context<'_>) -> Answer;

    /// Changes the world, once everyone has moved in a tick in which it answered that it [acts](Answer::acting).
    fn act(_: &mut Self::State, _: &mut Effects<'_>) -> Status {
        Status::Done
    }

    /// What others see the creature doing.
    fn action(_: &Self::State) -> Action {
        Action::Own
    }
}

/// A skill as functions of its packed state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SkillCode {
    pub(super) plan: fn(&mut Words, &mut Context<'_>) -> Status,
    pub(super) run: fn(&mut Words, &mut Context<'_>) -> Answer,
    pub(super) act: fn(&mut Words, &mut Effects<'_>) -> Status,
}

impl SkillCode {
    pub(super) const fn of<S: Skill>() -> Self {
        Self { plan: plan::<S>, run: run::<S>, act: act::<S> }
    }
}

#[inline]
pub(super) fn plan<S: Skill>(words: &mut Words, context: &mut Context<'_>) -> Status {
    let mut state = if context.is_new { S::start(context) } else { S::State::unpack(*words) };
    let status = S::plan(&mut state, context);
    context.notes.action = S::action(&state);
    *words = state.pack();
    status
}

#[inline]
pub(super) fn run<S: Skill>(words: &mut Words, context: &mut Context<'_>) -> Answer {
    let mut state = S::State::unpack(*words);
    let answer = S::run(&mut state, context);
    context.notes.action = S::action(&state);
    *words = state.pack();
    answer
}

fn act<S: Skill>(words: &mut Words, effects: &mut Effects<'_>) -> Status {
    let mut state = S::State::unpack(*words);
    let status = S::act(&mut state, effects);
    *words = state.pack();
    status
}
