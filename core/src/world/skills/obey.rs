//! `obey`: carries out its order, with the skill that the order calls for.

use super::attack::Attack;
use super::avoid::Flee;
use super::common::flying::Sortie;
use super::follow;
use super::state::{parts, variant};
use super::{Answer, Context, Deadline, Effects, Pack, Skill, Status, Words};
use crate::math::Ticks;
use crate::world::action::Action;
use crate::world::input::Gait;
use crate::world::store::{OrderData, OrderKind};

#[derive(Clone, Copy)]
pub(super) enum Obeying {
    Attacking(Sortie),
    Going(Gait),
    Following(Deadline),
    Fleeing(Option<Deadline>),
    Staying,
}

impl Obeying {
    const GOING: u8 = Sortie::VARIANTS;
    const FOLLOWING: u8 = Self::GOING + 1;
    const TURNING_TO_FLEE: u8 = Self::GOING + 2;
    const FLEEING: u8 = Self::GOING + 3;
    const STAYING: u8 = Self::GOING + 4;
}

impl Pack for Obeying {
    fn pack(&self) -> Words {
        match *self {
            Self::Attacking(sortie) => sortie.pack(),
            Self::Going(gait) => variant(Self::GOING, gait as u16),
            Self::Following(end) => variant(Self::FOLLOWING, end.0),
            Self::Fleeing(Some(resolve)) => variant(Self::TURNING_TO_FLEE, resolve.0),
            Self::Fleeing(None) => variant(Self::FLEEING, 0),
            Self::Staying => variant(Self::STAYING, 0),
        }
    }

    fn unpack(words: Words) -> Self {
        match parts(words) {
            (Self::GOING, gait) => Self::Going(
                [Gait::Sneak, Gait::Sprint].into_iter().find(|&own| own as u16 == gait).unwrap_or_default(),
            ),
            (Self::FOLLOWING, end) => Self::Following(Deadline(end)),
            (Self::TURNING_TO_FLEE, resolve) => Self::Fleeing(Some(Deadline(resolve))),
            (Self::FLEEING, _) => Self::Fleeing(None),
            (Self::STAYING, _) => Self::Staying,
            _ => Self::Attacking(Sortie::unpack(words)),
        }
    }
}

pub(super) struct Obey;

impl Skill for Obey {
    type State = Obeying;

    fn start(context: &mut Context<'_>) -> Obeying {
        let order = context.creature.cell::<OrderData>();
        let has_foe = order.is_some_and(|order| order.foe.is_somebody());
        match order.and_then(|order| order.kind()) {
            Some(OrderKind::Walk) => Obeying::Going(Gait::Walk),
            Some(OrderKind::Sneak) => Obeying::Going(Gait::Sneak),
            Some(OrderKind::Run) => Obeying::Going(Gait::Sprint),
            Some(OrderKind::Attack) => Obeying::Attacking(Attack::start(context)),
            Some(OrderKind::Defend) if has_foe => Obeying::Attacking(Attack::start(context)),
            Some(OrderKind::Follow | OrderKind::Defend) => {
                Obeying::Following(context.after(Ticks::new(u16::MAX)))
            }
            Some(OrderKind::Flee) => Obeying::Fleeing(Flee::start(context)),
            Some(OrderKind::Stay) | None => Obeying::Staying,
        }
    }

    fn plan(state: &mut Obeying, context: &mut Context<'_>) -> Status {
        match state {
            Obeying::Attacking(sortie) => Attack::plan(sortie, context),
            Obeying::Going(gait) => {
                context.pace(*gait);
                context.head_for_target()
            }
            Obeying::Following(_) => follow::plan_to_close_up(context),
            Obeying::Fleeing(resolve) => Flee::plan(resolve, context),
            Obeying::Staying => Status::Running,
        }
    }

    fn run(state: &mut Obeying, context: &mut Context<'_>) -> Answer {
        match state {
            Obeying::Attacking(sortie) => Attack::run(sortie, context),
            Obeying::Going(gait) => {
                let speed = context.pace(*gait);
                context.go_to_target(speed)
            }
            Obeying::Following(end) => follow::keep_up(end, None, context),
            Obeying::Fleeing(resolve) => Flee::run(resolve, context),
            Obeying::Staying => Answer::WAIT,
        }
    }

    fn act(state: &mut Obeying, effects: &mut Effects<'_>) -> Status {
        if let Obeying::Attacking(sortie) = state { Attack::act(sortie, effects) } else { Status::Running }
    }

    fn action(state: &Obeying) -> Action {
        match state {
            Obeying::Attacking(sortie) => Attack::action(sortie),
            Obeying::Fleeing(resolve) => Flee::action(resolve),
            Obeying::Going(_) | Obeying::Following(_) | Obeying::Staying => Action::Own,
        }
    }
}
