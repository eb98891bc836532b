//! The best that a quest's world can be by each stage: what its tiles may be, and who can get where.

use std::collections::BTreeMap;
use std::vec::Vec;

use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{Scene, Species, SpeciesId, Terrain, TerrainId};

use crate::game::{Region, Review};
use crate::modes::quest::clause::{Clause, Name, Sort};
use crate::modes::quest::plan::Plan;

/// A set of terrains.
pub(super) type Terrains = u16;

pub(super) fn only(terrain: TerrainId) -> Terrains {
    1 << terrain.index()
}

/// All of one species or kind of item that there have been.
#[derive(Clone, Default)]
pub(super) struct Stock {
    pub(super) count: u32,
    /// Where they started or were spawned, and how many there.
    pub(super) origins: Vec<(Vec<Tile>, u32)>,
}

pub(super) struct Forecast<'a> {
    plan: &'a Plan,
    pub(super) scene: Scene<'a>,
    pub(super) species: Vec<Species<'a>>,
    /// What each tile may be in this stage, and what it may have been in any so far.
    now: Vec<Terrains>,
    ever: Vec<Terrains>,
    stocks: BTreeMap<(u8, u8), Stock>,
    /// Wherever the player can have got to.
    pub(super) range: Region,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(plan: &'a Plan, review: &Review<'a>) -> Self {
        let scene = review.scene;
        let now: Vec<_> = scene.tiles().map(|(_, terrain)| only(terrain)).collect();
        let mut forecast = Self {
            plan,
            scene,
            species: scene.species().collect(),
            ever: now.clone(),
            now,
            stocks: BTreeMap::new(),
            range: Region::empty(scene.size()),
        };
        review.start().into_iter().for_each(|start| forecast.range.add(start));
        for animal in review.world.creatures() {
            let name = (Sort::Species, animal.species().index() as u8);
            forecast.bring(name, Tile::at(animal.position()).into_iter().collect(), 1);
        }
        for item in review.world.items() {
            let name = (Sort::Item, item.kind().index() as u8);
            forecast.bring(name, Tile::at(item.position()).into_iter().collect(), 1);
        }
        forecast
    }

    fn index(&self, tile: Tile) -> usize {
        usize::from(tile.y) * usize::from(self.scene.size().0) + usize::from(tile.x)
    }

    pub(super) fn bring(&mut self, (sort, number): Name, tiles: Vec<Tile>, count: u32) {
        let stock = self.stocks.entry((sort as u8, number)).or_default();
        stock.count += count;
        stock.origins.push((tiles, count));
    }

    pub(super) fn stock(&self, (sort, number): Name) -> &Stock {
        static NONE: Stock = Stock { count: 0, origins: Vec::new() };
        self.stocks.get(&(sort as u8, number)).unwrap_or(&NONE)
    }

    /// The terrains that a species can enter. With none, those that are not solid.
    pub(super) fn open_to(&self, species: Option<SpeciesId>) -> Terrains {
        let is_open = |terrain: &Terrain<'_>| {
            species
                .map_or(!terrain.is_solid(), |species| self.species[species.index()].can_enter(terrain.id()))
        };
        self.scene.terrains().filter(is_open).map(|terrain| only(terrain.id())).sum()
    }

    /// The tiles of a clause's place that may be any of some terrains in this stage.
    pub(super) fn place(&self, clause: &Clause, terrains: Terrains) -> Vec<Tile> {
        let terrains = terrains & clause.ground().map_or(Terrains::MAX, only);
        self.plan
            .place(clause)
            .patch
            .tiles()
            .filter(|&tile| self.now[self.index(tile)] & terrains != 0)
            .collect()
    }

    /// The tiles that may have been a clause's terrain in any stage so far.
    pub(super) fn ever_place(&self, clause: &Clause) -> Vec<Tile> {
        let ground = clause.ground().map_or(Terrains::MAX, only);
        self.plan
            .place(clause)
            .patch
            .tiles()
            .filter(|&tile| self.ever[self.index(tile)] & ground != 0)
            .collect()
    }

    /// Lets the tiles of a clause's place become other terrains, and says whether there were any. If that `is_sure`,
    /// they are no longer what they were.
    pub(super) fn change(&mut self, clause: &Clause, to: Terrains, is_sure: bool) -> bool {
        let replaced = if is_sure { clause.ground().map_or(Terrains::MAX, only) } else { 0 };
        let mut has_changed = false;
        for tile in self.place(clause, Terrains::MAX) {
            let index = self.index(tile);
            let terrains = self.now[index] & !replaced | to;
            has_changed |= terrains != self.now[index];
            self.now[index] = terrains;
            self.ever[index] |= to;
        }
        has_changed
    }

    /// A region, with all that can be got to from it over some terrains. A door that has shut may have been held open.
    pub(super) fn spread(&self, from: impl IntoIterator<Item = Tile>, over: Terrains) -> Region {
        let mut region = Region::empty(self.scene.size());
        region.spread(from, |tile| self.ever[self.index(tile)] & over != 0);
        region
    }

    /// Wherever any of a species can have got to.
    pub(super) fn range_of(&self, species: SpeciesId) -> Region {
        let origins = &self.stock((Sort::Species, species.index() as u8)).origins;
        self.spread(origins.iter().flat_map(|(tiles, _)| tiles).copied(), self.open_to(Some(species)))
    }
}
