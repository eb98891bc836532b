//! What is left of a stun. A creature that is stunned is on no step, so this takes the place of its step's state.

use super::compact::Destination;
use super::progress::Progress;
use crate::math::{Angle, Length, Ticks};

#[derive(Clone, Copy)]
pub(crate) struct Stun {
    pub(crate) ticks: u16,
    /// How far it has yet to be pushed, and which way.
    pub(crate) pixels: u8,
    pub(crate) direction: Angle,
}

impl Stun {
    pub(crate) const NONE: Self = Self { ticks: 0, pixels: 0, direction: Angle::ZERO };
    pub(crate) const LONGEST: Ticks = Ticks::seconds(60);
    pub(crate) const FURTHEST: Length = Length::from_pixels(u8::MAX as i32);

    pub(crate) fn of(progress: &Progress) -> Self {
        let (state, direction) = (progress.step.state(), progress.destination.direction());
        Self {
            ticks: (state >> u8::BITS) as u16,
            pixels: state as u8,
            direction: direction.unwrap_or_default(),
        }
    }

    pub(crate) fn keep_in(self, progress: &mut Progress) {
        progress.step.set_state(u32::from(self.ticks) << u8::BITS | u32::from(self.pixels));
        progress.destination = Destination::along(self.direction);
    }
}
