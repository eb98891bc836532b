//! Follows footprints, and casts about where they end or its target was lost.

use super::common::rambling;
use super::context::{Context, Skill, Status};
use crate::math::{Length, Score};
use crate::senses::Tracker;
use crate::world::action::Action;
use crate::world::scene::script::Syntax;
use crate::world::sense::{Clue, Percepts, onward_print, pick_up_trail};
use crate::world::store::Flags;

pub(super) struct Track;

impl Skill for Track {
    const SYNTAX: Syntax = Syntax::BUILT_IN;

    fn plan(context: &mut Context<'_>, _: &Percepts) -> Status {
        let (being, seen) = (context.being, context.being.me.mind.focus.seen.position());
        if context.out.action == Action::Track && !context.is_new && being.me.mind.focus.is_held() {
            context.head_for(seen);
        } else if let Some(print) = pick_up_trail(being) {
            context.out.clue = Some(Clue::Trail(print));
            context.turn_to(Action::Track);
            context.head_for(print.position());
        } else {
            context.turn_to(Action::Search);
            rambling::plan_cast(context, seen);
        }
        Status::Running
    }

    fn run(context: &mut Context<'_>) -> Status {
        if context.out.action == Action::Search {
            rambling::cast(context);
            return Status::Running;
        }
        let (being, me) = (context.being, context.being.me);
        let (focus, underfoot) = (&me.mind.focus, Tracker::UNDERFOOT + being.kind.radius() * Score::HALF);
        let last = focus.seen.position();
        if let Some(owner) = focus.target.get().filter(|_| me.position.is_within(last, underfoot)) {
            if let Some(print) = onward_print(being, owner, last) {
                context.out.clue = Some(Clue::Print(print));
                context.head_for(print.position());
            } else if me.has(Flags::WALLED | Flags::BUMPED)
                || me.position.is_within(last, Length::from_pixels(3))
            {
                context.out.clue = Some(Clue::TrailEnd);
                context.out.rethinks = true;
                context.turn_to(Action::Search);
                return Status::Running;
            }
        }
        match context.go(context.trot(), Length::from_pixels(2)) {
            Status::Done
                if !me.position.is_within(last, Length::from_pixels(3)) && context.out.clue.is_none() =>
            {
                // The print is nearer a wall than it can go.
                context.out.clue = Some(Clue::TrailEnd);
                context.turn_to(Action::Search);
                Status::Running
            }
            Status::Done => Status::Running,
            status => status,
        }
    }
}
