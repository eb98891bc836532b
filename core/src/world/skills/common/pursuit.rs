//! Going after a target: by sight, and then to where it was last sensed.

use super::flying::Sortie;
use crate::math::{Length, Score};
use crate::motion::Going;
use crate::world::effects::{firing_range, has_shot};
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::scene::params::Param;
use crate::world::sense::{Clue, glimpse};
use crate::world::skills::{Answer, Context, Status};
use crate::world::store::{Attitude, Target};

pub(in crate::world::skills) fn plan(sortie: Sortie, context: &mut Context<'_>) -> Status {
    let Some(target) = context.target() else { return Status::Done };
    if sortie == Sortie::None {
        context.head_for(target.at);
    }
    Status::Running
}

/// A tick of the chase. If it means to strike, it runs, and allows for its blow landing some ticks after it arrives.
#[inline(never)]
pub(in crate::world::skills) fn run(
    sortie: &mut Sortie,
    context: &mut Context<'_>,
    mut target: Target,
    lands_in: Option<u16>,
) -> Answer {
    let is_attacking = lands_in.is_some();
    let (creature, species, me) = (context.creature, context.creature.species, context.creature.me);
    let harries = creature.population().patterns > 0;
    let sighting = if is_attacking || harries { glimpse(creature, target) } else { None };
    if let Some((place, _)) = sighting {
        target.at = place;
        context.find_out(Clue::Glimpse(place));
    }
    if harries
        && let Some(patterns) = creature.engine().patterns(species)
        && let Some(answer) = (patterns.harry)(sortie, context, target)
    {
        return answer;
    }

    let speed = context.pace(if is_attacking { Gait::Sprint } else { Gait::Walk });
    let only_shoots = species.has(Param::ShotSpeed) && !species.has(Param::Damage);
    let reach = match target.is_sensed {
        true if only_shoots => firing_range(species) * Score::percent(75),
        true => species.red() * Score::percent(75),
        false => species.radius() + Length::from_pixels(1),
    };
    // The target moves on before the bite.
    let pace = sighting.map_or(0, |(_, moving)| moving.speed().to_bits());
    let reach = Length::from_bits((reach.to_bits() - pace * i32::from(lands_in.unwrap_or(1))).max(0));
    match context.go_to(target.at, speed, reach) {
        Going::On(direct) if context.is_straight() => {
            let (engine, moving) = (creature.engine(), sighting.map(|(_, moving)| moving));
            let shots = engine.shots().filter(|_| me.mind.focus.is(Attitude::WRONGED) && moving.is_some());
            let flank =
                shots.and_then(|shots| (shots.flank)(creature, target)).filter(|_| context.is_plain());
            let own = engine.chases(species).filter(|_| flank.is_none());
            own.and_then(|own| (own.close_in)(context, target.at, moving, direct, speed)).unwrap_or(
                match moving {
                    Some(_) => Answer::steer(direct.direction() + flank.unwrap_or_default(), direct.speed()),
                    None => Answer::on(direct),
                },
            )
        }
        Going::On(course) => Answer::on(course),
        Going::NoWay if !(is_attacking && has_shot(creature, target)) => Answer::failed(Failure::NoWay),
        Going::Arrived if !target.is_sensed => Answer::failed(Failure::Lost),
        Going::Arrived | Going::Waiting | Going::NoWay => context.face(target.at),
    }
}
