//! `raise NAME [SHARE]` and `lower NAME [SHARE]`: changes one of its stimuli or needs.

use super::context::{Context, Deed, Skill, Status};
use crate::math::Score;
use crate::world::scene::Gauge;
use crate::world::scene::script::{Aim, Amount, Subject, Syntax};

pub(super) struct Raise;
pub(super) struct Lower;

const fn syntax(verb: &'static str) -> Syntax {
    Syntax::new(verb, Aim::None).with_subject(Subject::Feeling).with_amount(Amount::Share(100)).instant()
}

fn change(context: &mut Context<'_>, deed: fn(Gauge, Score) -> Deed) -> Status {
    let amount = Score::from_bits(context.step.amount);
    context.out.deed = Gauge::from_index(context.step.subject.into()).map(|gauge| deed(gauge, amount));
    Status::Done
}

impl Skill for Raise {
    const SYNTAX: Syntax = syntax("raise");

    fn run(context: &mut Context<'_>) -> Status {
        change(context, Deed::Raise)
    }
}

impl Skill for Lower {
    const SYNTAX: Syntax = syntax("lower");

    fn run(context: &mut Context<'_>) -> Status {
        change(context, Deed::Lower)
    }
}
