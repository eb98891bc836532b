//! Going after a target: by sight, and then to where it was last sensed.

use super::flying::{self, Sortie};
use crate::math::{Length, Score};
use crate::motion::{Course, Going, Standoff, step_towards};
use crate::world::effects::{firing_range, has_shot};
use crate::world::event::Failure;
use crate::world::input::Gait;
use crate::world::scene::params::Param;
use crate::world::scene::units::Chase;
use crate::world::sense::{Clue, glimpse};
use crate::world::skills::{Answer, Context, Motion, Status};
use crate::world::store::{Attitude, Flags, Target};

pub(in crate::world::skills) fn plan(sortie: Sortie, context: &mut Context<'_>) -> Status {
    let Some(target) = context.target() else { return Status::Done };
    if sortie == Sortie::None {
        context.head_for(target.at);
    }
    Status::Running
}

/// A tick of the chase, at a run if it `is_attacking`.
#[inline(never)]
pub(in crate::world::skills) fn run(
    sortie: &mut Sortie,
    context: &mut Context<'_>,
    mut target: Target,
    is_attacking: bool,
) -> Answer {
    let (creature, species, me) = (context.creature, context.creature.species, context.creature.me);
    let harries = creature.population().patterns > 0;
    let sighting = if is_attacking || harries { glimpse(creature, target) } else { None };
    if let Some((place, _)) = sighting {
        target.at = place;
        context.learn(Clue::Glimpse(place));
    }
    if harries && let Some(answer) = harry(sortie, context, target) {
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
    let reach = sighting.map_or(reach, |(_, moving)| (reach - moving.speed()).max(Length::ZERO));
    let shots = creature.engine().shots().filter(|_| me.mind.focus.is(Attitude::WRONGED));
    let flank = shots.and_then(|shots| (shots.flank)(creature, target));
    match context.go_to(target.at, speed, reach) {
        Going::On(direct) if context.is_straight() => match (species.chase(), sighting) {
            (Chase::Classic, _) => context.stride(step_towards(me.position, target.at, speed)),
            (_, Some(_)) if flank.is_some() && context.is_plain() => {
                Answer::steer(direct.direction() + flank.unwrap_or_default(), direct.speed())
            }
            (Chase::Lead, Some((_, moving))) if !me.has(Flags::WALLED) => Answer::steer(
                Course::intercept(me.position, target.at, moving, speed).direction(),
                direct.speed(),
            ),
            (_, Some(_)) => Answer::steer(direct.direction(), direct.speed()),
            (_, None) => Answer::moving(Motion::Steer(direct)),
        },
        Going::On(course) => Answer::moving(Motion::Steer(course)),
        Going::NoWay if !(is_attacking && has_shot(creature, target)) => Answer::failed(Failure::NoWay),
        Going::Arrived if !target.is_sensed => Answer::failed(Failure::Lost),
        Going::Arrived | Going::Waiting | Going::NoWay => context.face(target.at),
    }
}

/// Turns a chase into patterns once near enough, and back. It answers if it is flying one.
fn harry(sortie: &mut Sortie, context: &mut Context<'_>, target: Target) -> Option<Answer> {
    let (standoff, position) =
        (Standoff::new(context.creature.species.pattern_radius()), context.creature.me.position);
    let is_close =
        |under_way: bool| target.is_sensed && standoff.flies_pattern(position, target.at, under_way);
    let was_flying = *sortie != Sortie::None;
    let flies = if was_flying { is_close(true) } else { is_close(false) && flying::take_off(context) };
    let answer =
        flies.then(|| flying::keep_flying(sortie, context, Some(target), was_flying && is_close(false)));
    let answer = answer.filter(|answer| !answer.is_done());
    if answer.is_none() && (was_flying || flies) {
        *sortie = Sortie::None;
        context.head_for(target.at);
    }
    answer
}
