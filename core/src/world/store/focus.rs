//! Whom or what a creature heeds most.

use bytemuck::Zeroable;

use super::compact::{Spot, Who};
use super::record::{flags, record};
use crate::math::Vector;
use crate::mind::{PackedEncounter, Stance};
use crate::senses::Zone;

flags! {
    /// What its target, or a noise, is to a creature.
    struct Attitude {
        /// It sensed it when it last looked.
        const SENSED = 1;
        /// It is afraid of it.
        const THREAT = 1 << 1;
        /// It may attack it, or wants to see what made the noise.
        const FOE = 1 << 2;
        /// It has been hurt by it.
        const WRONGED = 1 << 3;
        /// It has been to where it last sensed it, and found nobody.
        const LOST = 1 << 4;
        /// It has just killed it and eaten. The encounter is otherwise over.
        const EATEN = 1 << 5;
        /// It was at least in the yellow zone, and with the next, in the red.
        const NEAR = 1 << 6;
        const IN_REACH = 1 << 7;
    }
}

record! {
    /// The encounter that a creature is in.
    struct Focus {
        attitude: Attitude,
        /// Slow ticks until it forgets what it does not sense.
        memory: u8,
        encounter: PackedEncounter,
        /// Nobody for a noise or an alarm.
        target: Who,
        /// Where it last sensed a target or a noise. This outlasts the encounter.
        seen: Spot,
    }
}

impl Focus {
    #[inline]
    pub(crate) const fn is(&self, attitude: Attitude) -> bool {
        self.attitude.intersects(attitude)
    }

    /// Whether it heeds anything.
    #[inline]
    pub(crate) const fn is_held(&self) -> bool {
        self.is(Attitude::THREAT.union(Attitude::FOE))
    }

    #[inline]
    pub(crate) const fn stance(&self) -> Stance {
        self.encounter.get().stance()
    }

    #[inline]
    pub(crate) fn is_attacking(&self) -> bool {
        self.is(Attitude::FOE) && self.stance() == Stance::Attacking
    }

    /// Whether it is afraid of what it heeds, and has not resolved to fight it.
    #[inline]
    pub(crate) fn fears(&self) -> bool {
        self.is(Attitude::THREAT) && !self.is_attacking()
    }

    /// The zone in which it last sensed its target. One that it knows only by its prints is in the grey.
    pub(crate) const fn zone(&self) -> Zone {
        if self.is(Attitude::IN_REACH) {
            Zone::Red
        } else if self.is(Attitude::NEAR) {
            Zone::Yellow
        } else if self.is(Attitude::SENSED) || self.target.is_somebody() && !self.is(Attitude::LOST) {
            Zone::Green
        } else {
            Zone::Grey
        }
    }

    pub(crate) fn set_zone(&mut self, zone: Zone) {
        self.attitude.set(Attitude::NEAR, zone >= Zone::Yellow);
        self.attitude.set(Attitude::IN_REACH, zone == Zone::Red);
    }

    /// Notes where a target or a noise is now, to be remembered for some slow ticks.
    pub(crate) fn remember(&mut self, position: Vector, memory: u8) {
        self.seen = Spot::of(position);
        self.memory = memory;
    }

    /// Ends the encounter.
    pub(crate) fn forget(&mut self) {
        *self = Self { seen: self.seen, ..Self::zeroed() };
    }
}
