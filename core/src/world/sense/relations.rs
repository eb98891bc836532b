//! What another creature is to this one.

use crate::math::{Angle, Length, Score, Vector};
use crate::mind::Stimulus;
use crate::senses::Zones;
use crate::world::action::Action;
use crate::world::ids::CreatureId;
use crate::world::scene::params::Param;
use crate::world::store::{
    Attitude, CreatureData, CreatureView, Driver, FRIEND, Features, Flags, SpeciesData, Walls, WorldView,
};

/// One whom it trusts this little is a threat.
pub(super) const FEARED: Score = Score::percent(35);

/// The set of species that it would go for now, if it takes this much hunger to hunt.
#[inline]
pub(super) fn prey(creature: &CreatureView<'_>, appetite: Score) -> u32 {
    let (species, me) = (creature.species, creature.me);
    let is_hungry = me.stimuli[Stimulus::Hunger] >= appetite || !species.has(Param::Hunger);
    if me.is(Action::Eat) || me.is_winded() {
        0
    } else if is_hungry && !me.is(Action::Rest) {
        species.attacks | species.eats
    } else {
        species.attacks
    }
}

/// Whether a place is on the ground that it fights for. That is everywhere, unless it guards its range or keeps with a friend.
pub(super) fn guards(creature: &CreatureView<'_>, place: Vector, is_engaged: bool) -> bool {
    let range = creature.species.range();
    let range = if is_engaged { Zones::exit(range) } else { range };
    (!creature.species.guards() || place.is_within(creature.me.home.position(), range))
        && !is_off_the_leash(creature, place, is_engaged)
}

/// A law: a defender comes back. This says whether a place is too far from its friend to go after anyone there.
#[inline]
pub(super) fn is_off_the_leash(creature: &CreatureView<'_>, place: Vector, is_engaged: bool) -> bool {
    let memory = creature.engine().memory(creature.species);
    memory.is_some_and(|memory| (memory.is_far_from_friend)(creature, place, is_engaged))
}

/// Whether it would stand up to an attacker. One with no table would always attack, so it only stands up to what it fears
/// if it also hunts it.
pub(crate) fn would_fight(creature: &CreatureView<'_>, attacker: &CreatureData) -> bool {
    let species = creature.species;
    let is_daunted = species.is(Features::FEARLESS) && only_fears(species, attacker);
    species.is_armed() && !is_daunted && !is_cowed_by(creature, attacker)
}

/// A law: a state's relations hold against anyone. This says whether its state has brought on a fear of someone.
pub(super) fn is_cowed_by(creature: &CreatureView<'_>, other: &CreatureData) -> bool {
    let usual = &creature.world.tables.species[usize::from(creature.me.species)];
    only_fears(creature.species, other) && !only_fears(usual, other)
}

fn only_fears(species: &SpeciesData, other: &CreatureData) -> bool {
    other.is_among(species.fears & !(species.attacks | species.eats))
}

/// Whom the creature in a slot can be seen to be going for.
#[inline]
pub(super) fn quarry(world: &WorldView<'_>, slot: usize) -> Option<CreatureId> {
    let other = &world.creatures[slot];
    match other.driver() {
        Driver::Input | Driver::Game => other.mind.focus.target.get().filter(|_| other.mind.focus.memory > 0),
        Driver::Brain
            if other.is(Action::Attack)
                || other.is(Action::Approach)
                || other.is(Action::Pattern) && other.mind.reload > 0 =>
        {
            world.creature(slot).target()?.who
        }
        Driver::Brain | Driver::Nobody => None,
    }
}

/// Whether the creature in a slot is a threat, a foe, both or neither.
#[inline(never)]
pub(super) fn attitude(creature: &CreatureView<'_>, slot: usize, prey: u32) -> Attitude {
    let (species, other) = (creature.species, &creature.world.creatures[slot]);
    let trust = creature.acquaintances().trust(other.id);
    if trust >= FRIEND {
        return Attitude::empty();
    }
    let mut attitude = Attitude::empty();
    let is_distrusted = trust <= FEARED && !other.is_among(species.attacks | species.eats);
    attitude.set(Attitude::THREAT, other.is_among(species.fears) || is_distrusted);
    attitude.set(Attitude::FOE, other.is_among(prey));
    if attitude.is_empty() && quarry(&creature.world, slot) == Some(creature.me.id()) {
        let stands = would_fight(creature, other)
            && !creature.me.is_winded()
            && guards(creature, other.position, false);
        return if stands { Attitude::FOE } else { Attitude::THREAT };
    }
    attitude
}

/// Whether the creature in a slot means harm and could do it. Fear of one that does not wears off.
#[inline(never)]
pub(super) fn is_dangerous(creature: &CreatureView<'_>, slot: usize) -> bool {
    let (me, other) = (creature.me, creature.world.creature(slot));
    let means_it = match other.me.driver() {
        // In great need, it chances one that is busy with someone else.
        Driver::Brain => {
            other.me.is(Action::Attack) && !me.has(Flags::PRESSED)
                || quarry(&creature.world, slot) == Some(me.id())
        }
        Driver::Input | Driver::Game => {
            let is_coming = other.me.mind.speed > 0
                && other.me.position.is_within(me.position, creature.species.yellow())
                && (me.position - other.me.position).angle().between(other.me.heading) <= Angle::EIGHTH;
            is_coming || other.me.mind.reload > 0
        }
        Driver::Nobody => false,
    };
    means_it
        && (other.species.has(Param::ShotSpeed)
            || Walls { radius: Length::ZERO, ..other.walls() }.can_walk(other.me.position, me.position))
}
