use bytemuck::{Pod, Zeroable};

use super::walls::WideBodies;
use crate::map::{Grid, Tile};
use crate::math::{Length, Score, Vector};
use crate::motion::Paved;

/// Each tile's food is looked at once in this many ticks.
pub(crate) const REGROWTH_SWEEP: u32 = 32;

/// A kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ground {
    pub(crate) speed: Score,
    pub(crate) cover: Score,
    /// Eaten food comes back in this many stages, of which a sweep brings `pace` 256ths.
    pub(crate) stages: u16,
    pub(crate) pace: u16,
}

/// The map as one species meets it. A tile's byte has its terrain in the low half, and in the high half
/// the stages until its food is back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Land<'a> {
    pub(crate) tiles: &'a [u8],
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Sets of terrains.
    pub(crate) closed: u16,
    pub(crate) opaque: u16,
    /// For a wide body, a tile is only open if it is on the map's [`WideGrid`](crate::map::WideGrid).
    pub(crate) wide: Option<&'static WideBodies>,
}

impl Land<'_> {
    #[inline]
    pub(crate) fn index(&self, tile: Tile) -> usize {
        usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x)
    }

    /// A tile's byte, if it is on the map.
    #[inline]
    pub(crate) fn get(&self, tile: Tile) -> Option<u8> {
        self.tiles.get(self.index(tile)).copied().filter(|_| tile.x < self.width)
    }

    /// The terrain under a position that is on the map.
    #[inline(always)]
    pub(crate) fn terrain(&self, position: Vector) -> usize {
        let (x, y) = (position.x.pixels() as usize >> 4, position.y.pixels() as usize >> 4);
        let index = y.wrapping_mul(self.width.into()).wrapping_add(x);
        self.tiles.get(index).map_or(0, |byte| usize::from(byte & 0x0F))
    }

    /// Whether a tile's byte is that of food, ready to eat, on one of these terrains.
    #[inline]
    pub(crate) const fn feeds(byte: u8, terrains: u16) -> bool {
        byte < 16 && (terrains as u32) >> byte & 1 != 0
    }

    /// The same map for a small body.
    pub(crate) const fn narrow(&self) -> Self {
        Self { wide: None, ..*self }
    }

    #[inline(always)]
    fn is_among(&self, tile: Tile, terrains: u16) -> bool {
        self.tiles.get(self.index(tile)).is_none_or(|byte| u32::from(terrains) >> (byte & 0x0F) & 1 != 0)
    }
}

impl Grid for Land<'_> {
    #[inline]
    fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    #[inline]
    fn is_open(&self, tile: Tile) -> bool {
        !self.is_among(tile, self.closed) && self.wide.is_none_or(|wide| (wide.is_open)(self, tile))
    }

    #[inline]
    fn blocks_sight(&self, tile: Tile) -> bool {
        self.is_among(tile, self.opaque)
    }
}

/// A place that a creature keeps clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hazard {
    pub(crate) centre: Vector,
    pub(crate) radius: Length,
}

impl Hazard {
    #[inline]
    pub(crate) const fn covers(self, place: Vector) -> bool {
        place.is_within(self.centre, self.radius)
    }
}

/// The map as one creature chooses its way over it: by time, as if danger and exposure were slow ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing<'a> {
    pub(crate) land: Land<'a>,
    /// Empty for one that flies.
    pub(crate) grounds: &'a [Ground],
    pub(crate) hazard: Option<Hazard>,
    pub(crate) keeps_to_cover: bool,
}

impl Footing<'_> {
    const IN_DANGER: Score = Score::percent(15);
    const IN_THE_OPEN: Score = Score::percent(45);
}

impl Grid for Footing<'_> {
    #[inline]
    fn size(&self) -> (u16, u16) {
        self.land.size()
    }

    #[inline]
    fn is_open(&self, tile: Tile) -> bool {
        self.land.is_open(tile)
    }

    #[inline]
    fn blocks_sight(&self, tile: Tile) -> bool {
        self.land.blocks_sight(tile)
    }

    #[inline]
    fn pace(&self, tile: Tile) -> Score {
        let terrain = self.land.tiles.get(self.land.index(tile)).map_or(0, |byte| usize::from(byte & 0x0F));
        let pace = match self.grounds.get(terrain) {
            Some(ground) if self.keeps_to_cover && ground.cover == Score::ZERO => {
                ground.speed * Self::IN_THE_OPEN
            }
            Some(ground) => ground.speed,
            None => Score::ONE,
        };
        if self.hazard.is_some_and(|hazard| hazard.covers(tile.centre())) {
            pace * Self::IN_DANGER
        } else {
            pace
        }
    }
}

impl<'a> Paved for Footing<'a> {
    type Walls = Land<'a>;

    fn walls(&self) -> &Land<'a> {
        &self.land
    }
}
