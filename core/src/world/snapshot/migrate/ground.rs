//! The merged map, and open places on it.

use super::change::Change;
use super::migration::Migration;
use crate::map::Tile;
use crate::math::{Length, Vector};
use crate::world::store::{Land, Walls};

impl Migration<'_, '_, '_> {
    /// A tile that the edit left alone is as it was saved, and any other is as the new scene has it.
    #[inline(never)]
    pub(super) fn merge_tiles(&mut self) {
        let (contents, saved, tables) = (&self.scene.contents, self.saved, self.pools.tables);
        for (index, tile) in self.pools.tiles.iter_mut().enumerate() {
            *tile = contents.terrain_at(index);
        }
        let is_redrawn = contents.tiles != saved.scene.contents.tiles;
        for ((tile, original), &byte) in saved.scene.tiles().zip(saved.tiles) {
            let (was, stages) = (usize::from(byte & 0x0F), byte >> 4);
            let land = tables.layout.land(self.pools.tiles, 0);
            let (index, edited) = (land.index(tile), land.get(tile).map(usize::from));
            let [original_now, was_now] =
                [original.index(), was].map(|old| self.terrains[old].map(|new| new.index()));
            let name = || saved.scene.terrains().nth(was).map_or("", |terrain| terrain.name());
            match was_now.filter(|_| edited.is_some() && (edited == original_now || edited == was_now)) {
                Some(terrain) => {
                    let grows = tables.layout.grows_food >> terrain & 1 != 0;
                    let stages = if grows { stages.min(tables.grounds[terrain].stages as u8) } else { 0 };
                    self.pools.tiles[index] = terrain as u8 | stages << 4;
                    if is_redrawn && edited != was_now {
                        (self.report)(Change::TileKept { tile, terrain: name() });
                    }
                }
                None if was == original.index() => {}
                None => (self.report)(Change::TileReset { tile, terrain: name() }),
            }
        }
    }

    /// The map for a body to which some terrains are closed.
    pub(super) fn land(&self, closed: u16) -> Land<'_> {
        self.pools.tables.layout.land(self.pools.tiles, closed)
    }

    /// Whether a place's tile is gone, or is of another terrain than when it was saved.
    pub(super) fn has_changed_at(&self, place: Vector) -> bool {
        let was = Tile::at(place).and_then(|tile| self.saved.layout.land(self.saved.tiles, 0).get(tile));
        let now = Tile::at(place).and_then(|tile| self.land(0).get(tile));
        was.is_some_and(|was| {
            now.is_none_or(|now| {
                self.terrains[usize::from(was & 0x0F)]
                    .is_none_or(|was| was.index() != usize::from(now & 0x0F))
            })
        })
    }
}

/// A place where a body fits, within a few tiles of a position or of the nearest edge of the map.
pub(super) fn nearby(land: &Land<'_>, position: Vector, radius: Length) -> Option<Vector> {
    let within = |at: Length, tiles: u16| at.min(Length::from_tiles(tiles.into()) - Length::from_bits(1));
    Walls::new(*land, radius)
        .nudge(Vector::new(within(position.x, land.width), within(position.y, land.height)))
}

/// The nearest place on all of the map where a body fits.
#[inline(never)]
pub(super) fn anywhere(land: &Land<'_>, position: Vector, radius: Length) -> Option<Vector> {
    let (width, height, walls) = (land.width, land.height, Walls::new(*land, radius));
    let centres = (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x, y).centre()));
    centres.filter_map(|centre| walls.fitted(centre)).min_by_key(|centre| centre.distance(position))
}
