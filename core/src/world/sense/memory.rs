//! Remembering places and individuals.

use super::ground::{Hunt, is_in_plain_reach};
use super::targets::sensed_friend;
use crate::map::Tile;
use crate::math::{Length, Score, Ticks, Vector};
use crate::senses::{Acquaintance, KnownCreatures, KnownPlace, KnownPlaces, Landmark};
use crate::world::event::Event;
use crate::world::ids::CreatureId;
use crate::world::store::{
    CreatureView, FRIEND, Features, Flags, Pools, SLOW_TICK, SpeciesData, share_of_slow_tick,
};

/// It looks round for the terrains that its steps name once in this many ticks, and for one that it knows a place of, in the next.
const SEEKING: u32 = 128;
const KEEPING_UP: u32 = 4 * SEEKING;
/// What it remembers fades once in this many ticks.
const FADING: u16 = 4 * SLOW_TICK;

type Suits<'s> = &'s dyn Fn(Vector) -> bool;

pub(crate) struct Memory {
    pub(crate) nearest: fn(&CreatureView<'_>, Landmark, Suits<'_>) -> Option<Vector>,
    pub(super) is_far_from_friend: fn(&CreatureView<'_>, Vector, bool) -> bool,
    pub(crate) note_friend: fn(&mut Pools<'_>, usize),
    pub(crate) remember: fn(&mut Pools<'_>, usize, Landmark, Vector),
    pub(super) forget: fn(&mut Pools<'_>, usize, Landmark, Vector),
    pub(crate) trust: fn(&mut Pools<'_>, usize, CreatureId, &dyn Fn(Score) -> Score),
    pub(super) fade: fn(&mut Pools<'_>, usize, &SpeciesData, u32),
}

impl Memory {
    pub(crate) const SYSTEM: Self =
        Self { nearest, is_far_from_friend, note_friend, remember, forget, trust, fade };
}

fn nearest(creature: &CreatureView<'_>, landmark: Landmark, suits: Suits<'_>) -> Option<Vector> {
    creature.places().nearest(landmark, creature.me.position, suits)
}

/// In great need, no place is.
fn is_far_from_friend(creature: &CreatureView<'_>, place: Vector, is_engaged: bool) -> bool {
    let sight = creature.species.green();
    let leash = sight + if is_engaged { sight } else { sight * Score::HALF };
    creature.species.is(Features::MINDS_FRIEND)
        && !creature.me.has(Flags::PRESSED)
        && nearest(creature, Landmark::Friend, &|friend| !place.is_within(friend, leash)).is_some()
}

/// A law: out of sight is not gone. It keeps its friend's place in mind until it has been there and found nobody.
fn note_friend(pools: &mut Pools<'_>, slot: usize) {
    let (creature, species) = (pools.creature(slot), pools.species_of(slot));
    let sensed = sensed_friend(&creature);
    let is_here = |place: Vector| place.is_within(creature.me.position, Length::from_pixels(24));
    let is_stale = sensed.is_some()
        || creature.acquaintances().iter().all(|(_, trust)| trust < FRIEND)
        || nearest(&creature, Landmark::Friend, &is_here).is_some();
    let mut places = KnownPlaces(pools.column::<KnownPlace>(slot));
    if is_stale {
        places.forget_all(Landmark::Friend);
    }
    if let Some(friend) = sensed.filter(|_| species.places() > 0) {
        places.remember(Landmark::Friend, friend.at, species.lasts());
    }
}

#[inline(never)]
fn note_terrain(pools: &mut Pools<'_>, slot: usize, terrain: u8) {
    let (creature, landmark) = (pools.creature(slot), Landmark::Other(terrain));
    let is_in_mind = |at: Vector| !at.is_within(creature.me.position, Length::from_pixels(32));
    if !creature.phase().is_multiple_of(KEEPING_UP) && nearest(&creature, landmark, &is_in_mind).is_some() {
        return;
    }
    let found = Hunt {
        terrains: 1 << terrain,
        needs_food: false,
        looks: true,
        goes_round: !creature.me.is_walled_in(),
        within: None,
        suits: &|_| true,
    }
    .run(&creature);
    let has_changed = |at: Vector| {
        at.is_within(creature.me.position, Length::from_pixels(32))
            && Tile::at(at)
                .and_then(|tile| creature.land().get(tile))
                .is_none_or(|byte| byte & 0x0F != terrain)
    };
    // One that it may have no way to does not push out one that it knows.
    let is_known = || nearest(&creature, landmark, &|at| !has_changed(at)).is_some();
    let found = found.filter(|&place| is_in_plain_reach(&creature, place) || !is_known());
    if let Some(at) = nearest(&creature, landmark, &has_changed) {
        forget(pools, slot, landmark, at);
    }
    if let Some(place) = found {
        remember(pools, slot, landmark, place);
    }
}

/// Notes a place, if it has a memory for places of that sort.
fn remember(pools: &mut Pools<'_>, slot: usize, landmark: Landmark, position: Vector) {
    let species = pools.species_of(slot);
    let has_room = species.places() > 0 || matches!(landmark, Landmark::Other(_));
    if has_room && KnownPlaces(pools.column::<KnownPlace>(slot)).remember(landmark, position, species.lasts())
    {
        pools.report(Event::Remembered { creature: pools.creatures[slot].id(), landmark, position });
    }
}

fn forget(pools: &mut Pools<'_>, slot: usize, landmark: Landmark, position: Vector) {
    KnownPlaces(pools.column::<KnownPlace>(slot)).forget(landmark, position);
}

/// Moves its trust in another, if it remembers individuals.
fn trust(pools: &mut Pools<'_>, slot: usize, target: CreatureId, change: &dyn Fn(Score) -> Score) {
    let known = pools.column::<Acquaintance>(slot);
    if !known.is_empty() {
        let trust = change(KnownCreatures(&*known).trust(target.get()));
        KnownCreatures(known).set_sparing(target.get(), trust, |who| CreatureId::new(who).is_player());
        pools.report(Event::Trusted { creature: pools.creatures[slot].id(), target, trust });
    }
}

fn fade(pools: &mut Pools<'_>, slot: usize, species: &SpeciesData, dither: u32) {
    let phase = pools.phase(slot);
    if !phase.is_multiple_of(FADING.into()) {
        return;
    }
    let known = pools.column::<Acquaintance>(slot);
    if !known.is_empty() {
        KnownCreatures(known).fade(
            share_of_slow_tick((species.lasts().get().div_ceil(FADING / SLOW_TICK)).into(), dither)
                * Score::HALF,
        );
    }
    let is_pressed = pools.creatures[slot].has(Flags::PRESSED);
    let mut places = KnownPlaces(pools.column::<KnownPlace>(slot));
    places.pass(Ticks::new(FADING));
    // An old fright does not keep it from what it must have now.
    if is_pressed {
        places.forget_all(Landmark::Danger);
    }
    if species.is(Features::HAS_INTERESTS) && phase.is_multiple_of(SEEKING) {
        let terrains = pools.creature(slot).interests().terrains;
        (0..16)
            .filter(|terrain| terrains >> terrain & 1 != 0)
            .for_each(|terrain| note_terrain(pools, slot, terrain));
    }
}
