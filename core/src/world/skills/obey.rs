//! `obey`: carries out its order, with the skill that the order calls for.

use super::attack::Attack;
use super::avoid::Flee;
use super::common::flying::Sortie;
use super::heel;
use super::state::{parts, variant};
use super::{Answer, Context, Deadline, Effects, Pack, Skill, Status, Words};
use crate::world::action::Action;
use crate::world::ids::ReactionId;
use crate::world::input::Gait;
use crate::world::scene::role::Role;
use crate::world::store::{CreatureView, Features, OrderData, OrderKind, Sequence};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obeying {
    Attacking(Sortie),
    Going(Gait),
    Fleeing(Option<Deadline>),
    Following,
    /// It has no way to its leader.
    Waiting,
    /// Its species' own steps of attack are cooling down.
    Squaring,
    Staying,
}

impl Obeying {
    const TURNING_TO_FLEE: u8 = Sortie::VARIANTS;
    /// This variant's field is a place among the states that have no fields of their own.
    const PLAIN: u8 = Sortie::VARIANTS + 1;
    const PLAIN_STATES: [Self; 8] = [
        Self::Staying,
        Self::Going(Gait::Walk),
        Self::Going(Gait::Sneak),
        Self::Going(Gait::Sprint),
        Self::Fleeing(None),
        Self::Following,
        Self::Waiting,
        Self::Squaring,
    ];
}

impl Pack for Obeying {
    fn pack(&self) -> Words {
        match *self {
            Self::Attacking(sortie) => sortie.pack(),
            Self::Fleeing(Some(resolve)) => variant(Self::TURNING_TO_FLEE, resolve.0),
            plain => variant(
                Self::PLAIN,
                Self::PLAIN_STATES.iter().position(|&own| own == plain).unwrap_or(0) as u16,
            ),
        }
    }

    fn unpack(words: Words) -> Self {
        match parts(words) {
            (Self::TURNING_TO_FLEE, resolve) => Self::Fleeing(Some(Deadline(resolve))),
            (Self::PLAIN.., place) => {
                Self::PLAIN_STATES.get(usize::from(place)).copied().unwrap_or(Self::Staying)
            }
            _ => Self::Attacking(Sortie::unpack(words)),
        }
    }
}

/// Whether it fights with its species' own steps, which are a row of their own. After those have failed, it does so plainly.
fn has_own_attack(creature: &CreatureView<'_>) -> bool {
    let failure = creature.cell::<Sequence>().and_then(|sequence| sequence.last_failure());
    creature.species.is(Features::HAS_ORDERED_ATTACK)
        && failure.is_none_or(|(reaction, _)| reaction != ReactionId::new(Role::Obey as u8))
}

pub(super) struct Obey;

impl Skill for Obey {
    type State = Obeying;

    fn start(context: &mut Context<'_>) -> Obeying {
        let order = context.creature.cell::<OrderData>();
        let fights = order.is_some_and(|order| order.opponent().is_some());
        match order.and_then(|order| order.kind()) {
            _ if fights && has_own_attack(context.creature) => Obeying::Squaring,
            _ if fights => Obeying::Attacking(Attack::start(context)),
            Some(OrderKind::Walk) => Obeying::Going(Gait::Walk),
            Some(OrderKind::Sneak) => Obeying::Going(Gait::Sneak),
            Some(OrderKind::Run) => Obeying::Going(Gait::Sprint),
            Some(OrderKind::Follow | OrderKind::Defend) if heel::is_shut_out(context.creature) => {
                Obeying::Waiting
            }
            Some(OrderKind::Follow | OrderKind::Defend) => Obeying::Following,
            Some(OrderKind::Flee | OrderKind::Leave) => Obeying::Fleeing(Flee::start(context)),
            Some(OrderKind::Stay | OrderKind::Attack) | None => Obeying::Staying,
        }
    }

    fn plan(state: &mut Obeying, context: &mut Context<'_>) -> Status {
        match state {
            Obeying::Attacking(sortie) => Attack::plan(sortie, context),
            Obeying::Going(gait) => {
                context.pace(*gait);
                context.head_for_target()
            }
            Obeying::Following => heel::plan(context),
            Obeying::Waiting => heel::plan_to_wait(context),
            Obeying::Fleeing(resolve) => Flee::plan(resolve, context),
            Obeying::Squaring | Obeying::Staying => Status::Running,
        }
    }

    fn run(state: &mut Obeying, context: &mut Context<'_>) -> Answer {
        match state {
            Obeying::Attacking(sortie) => Attack::run(sortie, context),
            Obeying::Going(gait) => {
                let speed = context.pace(*gait);
                context.go_to_target(speed)
            }
            Obeying::Following => heel::run(context),
            Obeying::Waiting => heel::wait(context),
            Obeying::Squaring => context.target().map_or(Answer::DONE, |foe| context.face(foe.at)),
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
            _ => Action::Own,
        }
    }
}
