//! `attack TARGET` runs at someone, and bites or shoots until they are dead, and `strike TARGET` does so once.
//! `approach TARGET` walks up to something, and has no end.

use super::common::flying::Sortie;
use super::common::pursuit;
use super::{Answer, Context, Effects, Skill, Status};
use crate::math::Length;
use crate::senses::Zones;
use crate::world::action::Action;
use crate::world::effects::would_land;
use crate::world::event::Failure;
use crate::world::scene::params::Param;
use crate::world::store::{Flags, Target};

/// Two cannot close in by more than this in a tick.
const CLOSING: Length = Length::from_pixels(44);

pub(super) struct Attack;
pub(super) struct Strike;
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
        let creature = context.creature;
        if let Some(windups) = creature.engine().windups(creature.species)
            && let Some(answer) = (windups.run)(sortie, context, target)
        {
            return answer;
        }
        let answer = pursuit::run(sortie, context, target, Some(1));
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
        act(sortie, effects);
        Status::Running
    }

    fn action(sortie: &Sortie) -> Action {
        sortie.action_or(Action::Attack)
    }
}

/// Gives warning, strikes or fires. It says whether a wind-up has ended in a blow.
fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> bool {
    let windups = effects.pools.engine().windups(effects.pools.species_of(effects.slot));
    if let Some(has_struck) = windups.and_then(|windups| (windups.act)(sortie, effects)) {
        return has_struck;
    }
    effects.strike();
    sortie.fire(effects);
    false
}

impl Skill for Strike {
    type State = Sortie;

    fn start(context: &mut Context<'_>) -> Sortie {
        Attack::start(context)
    }

    fn plan(sortie: &mut Sortie, context: &mut Context<'_>) -> Status {
        Attack::plan(sortie, context)
    }

    fn run(sortie: &mut Sortie, context: &mut Context<'_>) -> Answer {
        Attack::run(sortie, context)
    }

    fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> Status {
        let has_wound_up = act(sortie, effects);
        let creature = &effects.pools.creature(effects.slot);
        if has_wound_up || creature.me.has(Flags::STRIKES) && would_land(creature) {
            Status::Done
        } else {
            Status::Running
        }
    }

    fn action(sortie: &Sortie) -> Action {
        Attack::action(sortie)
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
        context.target().map_or(Answer::DONE, |target| pursuit::run(sortie, context, target, None))
    }

    fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> Status {
        sortie.fire(effects)
    }

    fn action(sortie: &Sortie) -> Action {
        sortie.action_or(Action::Approach)
    }
}
