//! What a mode has to work with when it looks for mistakes in a scene.

use core::fmt::Display;
use std::vec::Vec;

use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{Scene, World};

use super::Problem;

pub(crate) struct Review<'a> {
    pub(crate) scene: Scene<'a>,
    /// As it is before the first tick.
    pub(crate) world: World<Vec<u32>>,
    pub(crate) warnings: Vec<Problem>,
}

impl Review<'_> {
    pub(crate) fn warn(&mut self, line: Option<u32>, message: impl Display, help: impl Display) {
        self.warnings.push(Problem::new(line, message).with_help(help));
    }

    /// The tile that the player starts on.
    pub(crate) fn start(&self) -> Option<Tile> {
        Tile::at(self.world.player(0)?.position())
    }
}

/// A set of a map's tiles, such as all that somebody can get to.
#[derive(Clone)]
pub(crate) struct Region {
    size: (u16, u16),
    is_in: Vec<bool>,
    tiles: Vec<Tile>,
}

impl Region {
    pub(crate) fn empty(size: (u16, u16)) -> Self {
        Self { size, is_in: std::vec![false; usize::from(size.0) * usize::from(size.1)], tiles: Vec::new() }
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().copied()
    }

    pub(crate) fn contains(&self, tile: Tile) -> bool {
        self.index(tile).is_some_and(|index| self.is_in[index])
    }

    /// Whether it has a tile, or any of the eight round that.
    pub(crate) fn touches(&self, tile: Tile) -> bool {
        (-1..=1).any(|across| (-1..=1).any(|down| self.contains(beside(tile, (across, down)))))
    }

    pub(crate) fn add(&mut self, tile: Tile) {
        if let Some(index) = self.index(tile).filter(|&index| !self.is_in[index]) {
            self.is_in[index] = true;
            self.tiles.push(tile);
        }
    }

    /// Takes in some tiles, and then every open tile that can be walked to from any that it has.
    pub(crate) fn spread(&mut self, from: impl IntoIterator<Item = Tile>, is_open: impl Fn(Tile) -> bool) {
        from.into_iter().for_each(|tile| self.add(tile));
        let mut done = 0;
        while let Some(&tile) = self.tiles.get(done) {
            for next in Self::sides(tile) {
                if self.index(next).is_some_and(|index| !self.is_in[index]) && is_open(next) {
                    self.add(next);
                }
            }
            done += 1;
        }
    }

    /// The four tiles that share a side with one. Some may be off the map.
    pub(crate) fn sides(tile: Tile) -> [Tile; 4] {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|step| beside(tile, step))
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let is_on_map = tile.x < self.size.0 && tile.y < self.size.1;
        is_on_map.then(|| usize::from(tile.y) * usize::from(self.size.0) + usize::from(tile.x))
    }
}

fn beside(tile: Tile, (across, down): (i16, i16)) -> Tile {
    Tile::new(tile.x.wrapping_add_signed(across), tile.y.wrapping_add_signed(down))
}
