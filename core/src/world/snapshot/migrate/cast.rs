//! Who gets which slot and id.
//!
//! An id names a slot, so it can be kept only if that slot still belongs to the creature's species. Every other
//! id in the new world is higher than any in the old, so that an old one never finds a stranger.
//!
//! Until the end, the index of who is where serves as a ledger. Those with new ids fill their species' slots in
//! the order of their old slots, and each writes its old id in the words from the last one's slot to its own. So a
//! binary search finds anyone.

use bytemuck::Zeroable;

use super::super::extras::state_named;
use super::super::read::embody;
use super::super::schema::Extra;
use super::change::{Change, Loss};
use super::ground::{anywhere, nearby};
use super::migration::Migration;
use super::saved::{Entry, Someone};
use crate::math::{Length, Random, Vector};
use crate::senses::Ring;
use crate::world::effects::lifecycle;
use crate::world::ids::CreatureId;
use crate::world::refused::Refused;
use crate::world::setup::name_hash;
use crate::world::store::{CreatureData, Pool, Route, SpeciesData, Spot, StatusFlags, Stop, Tally, Walls};

impl<'p> Migration<'_, 'p, '_> {
    #[inline(never)]
    pub(super) fn seat_everyone(&mut self) {
        let saved = self.saved;
        saved.each(|entry| match entry {
            Entry::Population(0, players) => self.vacate(Random::new(players.random)),
            Entry::Population(old, population) => {
                if let Some(tally) = self.new_species(old).map(|species| self.pools.tally(species)) {
                    (tally.random, tally.spawned) = (Random::new(population.random), population.spawned);
                }
            }
            Entry::Someone(one) => {
                if let Some(slot) = self.own_slot(&one)
                    && let Some(position) = self.footing(&one, self.pools.creatures[slot].species)
                {
                    self.pools.creatures[slot].id = one.id;
                    self.seat(&one, slot, position);
                }
            }
            _ => {}
        });
        saved.each(|entry| {
            if let Entry::Someone(one) = entry
                && self.find(one.id).is_none()
                && let Err(why) = self.renumber(&one)
            {
                let species = self.saved.scene.species_name(one.species.into());
                (self.report)(Change::Dropped { creature: CreatureId::new(one.id), species, why });
            }
        });
    }

    /// The slot of whoever had an id, if they have been seated.
    pub(super) fn find(&self, id: u32) -> Option<usize> {
        let tables = self.pools.tables;
        let slot = tables.layout.slot(CreatureId::new(id));
        let is_kept = |creature: &CreatureData| creature.id == id && !creature.status.is_empty();
        if id <= self.saved.last_id && self.pools.creatures.get(slot).is_some_and(is_kept) {
            return Some(slot);
        }
        let old_slot = |id: u32| self.saved.layout.slot(CreatureId::new(id));
        tables.populations.iter().zip(self.seated).find_map(|(population, seated)| {
            let first = population.slots.start as usize;
            let ledger = &self.pools.region.read().words(Pool::Index)[first..][..seated as usize];
            let place = ledger.partition_point(|&other| old_slot(other) <= old_slot(id)).checked_sub(1)?;
            (ledger[place] == id).then_some(first + place)
        })
    }

    /// What an old id is now. That of someone who is gone stays as it is, and finds nobody.
    pub(super) fn new_id(&self, id: u32) -> u32 {
        self.find(id).map_or(id, |slot| self.pools.creatures[slot].id)
    }

    /// Empties every slot. A new species' random stream comes from the players', and so from the saved seed.
    fn vacate(&mut self, players: Random) {
        let (tables, generation) = (self.pools.tables, self.pools.tables.layout.generation);
        let first_id = (self.saved.last_id | (generation - 1)).saturating_add(1);
        for (species, record) in self.scene.contents.species.iter().enumerate() {
            let (random, first_id) = if species == 0 {
                (players, 0)
            } else {
                (players.stream(name_hash(record.name.bytes())), first_id)
            };
            let ring = Ring::new(tables.species[species].print_lifetime());
            *self.pools.tally(species) = Tally { random, ring, ..Tally::zeroed() };
            for slot in tables.populations[species].slots.range() {
                self.pools.creatures[slot] =
                    CreatureData::vacant(species as u8, first_id.saturating_add(slot as u32));
                self.pools.clear_columns(slot);
            }
        }
    }

    /// The slot in which someone can keep their id.
    fn own_slot(&mut self, one: &Someone<'_>) -> Option<usize> {
        let tables = self.pools.tables;
        let slot = tables.layout.slot(CreatureId::new(one.id));
        let can_keep = match self.new_species(one.species)? {
            0 => one.id < tables.layout.players && one.id == self.pools.tally(0).spawned,
            // With fewer slots to a generation, its successors would get ids that others have had.
            species => {
                tables.populations[species].slots.range().contains(&slot)
                    && tables.layout.generation >= self.saved.layout.generation
            }
        };
        can_keep.then_some(slot)
    }

