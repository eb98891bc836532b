//! Finding a tile: food, cover or a terrain.

use core::ops::Range;

use super::glances::Glances;
use super::perceive::eyesight;
use crate::map::{Grid, TILE_SIZE, Tile, line_of_sight};
use crate::math::{Length, Vector};
use crate::work::{self, Task};
use crate::world::store::{CreatureView, Land, squared_distance};

/// No creature finds a tile from further off.
pub(super) const FURTHEST: Length = Length::from_pixels(256);
/// How many tiles it tries the way to in one search, before it only tries new directions.
const TRIES: u16 = 5;
/// What a way round something is taken to add, in pixels.
const DETOUR: u32 = 96;
/// If this many squares hold nothing, what it wants is scarce, and it skips to the first that holds any.
const NEAR_RINGS: i32 = 3;

/// A search for the tile that takes least effort to get to.
pub(super) struct Hunt<'a> {
    /// The terrains that it wants, and whether they must have food on them.
    pub(super) terrains: u16,
    pub(super) needs_food: bool,
    /// Whether it also finds what it can see but not smell.
    pub(super) looks: bool,
    /// Whether a tile will do that it cannot go straight to.
    pub(super) goes_round: bool,
    /// The squared distance in pixels that a tile must be within, to be better than one that it has already.
    pub(super) within: Option<u32>,
    pub(super) suits: &'a dyn Fn(Vector) -> bool,
}

/// Whether nothing is in the way to a place, or to its edge if it cannot be entered.
#[inline(always)]
pub(crate) fn is_in_plain_reach(creature: &CreatureView<'_>, place: Vector) -> bool {
    let land = creature.land();
    if Tile::at(place).is_some_and(|tile| land.is_open(tile)) {
        creature.can_walk_to(place)
    } else {
        line_of_sight(&Land { opaque: land.closed, ..land }, creature.me.position, place)
    }
}

impl Hunt<'_> {
    /// Looks in widening squares.
    #[inline(never)]
    pub(super) fn run(&self, creature: &CreatureView<'_>) -> Option<Vector> {
        let (land, position, smell) = (creature.land(), creature.me.position, creature.species.smell());
        let here = Tile::at(position).filter(|_| self.terrains != 0)?;
        let sight = if self.looks { creature.species.green() * eyesight(creature) } else { Length::ZERO };
        let reach = smell.max(sight).min(FURTHEST).pixels();
        let (column, row) = (i32::from(here.x), i32::from(here.y));
        let stages = if self.needs_food { 0xFF } else { 0x0F };

        let mut best = self.within.unwrap_or(u32::MAX);
        let (mut found, mut glances) = (None, Glances::new(creature, TRIES));
        let (mut ring, rings) = (0, reach / TILE_SIZE + 2);
        while ring < rings {
            let gap = (ring * TILE_SIZE - TILE_SIZE / 2).max(0);
            if (gap * gap) as u32 >= best {
                break;
            }
            let mut rim = Rim::new((column, row), ring);
            work::note(Task::Ground, 12 + 8 * ring as usize);
            while let Some(tile) = rim.find(&land, stages, self.terrains) {
                let place = tile.centre();
                work::note(Task::Ground, 6);
                let distance = squared_distance(position, place);
                if distance >= best
                    || distance > (reach * reach) as u32
                    || !glances.allow(place, reach)
                    || !(self.suits)(place)
                {
                    continue;
                }
                let is_known = position.is_within(place, smell) || line_of_sight(&land, position, place);
                if is_known && is_in_plain_reach(creature, place) {
                    best = distance;
                    found = Some(place);
                    continue;
                }
                let effort = 4 * distance + DETOUR * DETOUR;
                if is_known && self.goes_round && effort < best {
                    best = effort;
                    found = Some(place);
                }
                glances.spend(place);
                if glances.are_spent() && self.within.is_some() {
                    return found;
                }
            }
            ring += 1;
            if ring == NEAR_RINGS && best == u32::MAX {
                ring = first_ring_with(&land, (column, row), ring..rings, stages, self.terrains);
            }
        }
        found
    }
}

/// The first of some squares round a tile with a tile on its edge that [`Rim::find`] would stop at, or else their end.
///
/// This is several times as quick as going round them, as it reads along rows, and passes over four tiles at a time.
#[inline(never)]
fn first_ring_with(
    land: &Land<'_>,
    (column, row): (i32, i32),
    rings: Range<i32>,
    stages: u8,
    terrains: u16,
) -> i32 {
    let (width, sieve, mut first) = (usize::from(land.width), Sieve::new(stages, terrains), rings.end);
    // The nearest rows come first, as what they hold narrows the rest.
    let mut down = 0_i32;
    while down.abs() < first {
        if let Some(start) = usize::try_from(row + down).ok().map(|y| y * width) {
            let (mut x, end) = ((column - first + 1).max(0) as usize, width.min((column + first) as usize));
            // It takes four tiles at a time.
            work::note(Task::Ground, 8 + end.saturating_sub(x) / 4);
            while let Some(line) = land.tiles.get(start + x..start + end)
                && let Some(skipped) = sieve.find(line)
            {
                x += skipped;
                let ring = (x as i32 - column).abs().max(down.abs());
                first = if ring < rings.start { first } else { first.min(ring) };
                x += 1;
            }
        }
        down = if down < 0 { -down } else { -down - 1 };
    }
    first
}

