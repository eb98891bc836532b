//! Where a body's motion in a tick comes from: a course that it holds, its step's answer, an input or the game.

use super::step::{advance, take_step, turn};
use crate::math::{Length, Vector};
use crate::motion::Course;
use crate::world::input::{Gait, Input};
use crate::world::skills::{Answer, Motion};
use crate::world::store::{
    CreatureData, Destination, Driver, Flags, HeldCourse, Pace, Pools, SpeciesData, StatusFlags,
};

/// Moves a creature on the course that it holds, and says whether it has one.
#[inline]
pub(crate) fn keep_course(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData) -> bool {
    let me = &mut pools.creatures[slot];
    let Some(pace) = me.mind.progress.course.take_tick() else { return false };
    let direction = me.mind.progress.destination.direction();
    if pace == Pace::Stand && is_at_rest(me) && direction.is_none_or(|direction| direction == me.heading) {
        return true;
    }
    let (speed, gait) = pace.of_species(species);
    // One that is going to a place holds its heading, until it is put off its line.
    let is_on_course = direction.is_some() || speed == Length::ZERO || !me.has(Flags::BUMPED | Flags::WALLED);
    if is_on_course {
        let direction = direction.unwrap_or(me.heading);
        let course = turn(me, species, Course::new(direction, speed));
        me.mind.look.set_gait(gait);
        advance(pools, slot, species, (course.direction(), course.speed()));
    }
    is_on_course
}

/// Whether standing for another tick would change nothing.
#[inline]
fn is_at_rest(me: &CreatureData) -> bool {
    me.mind.speed == 0
        && !me.has(Flags::JOSTLED | Flags::BUMPED | Flags::WALLED)
        && me.mind.look.gait() == Gait::Walk
}

/// Moves a creature as its step has answered, and notes how long that holds.
pub(crate) fn take_course(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    answer: &Answer,
    gait: Gait,
) {
    take_step(pools, slot, species, &answer.motion, gait);
    let me = &mut pools.creatures[slot];
    me.mind.progress.course = HeldCourse::none(answer.is_busy);
    if answer.holds > 0 {
        hold(me, species, answer, gait);
    }
    if answer.acts {
        me.mind.flags.insert(Flags::ACTS);
    }
    if answer.rethinks {
        me.mind.flags.insert(Flags::DUE);
    }
}

/// Has a creature hold a course from this tick's move on.
#[inline]
pub(crate) fn hold_ahead(me: &mut CreatureData, species: &SpeciesData, answer: &Answer, gait: Gait) {
    me.mind.progress.course = HeldCourse::none(answer.is_busy);
    hold(me, species, &answer.holding(answer.holds + 1), gait);
}

#[inline]
fn hold(me: &mut CreatureData, species: &SpeciesData, answer: &Answer, gait: Gait) {
    let course = match answer.motion {
        Motion::Still => Course::new(me.heading, Length::ZERO),
        Motion::Steer(course) => course,
        Motion::Stride { .. } | Motion::Glide { .. } => return,
    };
    let (progress, Some(pace)) = (&mut me.mind.progress, Pace::of(species, course.speed(), gait)) else {
        return;
    };
    if !progress.destination.is_a_place() {
        progress.destination = Destination::along(course.direction());
    } else if course.direction() != me.heading {
        return;
    }
    progress.course = progress.course.holding(pace, answer.holds);
}

/// A tick of a body that an input or the game moves. It says whether the body strikes.
#[inline(never)]
pub(crate) fn be_driven(pools: &mut Pools<'_>, slot: usize, input: Input) -> bool {
    let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
    let strikes = input.attacks && me.is_player() && me.mind.reload == 0;
    me.mind.flags.set(Flags::STRIKES, strikes);
    if me.driver() == Driver::Input {
        let (motion, gait) = obey(me, species, input);
        take_step(pools, slot, species, &motion, gait);
    } else {
        // It has stood still unless the game has moved it.
        if !me.status.contains(StatusFlags::MOVED) {
            me.mind.speed = 0;
        }
        me.status.remove(StatusFlags::MOVED);
    }
    strikes
}

/// How a player's input has its body move.
fn obey(me: &CreatureData, species: &SpeciesData, input: Input) -> (Motion, Gait) {
    let gait = if input.gait == Gait::Sprint && me.has(Flags::WINDED) { Gait::Walk } else { input.gait };
    let (mut course, mut heading) = (Course::new(me.heading, Length::ZERO), me.heading);
    if (input.x, input.y) != (0, 0) {
        let speed = match gait {
            Gait::Sneak => species.creep(),
            Gait::Walk => species.walk(),
            Gait::Sprint => species.run(),
        };
        course = Course::new(Vector::from_pixels(input.x.into(), input.y.into()).angle(), speed);
        heading = heading.turned_towards(course.direction(), species.turn());
    }
    (Motion::Stride { course, heading: input.facing.unwrap_or(heading) }, gait)
}
