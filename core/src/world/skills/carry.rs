//! `take ITEM` goes to an item and picks it up, and `drop` puts down what it carries.

use super::{Answer, Context, Effects, Skill, Status};
use crate::world::event::Failure;
use crate::world::scene::step::TargetKind;
use crate::world::store::CreatureView;

pub(super) struct Take;
pub(super) struct Drop;

impl Skill for Take {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn plan((): &mut (), context: &mut Context<'_>) -> Status {
        match context.creature.cargo() {
            Some(cargo) if context.step.target() == TargetKind::Item(cargo) => Status::Done,
            Some(_) => Status::Failed(Failure::Cargo),
            None => context.head_for_target(),
        }
    }

    fn run((): &mut (), context: &mut Context<'_>) -> Answer {
        context.go_to_target(context.trot()).then_act()
    }

    fn act((): &mut (), effects: &mut Effects<'_>) -> Status {
        match (effects.step.target(), effects.target()) {
            (TargetKind::Item(item), Some(target)) => effects.take(item, target.at).into(),
            _ => Status::Failed(Failure::Gone),
        }
    }
}

impl Skill for Drop {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn run((): &mut (), context: &mut Context<'_>) -> Answer {
        match context.creature.cargo() {
            Some(_) => Answer::STAND.acting(),
            // Its hands are free for what comes next. With nothing to come, it has had nothing to deliver.
            None if has_next_step(context.creature) => Answer::DONE,
            None => Answer::failed(Failure::Cargo),
        }
    }

    fn act((): &mut (), effects: &mut Effects<'_>) -> Status {
        effects.drop_item().into()
    }
}

fn has_next_step(creature: &CreatureView<'_>) -> bool {
    creature
        .reaction()
        .is_some_and(|reaction| creature.me.mind.progress.step.number() + 1 < reaction.steps().len())
}
