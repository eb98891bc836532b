//! What a wound does, and what follows a kill.

use super::lifecycle;
use crate::math::{Length, Score, Vector};
use crate::mind::{PackedEncounter, Stimulus};
use crate::senses::{Acquaintance, Circle, Landmark};
use crate::world::event::{Event, Events, Food};
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::scene::units::Roam;
use crate::world::sense::{FRIEND, remember, would_fight};
use crate::world::store::{Driver, Features, Flags, Pools, Regard, Who};

/// Hurts a creature, which takes in who did it and from where. It gives the health lost.
#[inline(never)]
pub(crate) fn wound(
    pools: &mut Pools<'_>,
    slot: usize,
    amount: Score,
    by: Option<CreatureId>,
    source: Vector,
    events: &mut Events<'_>,
) -> Score {
    let (kind, me) = (pools.kind_of(slot), &mut pools.animals[slot]);
    let damage = (amount * kind.toughness().complement()).min(me.stimuli[Stimulus::Health]);
    me.stimuli.wound(damage);
    if me.stimuli[Stimulus::Health] == Score::ZERO {
        lifecycle::die(pools, slot, by);
    } else if me.driver() == Driver::Brain && kind.roam() != Roam::Formation {
        let attacker = by.filter(|&by| by != me.id()).and_then(|by| pools.view().find(by));
        if kind.uses(Features::OWN_LIFE) {
            if let Some(attacker) = attacker {
                trust(pools, slot, pools.animals[attacker].id(), |trust| trust - kind.wound_trust(), events);
            }
            remember(pools, slot, Landmark::Danger, pools.animals[slot].position, events);
        }
        provoke(pools, slot, attacker, source);
    }
    damage
}

/// Moves its trust in another, if it remembers individuals.
pub(super) fn trust(
    pools: &mut Pools<'_>,
    slot: usize,
    target: CreatureId,
    change: impl Fn(Score) -> Score,
    events: &mut Events<'_>,
) {
    let circle = pools.column::<Acquaintance>(slot);
    if !circle.is_empty() {
        let trust = change(Circle(&*circle).trust(target.get()));
        Circle(circle).set_sparing(target.get(), trust, |who| CreatureId::new(who).is_player());
        events(Event::Trusted { creature: pools.animals[slot].id(), target, trust });
    }
}

/// Makes whoever hurt it what it heeds, and has it roll again.
fn provoke(pools: &mut Pools<'_>, slot: usize, attacker: Option<usize>, source: Vector) {
    let (being, kind) = (pools.being(slot), pools.kind_of(slot));
    let attacker = attacker.map(|slot| &pools.animals[slot]);
    let (target, focus) = (Who::of(attacker.map(|attacker| attacker.id())), being.me.mind.focus);
    // It does not go back for one that it has just failed to get at.
    let has_given_up = focus.target == target && focus.is(Regard::WRONGED) && !focus.is(Regard::FOE);
    let fights = !has_given_up
        && attacker.is_some_and(|attacker| {
            would_fight(kind, attacker) && being.circle().trust(attacker.id) < FRIEND
        });
    let is_feared = attacker.is_none_or(|attacker| attacker.is_among(kind.fears));

    let me = &mut pools.animals[slot];
    if me.mind.focus.target != target {
        me.mind.focus.forget();
    }
    let focus = &mut me.mind.focus;
    focus.target = target;
    focus.encounter = PackedEncounter::default();
    focus.remember(source, kind.memory_span());
    focus.regard = (focus.regard - Regard::LOST - Regard::EATEN) | Regard::WRONGED;
    focus.regard.set(Regard::SENSED, target.is_somebody());
    focus.regard.set(Regard::FOE, fights);
    focus.regard.set(Regard::THREAT, is_feared || !fights);
    me.mind.habit = 0;
    me.mind.flags.insert(Flags::DUE);
    if !fights {
        me.stimuli.frighten(Score::ONE);
    }
}

/// Reports a death in this tick's fighting. If it leaves no carcass, a killer that eats its kind is fed, and
/// its slot is given.
#[inline(never)]
pub(crate) fn settle_death(pools: &mut Pools<'_>, victim: usize, events: &mut Events<'_>) -> Option<usize> {
    let (dead, remains) = (pools.animals[victim], pools.kind_of(victim));
    lifecycle::report_killed(pools, victim, events);
    let killer = pools.view().find(dead.mind.focus.target.get()?)?;
    let kind = pools.kind_of(killer);
    if !dead.is_among(kind.eats) || remains.carcass() > 0 {
        return None;
    }
    let me = &mut pools.animals[killer];
    me.stimuli.feed(remains.meat());
    events(Event::Ate { creature: me.id(), food: Food::Kill(SpeciesId::new(dead.species)) });
    let is_free = me.driver() == Driver::Brain && kind.roam() != Roam::Formation && !me.mind.focus.fears();
    is_free.then(|| {
        me.mind.focus.forget();
        me.mind.focus.regard = Regard::EATEN;
        killer
    })
}

/// Where a blow from afar seems to come from: the victim feels which side, and learns no more than that.
pub(crate) fn felt_source(victim: Vector, attacker: Vector) -> Vector {
    victim + (attacker - victim).limited(Length::from_pixels(48))
}
