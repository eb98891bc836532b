//! Lengths, vectors, angles, scores, durations and randomness.
//!
//! The formats suit a chip with no FPU and no 32x32->64 multiply: every product fits 32 bits, and the
//! transcendental functions are small interpolated tables. Rounding is symmetric about zero, so a
//! rotated or mirrored situation plays out the same.
//!
//! Each type converts to and from `f32`, for a game that draws or moves in floats. Nothing in this crate
//! calls those conversions, so a game that does not call them links no floating-point code.

mod angle;
mod convert;
mod display;
mod length;
mod random;
#[cfg(feature = "serde")]
mod saving;
mod score;
pub(crate) mod tables;
mod ticks;
mod vector;

pub use angle::Angle;
pub use length::Length;
pub use random::{Random, below};
pub use score::Score;
pub use ticks::{TICKS_PER_SECOND, Ticks};
pub use vector::Vector;
