//! `track`: follows footprints, and casts about where they end or its target was lost. It has no end.

use super::common::rambling;
use super::state::{parts, variant};
use super::{Answer, Context, Pack, Skill, Status, Words};
use crate::math::{Length, Score};
use crate::senses::Tracker;
use crate::world::action::Action;
use crate::world::sense::{Clue, onward_print, pick_up_trail};
use crate::world::store::Flags;

/// This near the last print, it is at the end of the trail.
const ON_IT: Length = Length::from_pixels(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tracking {
    Casting,
    Following,
}

impl Tracking {
    fn turn_to(&mut self, next: Self, context: &mut Context<'_>) {
        if *self != next {
            context.drop_destination();
        }
        *self = next;
    }

    fn lose_trail(&mut self, context: &mut Context<'_>) {
        context.find_out(Clue::TrailEnd);
        self.turn_to(Self::Casting, context);
    }
}

impl Pack for Tracking {
    fn pack(&self) -> Words {
        variant(*self as u8, 0)
    }

    fn unpack(words: Words) -> Self {
        if parts(words).0 == Self::Casting as u8 { Self::Casting } else { Self::Following }
    }
}

pub(super) struct Track;

impl Skill for Track {
    type State = Tracking;

    fn start(_: &mut Context<'_>) -> Tracking {
        Tracking::Casting
    }

    fn plan(state: &mut Tracking, context: &mut Context<'_>) -> Status {
        let (creature, seen) = (context.creature, context.creature.me.mind.focus.seen.position());
        if *state == Tracking::Following && creature.me.mind.focus.is_held() {
            context.head_for(seen);
        } else if let Some(print) = pick_up_trail(creature) {
            context.find_out(Clue::Trail(print));
            state.turn_to(Tracking::Following, context);
            context.head_for(print.position());
        } else {
            state.turn_to(Tracking::Casting, context);
            rambling::plan_cast(context, seen);
        }
        Status::Running
    }

    fn run(state: &mut Tracking, context: &mut Context<'_>) -> Answer {
        if *state == Tracking::Casting {
            return rambling::cast(context);
        }
        let (creature, me) = (context.creature, context.creature.me);
        let (focus, underfoot) =
            (&me.mind.focus, Tracker::UNDERFOOT + creature.species.radius() * Score::HALF);
        let (last, mut has_next) = (focus.seen.position(), false);
        if let Some(owner) = focus.target.get().filter(|_| me.position.is_within(last, underfoot)) {
            if let Some(print) = onward_print(creature, owner, last) {
                context.find_out(Clue::Print(print));
                context.head_for(print.position());
                has_next = true;
            } else if me.has(Flags::WALLED | Flags::BUMPED) || me.position.is_within(last, ON_IT) {
                state.lose_trail(context);
                return Answer::DONE.then_rethink();
            }
        }
        let answer = context.travel(context.trot(), Length::from_pixels(2)).holding(0);
        if !answer.is_done() {
            return answer;
        }
        if !me.position.is_within(last, ON_IT) && !has_next {
            // The print is nearer a wall than it can go.
            state.lose_trail(context);
        }
        Answer::STAND
    }

    fn action(state: &Tracking) -> Action {
        if *state == Tracking::Following { Action::Track } else { Action::Search }
    }
}