/// Picks out the tiles whose bytes, cut to the bits of `stages`, feed one who eats some terrains.
struct Sieve {
    stages: u8,
    terrains: u16,
    /// In each byte of a word: the bits that all of those have alike, and what they are.
    alike: u32,
    pattern: u32,
}

impl Sieve {
    const EACH_BYTE: u32 = 0x0101_0101;

    fn new(stages: u8, terrains: u16) -> Self {
        let (mut alike, mut pattern) = (stages, 0);
        // Each of these is the set of terrains whose number has some bit.
        for (bit, with_it) in [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00].into_iter().enumerate() {
            if terrains & !with_it == 0 {
                pattern |= 1 << bit;
            } else if terrains & with_it != 0 {
                alike &= !(1 << bit);
            }
        }
        Self {
            stages,
            terrains,
            alike: u32::from(alike) * Self::EACH_BYTE,
            pattern: pattern * Self::EACH_BYTE,
        }
    }

    /// The place of the first in a line.
    #[inline(never)]
    fn find(&self, line: &[u8]) -> Option<usize> {
        let (head, words, _) = bytemuck::pod_align_to::<u8, u32>(line);
        let is_wanted = |&byte: &u8| Land::feeds(byte & self.stages, self.terrains);
        let may_have_one = |word: &u32| {
            let differences = word & self.alike ^ self.pattern;
            differences.wrapping_sub(Self::EACH_BYTE) & !differences & Self::EACH_BYTE << 7 != 0
        };
        head.iter().position(is_wanted).or_else(|| {
            let bare = head.len() + 4 * words.iter().position(may_have_one).unwrap_or(words.len());
            Some(bare + line[bare..].iter().position(is_wanted)?)
        })
    }
}

/// The tiles round the edge of a square, in reading order. Some may be off the map.
struct Rim {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
    /// The next tile.
    x: i32,
    y: i32,
}

impl Rim {
    /// The square that reaches `ring` tiles from its middle.
    const fn new((column, row): (i32, i32), ring: i32) -> Self {
        let (left, top) = (column - ring, row - ring);
        Self { left, right: column + ring, top, bottom: row + ring, x: left, y: top }
    }

    /// Goes on to the next tile whose byte, cut to the bits of `stages`, feeds one who eats some terrains.
    #[inline(never)]
    fn find(&mut self, land: &Land<'_>, stages: u8, terrains: u16) -> Option<Tile> {
        let (width, mut x) = (usize::from(land.width), self.x);
        for y in self.y.max(0)..self.bottom + 1 {
            let line = land.tiles.get(y as usize * width..)?.get(..width)?;
            let stride = if y == self.top || y == self.bottom { 1 } else { self.right - self.left };
            while x <= self.right {
                if line.get(x as usize).is_some_and(|&byte| Land::feeds(byte & stages, terrains)) {
                    self.x = x + stride;
                    self.y = y;
                    return Some(Tile::new(x as u16, y as u16));
                }
                x += stride;
            }
            x = self.left;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Random, below};

    #[test]
    fn skipping_rings_stops_where_going_round_them_would() {
        let mut random = Random::new(1);
        let mut found = 0;
        for _ in 0..2000 {
            let (width, height) = (1 + below(&mut random, 30), 1 + below(&mut random, 30));
            let mut tiles = [0; 900];
            for _ in 0..below(&mut random, 12) {
                tiles[usize::from(below(&mut random, width * height))] =
                    [1, 2, 0x11][usize::from(below(&mut random, 3))];
            }
            let tiles = &tiles[..usize::from(width * height)];
            let land = Land { tiles, width, height, closed: 0, opaque: 0, wide: None };
            let middle = (i32::from(below(&mut random, width)), i32::from(below(&mut random, height)));
            for stages in [0x0F, 0xFF] {
                let first = (3..18).find(|&ring| Rim::new(middle, ring).find(&land, stages, 2).is_some());
                assert_eq!(first_ring_with(&land, middle, 3..18, stages, 2), first.unwrap_or(18));
                found += u32::from(first.is_some());
            }
        }
        assert!((1000..3500).contains(&found), "{found}");
    }
}
