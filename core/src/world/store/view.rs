//! Reading a world: its tables, and all of its state.

use super::columns::StateData;
use super::compact::Spot;
use super::creature::CreatureData;
use super::creature_view::CreatureView;
use super::item::ItemDetails;
use super::item_index::{ItemIndex, ItemNumber};
use super::land::{Ground, Land};
use super::layout::Layout;
use super::learner::{Learner, Topic};
use super::pool::{Column, Pool, Pooled};
use super::reaction::{ReactionView, Row, Stated};
use super::region::Region;
use super::tables::{Interests, Lists, Population, Rate, Share, ShortSpan, SpeciesData, StateRule};
use super::things::{Clock, Projectile};
use crate::math::{Score, Vector};
use crate::mind::Factor;
use crate::motion::Atlas;
use crate::senses::Cells;
use crate::world::ids::{CreatureId, StateId};
use crate::world::scene::step::Step;

/// The pools that never change, with the busiest at hand.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) populations: &'a [Population],
    /// Each species as its usual self, and then each state.
    pub(crate) species: &'a [SpeciesData],
    pub(crate) grounds: &'a [Ground],
    pub(super) rows: &'a [Row],
    stated: &'a [Stated],
    lists: &'a [Lists],
    pub(super) factors: &'a [Factor],
    pub(super) steps: &'a [Step],
    pub(super) shares: &'a [Share],
    pub(crate) region: Region<'a, &'a [u32]>,
}

impl<'a> Tables<'a> {
    pub(crate) fn of(region: Region<'a, &'a [u32]>) -> Self {
        Self {
            layout: region.layout,
            populations: region.pool(),
            species: region.pool(),
            grounds: region.pool(),
            rows: region.pool(),
            stated: region.pool(),
            lists: region.pool(),
            factors: region.pool(),
            steps: region.pool(),
            shares: region.pool(),
            region,
        }
    }

    pub(crate) fn run<T: Pooled>(&self, run: ShortSpan) -> &'a [T] {
        &self.region.pool()[run.range()]
    }

    /// The record in a place of a table, which is zeros beyond its end.
    pub(crate) fn get<T: Pooled>(&self, place: usize) -> T {
        self.region.pool().get(place).copied().unwrap_or_else(T::zeroed)
    }

    /// A species' share of a column.
    #[inline]
    pub(crate) fn share<T: Column>(&self, species: u8) -> Share {
        self.share_of_column(T::PLACE, species)
    }

    /// This is apart from the type of record, so that a build for size has one copy.
    #[inline]
    pub(super) fn share_of_column(&self, column: usize, species: u8) -> Share {
        self.layout.share_of_column(self.shares, column, species)
    }

    pub(crate) fn lists(&self, species: u8) -> &'a Lists {
        self.lists.get(usize::from(species)).unwrap_or(Lists::NONE)
    }

    pub(crate) fn states(&self, species: u8) -> &'a [StateRule] {
        self.run(self.lists(species).states)
    }

    /// How a species learns.
    #[inline]
    pub(crate) fn learner(&self, species: u8) -> &'a Learner {
        self.region.pool().get(usize::from(species)).unwrap_or(Learner::NONE)
    }

    pub(crate) fn cues(&self, species: u8) -> &'a [Topic] {
        self.run(self.learner(species).cues)
    }

    pub(crate) fn tricks(&self, species: u8) -> &'a [Topic] {
        self.run(self.learner(species).tricks)
    }

    /// The rates of a species' needs in a state, or as its usual self.
    pub(crate) fn rates(&self, species: u8, state: Option<StateId>) -> &'a [Rate] {
        let lists = self.lists(species);
        let before = state
            .filter(|state| state.index() < lists.states.range().len())
            .map_or(0, |state| 1 + state.index());
        let usual = lists.rates.range();
        &self.region.pool()[usual.start + before * usual.len()..][..usual.len()]
    }

    /// The place in [`species`](Self::species) of one in a state, or as its usual self.
    pub(crate) fn place_of(&self, species: u8, state: Option<StateId>) -> usize {
        let state = state.and_then(|state| self.lists(species).states.place(state.index()));
        state.map_or(species.into(), |state| self.populations.len() + state)
    }

    /// The places there of a species as its usual self and in each state.
    pub(crate) fn places_of(&self, species: u8) -> impl Iterator<Item = usize> + use<> {
        let (states, after) = (self.lists(species).states.range(), self.populations.len());
        core::iter::once(species.into()).chain(after + states.start..after + states.end)
    }

    /// A row of a species' table.
    #[inline]
    pub(crate) fn reaction(&'a self, species: &SpeciesData, row: usize) -> Option<ReactionView<'a>> {
        let place = species.rows.place(row)?;
        Some(ReactionView::new(self, self.rows.get(place)?, self.stated.get(place)))
    }

    /// The set of species that a shot can hit: a player's hits any creature, and a creature's hits players
    /// and the species that it hunts, fears, is hunted by or names in a step.
    pub(crate) fn victims(&self, shot: &Projectile) -> u32 {
        let own = self.shooter(shot);
        let named = self.get::<Interests>(shot.species.into()).species;
        if shot.species == 0 { !1 } else { 1 | own.eats | own.attacks | own.fears | own.menaces | named }
    }

    /// The species that fired a shot, as it was then.
    pub(crate) fn shooter(&self, shot: &Projectile) -> &'a SpeciesData {
        &self.species[self.place_of(shot.species, shot.state.get().map(StateId::new))]
    }
}

