//! Creature AI for small machines.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(test, feature = "authoring"))]
extern crate std;

#[cfg(feature = "authoring")]
pub mod authoring;
mod hasher;
pub mod map;
pub mod math;
pub mod mind;
pub mod motion;
pub mod senses;
pub mod world;

pub use hasher::Hasher;
