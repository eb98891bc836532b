//! What a wound does, and what follows a kill.

use super::lifecycle;
use crate::math::{Length, Score, Vector};
use crate::mind::{PackedEncounter, Stimulus};
use crate::senses::Landmark;
use crate::world::event::{Event, Food};
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::scene::units::Roam;
use crate::world::sense::would_fight;
use crate::world::store::{Attitude, Driver, Flags, Pools, Who};

/// The slow ticks for which one with no brain is taken to be going for its last victim.
const BLAME: u8 = 8;

/// Hurts a creature, which takes in who did it and from where. It gives the health lost.
#[inline(never)]
pub(crate) fn wound(
    pools: &mut Pools<'_>,
    slot: usize,
    amount: Score,
    by: Option<CreatureId>,
    source: Vector,
) -> Score {
    let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
    let damage = (amount * species.toughness().complement()).min(me.stimuli[Stimulus::Health]);
    me.stimuli.wound(damage);
    let (is_dead, has_brain) = (me.stimuli[Stimulus::Health] == Score::ZERO, me.driver() == Driver::Brain);
    let (victim, by_another) = (me.id(), by.filter(|&by| by != me.id()));
    let attacker = by_another.and_then(|by| pools.view().find(by));
    // A law: a player is someone like any other. Those who see it can tell whom it is going for.
    if let Some(attacker) =
        attacker.map(|slot| &mut pools.creatures[slot]).filter(|one| one.driver() != Driver::Brain)
    {
        attacker.mind.focus.forget();
        attacker.mind.focus.target = Who::some(victim);
        attacker.mind.focus.memory = BLAME;
    }
    if is_dead {
        lifecycle::die(pools, slot, by);
    } else if has_brain && species.roam() != Roam::Formation && by_another.is_some() == attacker.is_some() {
        take_in(pools, slot, attacker, source);
    }
    damage
}

/// What it makes of a wound from someone who is alive, or from nobody. It forgives a friend.
fn take_in(pools: &mut Pools<'_>, slot: usize, attacker: Option<usize>, source: Vector) {
    let (species, by) = (pools.species_of(slot), attacker.map(|slot| pools.creatures[slot].id()));
    if let Some(memory) = pools.engine().memory(species) {
        if let Some(by) = by {
            (memory.trust)(pools, slot, by, &|trust| trust - species.wound_trust());
            if pools.creature(slot).is_friend(by) {
                return;
            }
        }
        (memory.remember)(pools, slot, Landmark::Danger, pools.creatures[slot].position);
    }
    if let Some(sequences) = pools.engine().sequences(species).filter(|_| by.is_some()) {
        (sequences.note_wound)(pools, slot);
    }
    provoke(pools, slot, attacker, source);
}

/// Makes whoever hurt it what it heeds, and has it roll again.
fn provoke(pools: &mut Pools<'_>, slot: usize, attacker: Option<usize>, source: Vector) {
    let (creature, species) = (pools.creature(slot), pools.species_of(slot));
    let attacker = attacker.map(|slot| &pools.creatures[slot]);
    let (target, focus) = (Who::of(attacker.map(|attacker| attacker.id())), creature.me.mind.focus);
    // It does not go back for one that it has just failed to get at.
    let has_given_up = focus.target == target && focus.is(Attitude::WRONGED) && !focus.is(Attitude::FOE);
    let fights = !has_given_up && attacker.is_some_and(|attacker| would_fight(&creature, attacker));
    let is_feared = attacker.is_none_or(|attacker| attacker.is_among(species.fears));

    let me = &mut pools.creatures[slot];
    if me.mind.focus.target != target {
        me.mind.focus.forget();
    }
    let focus = &mut me.mind.focus;
    focus.target = target;
    focus.encounter = PackedEncounter::default();
    focus.remember(source, species.memory_span());
    focus.attitude = (focus.attitude - Attitude::LOST - Attitude::EATEN) | Attitude::WRONGED;
    focus.attitude.set(Attitude::SENSED, target.is_somebody());
    focus.attitude.set(Attitude::FOE, fights);
    focus.attitude.set(Attitude::THREAT, is_feared || !fights);
    me.mind.habit = 0;
    me.mind.flags.insert(Flags::DUE);
    if !fights {
        me.stimuli.frighten(Score::ONE);
    }
}

/// Reports a death in this tick's fighting. If it leaves no carcass, a killer that eats its species is fed, and chews
/// from its next thought.
#[inline(never)]
pub(crate) fn settle_death(pools: &mut Pools<'_>, victim: usize) {
    let (dead, remains) = (&pools.creatures[victim], pools.species_of(victim));
    let (id, killer, prey) = (dead.id(), dead.mind.focus.target.get(), SpeciesId::new(dead.species));
    lifecycle::report_killed(pools, victim);
    let Some(killer) = killer.and_then(|killer| pools.view().find(killer)) else { return };
    let species = pools.species_of(killer);
    if let Some(sequences) = pools.engine().sequences(species) {
        (sequences.note_kill)(pools, killer, id);
    }
    if species.eats >> prey.index() & 1 == 0 || remains.carcass() > 0 {
        return;
    }
    let me = &mut pools.creatures[killer];
    me.stimuli.feed(remains.meat());
    if me.driver() == Driver::Brain && species.roam() != Roam::Formation && !me.mind.focus.fears() {
        me.mind.focus.forget();
        me.mind.focus.attitude = Attitude::EATEN;
        me.mind.flags.insert(Flags::DUE);
    }
    let creature = me.id();
    pools.report(Event::Ate { creature, food: Food::Kill(prey) });
}

/// Where a blow from afar seems to come from: the victim feels which side, and learns no more than that.
pub(crate) fn felt_source(victim: Vector, attacker: Vector) -> Vector {
    victim + (attacker - victim).limited(Length::from_pixels(48))
}
