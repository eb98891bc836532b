//! Most creatures, in most ticks, stand as they stood or take their last step again.

use super::separation::{feel, feels_moving, feels_standing};
use crate::map::covers_no_more;
use crate::math::Vector;
use crate::world::store::{CreatureData, Flags, Pools, SpeciesData};

/// Moves the first few of a species' creatures, up to one who needs more than that, and gives how many they were. The
/// first has a `phase`, and each after it the next.
#[inline(never)]
pub(crate) fn coast(creatures: &mut [CreatureData], phase: u32, species: &SpeciesData) -> usize {
    let mut next = phase;
    for me in creatures {
        let can_coast = me.mind.progress.course.is_straight()
            && match me.mind.speed {
                0 => !feels_standing(me, next),
                _ => !feels_moving(me, next) && step_on_the_same_tiles(me, species),
            };
        if can_coast {
            me.mind.progress.course.spend_tick();
        } else if me.is_alive() {
            break;
        }
        next = next.wrapping_add(1);
    }
    next.wrapping_sub(phase) as usize
}

/// Takes its last step again, unless that or this one brings it onto another tile.
#[inline(never)]
fn step_on_the_same_tiles(me: &mut CreatureData, species: &SpeciesData) -> bool {
    if me.is_in_a_state() || !may_repeat(me, species) {
        return false;
    }
    let (here, step) = (me.position, me.mind.last_step());
    let can_go = covers_no_more(step.offset_to(here), step, 0)
        && covers_no_more(here, step, species.radius().to_bits());
    if can_go {
        me.position = here.stepped(step);
    }
    can_go
}

/// Whether its last step was a whole one. Only a damaged snapshot has one that is longer than it can take.
#[inline]
fn may_repeat(me: &CreatureData, species: &SpeciesData) -> bool {
    !me.has(Flags::WALLED) && me.speed() <= species.run()
}

/// What is left of the move of one that could not simply [`coast`].
pub(crate) enum Rest {
    Nothing,
    /// All of it, with any push from others.
    Step(Option<Vector>),
}

/// Has it feel for others if that is due, and take its last step again if neither they nor the ground change that.
#[inline]
pub(crate) fn coast_with_care(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, phase: u32) -> Rest {
    let me = &pools.creatures[slot];
    let was_put_off = me.has(Flags::BUMPED) || me.mind.speed == 0 || !may_repeat(me, species);
    let feels = feels_standing(me, phase) || me.mind.speed > 0 && feels_moving(me, phase);
    let push = if feels { feel(pools, slot, species) } else { None };
    let me = &mut pools.creatures[slot];
    if was_put_off || push.is_some() || !me.mind.progress.course.is_straight() {
        return Rest::Step(push);
    }
    let (here, step, walls) =
        (me.position, me.mind.last_step(), pools.tables.layout.walls(pools.tiles, species));
    let speed = |place: Vector| pools.tables.grounds[walls.grid.terrain(place)].speed;
    if speed(here) != speed(step.offset_to(here)) || walls.slide(here, step) != here.stepped(step) {
        return Rest::Step(None);
    }
    me.position = here.stepped(step);
    me.mind.progress.course.spend_tick();
    Rest::Nothing
}
