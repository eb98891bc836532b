//! The call that a listener has in mind.

use super::compact::Who;
use super::creature::SLOW_TICK;
use super::record::{flags, record};
use crate::math::{Ticks, Vector};
use crate::senses::Call;
use crate::world::ids::{CallId, CreatureId};

flags! {
    /// How a listener stands with its call.
    struct Attention {
        /// A game made it, so no creature's call replaces it.
        const FROM_GAME = 1;
        /// The listener has not thought since the game made it.
        const UNNOTICED = 1 << 1;
        /// The listener has not been on a reaction's first step about it since the game made it.
        const UNANSWERED = 1 << 2;
    }
}

record! {
    /// The last call that it heard, while that has ticks left.
    struct Heard {
        origin: Vector,
        /// The place that it tells of, or else its origin.
        place: Vector,
        caller: u32,
        subject: Who,
        /// The tick in which the last call that it took from the air dies away. Only a later call is news.
        air_until: u32,
        ticks_left: u16,
        name: u8,
        attention: Attention,
    }
}

impl Heard {
    /// A call is in the air until everyone has had a turn to think. It ages at the end of the tick that makes it.
    pub(crate) const SOUNDING: Ticks = Ticks::new(SLOW_TICK + 1);

    pub(crate) fn get(self) -> Option<Self> {
        Some(self).filter(|heard| heard.ticks_left > 0)
    }

    pub(crate) const fn name(&self) -> CallId {
        CallId::new(self.name)
    }

    /// Puts a call in place of the one that it has in mind.
    pub(crate) fn keep(&mut self, call: Call, attention: Attention) {
        *self = Self {
            origin: call.origin(),
            place: call.place().unwrap_or(call.origin()),
            caller: call.caller(),
            subject: Who::of(call.subject().map(CreatureId::new)),
            air_until: self.air_until,
            ticks_left: call.ticks_left,
            name: call.name() as u8,
            attention,
        };
    }

    /// Whether a call in the air was made after the last that it took from there.
    pub(crate) fn is_news(&self, call: &Call, now: u32) -> bool {
        let until = now.wrapping_add(call.ticks_left.into());
        self.air_until.wrapping_sub(until) >= u32::from(Self::SOUNDING.get())
    }
}
