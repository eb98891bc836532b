//! The roll that settles, once an encounter, whether to attack.

use super::factors::Inputs;
use crate::math::Score;
use crate::mind::{PackedEncounter, Stance, Stimulus};
use crate::senses::Zone;
use crate::world::event::Event;
use crate::world::scene::rule::Tags;
use crate::world::scene::units::Roam;
use crate::world::sense::Percepts;
use crate::world::store::{Attitude, Pools};

/// Rolls if a foe has come near enough or has hurt it.
#[inline]
pub(super) fn roll(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts) {
    let focus = &pools.creatures[slot].mind.focus;
    let is_due = focus.is(Attitude::FOE)
        && focus.stance() == Stance::Undecided
        && (focus.is(Attitude::WRONGED) || focus.is(Attitude::SENSED) && focus.zone() >= Zone::Yellow);
    if is_due {
        throw(pools, slot, percepts);
    }
}

#[inline(never)]
fn throw(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts) {
    let creature = &pools.creature(slot);
    let (focus, species, mut random) = (creature.me.mind.focus, creature.species, creature.me.random);
    let Some(target) = focus.target.get().filter(|_| species.roam() != Roam::Formation) else { return };
    let chance = || {
        let rolled = creature
            .reactions()
            .filter(|row| row.tags().contains(Tags::ROLLS) && !row.when().is_empty())
            .last();
        let inputs = Inputs { creature, percepts: Some(percepts), target: creature.focus_target() };
        rolled.map_or(Score::ZERO, |reaction| inputs.score(reaction.factors(), reaction.row.scale, None))
    };
    let mut encounter = focus.encounter.get();
    encounter.update(Zone::Yellow, chance, &mut random);
    let Some(roll) = encounter.roll() else { return };
    // Harmless prey is only left alone; a foe that it dare not attack is to be kept away from.
    let quarry = pools.creatures.get(pools.tables.layout.slot(target));
    let is_daunting = focus.is(Attitude::WRONGED)
        || quarry.is_some_and(|quarry| !quarry.is_among(species.eats & !species.attacks));

    let me = &mut pools.creatures[slot];
    me.random = random;
    me.mind.focus.encounter = PackedEncounter::of(encounter);
    if roll.attacks() {
        me.stimuli.raise(Stimulus::Aggression, Score::percent(10));
    } else if is_daunting {
        me.mind.focus.attitude.insert(Attitude::THREAT);
    }
    let creature = me.id();
    pools.report(Event::Rolled { creature, target, chance: roll.chance(), attacks: roll.attacks() });
}
