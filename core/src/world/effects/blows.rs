//! Bites, and the shots that creatures aim.

use super::shots;
use super::wounds::hit;
use crate::map::line_of_sight;
use crate::math::{Angle, Length};
use crate::world::action::Action;
use crate::world::event::Event;
use crate::world::input::Input;
use crate::world::scene::params::Param;
use crate::world::sense::Scope;
use crate::world::skills::Weapon;
use crate::world::store::{CreatureView, Driver, Flags, Pools, SpeciesData, Target};

/// How far to each side of its heading an aimed bite reaches.
const AHEAD: Angle = Angle::from_degrees(60);

pub(crate) fn firing_range(species: &SpeciesData) -> Length {
    species.yellow().min(species.shot_range())
}

/// Whether it has shots, and a clear line to a target within their range and its yellow zone.
pub(crate) fn has_shot(creature: &CreatureView<'_>, target: Target) -> bool {
    creature.species.has(Param::ShotSpeed)
        && target.is_sensed
        && creature.me.position.is_within(target.at, firing_range(creature.species))
        && line_of_sight(&creature.world.solids(), creature.me.position, target.at)
}

/// What a creature does to another in this tick.
enum Blow {
    Bite { striker: usize, victim: usize },
    Shot { striker: usize, heading: Angle },
}

/// Lands every blow of this tick. One who is struck has its own blow taken first, so nothing that happens to
/// it in this tick, not even death, depends on or changes what it does: the order of slots does not matter.
#[inline(never)]
pub(crate) fn land_blows(pools: &mut Pools<'_>, inputs: &[Input]) {
    let mut slot = 0;
    while let Some(skipped) = pools.creatures[slot..].iter().position(|creature| creature.has(Flags::STRIKES))
    {
        slot += skipped;
        land_blow(pools, slot, inputs);
    }
}

/// Lands one creature's blow, if it strikes, after any of its victim's.
#[inline(never)]
pub(crate) fn land_blow(pools: &mut Pools<'_>, slot: usize, inputs: &[Input]) {
    let mut next = take_blow(pools, slot, inputs);
    while let Some(blow) = next.take() {
        match blow {
            Blow::Shot { striker, heading } => shots::fire(pools, striker, heading),
            Blow::Bite { striker, victim } => {
                next = take_blow(pools, victim, inputs);
                bite(pools, striker, victim);
            }
        }
    }
}

#[inline]
fn take_blow(pools: &mut Pools<'_>, slot: usize, inputs: &[Input]) -> Option<Blow> {
    let flags = &mut pools.creatures[slot].mind.flags;
    if !flags.contains(Flags::STRIKES) {
        return None;
    }
    flags.remove(Flags::STRIKES);
    aim(&pools.creature(slot), inputs)
}

/// Whether a creature's blow would find its target now.
pub(crate) fn would_land(creature: &CreatureView<'_>) -> bool {
    aim(creature, &[]).is_some()
}

/// A creature bites its target if that is in reach, or else shoots at it. A player fires, or bites the
/// nearest creature in reach that is not its companion.
#[inline(never)]
fn aim(creature: &CreatureView<'_>, inputs: &[Input]) -> Option<Blow> {
    let (me, species, world, striker) = (creature.me, creature.species, &creature.world, creature.slot);
    let can_bite = |&slot: &usize| {
        let other = &world.creatures[slot];
        species.has(Param::Damage)
            && slot != striker
            && other.is_alive()
            && me.position.is_within(other.position, species.red())
            && line_of_sight(&world.solids(), me.position, other.position)
    };
    match me.driver() {
        Driver::Input | Driver::Game if species.has(Param::ShotSpeed) => {
            Some(Blow::Shot { striker, heading: me.heading })
        }
        Driver::Input | Driver::Game => {
            let is_aimed = inputs.get(striker).is_some_and(|input| input.is_aimed);
            let is_ahead = |slot: usize| {
                (world.creatures[slot].position - me.position).angle().between(me.heading) <= AHEAD
            };
            let (scope, mut nearest) = (Scope::of(!1, (species.red() + shots::DRIFT).pixels() + 2), None);
            scope.each(creature, &mut |slot, distance| {
                if nearest.is_none_or(|nearest| (distance, slot) < nearest)
                    && can_bite(&slot)
                    && (!is_aimed || is_ahead(slot))
                    && world.chief_of(slot) != me.id()
                {
                    nearest = Some((distance, slot));
                }
            });
            nearest.map(|(_, victim)| Blow::Bite { striker, victim })
        }
        Driver::Nobody => None,
        Driver::Brain => {
            let target = creature.target()?;
            let slot = world.find(target.who?)?;
            if can_bite(&slot) {
                return Some(Blow::Bite { striker, victim: slot });
            }
            // It cannot turn to face one who stands on top of it, and need not.
            let is_on_top = me.position.is_within(target.at, Length::from_pixels(2));
            let heading = if is_on_top { me.heading } else { (target.at - me.position).angle() };
            let is_lined_up =
                (me.is(Action::Attack) || me.is(Action::Own)) && heading.between(me.heading) <= Angle::EIGHTH;
            (is_lined_up && has_shot(creature, target)).then_some(Blow::Shot { striker, heading })
        }
    }
}

fn bite(pools: &mut Pools<'_>, striker: usize, victim: usize) {
    let (species, target) = (pools.species_of(striker), pools.creatures[victim].id());
    if !pools.creatures[victim].is_alive() {
        return;
    }
    let me = &mut pools.creatures[striker];
    me.mind.start_to_reload(species.bite_every());
    let (creature, position) = (me.id(), me.position);
    if let Some(damage) = hit(pools, victim, species.damage(), (creature, Weapon::Bite), position) {
        pools.report(Event::Bit { creature, target, damage });
    }
}
