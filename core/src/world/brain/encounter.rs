//! The roll that settles, once an encounter, whether to attack.

use super::bids::Bidder;
use crate::math::Score;
use crate::mind::{PackedEncounter, Stance, Stimulus};
use crate::senses::Zone;
use crate::world::event::{Event, Events};
use crate::world::scene::role::Role;
use crate::world::scene::units::Roam;
use crate::world::sense::Percepts;
use crate::world::store::{Pools, Regard, ScriptFlags};

/// Rolls if a foe has come near enough or has hurt it, and says whether it did.
#[inline]
pub(crate) fn roll(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts, events: &mut Events<'_>) -> bool {
    let focus = &pools.animals[slot].mind.focus;
    let is_due = focus.is(Regard::FOE)
        && focus.stance() == Stance::Undecided
        && (focus.is(Regard::WRONGED) || focus.is(Regard::SENSED) && focus.zone() >= Zone::Yellow);
    is_due && throw(pools, slot, percepts, events)
}

#[inline(never)]
fn throw(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts, events: &mut Events<'_>) -> bool {
    let being = pools.being(slot);
    let (focus, kind, mut random) = (being.me.mind.focus, being.kind, being.me.random);
    let Some(target) = focus.target.get().filter(|_| kind.roam() != Roam::Formation) else { return false };
    let chance = || {
        let place = being.rows().iter().position(|row| row.role() == Some(Role::Attack));
        let is_on = |&place: &usize| {
            being.scripts().get(place).is_none_or(|script| !script.flags.contains(ScriptFlags::OFF))
        };
        place.filter(is_on).map_or(Score::ZERO, |place| {
            Bidder::with(&being, percepts, |bidder| {
                bidder.score(&being.rows()[place], being.focus_mark(), &mut None)
            })
        })
    };
    let mut encounter = focus.encounter.get();
    encounter.update(Zone::Yellow, chance, &mut random);
    let Some(roll) = encounter.roll() else { return false };
    // Harmless prey is only left alone; a foe that it dare not attack is to be kept away from.
    let quarry = pools.animals.get(pools.tables.layout.slot(target));
    let is_daunting =
        focus.is(Regard::WRONGED) || quarry.is_some_and(|quarry| !quarry.is_among(kind.eats & !kind.attacks));

    let me = &mut pools.animals[slot];
    me.random = random;
    me.mind.focus.encounter = PackedEncounter::of(encounter);
    if roll.attacks() {
        me.stimuli.raise(Stimulus::Aggression, Score::percent(10));
    } else if is_daunting {
        me.mind.focus.regard.insert(Regard::THREAT);
    }
    events(Event::Rolled { creature: me.id(), target, chance: roll.chance(), attacks: roll.attacks() });
    true
}
