//! One body's step.

use super::displacement::Displacement;
use super::separation::make_room;
use crate::map::is_in_the_clear;
use crate::math::{Angle, Length, Vector};
use crate::motion::{Body, Course, Way};
use crate::world::input::Gait;
use crate::world::skills::Motion;
use crate::world::store::{Clock, CreatureData, Driver, Flags, Pools, SpeciesData, Tables, Walls};

/// Moves a body.
#[inline(never)]
pub(super) fn take_step(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    motion: &Motion,
    gait: Gait,
) {
    let me = &mut pools.creatures[slot];
    me.mind.look.set_gait(gait);
    let course = match *motion {
        Motion::Still => Course::new(me.heading, Length::ZERO),
        Motion::Steer(course) => turn(me, species, course),
        Motion::Stride { course, heading } => {
            me.heading = heading;
            course
        }
        Motion::Glide { step, heading } => {
            me.heading = heading;
            let (direction, speed) = step.to_polar();
            return pick_a_way(
                pools,
                slot,
                species,
                &mut Displacement { offset: step, direction, speed },
                false,
            );
        }
    };
    advance(pools, slot, species, (course.direction(), course.speed()));
}

/// Most steps touch nobody and no wall, and those call nothing that is dear.
#[inline(never)]
pub(super) fn advance(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    (direction, speed): (Angle, Length),
) {
    let (me, tables) = (&mut pools.creatures[slot], &pools.tables);
    let feels = is_time_to_feel(me, slot, tables, pools.clock);
    if speed == Length::ZERO && !feels {
        me.mind.flags.remove(Flags::BUMPED | Flags::WALLED);
        return stand(me);
    }
    let mut step = Displacement::over(tables, pools.tiles, me, species, direction, speed);
    if feels || !step_freely(me, &tables.layout.walls(pools.tiles, species), step) {
        pick_a_way(pools, slot, species, &mut step, feels);
    }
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

/// Until it touches someone, feeling for others in every other tick is soon enough, or every fourth if it stands.
#[inline]
fn is_time_to_feel(me: &CreatureData, slot: usize, tables: &Tables<'_>, clock: &Clock) -> bool {
    let is_its_turn = || {
        let place = slot as u32 - tables.populations[usize::from(me.species)].slots.start;
        clock.now.wrapping_add(place) & if me.mind.speed == 0 { 3 } else { 1 } == 0
    };
    me.has(Flags::JOSTLED) && (me.has(Flags::BUMPED) || is_its_turn())
}

/// Takes a step that can meet no wall, and says whether it was one.
#[inline]
fn step_freely(me: &mut CreatureData, walls: &Walls<'_>, step: Displacement) -> bool {
    let is_free = !walls.is_wide() && is_in_the_clear(&walls.grid, me.position, step.offset, walls.radius);
    if is_free {
        me.position = me.position.stepped(step.offset);
        me.mind.flags.remove(Flags::BUMPED | Flags::WALLED);
        note(me, step);
    }
    is_free
}

/// A step that may meet walls, and other bodies if it `feels` for them.
#[inline(never)]
fn pick_a_way(
    pools: &mut Pools<'_>,
    slot: usize,
    species: &SpeciesData,
    step: &mut Displacement,
    feels: bool,
) {
    let is_pushed = feels && make_room(pools, slot, species, step);
    if !step_freely(&mut pools.creatures[slot], &pools.tables.layout.walls(pools.tiles, species), *step) {
        meet_walls(pools, slot, species, step);
        note(&mut pools.creatures[slot], *step);
    }
    pools.creatures[slot].mind.flags.set(Flags::BUMPED, is_pushed);
}

/// Takes as much of a step as the walls allow.
#[inline(never)]
fn meet_walls(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, step: &mut Displacement) {
    let (walls, me) = (pools.tables.layout.walls(pools.tiles, species), &mut pools.creatures[slot]);
    let (from, was_walled) = (me.position, me.has(Flags::WALLED));
    me.mind.flags.remove(Flags::WALLED);
    if step.offset == Vector::ZERO {
        return;
    }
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
