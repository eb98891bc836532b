//! What a wound does, and what follows a kill.

use super::lifecycle;
use crate::math::{Length, Score, Vector};
use crate::mind::{PackedEncounter, Stimulus};
use crate::senses::Landmark;
use crate::world::event::{Event, Food};
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::learning::{self, Note};
use crate::world::scene::units::Roam;
use crate::world::sense::would_fight;
use crate::world::skills::{Impact, Weapon};
use crate::world::store::{Attitude, CreatureData, Driver, Flags, Pools, Who};

/// The slow ticks for which one with no brain is taken to be going for its last victim.
const BLAME: u8 = 8;

/// Lands a blow on a creature, as the game would have it. It gives the health lost, unless the game has cancelled the blow.
#[inline(never)]
pub(crate) fn hit(
    pools: &mut Pools<'_>,
    slot: usize,
    amount: Score,
    (by, weapon): (CreatureId, Weapon),
    source: Vector,
) -> Option<Score> {
    let mut damage = amount * pools.species_of(slot).toughness().complement();
    if let Some(game) = pools.engine().game() {
        damage = (game.referee().0)(game, pools, Impact { victim: slot, by, weapon, source, damage })?;
    }
    Some(wound(pools, slot, damage, Some(by), source))
}

/// Hurts a creature, which takes in who did it and from where. It gives the health lost.
#[inline(never)]
pub(crate) fn wound(
    pools: &mut Pools<'_>,
    slot: usize,
    damage: Score,
    by: Option<CreatureId>,
    source: Vector,
) -> Score {
    let (victim, species) = (pools.creatures[slot].id(), pools.species_of(slot));
    let attacker = by.filter(|&by| by != victim).and_then(|by| pools.view().find(by));
    let me = &mut pools.creatures[slot];
    let damage = damage.min(me.stimuli[Stimulus::Health]);
    // A law: a feeling has an object. Harm from nobody only takes health.
    match attacker {
        Some(_) => me.stimuli.wound(damage),
        None => me.stimuli.lower(Stimulus::Health, damage),
    }
    me.mind.stir();
    let (is_dead, is_heeded) = (me.stimuli[Stimulus::Health] == Score::ZERO, has_brain(me));
    if is_dead {
        lifecycle::die(pools, slot, by);
    } else if is_heeded && species.roam() != Roam::Formation {
        take_in(pools, slot, attacker, source);
    }
    if !is_dead && damage > Score::ZERO {
        learning::note(pools, slot, Note::Wound);
    }
    let Some(attacker) = attacker else { return damage };
    // A law: a player is someone like any other. Those who see it can tell whom it is going for.
    let other = &mut pools.creatures[attacker];
    if !has_brain(other) {
        other.mind.focus.forget();
        other.mind.focus.target = Who::some(victim);
        other.mind.focus.memory = BLAME;
    }
    if let Some(orders) = pools.tables.species.iter().find_map(|species| pools.engine().orders(species)) {
        (orders.note_wound)(pools, slot, attacker);
    }
    damage
}

/// Whether it thinks for itself, or will once it is no longer stunned.
const fn has_brain(creature: &CreatureData) -> bool {
    matches!(creature.driver(), Driver::Brain | Driver::Nobody)
}

/// What it makes of a wound. It forgives a friend, and of harm from nobody it only remembers the place.
fn take_in(pools: &mut Pools<'_>, slot: usize, attacker: Option<usize>, source: Vector) {
    let species = pools.species_of(slot);
    if let Some(memory) = pools.engine().memory(species) {
        if let Some(by) = attacker.map(|attacker| pools.creatures[attacker].id()) {
            (memory.trust)(pools, slot, by, &|trust| trust - species.wound_trust());
            if pools.creature(slot).is_friend(by) {
                return;
            }
        }
        (memory.remember)(pools, slot, Landmark::Danger, pools.creatures[slot].position);
    }
    let Some(attacker) = attacker else { return };
    if let Some(sequences) = pools.engine().sequences(species) {
        (sequences.note_wound)(pools, slot);
    }
    provoke(pools, slot, attacker, source);
}

/// Makes whoever hurt it what it heeds, and has it roll again.
fn provoke(pools: &mut Pools<'_>, slot: usize, attacker: usize, source: Vector) {
    let (creature, species) = (pools.creature(slot), pools.species_of(slot));
    let attacker = &pools.creatures[attacker];
    let (target, focus) = (Who::some(attacker.id()), creature.me.mind.focus);
    // It does not go back for one that it has just failed to get at.
    let has_given_up = focus.target == target && focus.is(Attitude::WRONGED) && !focus.is(Attitude::FOE);
    let fights = !has_given_up && would_fight(&creature, attacker);
    let is_feared = attacker.is_among(species.fears);

    let me = &mut pools.creatures[slot];
    if me.mind.focus.target != target {
        me.mind.focus.forget();
    }
    let focus = &mut me.mind.focus;
    focus.target = target;
    focus.encounter = PackedEncounter::default();
    focus.remember(source, species.memory_span());
    focus.attitude =
        (focus.attitude - Attitude::LOST - Attitude::EATEN) | Attitude::WRONGED | Attitude::SENSED;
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
    if species.eats >> prey.index() & 1 == 0 || remains.carcass() > 0 || pools.creatures[victim].is_downed() {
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
    learning::note(pools, killer, Note::Meal);
}

/// Where a blow from afar seems to come from: the victim feels which side, and learns no more than that.
pub(crate) fn felt_source(victim: Vector, attacker: Vector) -> Vector {
    victim + (attacker - victim).limited(Length::from_pixels(48))
}
