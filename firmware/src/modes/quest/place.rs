//! Where a sentence points on the map.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Angle, Length, Vector};
use tinyfauna_core::world::{SpeciesId, TerrainId, World};

use crate::game::Memory;

/// A rectangle of tiles. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Patch {
    pub(super) left: u16,
    pub(super) top: u16,
    pub(super) right: u16,
    pub(super) bottom: u16,
}

impl Patch {
    pub(super) const EMPTY: Self = Self { left: u16::MAX, top: u16::MAX, right: 0, bottom: 0 };

    /// Grows to take in another.
    #[inline(never)]
    pub(super) fn include(&mut self, other: Self) {
        self.left = self.left.min(other.left);
        self.top = self.top.min(other.top);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.max(other.bottom);
    }

    pub(super) fn area(self) -> u32 {
        u32::from(self.right.saturating_sub(self.left)) * u32::from(self.bottom.saturating_sub(self.top))
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Tile::new(x, y)))
    }

    pub(super) fn contains(self, tile: Tile) -> bool {
        (self.left..self.right).contains(&tile.x) && (self.top..self.bottom).contains(&tile.y)
    }
}

/// A named place, or all the tiles of a terrain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// For a terrain, the bounds of wherever that is or can be put.
    pub(super) patch: Patch,
    pub(super) ground: Option<TerrainId>,
}

impl Place {
    /// Calls `each` with every tile.
    #[inline(never)]
    pub(super) fn tiles<M: Memory>(&self, world: &World<M>, each: &mut dyn FnMut(Tile)) {
        let Patch { left, top, right, bottom } = self.patch;
        for y in top..bottom {
            for tile in (left..right).map(|x| Tile::new(x, y)) {
                if self.ground.is_none() || world.terrain(tile) == self.ground {
                    each(tile);
                }
            }
        }
    }

    /// How many tiles it has, or how many of them a species can enter.
    #[inline(never)]
    pub(super) fn count_tiles<M: Memory>(&self, world: &World<M>, entrant: Option<SpeciesId>) -> u32 {
        let (grid, mut count) = (entrant.map(|species| world.grid(species)), 0);
        self.tiles(world, &mut |tile| {
            count += u32::from(grid.as_ref().is_none_or(|grid| grid.is_open(tile)))
        });
        count
    }

    /// The middle of its nearest tile to somewhere, or of the nearest that a species can enter.
    #[inline(never)]
    pub(super) fn nearest<M: Memory>(
        &self,
        world: &World<M>,
        to: Vector,
        entrant: Option<SpeciesId>,
    ) -> Option<Vector> {
        let (grid, mut nearest) = (entrant.map(|species| world.grid(species)), Nearest::to(to));
        self.tiles(world, &mut |tile| {
            if grid.as_ref().is_none_or(|grid| grid.is_open(tile)) {
                nearest.offer(tile.centre());
            }
        });
        nearest.found
    }

    #[inline(never)]
    pub(super) fn has<M: Memory>(&self, world: &World<M>, position: Vector) -> bool {
        Tile::at(position).is_some_and(|tile| {
            self.patch.contains(tile) && (self.ground.is_none() || world.terrain(tile) == self.ground)
        })
    }

    /// Its tile that somebody at a position is on, or is up against.
    #[inline(never)]
    pub(super) fn touched<M: Memory>(&self, world: &World<M>, position: Vector) -> Option<Tile> {
        let beside = |degrees| Vector::polar(Angle::from_degrees(degrees), Length::from_pixels(8));
        let ways = [Vector::ZERO, beside(0), beside(90), beside(180), beside(270)];
        // A named place must be entered, so that a wall beside it keeps the player out.
        let ways = &ways[..if self.ground.is_some() { 5 } else { 1 }];
        ways.iter().map(|&way| position + way).find(|&at| self.has(world, at)).and_then(Tile::at)
    }
}

/// The nearest to a place of those that it is offered.
pub(super) struct Nearest {
    to: Vector,
    pub(super) found: Option<Vector>,
}

impl Nearest {
    pub(super) const fn to(to: Vector) -> Self {
        Self { to, found: None }
    }

    #[inline(never)]
    pub(super) fn offer(&mut self, place: Vector) {
        let gap = |place: Vector| {
            let (x, y) = ((place.x - self.to.x).pixels(), (place.y - self.to.y).pixels());
            x.saturating_mul(x).saturating_add(y.saturating_mul(y))
        };
        if self.found.is_none_or(|found| gap(place) < gap(found)) {
            self.found = Some(place);
        }
    }
}
