//! Projectiles.

use core::ops::Range;

use super::wounds::{felt_source, wound};
use crate::map::{fits, line_of_sight};
use crate::math::{Angle, Length, Vector};
use crate::world::event::{Event, Events};
use crate::world::ids::CreatureId;
use crate::world::limits::{MAX_PLAYERS, MAX_SPECIES};
use crate::world::scene::params::Param;
use crate::world::store::{Being, Phase, Pool, Pools, Projectile, squared_distance};

/// The furthest that anyone can have moved along an axis since the index was made.
pub(super) const DRIFT: Length = Length::from_pixels(16);
/// The radius of a shot. It flies in hops of at most twice this, so that it skips no one.
const SIZE: Length = Length::from_pixels(2);

/// Fires, unless it has no shots, or the scene's limit are in flight and none of them [gives way](displaced).
#[inline(never)]
pub(super) fn fire(pools: &mut Pools<'_>, slot: usize, heading: Angle, events: &mut Events<'_>) {
    let (kind, state) = (pools.kind_of(slot), pools.cell::<Phase>(slot).map_or(0, |phase| phase.state));
    if !kind.has(Param::ShotSpeed) {
        return;
    }
    if usize::from(pools.clock.shots) == pools.tables.layout.count(Pool::Shots) {
        let Some(place) = displaced(&pools.being(slot)) else { return };
        pools.region.pool_mut::<Projectile>().copy_within(place + 1.., place);
        pools.clock.shots -= 1;
    }
    let shot = &mut pools.region.pool_mut::<Projectile>()[usize::from(pools.clock.shots)];
    let me = &mut pools.animals[slot];
    *shot = Projectile {
        position: me.position,
        owner: me.id,
        heading,
        ticks_left: kind.shot_ticks(),
        species: me.species,
        state,
        serial: pools.clock.fired,
    };
    pools.clock.shots += 1;
    pools.clock.fired = pools.clock.fired.wrapping_add(1);
    me.mind.cooldown = kind.shot_every().get() as u8;
    events(Event::Fired { creature: me.id() });
}

/// The place of the shot that makes room for a creature's own: the furthest from it of whoever has most in flight.
///
/// Each player has a share of the shots, and so does each species. One takes from another's share only if that evens
/// them out. But a player, or an animal under orders, may take any shot that an animal fired of its own accord.
/// No animal takes a player's.
#[inline(never)]
fn displaced(being: &Being<'_>) -> Option<usize> {
    let (me, world) = (being.me, &being.world);
    let side = |species: u8, id: u32| match species {
        0 => id as usize % MAX_PLAYERS,
        _ => MAX_PLAYERS + usize::from(species),
    };
    let mut counts = [0_u16; MAX_PLAYERS + MAX_SPECIES];
    world.shots().iter().for_each(|shot| counts[side(shot.species, shot.owner)] += 1);
    let busiest = |sides: Range<usize>, more_than: u16| {
        sides.filter(|&side| counts[side] > more_than).max_by_key(|&side| counts[side])
    };
    let (players, species) = (0..MAX_PLAYERS, MAX_PLAYERS..MAX_PLAYERS + world.tables.herds.len());
    let even = counts[side(me.species, me.id)] + 1;
    let rival = if me.is_player() {
        busiest(species, 0).or_else(|| busiest(players, even))
    } else {
        busiest(species, if being.is_obeying() { 0 } else { even })
    }?;
    let is_ordered = |shot: &Projectile| {
        world.find(CreatureId::new(shot.owner)).is_some_and(|archer| world.being(archer).is_obeying())
    };
    let gives_way =
        |shot: &Projectile| side(shot.species, shot.owner) == rival && (me.is_player() || !is_ordered(shot));
    let shots = world.shots().iter().enumerate().filter(|(_, shot)| gives_way(shot));
    shots.max_by_key(|(_, shot)| squared_distance(me.position, shot.position)).map(|(place, _)| place)
}

pub(crate) fn fly_shots(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    let mut kept = 0;
    for index in 0..usize::from(pools.clock.shots) {
        let mut shot = pools.region.pool_mut::<Projectile>()[index];
        if advance(pools, &mut shot, events) {
            pools.region.pool_mut()[kept] = shot;
            kept += 1;
        }
    }
    pools.clock.shots = kept as u16;
}

/// Moves a shot, and says whether it flies on.
#[inline(never)]
fn advance(pools: &mut Pools<'_>, shot: &mut Projectile, events: &mut Events<'_>) -> bool {
    let kind = &pools.tables.kinds[pools.tables.kind_in(shot.species, shot.state)];
    let (start, speed, victims, world) =
        (shot.position, kind.shot_speed(), pools.tables.victims(shot), pools.view());
    let (solids, neighbours) = (world.solids(), world.neighbours());
    let archer = world.find(CreatureId::new(shot.owner)).map(|slot| world.being(slot));
    let ordered = archer.filter(Being::is_obeying).and_then(|archer| world.find(archer.mark()?.who?));
    let victims = victims | ordered.map_or(0, |slot| 1 << world.animals[slot].species);
    let mut flown = Length::ZERO;
    while flown < speed {
        flown = speed.min(flown + SIZE + SIZE);
        let next = start + Vector::polar(shot.heading, flown);
        if !fits(&solids, next, Length::ZERO) || !line_of_sight(&solids, shot.position, next) {
            return false;
        }
        shot.position = next;
        let hit = neighbours.near(next, SIZE + world.tables.layout.widest + DRIFT).find(|&slot| {
            let other = &world.animals[slot];
            other.is_among(victims)
                && other.is_alive()
                && other.id != shot.owner
                && next.is_within(other.position, SIZE + world.kind_of(slot).radius())
        });
        if let Some(slot) = hit {
            let (creature, target) = (CreatureId::new(shot.owner), world.animals[slot].id());
            let flight =
                kind.shot_range() - Length::from_bits(speed.to_bits() * i32::from(shot.ticks_left)) + flown;
            let source = felt_source(next, next - Vector::polar(shot.heading, flight.max(flown)));
            let damage = wound(pools, slot, kind.shot_damage(), Some(creature), source, events);
            events(Event::Hit { creature, target, damage });
            return false;
        }
    }
    shot.ticks_left = shot.ticks_left.saturating_sub(1);
    shot.ticks_left > 0 && speed > Length::ZERO
}
