//! `attack TARGET` runs at someone, and bites or shoots until they are dead. `approach TARGET` walks up to something, and
//! has no end.

use super::common::flying::Sortie;
use super::common::pursuit;
use super::{Answer, Context, Effects, Skill, Status};
use crate::math::Length;
use crate::senses::Zones;
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::scene::params::Param;
use crate::world::store::Target;

/// Two cannot close in by more than this in a tick.
const CLOSING: Length = Length::from_pixels(44);

pub(super) struct Attack;
pub(super) struct Approach;

impl Skill for Attack {
    type State = Sortie;

    fn start(_: &mut Context<'_>) -> Sortie {
        Sortie::None
    }

    fn plan(sortie: &mut Sortie, context: &mut Context<'_>) -> Status {
        let (me, reach) = (context.creature.me, Zones::exit(context.creature.species.red()));
        let is_out_of_reach = |target: Target| !me.position.is_within(target.at, reach);
        // Whether to let go of whom it heeds is for its senses to say.
        if me.is_winded()
            && !context.step.target().is_focus()
            && context.target().is_some_and(is_out_of_reach)
        {
            return Status::Failed(Failure::Spent);
        }
        pursuit::plan(*sortie, context)
    }

    fn run(sortie: &mut Sortie, context: &mut Context<'_>) -> Answer {
        let Some(target) = context.target() else { return Answer::DONE };
        let (creature, answer) = (context.creature, pursuit::run(sortie, context, target, true));
        let is_near = |slot: usize| {
            creature
                .me
                .position
                .is_within(creature.world.creatures[slot].position, creature.species.red() + CLOSING)
        };
        let may_strike = answer.status == Status::Running
            && creature.me.mind.reload == 0
            && (creature.species.has(Param::ShotSpeed)
                || target.who.and_then(|who| creature.world.find(who)).is_some_and(is_near));
        if may_strike { answer.acting() } else { answer }
    }

    fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> Status {
        effects.strike();
        sortie.fire(effects)
    }

    fn action(sortie: &Sortie) -> Action {
        sortie.action_or(Action::Attack)
    }
}

impl Skill for Approach {
    type State = Sortie;

    fn start(_: &mut Context<'_>) -> Sortie {
        Sortie::None
    }

    fn plan(sortie: &mut Sortie, context: &mut Context<'_>) -> Status {
        pursuit::plan(*sortie, context)
    }

    fn run(sortie: &mut Sortie, context: &mut Context<'_>) -> Answer {
        context.target().map_or(Answer::DONE, |target| pursuit::run(sortie, context, target, false))
    }

    fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> Status {
        sortie.fire(effects)
    }

    fn action(sortie: &Sortie) -> Action {
        sortie.action_or(Action::Approach)
    }
}
