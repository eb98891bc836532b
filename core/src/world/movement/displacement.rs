//! A step before it is taken.

use crate::math::{Angle, Length, Score, Vector};
use crate::world::store::{CreatureData, SpeciesData, Tables};

/// A step that a body is about to take.
#[derive(Clone, Copy)]
pub(super) struct Displacement {
    pub(super) offset: Vector,
    /// How it goes by its own efforts. One that stands and is pushed has an offset and no speed.
    pub(super) direction: Angle,
    pub(super) speed: Length,
}

impl Displacement {
    /// A creature's step over the ground that it is on.
    #[inline(always)]
    pub(super) fn over(
        tables: &Tables<'_>,
        tiles: &[u8],
        me: &CreatureData,
        species: &SpeciesData,
        direction: Angle,
        speed: Length,
    ) -> Self {
        if speed == Length::ZERO {
            return Self { offset: Vector::ZERO, direction, speed };
        }
        let ground = tables.grounds[tables.layout.land(tiles, 0).terrain(me.position)].speed;
        let speed = if ground == Score::ONE || species.flies() { speed } else { speed * ground };
        Self { offset: Vector::polar(direction, speed), direction, speed }
    }
}
