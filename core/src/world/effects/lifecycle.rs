//! Births and deaths.

use bytemuck::Zeroable;
use rand_core::RngCore;

use super::items;
use crate::math::{Angle, Random, Score, Vector, below};
use crate::mind::{Stimuli, Stimulus, Temperament, draw_within, inherit_within};
use crate::senses::Place;
use crate::world::action::Action;
use crate::world::brain;
use crate::world::event::{Cause, Ending, Event, Events};
use crate::world::ids::{CreatureId, ItemId, SpeciesId};
use crate::world::refused::Refused;
use crate::world::scene::role::Role;
use crate::world::scene::units::Roam;
use crate::world::store::{
    Animal, Cargo, Features, Gene, Heritable, ItemDetails, Kind, Lineage, Mind, Nature, Need, Pools,
    SLOW_TICK, Span, Spot, Status, Who,
};

/// The random stream of the next creature of a species to be spawned.
pub(crate) fn next_stream(pools: &mut Pools<'_>, species: usize) -> Random {
    let tally = pools.tally(species);
    tally.random.stream(tally.spawned)
}

/// Adds a grown creature, of an age that staggers its generation, and gives its slot.
pub(crate) fn spawn(
    pools: &mut Pools<'_>,
    species: usize,
    at: Vector,
    random: Random,
    temperament: &Temperament,
    stimuli: &Temperament,
) -> Result<usize, Refused> {
    let kind = &pools.tables.kinds[species];
    let at = pools.tables.layout.walls(pools.tiles, kind).fitted(at).ok_or(Refused::Blocked)?;
    let slot = add(pools, species, at, random, stimuli).ok_or(Refused::Full)?;
    let tally = pools.tally(species);
    tally.spawned = tally.spawned.wrapping_add(1);
    let me = &mut pools.animals[slot];
    me.personality = temperament.draw(&mut me.random);
    let prime = match kind.lifespan().get() {
        0 => kind.mature().get().saturating_mul(2),
        lifespan => lifespan / 4 * 3,
    };
    me.age = below(&mut me.random, prime) / SLOW_TICK;
    endow(pools, slot);
    Ok(slot)
}

fn heritables<'a>(pools: &Pools<'a>, slot: usize, span: fn(&Nature) -> Span) -> &'a [Heritable] {
    let nature = pools.tables.nature(pools.animals[slot].species.into());
    nature.map_or(&[], |nature| &pools.tables.region.pool()[span(nature).range()])
}

/// Draws its needs and traits from its species' ranges.
pub(crate) fn endow(pools: &mut Pools<'_>, slot: usize) {
    let mut random = pools.animals[slot].random;
    let (needs, traits) =
        (heritables(pools, slot, |nature| nature.needs), heritables(pools, slot, |nature| nature.traits));
    for (need, ranges) in pools.column::<Need>(slot).iter_mut().zip(needs) {
        let [level, weight] =
            [ranges.value, ranges.weight].map(|range| Score::from_byte(draw_within(range, &mut random)));
        *need = Need { level, weight };
    }
    for (gene, ranges) in pools.column::<Gene>(slot).iter_mut().zip(traits) {
        gene.value = draw_within(ranges.value, &mut random);
    }
    pools.animals[slot].random = random;
}

/// The mind of one that has yet to think. It first does when its turn comes, so that a scene's first tick is no
/// dearer than the rest.
pub(crate) fn fresh_mind(kind: &Kind, is_played: bool, heading: Angle) -> Mind {
    let role = if kind.roam() == Roam::Formation { Role::Formation } else { Role::Roam };
    let mut mind = Mind::zeroed();
    mind.intent.reaction = role as u8;
    mind.pose.set_action(if is_played { Action::Play } else { role.action() });
    mind.progress.direction = heading;
    mind
}

#[inline(never)]
fn add(
    pools: &mut Pools<'_>,
    species: usize,
    at: Vector,
    mut random: Random,
    stimuli: &Temperament,
) -> Option<usize> {
    let (kind, slots, tally) =
        (&pools.tables.kinds[species], pools.tables.herds[species].slots.range(), *pools.tally(species));
    let slot = if species == 0 {
        (tally.spawned < pools.tables.layout.players).then_some(tally.spawned as usize)?
    } else if (tally.alive as usize) < slots.len() {
        // Slots are taken in turn, so that their ids are used up evenly.
        let from = slots.start + (tally.vacancy as usize).min(slots.len());
        let is_free = |animal: &Animal| animal.status.is_empty() && animal.id() != CreatureId::NOBODY;
        (from..slots.end).chain(slots.start..from).find(|&slot| is_free(&pools.animals[slot]))?
    } else {
        return None;
    };
    let tally = pools.tally(species);
    tally.alive += 1;
    tally.vacancy = (slot + 1 - slots.start) as u32;

    let faces_down = species == 0 || kind.roam() == Roam::Formation;
    let heading =
        kind.facing().unwrap_or_else(|| if faces_down { Angle::QUARTER } else { Angle::random(&mut random) });
    let me = &mut pools.animals[slot];
    *me = Animal {
        status: if species == 0 { Status::ALIVE | Status::STEERED } else { Status::ALIVE },
        mind: fresh_mind(kind, species == 0, heading),
        heading,
        stimuli: Stimuli(stimuli.draw(&mut random).0.map(Score::from_byte)),
        position: at,
        home: Spot::of(at),
        random,
        ..Animal::vacant(me.species, me.id)
    };
    Some(slot)
}