/// A whole world, to be read.
#[derive(Clone, Copy)]
pub(crate) struct WorldView<'a> {
    pub(crate) tables: &'a Tables<'a>,
    pub(crate) clock: &'a Clock,
    pub(crate) creatures: &'a [CreatureData],
    pub(crate) tiles: &'a [u8],
    pub(crate) region: Region<'a, &'a [u32]>,
}

impl<'a> WorldView<'a> {
    pub(crate) fn creature(&self, slot: usize) -> CreatureView<'a> {
        CreatureView { me: &self.creatures[slot], species: self.species_of(slot), slot, world: *self }
    }

    /// The place in [`Tables::species`] of how a creature behaves now.
    #[inline]
    pub(super) fn place_of(&self, slot: usize) -> usize {
        let me = &self.creatures[slot];
        if me.is_in_a_state() { self.place_in_state(slot) } else { me.species.into() }
    }

    /// The state that a creature is in, unless it is its usual self.
    #[inline]
    pub(crate) fn state_of(&self, slot: usize) -> Option<StateId> {
        if self.creatures[slot].is_in_a_state() { self.cell(slot).and_then(StateData::state) } else { None }
    }

    pub(super) fn place_in_state(&self, slot: usize) -> usize {
        self.tables.place_of(self.creatures[slot].species, self.cell(slot).and_then(StateData::state))
    }

    #[inline]
    pub(crate) fn species_of(&self, slot: usize) -> &'a SpeciesData {
        &self.tables.species[self.place_of(slot)]
    }

    pub(crate) fn column<T: Column>(&self, slot: usize) -> &'a [T] {
        self.region.cells(self.tables.share::<T>(self.creatures[slot].species), slot)
    }

    pub(crate) fn cell<T: Column>(&self, slot: usize) -> Option<T> {
        self.region.cell(self.tables.share::<T>(self.creatures[slot].species), slot).copied()
    }

    /// The slot of the living creature with an id.
    #[inline]
    pub(crate) fn find(&self, id: CreatureId) -> Option<usize> {
        let slot = self.tables.layout.slot(id);
        self.creatures.get(slot).is_some_and(|other| other.id() == id && other.is_alive()).then_some(slot)
    }

    /// The same, but also one that is downed.
    pub(crate) fn find_even_downed(&self, id: CreatureId) -> Option<usize> {
        let slot = self.tables.layout.slot(id);
        let is_there = |other: &CreatureData| other.id() == id && (other.is_alive() || other.is_downed());
        self.creatures.get(slot).is_some_and(is_there).then_some(slot)
    }

    /// Who leads the band of companions that a creature is in, or else the creature itself. Only a scene with orders links
    /// the code that finds out.
    #[inline(never)]
    pub(crate) fn chief_of(&self, slot: usize) -> CreatureId {
        let me = &self.creatures[slot];
        let orders = self.tables.layout.engine.orders(&self.tables.species[usize::from(me.species)]);
        orders.map_or(me.id(), |orders| (orders.chief)(self, slot))
    }

    /// Who is where, as it was at the end of the last tick.
    #[inline]
    pub(crate) fn neighbours(&self) -> Cells<'a> {
        Cells::over(self.region.words(Pool::Index), self.tables.layout.cells)
    }

    /// A species' path search and store of paths.
    pub(crate) fn atlas(&self, species: usize) -> Atlas<&'a [u32]> {
        let Tables { layout, populations, species: all, .. } = self.tables;
        Atlas(&self.region.words(Pool::Atlases)[layout.search(&populations[species], &all[species])])
    }

    /// The map as bites and shots meet it.
    pub(crate) fn solids(&self) -> Land<'a> {
        let layout = self.tables.layout;
        Land { opaque: layout.solid, ..layout.land(self.tiles, layout.solid) }
    }

    pub(crate) fn light(&self) -> Score {
        self.clock.daylight(self.tables.layout.day)
    }

    /// Whether the sun is coming up or going down.
    pub(crate) fn is_twilight(&self) -> bool {
        ![Score::ZERO, self.clock.light].contains(&self.light())
    }

    pub(crate) fn shots(&self) -> &'a [Projectile] {
        &self.region.pool()[..self.clock.shots.into()]
    }

    /// The shots with their places. If they are more than the `most` that it wants, it is only some, and others in each turn.
    pub(crate) fn some_shots(
        &self,
        turn: u32,
        most: usize,
    ) -> impl Iterator<Item = (usize, &'a Projectile)> + Clone + use<'a> {
        let shots = self.shots();
        let first = if shots.len() > most {
            (turn.wrapping_mul(most as u32) % shots.len() as u32) as usize
        } else {
            0
        };
        (first..shots.len()).chain(0..first).take(most).map(move |place| (place, &shots[place]))
    }

    pub(crate) fn item_index(&self) -> ItemIndex<'a, &'a [ItemNumber]> {
        ItemIndex {
            spots: &self.region.pool::<Spot>()[..self.clock.items.into()],
            numbers: self.region.pool(),
        }
    }

    /// As [`ItemIndex::look`].
    pub(crate) fn look_for_items(
        &self,
        from: Vector,
        turn: u32,
        each: &mut dyn FnMut(usize, Vector) -> i32,
    ) -> bool {
        self.item_index().look(
            self.tables.layout.engine.items().map(|items| items.look_outwards),
            from,
            turn,
            each,
        )
    }

    /// The item in a place of the list.
    pub(crate) fn item(&self, number: usize) -> ItemDetails {
        self.region.pool().get(number).copied().unwrap_or(ItemDetails::BAIT)
    }

    /// The items on the ground, oldest first.
    pub(crate) fn items(&self) -> impl Iterator<Item = (Vector, ItemDetails)> + use<'a> {
        self.region.items(self.clock.items)
    }
}
