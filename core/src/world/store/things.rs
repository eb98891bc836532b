//! The state that belongs to no creature.

use bytemuck::{Pod, Zeroable};

use super::compact::MaybeByte;
use super::record::record;
use crate::math::{Angle, Length, Random, Score, Vector};
use crate::senses::Ring;

record! {
    /// The state that is in no pool.
    struct Clock {
        now: u32,
        paths_found: u32,
        /// What the game has set, which the time of day dims.
        light: Score,
        /// How much of their pools is in use. The items are kept oldest first.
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
        /// Of who fired it.
        species: u8,
        state: MaybeByte,
        serial: u16,
    }
}

/// The most shots that a creature minds at a time.
pub(crate) const SHOTS_A_LOOK: usize = 96;

impl Clock {
    pub(crate) const START: Self =
        Self { now: 0, paths_found: 0, light: Score::ONE, shots: 0, items: 0, fired: 0 };

    /// How light it is now, with days of this many ticks. The sun is up for the first half of each.
    pub(crate) const fn daylight(&self, day: u32) -> Score {
        /// The light is this many times the sun's height, so that twilight is a twenty-fifth of a day.
        const BRIGHTNESS: i32 = 4;
        let Some(time) = self.now.checked_rem(day) else { return self.light };
        // In the second half it is down, and away from the ends of the first it gives full light.
        if 2 * time >= day {
            return Score::ZERO;
        } else if time > day / 16 && time < day / 2 - day / 16 {
            return self.light;
        }
        let turn = Angle::from_bits((Score::ratio(time, day).bits() * 2) as u16);
        let height =
            Vector::polar(turn, Length::from_bits(BRIGHTNESS * Score::ONE.bits() as i32)).y.to_bits();
        let sun = Score::clamped(if height < 0 { 0 } else { height as u32 });
        Score::clamped((self.light.bits() * sun.bits()) >> 15)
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
