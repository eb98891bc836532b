//! Projectiles.

use super::{Events, combat};
use crate::map::{MAX_RADIUS, fits, line_of_sight};
use crate::math::{Angle, Length, Vector};
use crate::world::scene::params::Param;
use crate::world::state::{Kind, Pools, Projectile, State};
use crate::world::{CreatureId, Event};

/// The furthest that anyone can have moved along an axis since the index was made.
pub(super) const DRIFT: Length = Length::from_pixels(16);
/// The radius of a shot. It flies in hops of at most twice this, so that it skips no one.
const SIZE: Length = Length::from_pixels(2);

/// Fires, unless the species has no shots or the scene's limit are in flight.
#[inline(never)]
pub(super) fn fire(pools: &mut Pools<'_>, kind: &Kind, slot: usize, heading: Angle, events: &mut Events<'_>) {
    let Some(shot) =
        pools.shots.get_mut(usize::from(pools.clock.shots)).filter(|_| kind.has(Param::ShotSpeed))
    else {
        return;
    };
    let me = &mut pools.animals[slot];
    let ticks = (u32::from(kind.get(Param::ShotRange)) << 8).div_ceil(kind.get(Param::ShotSpeed).into());
    *shot = Projectile {
        position: me.position,
        owner: me.id,
        heading,
        ticks_left: u16::try_from(ticks).unwrap_or(u16::MAX),
        species: me.species.into(),
        serial: pools.clock.fired,
    };
    (pools.clock.shots, pools.clock.fired) = (pools.clock.shots + 1, pools.clock.fired.wrapping_add(1));
    me.cooldown = kind.get(Param::ShotEvery) as u8;
    events(Event::Fired { creature: CreatureId::new(me.id) });
}

/// The set of species that a shot can hit: a player's hits any creature, and a creature's hits players
/// and the species that it hunts or fears.
pub(super) fn victims(pools: &Pools<'_>, shot: &Projectile) -> u32 {
    let kind = &pools.kinds[usize::from(shot.species)];
    if shot.species == 0 { !1 } else { 1 | kind.eats | kind.attacks | kind.fears }
}

pub(super) fn fly(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    let mut kept = 0;
    for index in 0..pools.clock.shots.into() {
        let mut shot = pools.shots[index];
        if advance(pools, &mut shot, events) {
            pools.shots[kept] = shot;
            kept += 1;
        }
    }
    pools.clock.shots = kept as u16;
}

/// Moves a shot, and says whether it flies on.
#[inline(never)]
fn advance(pools: &mut Pools<'_>, shot: &mut Projectile, events: &mut Events<'_>) -> bool {
    let kind = &pools.kinds[usize::from(shot.species)];
    let (start, speed, victims) = (shot.position, kind.speed(Param::ShotSpeed), victims(pools, shot));
    let mut flown = Length::ZERO;
    while flown < speed {
        flown = speed.min(flown + SIZE + SIZE);
        let (next, solids) = (start + Vector::polar(shot.heading, flown), pools.solids());
        if !fits(&solids, next, Length::ZERO) || !line_of_sight(&solids, shot.position, next) {
            return false;
        }
        shot.position = next;
        let hit = pools.index.near(next, SIZE + MAX_RADIUS + DRIFT).find(|&slot| {
            let other = &pools.animals[slot];
            other.is_among(victims)
                && other.has(State::Alive)
                && other.id != shot.owner
                && next.is_within(other.position, SIZE + pools.kind_of(other).pixels(Param::Radius))
        });
        if let Some(slot) = hit {
            let source = next - Vector::polar(shot.heading, Length::from_pixels(32));
            let damage = combat::wound(pools, slot, kind.share(Param::ShotDamage), shot.owner, source);
            let target = CreatureId::new(pools.animals[slot].id);
            events(Event::Hit { creature: CreatureId::new(shot.owner), target, damage });
            combat::settle(pools, shot.owner, slot, events);
            return false;
        }
    }
    shot.ticks_left = shot.ticks_left.saturating_sub(1);
    shot.ticks_left > 0
}
