//! What each creature has besides its body: needs, traits, a state, cargo, memories, lessons and an order.

use super::super::extras::{self, NEEDS, TRAITS, state_named};
use super::super::lessons;
use super::super::schema::{Extra, Thing};
use super::change::{Change, Loss};
use super::migration::Migration;
use super::saved::{Entry, Someone};
use crate::math::{Score, Vector};
use crate::senses::{Acquaintance, KnownPlace, Landmark};
use crate::world::ids::{CallId, CreatureId, ItemId, SpeciesId, TerrainId};
use crate::world::scene::Scene;
use crate::world::scene::role::Role;
use crate::world::scene::step::TargetKind;
use crate::world::setup::name_hash;
use crate::world::store::{Cargo, Lineage, OrderData, OrderKind, Tag, Who};

impl<'a> Migration<'_, '_, 'a> {
    /// Everyone must have been seated, since memories are of ids.
    #[inline(never)]
    pub(super) fn return_belongings(&mut self) {
        self.saved.each(|entry| {
            let Entry::Someone(one) = entry else { return };
            let Some(slot) = self.find(one.id) else {
                // One that is dropped leaves what it carried, as if it had died.
                return one.extras().for_each(|extra| {
                    if let Extra::Cargo(thing) = extra {
                        self.lay_item(one.position(), &thing);
                    }
                });
            };
            let mut has_forgotten = false;
            for extra in one.extras() {
                match self.give(&one, slot, &extra) {
                    Some(Loss::Memories) if core::mem::replace(&mut has_forgotten, true) => {}
                    Some(what) => {
                        (self.report)(Change::Lost { creature: self.pools.creatures[slot].id(), what })
                    }
                    None => {}
                }
            }
        });
    }

    /// Gives a creature one extra, and says what is lost of it.
    #[inline(never)]
    fn give(&mut self, one: &Someone<'_>, slot: usize, extra: &Extra) -> Option<Loss<'a>> {
        let (tables, species) = (&self.pools.tables, self.pools.creatures[slot].species);
        let old = |name: u32| old_name(self.saved.scene, one.species, extra, name);
        let loss = match *extra {
            Extra::End | Extra::Driven { .. } | Extra::Down { .. } | Extra::Endings { .. } => None,
            Extra::Tag(_) => (tables.share::<Tag>(species).width() == 0).then_some(Loss::Tag),
            Extra::Order { kind, who, at, foe, is_cancelled } => {
                let [who, foe] = [who, foe].map(|id| id.map(|id| self.new_id(id)));
                return self.command(slot, &Extra::Order { kind, who, at, foe, is_cancelled });
            }
            Extra::Need { name, .. } => {
                extras::find(tables, species, NEEDS, name).is_none().then(|| Loss::Need(old(name)))
            }
            Extra::Trait { name, .. } => {
                extras::find(tables, species, TRAITS, name).is_none().then(|| Loss::Trait(old(name)))
            }
            Extra::State { now, chosen, .. } => {
                let gone = now
                    .into_iter()
                    .chain(chosen)
                    .find(|&name| state_named(tables, species, Some(name)).is_none());
                gone.map(|name| Loss::State(old(name)))
            }
            Extra::Cue { .. } | Extra::Trick { .. } => {
                self.lost_lesson(one, species, extra).map(Loss::Lesson)
            }
            Extra::Cargo(ref thing) => return self.hand(slot, thing),
            Extra::Parent(parent) => {
                let parent = Who::some(CreatureId::new(self.new_id(parent)));
                return fill(self.pools.cell(slot), Lineage { parent });
            }
            Extra::Acquaintance { who, trust, .. } => {
                return self.acquaint(slot, Acquaintance::new(self.new_id(who), Score::from_bits(trust)));
            }
            Extra::Landmark { landmark, position: (x, y), ticks_left, .. } => {
                return self.remind(slot, KnownPlace { x, y, landmark, ticks_left });
            }
        };
        let restored = extras::restore(self.pools, slot, extra, true);
        debug_assert_eq!(restored, Ok(()), "the snapshot was checked");
        loss
    }

    /// The name of the cue or the trick for want of which something that was learnt is lost.
    #[inline(never)]
    fn lost_lesson(&self, one: &Someone<'_>, species: u8, extra: &Extra) -> Option<&'a str> {
        let tables = &self.pools.tables;
        let is_gone = |name: &u32| lessons::find(tables.cues(species), *name).is_none();
        let hash = match *extra {
            Extra::Cue { name, strengths, .. } => {
                Some(name).filter(|name| strengths != [0; 2] && is_gone(name))
            }
            Extra::Trick { links, .. } if links.iter().all(|link| link.1 == 0) => None,
            Extra::Trick { name, .. } if lessons::find(tables.tricks(species), name).is_none() => {
                return Some(old_name(self.saved.scene, one.species, extra, name));
            }
            Extra::Trick { links, .. } => links.iter().filter_map(|link| link.0).find(is_gone),
            _ => None,
        }?;
        Some(old_cue_name(self.saved.scene, hash))
    }

    /// An order about someone who is gone is kept, and then fails as it would have had they died.
    fn command(&mut self, slot: usize, saved: &Extra) -> Option<Loss<'a>> {
        extras::restore(self.pools, slot, saved, true).ok();
        let (layout, is_armed) = (self.pools.tables.layout, self.pools.species_of(slot).is_armed());
        let Some(order) = self.pools.cell::<OrderData>(slot) else {
            return matches!(saved, Extra::Order { kind, .. } if kind.get().is_some()).then_some(Loss::Order);
        };
        let is_fight = matches!(order.kind(), Some(OrderKind::Attack | OrderKind::Defend));
        if is_fight && !is_armed || order.place().is_some_and(|at| !layout.reaches(at)) {
            *order = order.replaced(None);
            return Some(Loss::Order);
        }
        None
    }

    #[inline(never)]
    fn hand(&mut self, slot: usize, thing: &Thing) -> Option<Loss<'a>> {
        match (self.item(thing), self.pools.cell(slot)) {
            (Some(item), Some(cargo)) => {
                *cargo = Cargo { item };
                return None;
            }
            (Some(_), None) => self.lay_item(self.pools.creatures[slot].position, thing),
            (None, _) => {}
        }
        Some(Loss::Cargo(self.old_item_name(thing)))
    }

