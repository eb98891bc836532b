//! One body's step.

use super::displacement::Displacement;
use super::separation::{bend, feel};
use crate::map::covers_no_more;
use crate::math::{Angle, Length, Vector};
use crate::motion::{Body, Course, Way};
use crate::world::input::Gait;
use crate::world::skills::Motion;
use crate::world::store::{CreatureData, Driver, Flags, Pools, SpeciesData};

/// Moves a body.
#[inline(never)]
pub(super) fn take_step(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    motion: &Motion,
    gait: Gait,
    push: Option<Vector>,
) {
    let me = &mut pools.creatures[slot];
    me.mind.look.set_gait(gait);
    let length = |bits: i16| Length::from_bits(bits.into());
    let course = match *motion {
        Motion::Still => Course::new(me.heading, Length::ZERO),
        Motion::Steer { direction, speed, distance } => {
            turn(me, species, Course::new(direction, length(speed)).ending_after(length(distance)))
        }
        Motion::Stride { direction, speed, heading } => {
            me.heading = heading;
            Course::new(direction, length(speed))
        }
        Motion::Glide { across, down, heading } => {
            me.heading = heading;
            let step = Vector::new(length(across), length(down));
            let (direction, speed) = step.to_polar();
            return go(pools, slot, species, &mut Displacement { offset: step, direction, speed });
        }
    };
    advance(pools, slot, species, (course.direction(), course.speed()), push);
}

/// Takes a step, which others may push.
#[inline(never)]
pub(super) fn advance(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    (direction, speed): (Angle, Length),
    push: Option<Vector>,
) {
    let (me, tables) = (&mut pools.creatures[slot], &pools.tables);
    if speed == Length::ZERO && push.is_none() {
        let has_stopped = me.mind.speed > 0 && me.has(Flags::JOSTLED);
        me.mind.flags.remove(Flags::WALLED);
        stand(me);
        // It may have come up against someone since it last felt.
        if has_stopped {
            feel(pools, slot, species);
        }
        return;
    }
    let step = &mut Displacement::over(tables, pools.tiles, me, species, direction, speed);
    match push {
        // One that stands only feels a push in every other tick, so it gives way further.
        Some(push) if step.speed == Length::ZERO => step.offset = push.stepped(push).limited(species.walk()),
        Some(push) => bend(step, push, me.position, &tables.layout.walls(pools.tiles, species)),
        None => {}
    }
    go(pools, slot, species, step);
}

/// Gives the course that it can take at once.
#[inline]
pub(super) fn turn(me: &mut CreatureData, species: &SpeciesData, wanted: Course) -> Course {
    if wanted.direction() == me.heading {
        return wanted;
    }
    let now = Body::new(me.position).with_heading(me.heading).with_turn_rate(species.turn()).turn(wanted);
    me.heading = now.direction();
    now
}

#[inline]
fn stand(me: &mut CreatureData) {
    me.mind.speed = 0;
    if me.mind.look.gait() == Gait::Sprint && me.driver() == Driver::Brain {
        me.mind.look.set_gait(Gait::Walk);
    }
}

/// Takes a step as it is. Most meet no wall, which is quickly told.
#[inline]
fn go(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, step: &mut Displacement) {
    let me = &mut pools.creatures[slot];
    if covers_no_more(me.position, step.offset, species.radius().to_bits()) {
        me.position = me.position.stepped(step.offset);
        me.mind.flags.remove(Flags::WALLED);
    } else {
        meet_walls(pools, slot, species, step);
    }
    note(&mut pools.creatures[slot], *step);
}

/// Takes as much of a step as the walls allow.
#[inline(never)]
fn meet_walls(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, step: &mut Displacement) {
    let (walls, me) = (pools.tables.layout.walls(pools.tiles, species), &mut pools.creatures[slot]);
    let (from, was_walled) = (me.position, me.has(Flags::WALLED));
    me.mind.flags.remove(Flags::WALLED);
    me.position = walls.slide(from, step.offset);
    if me.position == from.stepped(step.offset) || step.speed <= Length::ZERO {
        return;
    }
    me.mind.flags.insert(Flags::WALLED);
    // A first bump makes it think again at once, unless it has a destination, and so a way that deals with walls.
    if !was_walled && me.driver() == Driver::Brain && !me.mind.progress.destination.is_a_place() {
        me.mind.flags.insert(Flags::DUE);
    }
    let (direction, managed) = from.offset_to(me.position).to_polar();
    if let Some(way) = pools.cell::<Way>(slot) {
        way.moved(managed + managed < step.speed);
    }
    step.direction = direction;
    step.speed = step.speed.min(managed);
}

/// Notes the step that it took, for others to see, hear and track.
#[inline]
fn note(me: &mut CreatureData, step: Displacement) {
    if step.speed == Length::ZERO { stand(me) } else { me.mind.note_step(step.direction, step.speed) }
}
