//! Finding a tile: food, cover or a terrain.

use super::perceive::eyesight;
use crate::map::{Grid, TILE_SIZE, Tile, line_of_sight};
use crate::math::{Length, Vector};
use crate::world::store::{Being, Land, squared_distance};

/// No creature finds a tile from further off.
const FURTHEST: Length = Length::from_pixels(256);
/// How many tiles it tries the way to in one search.
const TRIES: u32 = 5;
/// What a way round something is taken to add, in pixels.
const DETOUR: u32 = 96;

/// A search for the tile that takes least effort to get to.
pub(super) struct Hunt<'a> {
    /// The terrains that it wants, and whether they must have food on them.
    pub(super) terrains: u16,
    pub(super) needs_food: bool,
    /// Whether it also finds what it can see but not smell.
    pub(super) looks: bool,
    /// The squared distance in pixels that a tile must be within. With one, only a straight way will do.
    pub(super) within: Option<u32>,
    pub(super) suits: &'a dyn Fn(Vector) -> bool,
}

/// Whether nothing is in the way to a place, or to its edge if it cannot be entered.
pub(super) fn is_in_plain_reach(being: &Being<'_>, place: Vector) -> bool {
    let land = being.land();
    if Tile::at(place).is_some_and(|tile| land.is_open(tile)) {
        being.can_walk_to(place)
    } else {
        line_of_sight(&Land { opaque: land.closed, ..land }, being.me.position, place)
    }
}

impl Hunt<'_> {
    /// Looks in widening squares.
    #[inline(never)]
    pub(super) fn run(&self, being: &Being<'_>) -> Option<Vector> {
        let (land, position, smell) = (being.land(), being.me.position, being.kind.smell());
        let here = Tile::at(position).filter(|_| self.terrains != 0)?;
        let sight = if self.looks { being.kind.green() * eyesight(being) } else { Length::ZERO };
        let reach = smell.max(sight).min(FURTHEST).pixels();
        let (column, row) = (i32::from(here.x), i32::from(here.y));
        let stages = if self.needs_food { 0xFF } else { 0x0F };
        let may_go_round = self.within.is_none() && !being.me.is_walled_in();

        let mut best = self.within.unwrap_or(u32::MAX);
        let (mut found, mut tries) = (None, TRIES);
        for ring in 0..reach / TILE_SIZE + 2 {
            let gap = (ring * TILE_SIZE - TILE_SIZE / 2).max(0);
            if (gap * gap) as u32 >= best {
                break;
            }
            for y in (row - ring).max(0)..(row + ring + 1).min(land.height.into()) {
                let line = &land.tiles[y as usize * usize::from(land.width)..][..land.width.into()];
                let stride = if (y - row).abs() == ring { 1 } else { 2 * ring };
                let mut x = column - ring - stride;
                while x < column + ring {
                    x += stride;
                    if !line.get(x as usize).is_some_and(|&byte| Land::feeds(byte & stages, self.terrains)) {
                        continue;
                    }
                    let place = Tile::new(x as u16, y as u16).centre();
                    let distance = squared_distance(position, place);
                    if distance >= best || distance > (reach * reach) as u32 || !(self.suits)(place) {
                        continue;
                    }
                    let is_known = position.is_within(place, smell) || line_of_sight(&land, position, place);
                    if is_known && is_in_plain_reach(being, place) {
                        best = distance;
                        found = Some(place);
                        continue;
                    }
                    let effort = 4 * distance + DETOUR * DETOUR;
                    if is_known && may_go_round && effort < best {
                        best = effort;
                        found = Some(place);
                    }
                    tries -= 1;
                    if tries == 0 {
                        return found;
                    }
                }
            }
        }
        found
    }
}