    /// With a shorter memory, it keeps those whom it feels most about.
    fn acquaint(&mut self, slot: usize, known: Acquaintance) -> Option<Loss<'a>> {
        let strength = |entry: &Acquaintance| entry.liking.unsigned_abs();
        let weakest = self.pools.column::<Acquaintance>(slot).iter_mut().min_by_key(|entry| strength(entry));
        let is_full = weakest.as_deref().is_none_or(|entry| strength(entry) > 0);
        fill(weakest.filter(|entry| strength(entry) < strength(&known)), known);
        is_full.then_some(Loss::Memories)
    }

    /// With a shorter memory, it keeps the freshest places.
    fn remind(&mut self, slot: usize, mut place: KnownPlace) -> Option<Loss<'a>> {
        if let Landmark::Other(old) = Landmark::from_bits(place.landmark) {
            let Some(&Some(terrain)) = self.terrains.get(usize::from(old)) else {
                return Some(Loss::Memories);
            };
            place.landmark = Landmark::Other(terrain.index() as u8).to_bits();
        }
        if !self.pools.tables.layout.reaches(Vector::from_pixels(place.x.into(), place.y.into())) {
            return Some(Loss::Memories);
        }
        let stalest = self.pools.column::<KnownPlace>(slot).iter_mut().min_by_key(|entry| entry.ticks_left);
        let is_full = stalest.as_deref().is_none_or(|entry| entry.ticks_left > 0);
        fill(stalest.filter(|entry| entry.ticks_left < place.ticks_left), place);
        is_full.then_some(Loss::Memories)
    }
}

/// Puts a memory in its cell, if there is one.
fn fill<T>(cell: Option<&mut T>, memory: T) -> Option<Loss<'static>> {
    let Some(cell) = cell else { return Some(Loss::Memories) };
    *cell = memory;
    None
}

#[inline(never)]
fn old_name<'a>(scene: &Scene<'a>, species: u8, extra: &Extra, hash: u32) -> &'a str {
    let Some(own) = &scene.lives.as_ref().and_then(|lives| lives.species.nth(species.into())) else {
        return "";
    };
    let is_it = |name: &&str| name_hash(name) == hash;
    let name =
        match extra {
            Extra::Need { .. } => own.needs.iter().map(|need| need.name).find(is_it),
            Extra::Trait { .. } => own.traits.iter().map(|own| own.name).find(is_it),
            Extra::Trick { .. } => own.reactions.iter().find(is_it).or_else(|| {
                (0..).map_while(Role::from_repr).map(|role| -> &'a str { role.name() }).find(is_it)
            }),
            _ => own.states.iter().map(|state| state.name).find(is_it),
        };
    name.unwrap_or_default()
}

/// A cue has the name of the call, the species, the item or the terrain that it is of.
#[inline(never)]
fn old_cue_name<'a>(scene: &Scene<'a>, hash: u32) -> &'a str {
    let sorts: [fn(u8) -> TargetKind; 4] = [
        |place| TargetKind::Call(CallId::new(place)),
        |place| TargetKind::Species(SpeciesId::new(place)),
        |place| TargetKind::Item(ItemId::new(place)),
        |place| TargetKind::Terrain(TerrainId::new(place)),
    ];
    let mut names = sorts.into_iter().flat_map(|sort| {
        (0..).map(move |place| scene.cue_name(sort(place))).take_while(|name| !name.is_empty())
    });
    names.find(|name| name_hash(name) == hash).unwrap_or_default()
}
