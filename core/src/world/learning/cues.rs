//! Noticing cues, and what follows them.

use super::{lessons, training};
use crate::map::Tile;
use crate::math::{Angle, Length, Vector};
use crate::mind::{Association, Cues, Outcome, Rates, Strength};
use crate::senses::{Call, RecentCalls, Zone};
use crate::world::ids::{CallId, SpeciesId, TerrainId};
use crate::world::scene::step::TargetKind;
use crate::world::sense;
use crate::world::store::{CreatureView, Flags, Learner, Pools, Topic};

/// It keeps away from a terrain that predicts harm this strongly.
const DREAD: Strength = Strength::percent(25);

/// The place of a call among a creature's cues.
pub(super) fn of_call(creature: &CreatureView<'_>, call: CallId) -> Option<u8> {
    let cues = creature.world.tables.cues(creature.me.species);
    cues.iter().position(|cue| cue.target == TargetKind::Call(call).packed()).map(|cue| cue as u8)
}

/// It says whether the cue is new to the trial. One that leads it to expect something is worth a thought.
pub(super) fn notice(pools: &mut Pools<'_>, slot: usize, cue: u8) -> bool {
    let cues = pools.column::<Association>(slot);
    let is_new = Cues(&mut *cues).notice(cue.into());
    if is_new && cues[usize::from(cue)].predicts_something() {
        pools.creatures[slot].mind.stir();
    }
    is_new
}

/// Notices every cue among the calls in the air, though it keeps only one call in mind.
#[inline(never)]
pub(super) fn listen(pools: &mut Pools<'_>, slot: usize) {
    if pools.view().region.pool::<Call>().first().is_none_or(|call| call.ticks_left == 0) {
        return;
    }
    let (creature, mut heard) = (&pools.creature(slot), 0_u16);
    for call in
        RecentCalls(creature.world.region.pool::<Call>()).sounding().filter(|_| creature.heard().is_some())
    {
        if let Some(cue) = of_call(creature, CallId::new(call.name() as u8)) {
            heard |= u16::from(call.caller() != creature.me.id && call.reaches(creature.me.position)) << cue;
        }
    }
    members(heard).for_each(|cue| _ = notice(pools, slot, cue));
}

/// Notices the species, items and terrains that are its cues. One that has just appeared may prompt a trick.
#[inline(never)]
pub(super) fn look(pools: &mut Pools<'_>, slot: usize, learner: &Learner) {
    let (creature, mut sensed) = (&pools.creature(slot), 0_u16);
    let cues: &[Topic] = pools.tables.run(learner.cues);
    let mut terrains = None;
    for (place, (cue, own)) in cues.iter().zip(creature.column::<Association>()).enumerate() {
        let is_here = own.is_worth_noticing()
            && match cue.target.get() {
                TargetKind::Terrain(terrain) => {
                    let near = || terrains_near(creature, creature.me.position, learner.near);
                    *terrains.get_or_insert_with(near) & bit(terrain) != 0
                }
                TargetKind::Species(species) => senses_any(creature, species),
                TargetKind::Item(item) => {
                    creature.cargo() == Some(item) || sense::senses_item(creature, item)
                }
                _ => false,
            };
        sensed |= u16::from(is_here) << place;
    }
    for cue in members(sensed) {
        if notice(pools, slot, cue) {
            training::consider(pools, slot, Some(cue));
        }
    }
}

fn members(set: u16) -> impl Iterator<Item = u8> {
    (0..).take_while(move |&place| u32::from(set) >> place != 0).filter(move |&place| set >> place & 1 != 0)
}

const fn bit(terrain: TerrainId) -> u16 {
    1 << (terrain.index() & 15)
}

fn senses_any(creature: &CreatureView<'_>, species: SpeciesId) -> bool {
    let heeded = creature
        .focus_target()
        .filter(|target| target.is_sensed)
        .and_then(|target| creature.world.find(target.who?));
    heeded.is_some_and(|slot| usize::from(creature.world.creatures[slot].species) == species.index())
        || sense::senses_species(creature, species)
}

/// The set of terrains that are up to so many tiles from a place.
#[inline(never)]
fn terrains_near(creature: &CreatureView<'_>, place: Vector, near: u8) -> u16 {
    let (land, near) = (creature.land(), usize::from(near));
    let Some(Tile { x, y }) = Tile::at(place) else { return 0 };
    let (x, y, width) = (usize::from(x), usize::from(y), usize::from(land.width));
    let (left, right) = (x.saturating_sub(near), width.min(x + near + 1));
    let rows = (y.saturating_sub(near)..y + near + 1)
        .map_while(|row| land.tiles.get(row * width + left..row * width + right));
    rows.fold(0, |set, row| row.iter().fold(set, |set, &tile| set | bit(TerrainId::new(tile))))
}

/// The set of terrains from which it expects harm. In great need, there are none.
#[inline(never)]
fn dreaded(creature: &CreatureView<'_>) -> u16 {
    let mut terrains = 0;
    for (place, own) in creature.column::<Association>().iter().enumerate() {
        if own.reaches(Outcome::Harm, DREAD)
            && !creature.me.has(Flags::PRESSED)
            && let TargetKind::Terrain(terrain) =
                creature.world.tables.cues(creature.me.species)[place].target.get()
        {
            terrains |= bit(terrain);
        }
    }
    terrains
}

#[inline(never)]
fn is_by(creature: &CreatureView<'_>, place: Vector, terrains: u16) -> bool {
    terrains_near(creature, place, creature.world.tables.learner(creature.me.species).near) & terrains != 0
}

pub(super) fn dreads(creature: &CreatureView<'_>, place: Vector) -> bool {
    let terrains = dreaded(creature);
    terrains != 0 && is_by(creature, place, terrains)
}

pub(super) fn balks(creature: &CreatureView<'_>, direction: Angle) -> bool {
    let (here, terrains) = (creature.me.position, dreaded(creature));
    terrains != 0
        && is_by(creature, here + Vector::polar(direction, Length::from_tiles(1)), terrains)
        && !is_by(creature, here, terrains)
}

/// A step of its trial.
#[inline]
pub(super) fn step(pools: &mut Pools<'_>, slot: usize, rates: Rates) {
    let cues = pools.column::<Association>(slot);
    if cues.iter().any(|&cue| cue.is_ending() && cue.predicts_something()) {
        lessons::change_cues(pools, slot, &|mut cues| cues.step(rates));
    } else {
        Cues(cues).step(rates);
    }
}

/// Food or harm has come. Harm makes it look round first, as what brought it may have only just appeared.
pub(crate) fn experience(pools: &mut Pools<'_>, slot: usize, outcome: Outcome) {
    let learner = pools.tables.learner(pools.creatures[slot].species);
    if outcome == Outcome::Harm {
        look(pools, slot, learner);
    }
    if Cues(&*pools.column::<Association>(slot)).awaits(outcome) {
        lessons::change_cues(pools, slot, &|mut cues| cues.experience(outcome, learner.rates));
    }
}

/// A threat that it first notices inside its yellow zone has ambushed it.
pub(super) fn note_sighting(pools: &mut Pools<'_>, slot: usize) {
    let me = &pools.creatures[slot];
    let is_ambushed = me.mind.focus.fears() && me.mind.focus.zone() >= Zone::Yellow;
    if is_ambushed && pools.tables.learner(me.species).ambush_is_harm != 0 {
        experience(pools, slot, Outcome::Harm);
    }
}
