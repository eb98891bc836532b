//! `sleep [SECONDS]` sleeps where it is. `rest` goes to its den first, if it has one, and has no end.

use super::state::{parts, variant};
use super::{Answer, Context, Deadline, Pack, Skill, Status, Words};
use crate::math::{Length, Score};
use crate::world::action::Action;

/// Near enough to its den to sleep.
const DEN: Length = Length::from_pixels(16);

pub(super) struct Sleep;

impl Skill for Sleep {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after_its_time()
    }

    fn plan(end: &mut Deadline, context: &mut Context<'_>) -> Status {
        context.put_at_ease();
        context.foretell(context.until(*end, Answer::WAIT));
        Status::Running
    }

    fn run(end: &mut Deadline, context: &mut Context<'_>) -> Answer {
        context.until(*end, Answer::WAIT)
    }

    fn action(_: &Deadline) -> Action {
        Action::Rest
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resting {
    GoingHome,
    Asleep,
}

impl Resting {
    fn fall_asleep(&mut self, context: &mut Context<'_>) {
        context.drop_destination();
        *self = Self::Asleep;
    }
}

impl Pack for Resting {
    fn pack(&self) -> Words {
        variant(*self as u8, 0)
    }

    fn unpack(words: Words) -> Self {
        if parts(words).0 == Self::GoingHome as u8 { Self::GoingHome } else { Self::Asleep }
    }
}

pub(super) struct Rest;

impl Skill for Rest {
    type State = Resting;

    fn start(context: &mut Context<'_>) -> Resting {
        let me = context.creature.me;
        let is_abroad = context.creature.species.den() && !me.position.is_within(me.home.position(), DEN);
        if is_abroad { Resting::GoingHome } else { Resting::Asleep }
    }

    fn plan(state: &mut Resting, context: &mut Context<'_>) -> Status {
        let (creature, den) = (context.creature, context.creature.me.home.position());
        context.put_at_ease();
        if *state == Resting::GoingHome
            && !creature.me.is_walled_in()
            && !creature.shuns(creature.hazard(), den)
        {
            context.head_for(den);
        } else {
            state.fall_asleep(context);
            context.foretell(Answer::WAIT);
        }
        Status::Running
    }

    fn run(state: &mut Resting, context: &mut Context<'_>) -> Answer {
        if *state == Resting::GoingHome && !context.is_elbowed_out(context.creature.me.home.position()) {
            let answer = context.travel(context.creature.species.walk(), DEN * Score::HALF);
            if !answer.is_done() {
                return answer;
            }
        }
        state.fall_asleep(context);
        Answer::WAIT
    }

    fn action(state: &Resting) -> Action {
        if *state == Resting::Asleep { Action::Rest } else { Action::GoHome }
    }
}
