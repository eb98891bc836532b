//! Holds its slot in a formation, leaves it now and then to fly a pattern, and comes back.

use super::common::flying;
use super::context::{Context, Motion, Skill, Status};
use crate::math::{Angle, Length, Score, Vector};
use crate::motion;
use crate::world::action::Action;
use crate::world::scene::script::Syntax;
use crate::world::sense::Percepts;
use crate::world::store::{Being, Regard};

pub(super) struct Formation;

fn own_slot(being: &Being<'_>) -> Vector {
    let formation = motion::Formation::new(being.kind.sway(), being.kind.sway_period());
    formation.slot(being.me.home.position(), being.world.clock.now)
}

impl Skill for Formation {
    const SYNTAX: Syntax = Syntax::BUILT_IN;

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        let (kind, place) = (context.being.kind, own_slot(context.being));
        if context.is_new && !context.being.me.position.is_within(place, kind.run()) {
            context.out.action = Action::Return;
        }
        let every = kind.pattern_every().get();
        match context.out.action {
            Action::Return => context.head_for(place),
            Action::Formation
                if every > 0
                    && Score::ratio(kind.think().get().into(), every.into())
                        .happens(&mut context.out.random) =>
            {
                flying::take_off(context);
            }
            _ => {}
        }
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        let (me, kind, place) = (context.being.me, context.being.kind, own_slot(context.being));
        if context.out.action == Action::Pattern {
            context.out.strikes = me.mind.focus.is(Regard::FOE);
            if !flying::fly(context) {
                context.turn_to(Action::Return);
                context.out.rethinks = true;
            }
            return Status::Running;
        }
        let is_there = me.position.is_within(place, kind.run());
        if is_there || context.out.action == Action::Formation {
            let heading = me.heading.turned_towards(kind.facing().unwrap_or(Angle::QUARTER), kind.turn());
            context.out.motion = Motion::Glide { step: (place - me.position).limited(kind.run()), heading };
            context.turn_to(if is_there { Action::Formation } else { Action::Return });
        } else if context.go_to(place, kind.run(), Length::ZERO) == motion::Going::NoWay {
            // Its slot sways, and may come back within reach.
            context.drop_goal();
        }
        Status::Running
    }
}
