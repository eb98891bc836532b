//! Finding and eating plants and bait.

use super::sense::squared_distance;
use super::{Events, roaming, travel};
use crate::map::{TILE_SIZE, Tile, can_walk};
use crate::math::{Length, Vector};
use crate::motion::Course;
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Knows, Land, Pools, REGROWTH_SWEEP, Spot};
use crate::world::{Action, CreatureId, Event};

/// How near it goes to the middle of a plant's tile, and to bait.
const PLANT: Length = Length::from_pixels(4);
const BAIT: Length = Length::from_pixels(9);

/// The place in the list of the nearest bait that it smells.
#[inline]
pub(super) fn nearest_bait(pools: &Pools<'_>, kind: &Kind, me: &Animal) -> Option<usize> {
    if pools.clock.baits == 0 || !kind.has(Param::Bait) {
        return None;
    }
    bait_within(pools, me, kind.pixels(Param::Smell))
}

#[inline(never)]
fn bait_within(pools: &Pools<'_>, me: &Animal, radius: Length) -> Option<usize> {
    let near =
        pools.baits().iter().enumerate().filter(|(_, bait)| me.position.is_within(bait.position(), radius));
    near.min_by_key(|(_, bait)| squared_distance(me.position, bait.position())).map(|(index, _)| index)
}

fn has_food(land: &Land<'_>, kind: &Kind, place: Vector) -> bool {
    Tile::at(place).and_then(|tile| land.get(tile)).is_some_and(|byte| Land::feeds(byte, kind.food))
}

pub(super) fn plan(pools: &Pools<'_>, kind: &Kind, me: &mut Animal) {
    let land = pools.land(kind);
    let bait = nearest_bait(pools, kind, me).filter(|_| me.knows(Knows::Bait));
    let food = bait.map(|index| pools.baits[index]).or_else(|| {
        // It keeps to the food that it has chosen unless it finds some at three quarters of the distance.
        let chosen =
            Some(me.goal).filter(|&goal| goal != Spot::NONE && has_food(&land, kind, goal.position()));
        let limit = chosen.map_or(u32::MAX, |goal| squared_distance(me.position, goal.position()) / 16 * 9);
        // On a way round a wall, whatever smells nearer is as likely to be behind it.
        let limit = if chosen.is_some() && me.corners > 0 { limit / 4 } else { limit };
        nearest_plant(&land, kind, me, limit).or(chosen)
    });
    if let Some(food) = food {
        me.timer = 0;
        travel::head_for(&land, kind, me, food);
    } else {
        me.drop_goal();
        roaming::wander(pools, kind, me);
    }
}

/// The nearest food that it smells within a squared distance, looked for in widening squares. While it
/// sulks, only food that it can walk straight to counts.
#[inline(never)]
fn nearest_plant(land: &Land<'_>, kind: &Kind, me: &Animal, limit: u32) -> Option<Spot> {
    let here = Tile::at(me.position).filter(|_| kind.food != 0)?;
    let (column, row, smell) = (i32::from(here.x), i32::from(here.y), i32::from(kind.get(Param::Smell)));
    let (mut best, mut found) = (limit.min((smell * smell) as u32 + 1), None);
    let mut tries = 8;
    for ring in 0..=smell / TILE_SIZE + 1 {
        let gap = (ring * TILE_SIZE - TILE_SIZE / 2).max(0);
        if (gap * gap) as u32 >= best {
            break;
        }
        for y in (row - ring).max(0)..(row + ring + 1).min(land.height.into()) {
            let line = &land.tiles[y as usize * usize::from(land.width)..][..land.width.into()];
            let stride = if (y - row).abs() == ring { 1 } else { 2 * ring };
            let mut x = column - ring;
            while x <= column + ring {
                if line.get(x as usize).is_some_and(|&byte| Land::feeds(byte, kind.food)) {
                    let place = Tile::new(x as u16, y as u16).centre();
                    let distance = squared_distance(me.position, place);
                    if distance < best {
                        if me.sulk == 0 || can_walk(land, me.position, place, kind.pixels(Param::Radius)) {
                            (best, found) = (distance, Some(Spot::of(place)));
                        } else if tries == 0 {
                            return found;
                        } else {
                            tries -= 1;
                        }
                    }
                }
                x += stride;
            }
        }
    }
    found
}

#[inline(never)]
pub(super) fn follow(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Option<Course> {
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    if me.goal == Spot::NONE {
        return Some(Course::new(me.course, kind.speed(Param::Walk)));
    }
    let (speed, reach) =
        if me.knows(Knows::Bait) { (kind.trot(), BAIT) } else { (kind.speed(Param::Walk), PLANT) };
    let course = travel::go(&land, kind, me, speed, reach);
    if course.is_none() {
        me.begin(Action::Eat);
        me.timer = kind.get(Param::Meal);
    }
    course
}

/// If it has been eating, it swallows whatever is still there.
#[inline(never)]
pub(super) fn finish_meal(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) {
    let me = &pools.animals[slot];
    if !me.is(Action::Eat) {
        return;
    }
    let land = pools.land(kind);
    if let Some(bait) = bait_within(pools, me, BAIT + BAIT).filter(|_| kind.has(Param::Bait)) {
        pools.remove_bait(bait);
    } else if let Some(tile) = Tile::at(me.position).filter(|_| has_food(&land, kind, me.position)) {
        let (index, stages) = (land.index(tile), pools.grounds[land.terrain(me.position)].stages);
        pools.tiles[index] |= (stages as u8) << 4;
    } else {
        return;
    }
    let me = &mut pools.animals[slot];
    me.stimuli.feed(kind.share(Param::Graze));
    events(Event::Ate { creature: CreatureId::new(me.id) });
}

/// Brings eaten food a stage nearer to growing back, on this tick's share of the map.
pub(super) fn regrow(pools: &mut Pools<'_>) {
    if pools.layout.grows_food == 0 {
        return;
    }
    let (sweep, part) = (pools.clock.now / REGROWTH_SWEEP % 256, (pools.clock.now % REGROWTH_SWEEP) as usize);
    let share = pools.tiles.len().div_ceil(REGROWTH_SWEEP as usize);
    let Some(tiles) = pools.tiles.chunks_mut(share).nth(part) else { return };
    for tile in tiles.iter_mut().filter(|tile| **tile >= 16) {
        let pace = u32::from(pools.grounds[usize::from(*tile & 0x0F)].pace);
        if (sweep * pace) % 256 + pace >= 256 {
            *tile -= 16;
        }
    }
}
