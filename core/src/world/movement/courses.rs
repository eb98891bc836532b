//! Where a body's motion in a tick comes from: a course that it holds, its step's answer, an input, a push or the game.

use super::separation::{ELBOWED, feel};
use super::step::{advance, take_step, turn};
use crate::math::{Angle, Length, Vector};
use crate::motion::Course;
use crate::world::action::Action;
use crate::world::input::{Gait, Input};
use crate::world::skills::{Answer, Asks, Motion};
use crate::world::store::{
    CreatureData, Destination, Driver, Flags, HeldCourse, Pace, Pools, Progress, SpeciesData, StatusFlags,
    Stun,
};

/// One that is this far from facing its destination is taken to face it.
const NEARLY: Angle = Angle::from_degrees(2);

/// Moves a creature on the course that it holds, and says whether it has one.
#[inline]
pub(crate) fn keep_course(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    push: Option<Vector>,
) -> bool {
    let me = &mut pools.creatures[slot];
    let Progress { destination, course: held, .. } = me.mind.progress;
    let Some(pace) = held.pace() else { return false };
    let ((speed, gait), place) = (pace.of_species(species, me.mind.look.gait()), destination.place());
    // Its step must hear of a wall on the way to a place, and of others who keep it from there.
    let is_kept_from =
        |place| me.has(Flags::WALLED) || me.has(Flags::BUMPED) && me.position.is_within(place, ELBOWED);
    if pace != Pace::Stand && place.is_some_and(is_kept_from) {
        return false;
    }
    me.mind.progress.course.spend_tick();
    me.mind.look.set_gait(gait);
    let mut course = Course::new(me.heading, speed);
    if held.is_turning() {
        let wanted = match place {
            Some(place) => Course::chase(me.position, place, speed),
            None => Course::new(destination.direction().unwrap_or(me.heading), speed),
        };
        course = turn(me, species, wanted);
        if me.heading == wanted.direction() {
            me.mind.progress.course.straighten();
        }
    }
    advance(pools, slot, species, (course.direction(), course.speed()), push);
    true
}

/// Moves a creature as its step has answered, and notes how long that holds.
pub(crate) fn take_course(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    answer: &Answer,
    gait: Gait,
    push: Option<Vector>,
) {
    let me = &mut pools.creatures[slot];
    hold(me, species, answer, gait, species.turn());
    if answer.asks.contains(Asks::EFFECT) {
        me.mind.flags.insert(Flags::ACTS);
    }
    if answer.asks.contains(Asks::THOUGHT) {
        me.mind.flags.insert(Flags::DUE);
    }
    take_step(pools, slot, species, &answer.motion, gait, push);
}

/// Has a creature hold a course from this tick's move on.
#[inline]
pub(crate) fn hold_ahead(me: &mut CreatureData, species: &SpeciesData, answer: &Answer, gait: Gait) {
    hold(me, species, &answer.holding(answer.holds + 1), gait, Angle::ZERO);
    me.mind.look.set_gait(gait);
    // It has yet to take the step that it is to repeat.
    match me.mind.progress.course.pace() {
        Some(Pace::Stand) if me.mind.speed == 0 => {}
        _ if me.mind.progress.destination.is_a_place() => me.mind.progress.course.cancel(),
        _ => me.mind.progress.course.bend(),
    }
}

/// Keeps an answer's course, which starts once it has made a `turn` towards that.
fn hold(me: &mut CreatureData, species: &SpeciesData, answer: &Answer, gait: Gait, turn: Angle) {
    me.mind.intent.reaction.set_busy(answer.asks.contains(Asks::PATIENCE));
    let progress = &mut me.mind.progress;
    progress.course.cancel();
    let course = match answer.motion {
        _ if answer.holds == 0 || me.mind.reload > 0 => return,
        Motion::Still => Course::new(me.heading, Length::ZERO),
        Motion::Steer { direction, speed, .. } => Course::new(direction, Length::from_bits(speed.into())),
        Motion::Stride { .. } | Motion::Glide { .. } => return,
    };
    let Some(pace) = Pace::of(species, course.speed(), gait) else { return };
    let is_turning = me.heading.between(course.direction()) > turn;
    match progress.destination.place() {
        None => progress.destination = Destination::along(course.direction()),
        // It has room to keep only one thing to turn to.
        Some(place) if is_turning && me.position.angle_to(place).between(course.direction()) > NEARLY => {
            return;
        }
        Some(_) => {}
    }
    progress.course = HeldCourse::new(pace, answer.holds, is_turning);
}

/// A tick of a body that no brain moves. It says whether the body strikes.
#[inline(never)]
pub(crate) fn be_driven(pools: &mut Pools<'_>, slot: usize, input: Input) -> bool {
    let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
    let is_stunned = !me.is(Action::Play);
    let strikes = input.attacks && me.is_player() && !is_stunned && me.mind.reload == 0;
    me.mind.flags.set(Flags::STRIKES, strikes);
    if me.driver() != Driver::Game {
        let (motion, gait) = if is_stunned { (reel(me), Gait::Walk) } else { obey(me, species, input) };
        take_step(pools, slot, species, &motion, gait, None);
    } else {
        // It has stood still unless the game has moved it.
        if !me.status.contains(StatusFlags::MOVED) {
            me.mind.speed = 0;
        }
        me.status.remove(StatusFlags::MOVED);
    }
    // Nobody pushes it, but those who stand in its way must feel it.
    if pools.creatures[slot].mind.speed > 0 && pools.clock.now.is_multiple_of(2) {
        feel(pools, slot, species);
    }
    strikes
}

/// How a player's input has its body move.
fn obey(me: &CreatureData, species: &SpeciesData, input: Input) -> (Motion, Gait) {
    let gait = if input.gait == Gait::Sprint && me.is_winded() { Gait::Walk } else { input.gait };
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
    (Motion::stride(course, input.facing.unwrap_or(heading)), gait)
}

/// A tick of a stun. A push starts fast, and dies away.
fn reel(me: &mut CreatureData) -> Motion {
    const FASTEST: u8 = 15;
    let mut stun = Stun::of(&me.mind.progress);
    let pixels = stun.pixels.div_ceil(4).min(FASTEST);
    stun.pixels -= pixels;
    stun.ticks = stun.ticks.saturating_sub(1);
    stun.keep_in(&mut me.mind.progress);
    if stun.ticks == 0 && stun.pixels == 0 {
        me.come_round();
    }
    Motion::stride(Course::new(stun.direction, Length::from_pixels(pixels.into())), me.heading)
}
