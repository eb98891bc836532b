//! Reading a world.

use super::state::{Animal, Kind, Land, Pool, Projectile, Spot, State, Stop, Tally};
use super::{Creature, CreatureId, MAX_PLAYERS, SpeciesId, TerrainId, World};
use crate::map::{Grid, Tile};
use crate::math::{Angle, Score, Vector};
use crate::motion::Node;
use crate::senses::{Print, Slot};

impl<M: AsRef<[u32]>> World<M> {
    /// How many ticks have passed. It wraps after four and a half years, and nothing minds.
    pub const fn now(&self) -> u32 {
        self.clock.now
    }

    /// The width and height of the map in tiles.
    pub const fn size(&self) -> (u16, u16) {
        (self.layout.width, self.layout.height)
    }

    /// How light it is.
    pub const fn light(&self) -> Score {
        self.clock.light
    }

    /// How many path searches have found their goal. The count wraps.
    pub const fn paths_found(&self) -> u32 {
        self.clock.paths_found
    }

    /// The players in order, alive or not.
    pub fn players(&self) -> impl Iterator<Item = Creature<'_>> {
        let joined = self.pool::<Tally>(Pool::Tallies)[0].spawned as usize;
        self.pool(Pool::Animals).iter().take(joined.min(MAX_PLAYERS)).map(Creature)
    }

    /// One of the players.
    pub fn player(&self, index: usize) -> Option<Creature<'_>> {
        self.players().nth(index)
    }

    /// The living creatures, players apart, grouped by species.
    pub fn creatures(&self) -> impl Iterator<Item = Creature<'_>> {
        let animals = &self.pool::<Animal>(Pool::Animals)[MAX_PLAYERS..];
        animals.iter().filter(|animal| animal.has(State::Alive)).map(Creature)
    }

    /// A player, or a creature while it lives.
    pub fn creature(&self, id: CreatureId) -> Option<Creature<'_>> {
        let animal: &Animal = self.pool(Pool::Animals).get(self.layout.slot(id.get()))?;
        let is_there =
            animal.has(State::Alive) || animal.is_player() && self.player(animal.id as usize).is_some();
        (is_there && animal.id == id.get()).then_some(Creature(animal))
    }

    /// How many of a species are alive.
    pub fn population(&self, species: SpeciesId) -> u32 {
        self.pool::<Tally>(Pool::Tallies).get(species.index()).map_or(0, |tally| tally.alive)
    }

    /// Every footprint, grouped by species and oldest first.
    pub fn prints(&self) -> impl Iterator<Item = Footprint> + '_ {
        let slots = self.pool::<Slot>(Pool::Prints);
        let species = self.pool::<Kind>(Pool::Kinds).iter().zip(self.pool::<Tally>(Pool::Tallies));
        (0..).zip(species).flat_map(move |(index, (kind, tally))| {
            let species = SpeciesId::new(index);
            tally.ring.prints(&slots[kind.prints.range()]).map(move |print| Footprint { print, species })
        })
    }

    /// The shots in flight.
    pub fn shots(&self) -> impl Iterator<Item = Shot> + '_ {
        self.pool(Pool::Shots).iter().take(self.clock.shots.into()).copied().map(Shot)
    }

    /// Where bait lies, oldest first.
    pub fn baits(&self) -> impl Iterator<Item = Vector> + '_ {
        self.pool::<Spot>(Pool::Baits).iter().take(self.clock.baits.into()).map(|spot| spot.position())
    }

    /// Every node of every route, with the one after it.
    pub fn nodes(&self) -> impl Iterator<Item = (Node, Option<Node>)> + '_ {
        let stops = self.pool::<Stop>(Pool::Stops);
        stops.iter().map(|stop| (stop.node, stops.get(stop.next as usize).map(|next| next.node)))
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

    /// The map as a species meets it, for sight, collision and path search.
    pub fn grid(&self, species: SpeciesId) -> impl Grid + '_ {
        self.land(
            self.pool::<Kind>(Pool::Kinds).get(species.index()).map_or(self.layout.solid, |kind| kind.closed),
        )
    }

    #[inline]
    pub(super) fn land(&self, closed: u16) -> Land<'_> {
        self.layout.land(self.pool(Pool::Tiles), closed)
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
pub struct Shot(Projectile);

impl Shot {
    /// Where it is.
    pub const fn position(&self) -> Vector {
        self.0.position
    }

    /// Which way it flies.
    pub const fn heading(&self) -> Angle {
        self.0.heading
    }

    /// The species that fired it.
    pub const fn species(&self) -> SpeciesId {
        SpeciesId::new(self.0.species as u8)
    }
}