/// Has one young, if its species has room, and gives its slot.
#[inline(never)]
pub(super) fn breed(
    pools: &mut Pools<'_>,
    kind: &Kind,
    slot: usize,
    events: &mut Events<'_>,
) -> Option<usize> {
    let random = Random::new(pools.animals[slot].random.next_u32());
    let parent = pools.animals[slot];
    let (herd, usual) =
        (&pools.tables.herds[usize::from(parent.species)], &pools.tables.kinds[usize::from(parent.species)]);
    let at = pools.tables.layout.walls(pools.tiles, usual).nudge(parent.position)?;
    let born = add(pools, parent.species.into(), at, random, &herd.stimuli)?;
    pools.animals[slot].stimuli.raise(Stimulus::Hunger, kind.birth_cost());
    let hunger = pools.animals[slot].stimuli[Stimulus::Hunger];
    let young = &mut pools.animals[born];
    young.personality = herd.temperament.inherit(parent.personality, kind.mutation(), &mut young.random);
    young.home = parent.home;
    young.stimuli[Stimulus::Hunger] = hunger;
    if kind.uses(Features::OWN_LIFE) {
        bequeath(pools, slot, born, kind.mutation());
    }
    events(Event::Born { creature: pools.animals[born].id(), parent: parent.id() });
    Some(born)
}

/// Passes on traits and the weights of needs with mutation, and the places that the parent knows.
fn bequeath(pools: &mut Pools<'_>, parent: usize, young: usize, mutation: Score) {
    endow(pools, young);
    let mut random = pools.animals[young].random;
    for (place, ranges) in heritables(pools, young, |nature| nature.traits).iter().enumerate() {
        let value =
            inherit_within(ranges.value, pools.column::<Gene>(parent)[place].value, mutation, &mut random);
        pools.column::<Gene>(young)[place].value = value;
    }
    for (place, ranges) in heritables(pools, young, |nature| nature.needs).iter().enumerate() {
        let weight = pools.column::<Need>(parent)[place].weight.to_byte();
        pools.column::<Need>(young)[place].weight =
            Score::from_byte(inherit_within(ranges.weight, weight, mutation, &mut random));
    }
    for place in 0..pools.column::<Place>(young).len() {
        pools.column::<Place>(young)[place] = pools.column::<Place>(parent)[place];
    }
    pools.put(young, Lineage { parent: Who::some(pools.animals[parent].id()) });
    pools.animals[young].random = random;
}

/// Ends a life. The slot stays taken, with its focus on the killer, until the death is reported.
pub(crate) fn die(pools: &mut Pools<'_>, slot: usize, killer: Option<CreatureId>) {
    let me = &mut pools.animals[slot];
    me.status = (me.status & (Status::STEERED | Status::OWNED)) | Status::DYING;
    me.mind.focus.target = Who::of(killer);
    me.mind.speed = 0;
    me.stimuli[Stimulus::Health] = Score::ZERO;
    let species = me.species.into();
    pools.tally(species).alive -= 1;
}

/// Frees a slot, under a new id. A slot that has used all its ids is never used again. A player stays.
pub(crate) fn bury(pools: &mut Pools<'_>, slot: usize) {
    let me = &mut pools.animals[slot];
    me.status.remove(Status::DYING);
    me.mind.focus.forget();
    if !me.is_player() {
        *me = Animal::vacant(me.species, me.id.saturating_add(pools.tables.layout.generation));
        pools.clear_columns(slot);
    }
}

pub(crate) fn report_killed(pools: &mut Pools<'_>, slot: usize, events: &mut Events<'_>) {
    report(pools, slot, Cause::Killed(pools.animals[slot].mind.focus.target.get()), events);
}

pub(super) fn perish(pools: &mut Pools<'_>, slot: usize, cause: Cause, events: &mut Events<'_>) {
    die(pools, slot, None);
    report(pools, slot, cause, events);
}

#[inline(never)]
fn report(pools: &mut Pools<'_>, slot: usize, cause: Cause, events: &mut Events<'_>) {
    let (Animal { species, position, .. }, portions) = (pools.animals[slot], pools.kind_of(slot).carcass());
    let_go(pools, slot, events).ok();
    brain::end_order(pools, slot, Ending::Died, events);
    events(Event::Died {
        creature: pools.animals[slot].id(),
        species: SpeciesId::new(species),
        position,
        cause,
    });
    if let Some(carcass) = items::fresh(&pools.tables, ItemId::CARCASS, Who::NOBODY).filter(|_| portions > 0)
    {
        // With no room for it, there is no carcass.
        items::put_down(pools, position, ItemDetails { portions, species, ..carcass }).ok();
    }
    bury(pools, slot);
}

/// Puts down what it carries. There is always room, unless the world was saved with a larger limit or under other
/// rules. If there is none, it holds on.
pub(crate) fn let_go(pools: &mut Pools<'_>, slot: usize, events: &mut Events<'_>) -> Result<(), Refused> {
    let Some(item) = pools.view().cell::<Cargo>(slot).and_then(Cargo::get) else { return Ok(()) };
    let (creature, position) = (pools.animals[slot].id(), pools.animals[slot].position);
    items::put_down(pools, position, ItemDetails { giver: Who::some(creature), ..item })?;
    pools.put(slot, Cargo::zeroed());
    events(Event::Dropped { creature, item: item.kind(), position });
    Ok(())
}
