//! A law: what a creature cannot sense never hides what it can.
//!
//! A look can afford only a few lines of sight. Once those are used, it has one more for each of 16 directions, so the many
//! things behind one wall cost it little. In half of its looks, those go to other things, further off.

use crate::math::Vector;
use crate::world::store::{CreatureView, squared_distance};

pub(super) struct Glances<'c, 'a> {
    creature: &'c CreatureView<'a>,
    /// The lines that are left for any direction, and the set of directions that have had one.
    free: u16,
    tried: u16,
}

impl<'c, 'a> Glances<'c, 'a> {
    pub(super) const fn new(creature: &'c CreatureView<'a>, free: u16) -> Self {
        Self { creature, free, tried: 0 }
    }

    pub(super) const fn are_spent(&self) -> bool {
        self.free == 0
    }

    /// Whether it has a line left for a place, in a look that reaches so many pixels.
    #[inline]
    pub(super) fn allow(&self, place: Vector, reach: i32) -> bool {
        self.free > 0 || self.allow_another(place, reach)
    }

    #[inline(never)]
    fn allow_another(&self, place: Vector, reach: i32) -> bool {
        let draw = self.creature.turn().wrapping_mul(0x9E37_79B9);
        let beyond = ((draw >> 24) * reach.unsigned_abs()) >> 8;
        let is_drawn = || {
            (draw ^ (place.x.pixels() * 29 + place.y.pixels()) as u32).wrapping_mul(0x85EB_CA6B) >> 31 != 0
        };
        self.tried & self.direction(place) == 0
            && (draw >> 20 & 1 == 0
                || squared_distance(self.creature.me.position, place) >= beyond * beyond && is_drawn())
    }

    /// Uses a line.
    pub(super) fn spend(&mut self, place: Vector) {
        self.free = self.free.saturating_sub(1);
        self.tried |= self.direction(place);
    }

    /// The direction of a place, as a set.
    fn direction(&self, place: Vector) -> u16 {
        let (x, y) = (place - self.creature.me.position).bits();
        let (least, most) = (x.abs().min(y.abs()), x.abs().max(y.abs()));
        1 << (u16::from(x < 0) << 3
            | u16::from(y < 0) << 2
            | u16::from(most == y.abs()) << 1
            | u16::from(2 * least > most))
    }
}
