//! Random maps.

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Length, Random, Vector, below};

pub(crate) struct Field {
    width: u16,
    height: u16,
    open: Vec<bool>,
}

impl Field {
    pub(crate) fn new(width: u16, height: u16) -> Self {
        Self { width, height, open: vec![true; usize::from(width) * usize::from(height)] }
    }

    /// Anything from a bare plain to a warren: single blocks, and walls up to 12 tiles long.
    pub(crate) fn random(random: &mut Random, largest: u16) -> Self {
        let mut field = Self::new(1 + below(random, largest), 1 + below(random, largest));
        let longest = 1 + below(random, 2) * below(random, 12);
        let density = usize::from(below(random, 7).pow(2));
        for _ in 0..field.open.len() * density / 80 / usize::from(longest) {
            let (start, upright) = (field.any_tile(random), below(random, 2));
            for step in 0..=below(random, longest) {
                field.set_open(Tile::new(start.x + step * (1 - upright), start.y + step * upright), false);
            }
        }
        field
    }

    pub(crate) fn any_tile(&self, random: &mut Random) -> Tile {
        Tile::new(below(random, self.width), below(random, self.height))
    }

    /// Half are on a tile's edge, corner or middle, where ties happen.
    pub(crate) fn any_position(&self, random: &mut Random) -> Vector {
        let (centre, mask) = (self.any_tile(random).centre(), [4095, 2048][usize::from(below(random, 2))]);
        let mut part = || Length::from_bits(i32::from(below(random, 4096) & mask) - 2048);
        centre + Vector::new(part(), part())
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Tile::new(x, y)))
    }

    pub(crate) fn set_open(&mut self, tile: Tile, open: bool) {
        if let Some(index) = self.index(tile.x.into(), tile.y.into()) {
            self.open[index] = open;
        }
    }

    pub(crate) fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    pub(crate) fn is_open_at(&self, x: i32, y: i32) -> bool {
        self.index(x, y).is_some_and(|index| self.open[index])
    }
}

impl Grid for Field {
    fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.open[self.index(tile.x.into(), tile.y.into()).expect("only tiles on the map are asked about")]
    }
}
