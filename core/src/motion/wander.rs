use rand_core::RngCore;

use super::Body;
use crate::map::{Grid, TILE_SIZE, Tile, is_free, slide};
use crate::math::{Angle, Length, Ticks, Vector, below};

/// A way to get past an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Detour {
    /// Round its left side.
    Left,
    /// Round its right side.
    Right,
    /// Back the way it came.
    Back,
}

/// Obstacle choice: how much a creature favours each [`Detour`].
///
/// ```
/// use tinyfauna_core::map::TextMap;
/// use tinyfauna_core::math::{Angle, Random, Vector};
/// use tinyfauna_core::motion::{Body, Detour, Detours};
///
/// let map = TextMap::new(&["..#", "..#", "..#"]);
/// let beetle = Body::new(Vector::from_pixels(26, 24));
/// let turn = Detours::new(0, 1, 0).avoid(&map, &beetle, Angle::ZERO, &mut Random::new(1));
/// assert_eq!(turn, Some((Detour::Right, Angle::QUARTER)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Detours {
    left: u8,
    right: u8,
    back: u8,
}

impl Detours {
    /// Weights in any unit. If all are zero, it goes back.
    pub const fn new(left: u8, right: u8, back: u8) -> Self {
        Self { left, right, back }
    }

    /// If a wall is just ahead in `direction`, a detour drawn by weight and the clear direction it gives.
    pub fn avoid(
        self,
        grid: &(impl Grid + ?Sized),
        body: &Body,
        direction: Angle,
        random: &mut (impl RngCore + ?Sized),
    ) -> Option<(Detour, Angle)> {
        let is_clear = |direction: &Angle| {
            let step = Vector::polar(*direction, Wander::FEELER);
            slide(grid, body.position(), step, body.radius()) == body.position() + step
        };
        if is_clear(&direction) {
            return None;
        }
        let (left, right) = (u16::from(self.left), u16::from(self.right));
        let (detour, first, sweep) = match below(random, left + right + u16::from(self.back)) {
            draw if draw < left => (Detour::Left, direction - Angle::EIGHTH, -Angle::EIGHTH),
            draw if draw < left + right => (Detour::Right, direction + Angle::EIGHTH, Angle::EIGHTH),
            _ => (Detour::Back, direction + Angle::HALF, Angle::EIGHTH),
        };
        // Walls are square, so the ways along them are multiples of an eighth of a turn.
        let square = Angle::from_bits(first.to_bits().wrapping_add(1 << 12) & !((1 << 13) - 1));
        let ways = core::iter::successors(Some(square), |way| Some(*way + sweep)).take(8);
        Some((detour, [first].into_iter().chain(ways).find(is_clear).unwrap_or(first)))
    }
}

/// Two in five to each side, and one in five back.
impl Default for Detours {
    fn default() -> Self {
        Self::new(2, 2, 1)
    }
}

/// In a passage that is one tile wide, the way to the middle of a next tile. It only turns back at a dead end, so it does not
/// rattle about in a bend. It tries the sides clockwise from `first`, of which 0 is east.
#[inline(never)]
pub(crate) fn along_passage(grid: &(impl Grid + ?Sized), body: &Body, first: u16) -> Option<Angle> {
    let (middle, tile) = (Tile::at(body.position())?.centre(), Length::from_pixels(TILE_SIZE));
    // Going round by eighths of a turn, a tile's length each way lands in each of its neighbours.
    let beside = |eighths: u16| middle + Vector::polar(Angle::from_bits(eighths << 13), tile);
    let open = (0..8).fold(0_u32, |open, eighths| {
        open | u32::from(Tile::at(beside(eighths)).is_some_and(|tile| is_free(grid, tile))) << eighths
    });
    let is_roomy = [0, 2, 4, 6].iter().any(|side| (open << 8 | open) >> side & 0b111 == 0b111);
    let back = (body.heading() + Angle::HALF + Angle::EIGHTH).to_bits() >> 14;
    let mut sides = (first..first + 4).map(|side| side % 4).filter(|&side| side != back).chain([back]);
    let side = sides.find(|side| open >> (2 * side) & 1 != 0).filter(|_| !is_roomy)?;
    Some((beside(2 * side) - body.position()).angle())
}

/// From half to one and a half times a duration, and at least a tick.
fn around(ticks: u16, random: &mut (impl RngCore + ?Sized)) -> u16 {
    (ticks / 2 + 1).saturating_add(below(random, ticks))
}

/// Random movement: picks a direction, holds it a while, picks another, and goes round obstacles.
///
/// ```
/// use tinyfauna_core::map::TextMap;
/// use tinyfauna_core::math::{Length, Random, Ticks, Vector};
/// use tinyfauna_core::motion::{Body, Course, Wander};
///
/// let (map, start) = (TextMap::new(&["....", ".#..", "...."]), Vector::from_pixels(8, 8));
/// let (mut beetle, mut wander, mut random) = (Body::new(start), Wander::new(Ticks::seconds(2)), Random::new(1));
/// for _ in 0..100 {
///     let direction = wander.direction(&map, &beetle, &mut random);
///     beetle.follow(&map, Course::new(direction, Length::per_second(30)));
/// }
/// assert_ne!(beetle.position(), start);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wander {
    hold: Ticks,
    detours: Detours,
    direction: Angle,
    ticks_left: u16,
}

impl Wander {
    /// How far ahead an obstacle is noticed.
    pub(crate) const FEELER: Length = Length::from_pixels(10);

    /// Holds each direction for this long on average.
    pub const fn new(hold: Ticks) -> Self {
        Self { hold, detours: Detours::new(2, 2, 1), direction: Angle::ZERO, ticks_left: 0 }
    }

    /// Sets how it gets past obstacles.
    #[must_use]
    pub const fn with_detours(self, detours: Detours) -> Self {
        Self { detours, ..self }
    }

    /// This tick's direction.
    pub fn direction(
        &mut self,
        grid: &(impl Grid + ?Sized),
        body: &Body,
        random: &mut (impl RngCore + ?Sized),
    ) -> Angle {
        self.choose(random, |direction, _| direction);
        self.ticks_left -= 1;
        self.go_round(grid, body, random)
    }

    /// The same wanderer, part of the way along a course.
    pub(crate) const fn resumed(self, direction: Angle, ticks_left: u16) -> Self {
        Self { direction, ticks_left, ..self }
    }

    /// Picks another course if this one is over, and lets `bend` change it, given whether it is new. It gives the
    /// direction and the ticks left, and no time passes.
    pub(crate) fn choose(
        &mut self,
        random: &mut (impl RngCore + ?Sized),
        bend: impl FnOnce(Angle, bool) -> Angle,
    ) -> (Angle, u16) {
        let is_new = self.ticks_left == 0;
        if is_new {
            self.direction = Angle::random(random);
            self.ticks_left = around(self.hold.get(), random);
        }
        self.direction = bend(self.direction, is_new);
        (self.direction, self.ticks_left)
    }

    /// Turns from anything that is in the way, and gives its direction.
    pub(crate) fn go_round(
        &mut self,
        grid: &(impl Grid + ?Sized),
        body: &Body,
        random: &mut (impl RngCore + ?Sized),
    ) -> Angle {
        if let Some((_, direction)) = self.detours.avoid(grid, body, self.direction, random) {
            self.direction = along_passage(grid, body, below(random, 4)).unwrap_or(direction);
        }
        self.direction
    }
}
