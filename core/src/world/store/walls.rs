//! The map's walls, as a body of some size meets them.

use super::land::Land;
use crate::map::{Grid, MAX_RADIUS, Tile, WideGrid, can_walk, fits, is_free, nudge, slide};
use crate::math::{Length, Vector};

/// What it takes to move bodies that are wider than a tile.
#[derive(Debug)]
pub(crate) struct WideBodies {
    pub(super) is_open: fn(&Land<'_>, Tile) -> bool,
    approach: fn(&Walls<'_>, Vector, Vector, Length) -> (Vector, Length),
    room_at: fn(&Land<'_>, Vector) -> Option<Tile>,
}

impl WideBodies {
    pub(crate) const SYSTEM: Self = Self {
        is_open: |land, tile| is_free(&WideGrid::new(&land.narrow()), tile),
        approach: approach_wide,
        room_at: |land, position| WideGrid::new(&land.narrow()).room_at(position),
    };
}

/// Positions here are the map's. A body that is wider than a tile is a small one on a [`WideGrid`], so what
/// goes to the [`grid`](Self::grid) itself must go through [`inward`](Self::inward).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walls<'a> {
    pub(crate) grid: Land<'a>,
    /// The body's, on that grid.
    pub(crate) radius: Length,
}

impl<'a> Walls<'a> {
    /// The walls of a body of any size. This links the code for wide ones, which the tick has from its engine.
    pub(crate) fn new(grid: Land<'a>, radius: Length) -> Self {
        let walls = Self { grid, radius };
        if radius > MAX_RADIUS { walls.widened(Some(&WideBodies::SYSTEM)) } else { walls }
    }

    pub(crate) const fn of_a_point(grid: Land<'a>) -> Self {
        Self { grid, radius: Length::ZERO }
    }

    pub(super) const fn widened(self, wide: Option<&'static WideBodies>) -> Self {
        Self { grid: Land { wide, ..self.grid }, radius: WideGrid::narrow_radius(self.radius) }
    }

    #[inline]
    pub(crate) const fn is_wide(&self) -> bool {
        self.grid.wide.is_some()
    }

    #[inline]
    const fn shift(&self) -> Vector {
        if self.is_wide() { const { WideGrid::from_map(Vector::ZERO) } } else { Vector::ZERO }
    }

    /// Where a position is on its grid.
    #[inline]
    pub(crate) const fn inward(&self, position: Vector) -> Vector {
        position.stepped(self.shift())
    }

    /// Where a position on its grid is on the map.
    #[inline]
    pub(crate) const fn outward(&self, position: Vector) -> Vector {
        self.shift().offset_to(position)
    }

    /// The goal and the reach on its grid of a trip. A wide body makes for the nearest place that it fits.
    #[inline]
    pub(crate) fn approach(&self, from: Vector, goal: Vector, reach: Length) -> (Vector, Length) {
        self.grid.wide.map_or((goal, reach), |wide| (wide.approach)(self, from, goal, reach))
    }

    pub(crate) fn fits(&self, position: Vector) -> bool {
        // A game may ask about any position at all, and this sum cannot overflow.
        fits(&self.grid, position + self.shift(), self.radius)
    }

    /// A position if the body fits there. A wide one may take the middle of any four open tiles that include it.
    pub(crate) fn fitted(&self, position: Vector) -> Option<Vector> {
        if self.fits(position) {
            return Some(position);
        }
        (self.grid.wide?.room_at)(&self.grid, position).map(|block| self.outward(block.centre()))
    }

    /// The nearest place within a few tiles where the body fits.
    pub(crate) fn nudge(&self, position: Vector) -> Option<Vector> {
        nudge(&self.grid, self.inward(position), self.radius).map(|place| self.outward(place))
    }

    #[inline]
    pub(crate) fn slide(&self, position: Vector, step: Vector) -> Vector {
        self.outward(slide(&self.grid, self.inward(position), step, self.radius))
    }

    #[inline(always)]
    pub(crate) fn can_walk(&self, from: Vector, to: Vector) -> bool {
        can_walk(&self.grid, self.inward(from), self.approach(from, to, Length::ZERO).0, self.radius)
    }
}

fn approach_wide(walls: &Walls<'_>, from: Vector, goal: Vector, reach: Length) -> (Vector, Length) {
    let (goal, reach) = WideGrid::new(&walls.grid.narrow()).approach(from, goal, reach);
    // The middle of an open block has room for the widest body, which then need not scrape along a wall.
    match Tile::at(goal).filter(|&block| walls.grid.is_open(block) && !fits(&walls.grid, goal, walls.radius))
    {
        Some(block) => {
            let clear = slide(&walls.grid, block.centre(), goal - block.centre(), walls.radius);
            (clear, (reach - clear.distance(goal)).max(Length::ZERO))
        }
        None => (goal, reach),
    }
}
