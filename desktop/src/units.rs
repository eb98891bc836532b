//! The core's fixed-point values as people and JSON read them.

use tinyfauna_core::math::{Length, Score, TICKS_PER_SECOND};
use tinyfauna_core::mind::Strength;

/// A length in pixels. It is exact.
pub(crate) fn pixels(length: Length) -> f64 {
    f64::from(length.to_bits()) / f64::from(Length::from_pixels(1).to_bits())
}

/// A score from 0 to 1, with enough decimals to tell every score from its neighbours.
pub(crate) fn fraction(score: Score) -> f64 {
    (f64::from(score.to_bits()) / f64::from(Score::ONE.to_bits()) * 1e5).round() / 1e5
}

/// The same for a lesson's strength, which may be negative.
pub(crate) fn signed_fraction(strength: Strength) -> f64 {
    (f64::from(strength.to_bits()) / f64::from(Strength::ONE.to_bits()) * 1e4).round() / 1e4
}

/// A number of ticks in seconds.
pub(crate) fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// A state hash as it is printed everywhere.
pub(crate) fn hex(hash: u32) -> String {
    format!("{hash:08x}")
}

/// A tick as minutes and seconds.
pub(crate) fn clock_time(tick: u32) -> String {
    let seconds = tick / u32::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
