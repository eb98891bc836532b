//! The state that belongs to no creature.

use bytemuck::{Pod, Zeroable};

use super::compact::Who;
use super::record::record;
use crate::math::{Angle, Length, Random, Score, Vector};
use crate::senses::Ring;
use crate::world::ids::ItemId;

record! {
    /// The state that is in no pool.
    struct Clock {
        now: u32,
        paths_found: u32,
        /// What the game has set, which the time of day dims.
        light: Score,
        /// How much of their pools is in use. Both are kept oldest first.
        shots: u16,
        items: u16,
        fired: u16,
    }

    /// A shot in flight.
    struct Projectile {
        position: Vector,
        owner: u32,
        heading: Angle,
        ticks_left: u16,
        /// Of who fired it, with the state counted from one.
        species: u8,
        state: u8,
        serial: u16,
    }

    /// All of an item but its place. A scene with no `Lives` has only bait, and keeps none of these.
    struct ItemDetails {
        /// Who put it down.
        giver: Who,
        /// Until it has rotted away; zero for never.
        ticks_left: u16,
        portions: u16,
        /// The number of an `ItemId`.
        kind: u8,
        /// Of a carcass, what it was.
        species: u8,
    }
}

impl Clock {
    /// How light it is now, with days of this many ticks. The sun is up for the first half of each.
    pub(crate) const fn daylight(&self, day: u32) -> Score {
        /// The light is this many times the sun's height, so that twilight is a twenty-fifth of a day.
        const BRIGHTNESS: i32 = 4;
        let Some(time) = self.now.checked_rem(day) else { return self.light };
        let turn = Angle::from_bits((Score::ratio(time, day).bits() * 2) as u16);
        let height =
            Vector::polar(turn, Length::from_bits(BRIGHTNESS * Score::ONE.bits() as i32)).y.to_bits();
        let sun = Score::clamped(if height < 0 { 0 } else { height as u32 });
        Score::clamped((self.light.bits() * sun.bits()) >> 15)
    }
}

impl ItemDetails {
    pub(crate) const BAIT: Self =
        Self { giver: Who::NOBODY, ticks_left: 0, portions: 1, kind: 0, species: 0 };

    #[inline]
    pub(crate) const fn kind(&self) -> ItemId {
        ItemId::new(self.kind)
    }
}

/// What changes about a species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    pub(crate) alive: u32,
    /// How many have been spawned, which numbers their random streams.
    pub(crate) spawned: u32,
    /// Its creatures' streams come from this one, which depends on the seed and the species' name.
    pub(crate) random: Random,
    /// Where the hunt for a free slot goes on from.
    pub(crate) vacancy: u32,
    /// Work on paths that it has saved up.
    pub(crate) savings: u32,
    pub(crate) ring: Ring,
}
