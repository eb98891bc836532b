//! `formation` holds its slot in a formation, leaves it now and then to fly a pattern, and comes back. `fly PATTERN [TARGET]`
//! flies one pattern.

use super::common::flying::{self, Sortie};
use super::state::{parts, variant};
use super::{Answer, Context, Effects, Motion, Pack, Skill, Status, Words};
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::{self, Flight, Going};
use crate::world::action::Action;
use crate::world::store::{Attitude, CreatureView};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Station {
    Away(Sortie),
    InSlot,
}

impl Station {
    const RETURNING: Self = Self::Away(Sortie::None);
    const IN_SLOT: u8 = Sortie::VARIANTS;
}

impl Pack for Station {
    fn pack(&self) -> Words {
        match self {
            Self::Away(sortie) => sortie.pack(),
            Self::InSlot => variant(Self::IN_SLOT, 0),
        }
    }

    fn unpack(words: Words) -> Self {
        if parts(words).0 == Self::IN_SLOT { Self::InSlot } else { Self::Away(Sortie::unpack(words)) }
    }
}

pub(super) struct Formation;

/// Where its slot is at some tick.
fn own_slot(creature: &CreatureView<'_>, now: u32) -> Vector {
    let formation = motion::Formation::new(creature.species.sway(), creature.species.sway_period());
    formation.slot(creature.me.home.position(), now)
}

impl Skill for Formation {
    type State = Station;

    fn start(context: &mut Context<'_>) -> Station {
        // A new ship is at the middle of its slot's sway.
        let (creature, place) = (context.creature, own_slot(context.creature, context.now()));
        let is_new = creature.me.home.position() == creature.me.position;
        if is_new || creature.me.position.is_within(place, creature.species.run()) {
            Station::InSlot
        } else {
            Station::RETURNING
        }
    }

    fn plan(station: &mut Station, context: &mut Context<'_>) -> Status {
        let species = context.creature.species;
        let chance = Score::ratio(species.think().get().into(), species.pattern_every().get().into());
        if *station == Station::RETURNING {
            context.head_for(own_slot(context.creature, context.now()));
        } else if *station == Station::InSlot
            && species.pattern_every().get() > 0
            && chance.happens(&mut context.notes.random)
            && flying::take_off(context)
        {
            *station = Station::Away(Sortie::Flying);
        }
        Status::Running
    }

    fn run(station: &mut Station, context: &mut Context<'_>) -> Answer {
        let (me, species, place) =
            (context.creature.me, context.creature.species, own_slot(context.creature, context.now()));
        if let Station::Away(sortie) = station
            && *sortie != Sortie::None
        {
            let answer = flying::fly(sortie, context, context.target());
            let may_strike = me.mind.focus.is(Attitude::FOE) && me.mind.reload == 0 && !answer.is_done();
            return if may_strike { answer.acting() } else { answer.then_rethink() };
        }
        let is_there = me.position.is_within(place, species.run());
        if is_there || *station == Station::InSlot {
            context.drop_destination();
            *station = if is_there { Station::InSlot } else { Station::RETURNING };
            let heading =
                me.heading.turned_towards(species.facing().unwrap_or(Angle::QUARTER), species.turn());
            return Answer::moving(Motion::glide((place - me.position).limited(species.run()), heading));
        }
        match context.go_to(place, species.run(), Length::ZERO) {
            Going::On(course) => return Answer::on(course),
            // Its slot sways, and may come back within reach.
            Going::NoWay => context.drop_destination(),
            Going::Arrived | Going::Waiting => {}
        }
        Answer::STAND
    }

    fn act(station: &mut Station, effects: &mut Effects<'_>) -> Status {
        if effects.pools.creatures[effects.slot].mind.focus.is(Attitude::FOE) {
            effects.strike();
        }
        if let Station::Away(sortie) = station { sortie.fire(effects) } else { Status::Running }
    }

    fn action(station: &Station) -> Action {
        match station {
            Station::Away(sortie) => sortie.action_or(Action::Return),
            Station::InSlot => Action::Formation,
        }
    }
}

pub(super) struct Fly;

impl Skill for Fly {
    type State = Sortie;

    fn start(context: &mut Context<'_>) -> Sortie {
        let pattern = u16::from(context.creature.population().patterns) + u16::from(context.step.subject);
        context.rarer_notes().flight = Some(Flight { pattern, ..Flight::new(context.creature.me.heading) });
        Sortie::Flying
    }

    fn run(sortie: &mut Sortie, context: &mut Context<'_>) -> Answer {
        flying::fly(sortie, context, context.target())
    }

    fn act(sortie: &mut Sortie, effects: &mut Effects<'_>) -> Status {
        sortie.fire(effects)
    }

    fn action(_: &Sortie) -> Action {
        Action::Pattern
    }
}
