//! The creatures and items that an edit adds.
//!
//! A snapshot does not say which spawn a creature came from. So a species gets as many more as its spawns have
//! grown by, from the places that have grown, and a spawn that has only moved adds nobody. So does a kind of item.

use super::change::Change;
use super::migration::Migration;
use crate::math::Random;
use crate::world::effects;
use crate::world::ids::{ItemId, SpeciesId};
use crate::world::refused::Refused;
use crate::world::scene::Scene;
use crate::world::scene::schema::SpawnArea;
use crate::world::setup::{Spots, begin_as, name_hash, spawn_one};
use crate::world::store::{Pools, Tag, Walls, Who};
use crate::world::stored::List;

impl<'a> Migration<'_, '_, 'a> {
    fn report_skipped(&mut self, name: &'a str, count: u32) {
        if count > 0 {
            (self.report)(Change::SpawnSkipped { name, count });
        }
    }

    #[inline(never)]
    pub(super) fn add_creatures(&mut self) {
        let (scene, old) = (self.scene, self.saved.scene);
        for species in 0..self.pools.tables.populations.len() {
            let was = self.species.iter().position(|&new| new.map(SpeciesId::index) == Some(species));
            for (batch, skipped) in growth(|| spawns(old, was), || spawns(scene, Some(species))) {
                self.add_batch(species, batch);
                self.report_skipped(scene.species_name(species), skipped);
            }
        }
    }

    #[inline(never)]
    fn add_batch(&mut self, species: usize, (entry, place, count): Batch) {
        let (scene, mut spots) = (self.scene, Spots::new(place));
        let Some(spawn) = &scene.contents.spawns.nth(entry) else { return };
        let begin = &mut |pools: &mut Pools<'_>, slot| {
            scene
                .lives
                .and_then(|lives| lives.starts.nth(entry))
                .iter()
                .for_each(|start| begin_as(pools, slot, start));
            pools.put(slot, Tag::of(scene.extension.tags.nth(entry).flatten()));
        };
        for _ in 0..count {
            let change = match spawn_one(self.pools, spawn, &mut spots, begin) {
                Ok(slot) => Change::Added { creature: self.pools.creatures[slot].id() },
                Err(why) => Change::NotAdded { name: scene.species_name(species), why },
            };
            (self.report)(change);
        }
    }

    #[inline(never)]
    pub(super) fn add_items(&mut self) {
        let (scene, old) = (self.scene, self.saved.scene);
        let mut random = self.pools.tally(0).random.stream(name_hash(""));
        for (kind, name) in (0..).map_while(|kind| Some((kind, scene.item_name(kind)?))) {
            let was = (0..).map_while(|kind| old.item_name(kind)).position(|own| own == name);
            for ((_, place, count), skipped) in growth(|| placed(old, was), || placed(scene, Some(kind))) {
                let mut spots = Spots::new(place);
                (0..count).for_each(|_| self.add_item(kind, &mut spots, &mut random));
                self.report_skipped(name, skipped);
            }
        }
    }

    #[inline(never)]
    fn add_item(&mut self, kind: usize, spots: &mut Spots, random: &mut Random) {
        let name = self.scene.item_name(kind).unwrap_or_default();
        let item =
            effects::fresh(&self.pools.tables, ItemId::new(kind as u8), Who::NOBODY).ok_or(Refused::Unknown);
        let spot = spots.next(&Walls::of_a_point(self.pools.view().solids()), random).ok_or(Refused::Blocked);
        let change = match spot.and_then(|at| self.put_down(at, item?).map(|()| at)) {
            Ok(position) => Change::ItemAdded { item: name, position },
            Err(why) => Change::NotAdded { name, why },
        };
        (self.report)(change);
    }
}

/// The place of an entry in its scene's list, where it puts some, and how many.
type Batch = (usize, SpawnArea, u32);

fn spawns(scene: &Scene<'_>, species: Option<usize>) -> impl Iterator<Item = Batch> {
    let entries = scene.contents.spawns.iter().enumerate();
    let own = entries.filter(move |(_, spawn)| Some(spawn.species.into()) == species);
    own.map(|(entry, spawn)| (entry, spawn.place, spawn.count))
}

fn placed(scene: &Scene<'_>, item: Option<usize>) -> impl Iterator<Item = Batch> {
    let entries = scene.lives.map_or(List::EMPTY, |lives| lives.placed).iter().enumerate();
    let own = entries.filter(move |(_, placed)| Some(placed.item.into()) == item);
    own.map(|(entry, placed)| (entry, placed.place, placed.count.into()))
}

/// How many to add from each entry whose place has grown, and how many more it would have had.
fn growth<I: Iterator<Item = Batch>>(
    before: impl Fn() -> I,
    now: impl Fn() -> I,
) -> impl Iterator<Item = (Batch, u32)> {
    fn total(batches: impl Iterator<Item = Batch>) -> u32 {
        batches.fold(0, |sum, (_, _, count)| sum.saturating_add(count))
    }
    let mut wanted = total(now()).saturating_sub(total(before()));
    // The entries that the edit has left alone at the start need no search.
    let unchanged = now().zip(before()).take_while(|(new, old)| (new.1, new.2) == (old.1, old.2)).count();
    let batches = now().skip(unchanged).map(move |(entry, place, count)| {
        let so_far = total(now().take_while(|batch| batch.0 <= entry).filter(|batch| batch.1 == place));
        let grown = so_far.saturating_sub(total(before().filter(|batch| batch.1 == place))).min(count);
        let added = grown.min(wanted);
        wanted -= added;
        ((entry, place, added), grown - added)
    });
    batches.filter(|&((_, _, added), skipped)| added + skipped > 0)
}
