//! The forms of chase other than the plain one: the classic, which steps along each axis, and the one that leads its target.

use crate::math::{Angle, Length, Vector};
use crate::motion::{Course, step_away, step_towards};
use crate::world::scene::units::Chase;
use crate::world::skills::{Answer, Context};
use crate::world::store::Flags;

pub(crate) struct Chases {
    /// How it closes in at a speed on a place, where it may see its target moving, unless that is the plain way.
    pub(in crate::world::skills) close_in:
        fn(&Context<'_>, Vector, Option<Course>, Course, Length) -> Option<Answer>,
    /// Turns a plain way of getting away at a speed into its own.
    pub(in crate::world::skills) get_away: fn(&Context<'_>, Answer, Length) -> Answer,
}

impl Chases {
    pub(crate) const SYSTEM: Self = Self { close_in, get_away };
}

fn close_in(
    context: &Context<'_>,
    place: Vector,
    moving: Option<Course>,
    direct: Course,
    speed: Length,
) -> Option<Answer> {
    let me = context.creature.me;
    match (context.creature.species.chase(), moving) {
        (Chase::Classic, _) => Some(context.stride(step_towards(me.position, place, speed))),
        (Chase::Lead, Some(moving)) if !me.has(Flags::WALLED) => Some(Answer::steer(
            Course::intercept(me.position, place, moving, speed).direction(),
            direct.speed(),
        )),
        _ => None,
    }
}

/// The classic form steps straight away only while there is room to.
fn get_away(context: &Context<'_>, plain: Answer, speed: Length) -> Answer {
    if context.creature.species.chase() != Chase::Classic {
        return plain;
    }
    let position = context.creature.me.position;
    let has_room =
        |threat: &_| (position - *threat).angle().between(context.direction()) <= Angle::from_degrees(25);
    let threat = context.target().map(|threat| threat.at).filter(has_room);
    threat.map_or(plain.holding(0), |threat| context.stride(step_away(position, threat, speed)))
}
