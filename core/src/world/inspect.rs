//! Reading a world.

use super::container::World;
use super::creature::Creature;
use super::ids::{CreatureId, ItemId, SpeciesId, TerrainId};
use super::limits::MAX_PLAYERS;
use super::store::{
    CreatureData, Footing, ItemDetails, Land, Population, Projectile, SpeciesData, Stop, Tables, Tally,
};
use crate::map::{Grid, Tile};
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::Node;
use crate::senses::{Print, Slot};
use crate::work::{self, Task};

impl<M: AsRef<[u32]>> World<M> {
    /// How many ticks have passed. It wraps after four and a half years, and nothing minds.
    pub const fn now(&self) -> u32 {
        self.clock.now
    }

    /// The width and height of the map in tiles.
    pub const fn size(&self) -> (u16, u16) {
        (self.layout.outline.width, self.layout.outline.height)
    }

    /// How light it is, by what the game has set and the time of day.
    pub const fn light(&self) -> Score {
        self.clock.daylight(self.layout.day)
    }

    /// How many path searches have found their goal. The count wraps.
    pub const fn paths_found(&self) -> u32 {
        self.clock.paths_found
    }

    /// The players in order, alive or not.
    pub fn players(&self) -> impl Iterator<Item = Creature<'_>> {
        let joined = self.pool::<Tally>()[0].spawned as usize;
        self.pool().iter().take(joined.min(MAX_PLAYERS)).map(|one| Creature::new(one, self.block()))
    }

    /// One of the players.
    pub fn player(&self, index: usize) -> Option<Creature<'_>> {
        self.players().nth(index)
    }

    /// The creatures that are alive or [downed](Creature::is_downed), players apart, grouped by species.
    pub fn creatures(&self) -> impl Iterator<Item = Creature<'_>> {
        let creatures = &self.pool::<CreatureData>()[MAX_PLAYERS..];
        work::note(Task::Listing, creatures.len());
        creatures
            .iter()
            .filter(|one| one.is_alive() || one.is_downed())
            .map(|one| Creature::new(one, self.block()))
    }

    /// The first player or creature that has a [tag](Self::set_tag).
    pub fn tagged(&self, tag: u32) -> Option<Creature<'_>> {
        self.players().chain(self.creatures()).find(|one| one.tag() == Some(tag))
    }

    /// A player, or a creature while it is alive or downed.
    pub fn creature(&self, id: CreatureId) -> Option<Creature<'_>> {
        let one: &CreatureData = self.pool().get(self.layout.slot(id))?;
        let is_there =
            one.is_alive() || one.is_downed() || one.is_player() && self.player(one.id as usize).is_some();
        (is_there && one.id == id.get()).then_some(Creature::new(one, self.block()))
    }

    /// Whether its scene has a species.
    pub fn has_species(&self, species: SpeciesId) -> bool {
        species.index() < self.pool::<Tally>().len()
    }

    /// How many of a species are alive.
    pub fn population(&self, species: SpeciesId) -> u32 {
        self.pool::<Tally>().get(species.index()).map_or(0, |tally| tally.alive)
    }

    /// Every footprint, grouped by species and oldest first.
    pub fn prints(&self) -> impl Iterator<Item = Footprint> + '_ {
        let slots = self.pool::<Slot>();
        let species = self.pool::<Population>().iter().zip(self.pool::<Tally>());
        (0..).zip(species).flat_map(move |(index, (population, tally))| {
            let species = SpeciesId::new(index);
            tally
                .ring
                .prints(&slots[population.prints.range()])
                .map(move |print| Footprint { print, species })
        })
    }

    /// The shots in flight.
    pub fn shots(&self) -> impl Iterator<Item = Shot> + '_ {
        let tables = Tables::of(self.block());
        self.pool::<Projectile>()[..self.clock.shots.into()]
            .iter()
            .map(move |shot| Shot(*shot, tables.shooter(shot).shot_speed()))
    }

    /// Where bait lies, oldest first.
    pub fn baits(&self) -> impl Iterator<Item = Vector> + '_ {
        self.items().filter(|item| item.kind() == ItemId::BAIT).map(|item| item.position)
    }

    /// The items on the ground, bait among them, oldest first.
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        self.block().items(self.clock.items).map(|(position, details)| Item { position, details })
    }

    /// Every node of every route, with the one after it.
    pub fn nodes(&self) -> impl Iterator<Item = (Node, Option<Node>)> + '_ {
        let stops = self.pool::<Stop>();
        stops.iter().map(|stop| (stop.node, stop.next.get().map(|next| stops[usize::from(next)].node)))
    }

    /// The terrain of a tile on the map.
    #[inline]
    pub fn terrain(&self, tile: Tile) -> Option<TerrainId> {
        self.land(0).get(tile).map(|byte| TerrainId::new(byte & 0x0F))
    }

    /// Whether a tile has food on it now.
    #[inline]
    pub fn has_food(&self, tile: Tile) -> bool {
        self.land(0).get(tile).is_some_and(|byte| Land::feeds(byte, self.layout.grows_food))
    }

    /// The map as a species meets it, for sight, collision and path search, with the pace of each terrain.
    pub fn grid(&self, species: SpeciesId) -> impl Grid + '_ {
        let data = self.pool::<SpeciesData>()[..self.pool::<Population>().len()].get(species.index());
        let land = self.land(data.map_or(self.layout.solid, |data| data.closed));
        let grounds = if data.is_some_and(|data| data.flies()) { &[] } else { self.pool() };
        Footing { land, grounds, hazard: None, keeps_to_cover: false }
    }

    #[inline]
    pub(super) fn land(&self, closed: u16) -> Land<'_> {
        self.layout.land(self.pool(), closed)
    }
}

/// A footprint in a [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    print: Print,
    species: SpeciesId,
}

impl Footprint {
    /// Where it is.
    #[inline]
    pub const fn position(&self) -> Vector {
        self.print.position()
    }

    /// Which way its owner faced.
    pub const fn heading(&self) -> Angle {
        self.print.heading()
    }

    /// Its owner's species.
    pub const fn species(&self) -> SpeciesId {
        self.species
    }

    /// Who left it.
    pub const fn owner(&self) -> CreatureId {
        CreatureId::new(self.print.owner())
    }

    /// Its place in its owner's trail. The count wraps.
    pub const fn sequence(&self) -> u8 {
        self.print.sequence()
    }

    /// The share of its lifetime that is left.
    pub const fn freshness(&self) -> Score {
        self.print.freshness()
    }
}

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot(Projectile, Length);

impl Shot {
    /// Where it is.
    pub const fn position(&self) -> Vector {
        self.0.position
    }

    /// Where to draw it between ticks, as for a [creature](Creature::position_between).
    pub fn position_between(&self, share: Score) -> Vector {
        self.0.position - Vector::polar(self.0.heading, self.1 * share.complement())
    }

    /// Which way it flies.
    pub const fn heading(&self) -> Angle {
        self.0.heading
    }

    /// The species that fired it.
    pub const fn species(&self) -> SpeciesId {
        SpeciesId::new(self.0.species)
    }
}

/// An item on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    position: Vector,
    details: ItemDetails,
}

impl Item {
    /// Where it is.
    pub const fn position(&self) -> Vector {
        self.position
    }

    /// What it is.
    pub const fn kind(&self) -> ItemId {
        self.details.kind()
    }

    /// How many mouthfuls are left of it.
    pub const fn portions(&self) -> u16 {
        self.details.portions()
    }

    /// Of a creature's carcass, its species.
    pub fn species(&self) -> Option<SpeciesId> {
        self.details.species()
    }
}
