//! `errand`: goes to the goal that the game has set, or stands. It has no end.

use super::{Answer, Context, Skill, Status};
use crate::math::Length;
use crate::world::action::Action;
use crate::world::store::StatusFlags;

pub(super) struct Errand;

impl Skill for Errand {
    /// What a game knows its reaction by.
    type State = Action;

    fn start(context: &mut Context<'_>) -> Action {
        context.creature.reaction().map_or(Action::Own, |reaction| reaction.id().action())
    }

    fn plan(_: &mut Action, context: &mut Context<'_>) -> Status {
        let me = context.creature.me;
        let is_sent = me.status.contains(StatusFlags::HAS_GOAL) && !me.is_walled_in();
        if is_sent && !context.is_elbowed_out(me.home.position()) {
            context.head_for(me.home.position());
        } else {
            context.drop_destination();
        }
        Status::Running
    }

    fn run(_: &mut Action, context: &mut Context<'_>) -> Answer {
        let answer = context.travel(context.creature.species.walk(), Length::ZERO);
        if answer.is_done() { Answer::WAIT } else { answer }
    }

    fn action(action: &Action) -> Action {
        *action
    }
}