    fn renumber(&mut self, one: &Someone<'_>) -> Result<(), Refused> {
        let species = self.new_species(one.species).ok_or(Refused::Unknown)?;
        let slots = self.pools.tables.populations[species].slots.range();
        let from = slots.start + self.seated[species] as usize;
        let is_free =
            |creature: &CreatureData| creature.status.is_empty() && creature.id() != CreatureId::NOBODY;
        let position = self.footing(one, species as u8).ok_or(Refused::Blocked)?;
        let slot = (from..slots.end).find(|&slot| species > 0 && is_free(&self.pools.creatures[slot]));
        let slot = slot.ok_or(Refused::Full)?;

        self.pools.region.words_mut(Pool::Index)[from..=slot].fill(one.id);
        self.seated[species] = (slot + 1 - slots.start) as u32;
        (self.report)(Change::Renumbered {
            from: CreatureId::new(one.id),
            to: self.pools.creatures[slot].id(),
        });
        self.seat(one, slot, position);
        Ok(())
    }

    /// How someone will behave, as one of a new species.
    fn behaviour(&self, one: &Someone<'_>, species: u8) -> &'p SpeciesData {
        let tables = self.pools.tables;
        // The last, as that is the one that will stay in its column.
        let states = one.extras().filter_map(|extra| match extra {
            Extra::State { now, .. } => Some(state_named(&tables, species, now)),
            _ => None,
        });
        &tables.species[tables.place_of(species, states.last().flatten())]
    }

    /// Where someone can stand: near where they were, or else near home. A player goes wherever there is room.
    fn footing(&self, one: &Someone<'_>, species: u8) -> Option<Vector> {
        let (data, (x, y)) = (self.behaviour(one, species), one.life.home);
        let (land, radius) = (self.land(data.closed), data.radius());
        if self.is_driven_in_a_wall(one) && self.pools.tables.layout.reaches(one.position()) {
            return Some(one.position());
        }
        nearby(&land, one.position(), radius)
            .or_else(|| nearby(&land, Vector::from_bits(x, y), radius))
            .or_else(|| (species == 0).then(|| anywhere(&land, one.position(), radius))?)
    }

    /// Whether the game's own physics had put someone where the world would not, which is then not overruled.
    #[inline(never)]
    fn is_driven_in_a_wall(&self, one: &Someone<'_>) -> bool {
        let mut records = self.saved.scene.contents.species.iter();
        one.status().contains(StatusFlags::OWNED)
            && records.nth(one.species.into()).is_some_and(|record| {
                let land = self.saved.layout.land(self.saved.tiles, record.closed);
                !Walls::new(land, record.values().radius()).fits(one.position())
            })
    }

    #[inline(never)]
    fn seat(&mut self, one: &Someone<'_>, slot: usize, position: Vector) {
        let (creature, species) = (self.pools.creatures[slot].id(), self.pools.creatures[slot].species);
        let (data, random) = (self.behaviour(one, species), Random::new(one.life.random));
        // Needs and traits that are new are drawn as at a birth.
        self.pools.creatures[slot].random = random;
        lifecycle::endow(self.pools, slot);
        embody(self.pools, slot, data, &one.life, position, one.status());
        let is_alive = self.pools.creatures[slot].is_alive();
        let tally = self.pools.tally(species.into());
        tally.alive += u32::from(is_alive);
        tally.spawned = tally.spawned.wrapping_add((species == 0).into());

        if position != one.position() {
            (self.report)(Change::Moved { creature, from: one.position(), to: position });
        }
        let home = self.pools.creatures[slot].home.position();
        if self.has_changed_at(home) || !self.pools.tables.layout.reaches(home) {
            let open = nearby(&self.land(data.closed), home, Length::ZERO).unwrap_or(position);
            if open != home {
                let open = nearby(&self.land(data.closed), open, data.radius()).unwrap_or(open);
                self.pools.creatures[slot].home = Spot::of(open);
                (self.report)(Change::Lost { creature, what: Loss::Home });
            }
        }
        if let Some(node) = one.life.node {
            let (next, is_same) = self.rejoin(species, node);
            self.pools.put(slot, Route::to(next));
            if !is_same {
                (self.report)(Change::Lost { creature, what: Loss::Route });
            }
        }
    }

    /// The node of a species' routes that is most like an old one, and whether it is in the same place.
    /// Where routes cross, the nodes after them decide.
    fn rejoin(&self, species: u8, old: u16) -> (Option<u16>, bool) {
        let old_node = |place: u16| self.saved.scene.contents.nodes.iter().nth(place.into());
        let Some(was) = old_node(old) else { return (None, false) };
        let (at, then) =
            (was.node().position(), was.next.and_then(old_node).map(|next| next.node().position()));
        let stops = self.pools.tables.region.pool::<Stop>();
        let position = |place: u16| stops[usize::from(place)].node.position();
        let after = |place: u16| stops[usize::from(place)].next.get();

        let spawns = self.scene.contents.spawns.iter().filter(|spawn| spawn.species == species);
        let mut last = None;
        let starts =
            spawns.filter_map(|spawn| spawn.node).filter(|&start| last.replace(start) != Some(start));
        let nodes = starts.flat_map(|start| {
            let next = move |&place: &u16| after(place).filter(|&next| next != start);
            core::iter::successors(Some(start), next).take(stops.len())
        });
        let best = nodes.min_by_key(|&place| {
            let next = after(place).map(position);
            let gap = next.zip(then).map(|(next, then)| next.distance(then));
            (position(place).distance(at), next.is_some() != then.is_some(), gap, place.abs_diff(old))
        });
        (best, best.map(position) == Some(at))
    }
}
