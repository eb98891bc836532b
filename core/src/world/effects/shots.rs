//! Projectiles.

use core::ops::Range;

use super::wounds::{self, felt_source};
use crate::map::{fits, line_of_sight};
use crate::math::{Angle, Length, Vector};
use crate::senses::Groups;
use crate::work::{self, Task};
use crate::world::event::Event;
use crate::world::ids::CreatureId;
use crate::world::limits::{MAX_PLAYERS, MAX_SPECIES};
use crate::world::order::Order;
use crate::world::scene::params::Param;
use crate::world::sense;
use crate::world::skills::Weapon;
use crate::world::store::{
    CreatureData, CreatureView, OrderData, Pool, Pools, Projectile, SHOTS_A_LOOK, StateData, Target,
    squared_distance,
};

/// The furthest that anyone can have moved along an axis since the index was made.
pub(super) const DRIFT: Length = Length::from_pixels(16);
/// The radius of a shot. It flies in hops of at most twice this, so that it skips no one.
const SIZE: Length = Length::from_pixels(2);

pub(crate) struct Shots {
    launch: fn(&mut Pools<'_>, usize, Angle),
    fly: fn(&mut Pools<'_>),
    pub(crate) sidestep: fn(&CreatureView<'_>) -> Option<Angle>,
    pub(crate) flank: fn(&CreatureView<'_>, Target) -> Option<Angle>,
}

impl Shots {
    pub(crate) const SYSTEM: Self = Self { launch, fly, sidestep: sense::sidestep, flank: sense::flank };
}

/// Fires, unless it has no shots, or the scene's limit are in flight and none of them [gives way](displaced).
pub(crate) fn fire(pools: &mut Pools<'_>, slot: usize, heading: Angle) {
    if let Some(shots) = pools.engine().shots().filter(|_| pools.species_of(slot).has(Param::ShotSpeed)) {
        (shots.launch)(pools, slot, heading);
    }
}

pub(crate) fn fly_shots(pools: &mut Pools<'_>) {
    match pools.engine().shots() {
        Some(shots) if pools.clock.shots > 0 => (shots.fly)(pools),
        // A save may bring shots into a scene that no longer has any.
        _ => pools.clock.shots = 0,
    }
}

fn launch(pools: &mut Pools<'_>, slot: usize, heading: Angle) {
    let (data, state) =
        (pools.species_of(slot), pools.cell::<StateData>(slot).and_then(|now| now.state()).into());
    let mut place = usize::from(pools.clock.shots);
    if place < pools.tables.layout.count(Pool::Shots) {
        pools.clock.shots += 1;
    } else {
        let Some(other) = displaced(&pools.creature(slot)) else { return };
        place = other;
    }
    let shot = &mut pools.region.pool_mut::<Projectile>()[place];
    let me = &mut pools.creatures[slot];
    *shot = Projectile {
        position: me.position,
        owner: me.id,
        heading,
        ticks_left: data.shot_ticks(),
        species: me.species,
        state,
        serial: pools.clock.fired,
    };
    pools.clock.fired = pools.clock.fired.wrapping_add(1);
    me.mind.start_to_reload(data.shot_every());
    pools.report(Event::Fired { creature: pools.creatures[slot].id() });
}

/// The place of the shot that makes room for a creature's own: the furthest from it of whoever has most in flight.
///
/// Each player has a share of the shots, and so does each species. One takes from another's share only if that evens
/// them out. But a player, or a creature under orders, may take any shot that a creature fired of its own accord.
/// No creature takes a player's. Among very many shots, a creature goes by a sample of them.
#[inline(never)]
fn displaced(creature: &CreatureView<'_>) -> Option<usize> {
    let (me, world) = (creature.me, &creature.world);
    let side = |species: u8, id: u32| match species {
        0 => id as usize % MAX_PLAYERS,
        _ => MAX_PLAYERS + usize::from(species),
    };
    let mut counts = [0_u16; MAX_PLAYERS + MAX_SPECIES];
    let shots = world.some_shots(creature.turn(), if me.is_player() { usize::MAX } else { SHOTS_A_LOOK });
    shots.clone().for_each(|(_, shot)| counts[side(shot.species, shot.owner)] += 1);
    let busiest = |sides: Range<usize>, more_than: u16| {
        sides.filter(|&side| counts[side] > more_than).max_by_key(|&side| counts[side])
    };
    let (players, species) = (0..MAX_PLAYERS, MAX_PLAYERS..MAX_PLAYERS + world.tables.populations.len());
    let even = counts[side(me.species, me.id)] + 1;
    let rival = if me.is_player() {
        busiest(species, 0).or_else(|| busiest(players, even))
    } else {
        busiest(species, if creature.is_obeying() { 0 } else { even })
    }?;
    let is_ordered = |shot: &Projectile| {
        world.find(CreatureId::new(shot.owner)).is_some_and(|archer| world.creature(archer).is_obeying())
    };
    let gives_way =
        |shot: &Projectile| side(shot.species, shot.owner) == rival && (me.is_player() || !is_ordered(shot));
    let shots = shots.filter(|(_, shot)| gives_way(shot));
    shots.max_by_key(|(_, shot)| squared_distance(me.position, shot.position)).map(|(place, _)| place)
}

fn fly(pools: &mut Pools<'_>) {
    let mut kept = 0;
    for index in 0..usize::from(pools.clock.shots) {
        let mut shot = pools.region.pool_mut::<Projectile>()[index];
        if advance(pools, &mut shot) {
            pools.region.pool_mut()[kept] = shot;
            kept += 1;
        }
        work::charge(shot.species.into());
    }
    pools.clock.shots = kept as u16;
}

/// Moves a shot, and says whether it flies on.
#[inline(never)]
fn advance(pools: &mut Pools<'_>, shot: &mut Projectile) -> bool {
    let data = pools.tables.shooter(shot);
    let (start, speed, victims, world) =
        (shot.position, data.shot_speed(), pools.tables.victims(shot), pools.view());
    let (solids, neighbours) = (world.solids(), world.neighbours());
    let archer = world.find(CreatureId::new(shot.owner)).map(|slot| world.creature(slot));
    let ordered =
        archer.filter(CreatureView::is_obeying).and_then(|archer| world.find(archer.target()?.who?));
    let victims = victims | ordered.map_or(0, |slot| 1 << world.creatures[slot].species);
    let mut flown = Length::ZERO;
    while flown < speed {
        flown = speed.min(flown + SIZE + SIZE);
        work::note(Task::Hop, 1);
        let next = start + Vector::polar(shot.heading, flown);
        if !fits(&solids, next, Length::ZERO) || !line_of_sight(&solids, shot.position, next) {
            return false;
        }
        shot.position = next;
        let mut hit = None;
        let mut try_to_hit = |slot: usize, other: &CreatureData| {
            let is_in_the_way = hit.is_none()
                && other.is_among(victims)
                && other.is_alive()
                && other.id != shot.owner
                && next.is_within(other.position, SIZE + world.species_of(slot).radius())
                && !archer.is_some_and(|archer| spares(&archer, other));
            hit = hit.or(is_in_the_way.then_some(slot));
        };
        neighbours.each_cell(next, SIZE + world.tables.layout.widest + DRIFT, |cell| {
            if cell.may_have(Groups::of(victims)) {
                cell.each(world.creatures, &mut try_to_hit);
            }
        });
        if let Some(slot) = hit {
            let (creature, target) = (CreatureId::new(shot.owner), world.creatures[slot].id());
            let flight =
                data.shot_range() - Length::from_bits(speed.to_bits() * i32::from(shot.ticks_left)) + flown;
            let source = felt_source(next, next - Vector::polar(shot.heading, flight.max(flown)));
            if let Some(damage) =
                wounds::hit(pools, slot, data.shot_damage(), (creature, Weapon::Shot), source)
            {
                pools.report(Event::Hit { creature, target, damage });
            }
            return false;
        }
    }
    shot.ticks_left = shot.ticks_left.saturating_sub(1);
    shot.ticks_left > 0 && speed > Length::ZERO
}

/// A law: a friend is not harmed. Shots pass those in the archer's band of companions. A creature's also pass its friends, and
/// allies that it has no quarrel with.
#[inline(never)]
fn spares(archer: &CreatureView<'_>, other: &CreatureData) -> bool {
    let (species, id) = (archer.species, other.id());
    let is_comrade =
        archer.world.chief_of(archer.world.tables.layout.slot(id)) == archer.world.chief_of(archer.slot);
    let order = archer.cell::<OrderData>().and_then(|order| order.order());
    let is_ally = other
        .is_among((species.herds | 1 << archer.me.species) & !(species.attacks | species.eats))
        && archer.target().is_none_or(|target| target.who != Some(id));

    order != Some(Order::Attack(id))
        && (is_comrade || !archer.me.is_player() && (archer.is_friend(id) || is_ally))
}
