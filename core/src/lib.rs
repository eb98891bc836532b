//! Creature AI for machines with no FPU and no heap. It gives the same results everywhere, bit for bit.
//!
//! The crate is in layers, and each uses only those above it:
//!
//! | Layer | Holds |
//! |---|---|
//! | [`math`] | Fixed-point lengths, vectors, angles and scores, and a small random generator |
//! | [`map`] | Sight, collision and path search over any map that implements [`map::Grid`] |
//! | [`motion`] | Chasing, fleeing, wandering, herding, routes and flight patterns |
//! | [`senses`] | Aggression zones, sight and hearing, memory, footprints and neighbours |
//! | [`mind`] | Stimuli, response curves, personality and the scorer |
//! | [`world`] | Whole animals made of all those, described by a scene |
//! | `authoring` | Compiles a scene from TOML. It is the only part that needs `std` |
//!
//! A game with its own entities can take any behaviour alone:
//!
//! ```
//! use tinyfauna_core::map::{TextMap, Tile};
//! use tinyfauna_core::math::Length;
//! use tinyfauna_core::motion::{Body, Course};
//! use tinyfauna_core::senses::{Zone, Zones};
//!
//! let (map, player) = (TextMap::new(&["......"]), Tile::new(5, 0).centre());
//! let (mut wolf, mut zone) = (Body::new(Tile::new(0, 0).centre()), Zone::Grey);
//! while zone != Zone::Red {
//!     zone = Zones::from_pixels(96, 48, 12).classify(zone, wolf.position(), player);
//!     let speed = Length::per_second(if zone == Zone::Yellow { 60 } else { 24 });
//!     wolf.follow(&map, Course::chase(wolf.position(), player, speed));
//! }
//! ```
//!
//! Or it can let a [`world::World`] run them all. Either way the caller hands in time, storage and
//! randomness. There are 30 ticks to a second and 16 pixels to a tile. Running out of anything is a
//! returned value or a stated policy, and no input makes it panic.
//!
//! Some types implement `bytemuck`'s traits so that a world can keep them in its pools. Their sizes and
//! layouts are not part of the interface: store them by their `to_bits`, with `serde`, or in a snapshot.
//!
//! | Feature | Adds |
//! |---|---|
//! | `authoring` | The `authoring` module, for build scripts and desktop tools |
//! | `tiled` | Tiled `.tmx` maps in scenes |
//! | `work` | `work`, which counts what ticks do. It needs `std` |
//! | `serde` | `Serialize` and `Deserialize` for the standalone types that hold state, and for `Input`, with no heap |
//! | `defmt` | `defmt::Format` for events, actions, ids and errors |
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(test, feature = "authoring", feature = "work"))]
extern crate std;

#[cfg(feature = "authoring")]
pub mod authoring;
mod envelope;
mod hasher;
pub mod map;
pub mod math;
pub mod mind;
pub mod motion;
#[cfg(feature = "serde")]
mod saving;
pub mod senses;
#[cfg(feature = "work")]
pub mod work;
#[cfg(not(feature = "work"))]
#[expect(unreachable_pub, reason = "a feature makes it public")]
mod work;
pub mod world;

// For the formats of this project's other crates. They are no part of this crate's promises.
#[doc(hidden)]
pub use envelope::{Envelope, Opened};
pub use hasher::Hasher;
/// The version whose `RngCore` every random choice takes.
pub use rand_core;
