//! A game's own action: goes to the goal that the game has set, or stands.

use super::context::{Context, Skill, Status};
use crate::math::Length;
use crate::world::scene::script::Syntax;
use crate::world::sense::Percepts;
use crate::world::store;

pub(super) struct Errand;

impl Skill for Errand {
    const SYNTAX: Syntax = Syntax::BUILT_IN;

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        let me = context.being.me;
        let is_sent = me.status.contains(store::Status::HAS_GOAL) && !me.is_walled_in();
        if is_sent && !context.is_elbowed_out(me.home.position()) {
            context.head_for(me.home.position());
        } else {
            context.drop_goal();
        }
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        match context.go(context.being.kind.walk(), Length::ZERO) {
            Status::Done => Status::Running,
            status => status,
        }
    }
}
