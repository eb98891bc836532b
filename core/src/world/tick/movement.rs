//! Phase 5: everyone makes room for others, moves and leaves prints.

use super::{Events, flying};
use crate::map::{MAX_RADIUS, slide};
use crate::math::{Length, Score, Vector};
use crate::motion::separation;
use crate::senses::Slot;
use crate::world::Action;
use crate::world::scene::params::Param;
use crate::world::state::{Kind, Knows, Pools, State};

/// Bodies keep this much air between them.
const ELBOW_ROOM: Length = Length::from_pixels(2);
/// The most neighbours that push one creature in a tick.
const PUSHERS: usize = 4;

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    for kind in pools.kinds {
        for slot in kind.slots.range() {
            let me = &mut pools.animals[slot];
            if !me.has(State::Alive) {
                continue;
            }
            let step = if me.is(Action::Pattern) || me.is(Action::Formation) {
                let step = match me.is(Action::Pattern) {
                    true => flying::fly(pools, kind, slot, events),
                    false => flying::keep_station(kind, me, pools.clock.now),
                };
                pools.animals[slot].speed = step.length().to_bits() as u16;
                step
            } else {
                walk(pools, kind, slot)
            };
            if step != Vector::ZERO {
                take_step(pools, kind, slot, step);
            }
        }
    }
}

/// The step that its feet take.
#[inline(always)]
fn walk(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Vector {
    let me = &mut pools.animals[slot];
    let direction = if me.is_player() { me.course } else { me.heading };
    let (mut step, mut speed) = (Vector::ZERO, me.speed());
    if speed > Length::ZERO {
        let ground = pools.grounds[pools.layout.land(pools.tiles, 0).terrain(me.position)].speed;
        if ground != Score::ONE && !kind.has(Param::Flies) {
            speed = speed * ground;
        }
        step = Vector::polar(direction, speed);
    }
    me.speed = speed.to_bits() as u16;
    if me.knows(Knows::Jostled) { make_room(pools, kind, slot, step) } else { step }
}

/// Bends a step away from those that it overlaps. The push is weaker than walking, so two who meet in a
/// gap squeeze past each other, and it never makes anyone faster.
#[inline(never)]
fn make_room(pools: &mut Pools<'_>, kind: &Kind, slot: usize, step: Vector) -> Vector {
    let me = &pools.animals[slot];
    let (position, mut random) = (me.position, me.random);
    let room = kind.pixels(Param::Radius) + ELBOW_ROOM;
    let (mut push, mut pushers) = (Vector::ZERO, 0);
    for other in pools.index.near(position, room + MAX_RADIUS) {
        let other = &pools.animals[other];
        let is_near =
            |own: Length, theirs: Length| (own.to_bits() - theirs.to_bits() + (16 << 8)) as u32 <= 32 << 8;
        if is_near(position.x, other.position.x) && is_near(position.y, other.position.y) && other.id != me.id
        {
            let spacing = room + pools.kind_of(other).pixels(Param::Radius);
            if other.id != me.target && position.is_within(other.position, spacing - Length::from_bits(32)) {
                push += separation(position, other.position, spacing, &mut random);
                pushers += 1;
                if pushers == PUSHERS {
                    break;
                }
            }
        }
    }
    if pushers == 0 {
        return step;
    }
    let pace = if me.speed > 0 { me.speed() } else { kind.speed(Param::Walk) };
    pools.animals[slot].random = random;
    (step + push.limited(pace * Score::percent(60))).limited(pace)
}

#[inline(always)]
fn take_step(pools: &mut Pools<'_>, kind: &Kind, slot: usize, step: Vector) {
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    let from = me.position;
    me.position = slide(&land, from, step, kind.pixels(Param::Radius));
    if me.position == from + step {
        me.stuck = 0;
    } else if me.speed > 0 {
        let managed = ((me.position - from).length().to_bits() as u16).min(me.speed);
        // A first bump makes it think again at once.
        me.set(State::Thinks, me.has(State::Thinks) || me.stuck == 0 && !me.is_player());
        me.stuck = me.stuck.saturating_add(u8::from(me.stuck == 0 || managed < me.speed / 2));
        me.speed = managed;
    }

    if !kind.prints.is_empty() {
        let stride = u32::from(me.stride) + u32::from(me.speed).div_ceil(32);
        me.stride = stride as u8;
        if stride >= u32::from(kind.get(Param::PrintSpacing)) * 8 {
            // Where no print is left its number is still used up, which is what breaks the trail.
            (me.stride, me.sequence) = (0, me.sequence.wrapping_add(1));
            if pools.layout.takes_prints >> land.terrain(me.position) & 1 != 0 {
                let print = Slot::new(me.id, me.sequence, me.position, me.heading);
                pools.tallies[usize::from(me.species)].ring.lay(
                    &mut pools.prints[kind.prints.range()],
                    print,
                    0,
                );
            }
        }
    }
}
