//! Bites and wounds.

use super::sense::squared_distance;
use super::{Events, lifecycle, shots, steer};
use crate::map::line_of_sight;
use crate::math::{Angle, Length, Score, Vector};
use crate::mind::Stimulus;
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Knows, NOBODY, Pools, Resolve, State};
use crate::world::{Action, CreatureId, Drive, Event};

fn can_bite(pools: &Pools<'_>, kind: &Kind, me: &Animal, other: &Animal) -> bool {
    kind.has(Param::Damage)
        && me.position.is_within(other.position, kind.pixels(Param::Red))
        && line_of_sight(&pools.solids(), me.position, other.position)
}

/// A creature bites its target if that is in reach, or else shoots at it.
#[inline(never)]
pub(super) fn strike(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) {
    let me = &pools.animals[slot];
    let Some(target) = pools.find(me.target).filter(|target| target.id != me.id) else { return };
    let means_to = me.is(Action::Attack)
        || me.knows(Knows::Foe) && (kind.holds_formation() || me.resolved(Resolve::Attacking));
    if means_to && can_bite(pools, kind, me, target) {
        bite(pools, kind, slot, pools.layout.slot(me.target), events);
    } else if has_shot(pools, kind, me) {
        let aim = steer::bearing(me);
        if aim.between(me.heading) <= Angle::EIGHTH {
            shots::fire(pools, kind, slot, aim, events);
        }
    }
}

/// A player fires, or bites the nearest creature in reach.
#[inline(never)]
pub(super) fn lash_out(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) {
    let me = &pools.animals[slot];
    if kind.has(Param::ShotSpeed) {
        return shots::fire(pools, kind, slot, me.heading, events);
    }
    let near = pools.index.near(me.position, kind.pixels(Param::Red) + shots::DRIFT);
    let in_reach = near.filter(|&other| {
        let other = &pools.animals[other];
        other.has(State::Alive) && !other.is_player() && can_bite(pools, kind, me, other)
    });
    if let Some(victim) =
        in_reach.min_by_key(|&other| squared_distance(me.position, pools.animals[other].position))
    {
        bite(pools, kind, slot, victim, events);
    }
}

fn bite(pools: &mut Pools<'_>, kind: &Kind, slot: usize, victim: usize, events: &mut Events<'_>) {
    let me = &mut pools.animals[slot];
    me.cooldown = kind.get(Param::BiteEvery) as u8;
    let (id, position) = (me.id, me.position);
    let damage = wound(pools, victim, kind.share(Param::Damage), id, position);
    let bitten = &pools.animals[victim];
    events(Event::Bit { creature: CreatureId::new(id), target: CreatureId::new(bitten.id), damage });
    settle(pools, id, victim, events);
}

/// If a wound has killed, reports that, and the killer eats its kill if that is its food.
#[inline(never)]
pub(super) fn settle(pools: &mut Pools<'_>, killer: u32, victim: usize, events: &mut Events<'_>) {
    let dead = &pools.animals[victim];
    if dead.has(State::Alive) {
        return;
    }
    let meat = pools.kind_of(dead).share(Param::Meat);
    let eater = pools.find(killer).map(|one| pools.kind_of(one)).filter(|kind| dead.is_among(kind.eats));
    lifecycle::report_killed(pools, victim, events);
    let Some(kind) = eater else { return };
    let me = &mut pools.animals[pools.layout.slot(killer)];
    me.stimuli.feed(meat);
    events(Event::Ate { creature: CreatureId::new(killer) });
    if !me.is_player() && !kind.holds_formation() {
        me.forget();
        me.begin(Action::Eat);
        (me.drive, me.held, me.timer) = (Drive::Eat as u8, 0, kind.get(Param::Meal));
    }
}

/// Whether it has shots, and a clear line to a target within their range and its yellow zone.
pub(super) fn has_shot(pools: &Pools<'_>, kind: &Kind, me: &Animal) -> bool {
    kind.has(Param::ShotSpeed)
        && me.is(Action::Attack)
        && me.knows(Knows::Sensed)
        && me.position.is_within(me.seen.position(), firing_range(kind))
        && line_of_sight(&pools.solids(), me.position, me.seen.position())
}

pub(super) fn firing_range(kind: &Kind) -> Length {
    kind.pixels(Param::Yellow).min(kind.pixels(Param::ShotRange))
}

/// Hurts a creature, which turns on whoever did it or runs from them. It gives the health lost.
#[inline(never)]
pub(crate) fn wound(pools: &mut Pools<'_>, slot: usize, amount: Score, by: u32, source: Vector) -> Score {
    let kind = pools.kind_of(&pools.animals[slot]);
    let attacker = pools.find(by).filter(|attacker| attacker.id != pools.animals[slot].id);
    let is_feared = attacker.is_none_or(|attacker| attacker.is_among(kind.fears));
    // One with no table would always attack, so it only stands up to what it fears if it also hunts it.
    let fights = attacker.is_some_and(|attacker| {
        let has_table = kind.wishes[Drive::Attack as usize].is_stated != 0;
        kind.is_armed() && (has_table || !is_feared || attacker.is_among(kind.attacks | kind.eats))
    });
    let target = attacker.map_or(NOBODY, |attacker| attacker.id);

    let me = &mut pools.animals[slot];
    let damage = (amount * kind.share(Param::Toughness).complement()).min(me.stimuli[Stimulus::Health]);
    me.stimuli.wound(damage);
    if me.stimuli[Stimulus::Health] == Score::ZERO {
        lifecycle::die(pools, slot, by);
    } else if !me.is_player() && !kind.holds_formation() {
        if target != me.target {
            me.forget();
        }
        (me.target, me.resolve, me.sulk, me.timer) = (target, Resolve::Provoked as u8, 0, 0);
        me.remember(kind, source);
        me.learn(Knows::Sensed, target != NOBODY);
        me.learn(Knows::Foe, fights);
        me.learn(Knows::Threat, is_feared || !fights);
        me.set(State::Thinks, true);
        if !fights {
            me.stimuli.frighten(Score::ONE);
        }
    }
    damage
}
