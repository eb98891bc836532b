//! Going after a target: by sight, and then to where it was last sensed.

use super::flying;
use crate::map::line_of_sight;
use crate::math::{Length, Score};
use crate::motion::{Course, Going, Standoff, step_towards};
use crate::world::action::Action;
use crate::world::event::Failure;
use crate::world::scene::params::Param;
use crate::world::scene::units::Chase;
use crate::world::sense::{Clue, glimpse};
use crate::world::skills::context::{Context, Motion, Status};
use crate::world::store::{Being, Flags, Kind, Mark};

fn firing_range(kind: &Kind) -> Length {
    kind.yellow().min(kind.shot_range())
}

/// Whether it has shots, and a clear line to a target within their range and its yellow zone.
pub(crate) fn has_shot(being: &Being<'_>, mark: Mark) -> bool {
    being.kind.has(Param::ShotSpeed)
        && mark.is_sensed
        && being.me.position.is_within(mark.at, firing_range(being.kind))
        && line_of_sight(&being.world.solids(), being.me.position, mark.at)
}

pub(in crate::world::skills) fn plan(context: &mut Context<'_>, action: Action) -> Status {
    let Some(mark) = context.being.mark() else { return Status::Done };
    if context.out.action != Action::Pattern {
        context.out.action = action;
        context.head_for(mark.at);
    }
    Status::Running
}

/// A tick of the chase, as `action`, which is attacking or approaching.
#[inline(never)]
pub(in crate::world::skills) fn run(context: &mut Context<'_>, action: Action) -> Status {
    let (being, kind, me) = (context.being, context.being.kind, context.being.me);
    let Some(mut mark) = being.mark() else { return Status::Done };
    let (is_attacking, harries) = (action == Action::Attack, being.herd().patterns > 0);
    let sighting = if is_attacking || harries { glimpse(being, mark) } else { None };
    if let Some((place, _)) = sighting {
        mark.at = place;
        context.out.clue = Some(Clue::Glimpse(place));
    }
    if harries && harry(context, mark, action) {
        return Status::Running;
    }

    let speed = if is_attacking { context.sprint() } else { kind.walk() };
    let only_shoots = kind.has(Param::ShotSpeed) && !kind.has(Param::Damage);
    let reach = match mark.is_sensed {
        true if only_shoots => firing_range(kind) * Score::percent(75),
        true => kind.red() * Score::percent(75),
        false => kind.radius() + Length::from_pixels(1),
    };
    // The target moves on before the bite.
    let reach = sighting.map_or(reach, |(_, moving)| (reach - moving.speed()).max(Length::ZERO));
    match context.go_to(mark.at, speed, reach) {
        Going::On(direct) if context.is_straight() => match (kind.chase(), sighting) {
            (Chase::Classic, _) => context.stride(step_towards(me.position, mark.at, speed)),
            (Chase::Lead, Some((_, moving))) if !me.has(Flags::WALLED) => {
                context.steer(
                    Course::intercept(me.position, mark.at, moving, speed).direction(),
                    direct.speed(),
                );
            }
            (_, Some(_)) => context.steer(direct.direction(), direct.speed()),
            (_, None) => context.out.motion = Motion::Steer(direct),
        },
        Going::On(_) => {}
        Going::NoWay if !(is_attacking && has_shot(being, mark)) => return Status::Failed(Failure::NoWay),
        Going::Arrived if !mark.is_sensed => return Status::Failed(Failure::Lost),
        Going::Arrived | Going::Waiting | Going::NoWay => context.face(mark.at),
    }
    Status::Running
}

/// Turns a chase into patterns once near enough, and back. It says whether it is flying one.
fn harry(context: &mut Context<'_>, mark: Mark, action: Action) -> bool {
    let (standoff, position) =
        (Standoff::new(context.being.kind.pattern_radius()), context.being.me.position);
    let is_close = |under_way: bool| mark.is_sensed && standoff.flies_pattern(position, mark.at, under_way);
    let is_flying = match context.out.action {
        Action::Pattern => is_close(true) && flying::keep_flying(context, is_close(false)),
        _ => is_close(false) && flying::take_off(context) && flying::fly(context),
    };
    if !is_flying && context.out.action == Action::Pattern {
        context.turn_to(action);
        context.head_for(mark.at);
    }
    is_flying
}
