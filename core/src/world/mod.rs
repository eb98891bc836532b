//! Whole animals: a [`Scene`] describes them, and a [`World`] ticks them.
//!
//! A scene is compiled from TOML by the `authoring` module, usually in a build script. The world lives
//! in one block of words that you give it, and its state depends only on the scene, the seed and the
//! inputs.
//!
//! ```
//! use tinyfauna_core::authoring::Source;
//! use tinyfauna_core::world::{Event, Input, World};
//!
//! let compiled = Source::new("den.toml", r#"
//!     map.tiles = "@...w"
//!     species.wolf = { attacks = ["player"], senses.view = 360 }
//!     spawn = [{ species = "wolf", marker = "w" }]
//! "#).compile()?;
//!
//! let scene = compiled.scene();
//! let mut world = World::new(scene, 7, vec![0; scene.memory_words()])?;
//! let mut bites = 0;
//! for _ in 0..90 {
//!     world.tick_with(&[Input::new()], |event| bites += u32::from(matches!(event, Event::Bit { .. })));
//! }
//! assert!(bites > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod commands;
mod container;
mod creature;
mod event;
mod explain;
mod hash;
mod ids;
mod input;
mod inspect;
pub(crate) mod scene;
mod setup;
mod snapshot;
mod state;
mod stored;
mod tick;

pub use action::Action;
pub(crate) use action::Drive;
pub use commands::Refused;
pub use container::{TooSmall, World};
pub use creature::Creature;
pub use event::{Cause, Event};
pub use explain::{Decision, Step};
pub use ids::{CreatureId, SpeciesId, TerrainId};
pub use input::{Gait, Input};
pub use inspect::{Footprint, Shot};
pub use scene::{Scene, Setting, Species, Table, Terrain, Value};
pub use stored::FormatError;
#[cfg(feature = "authoring")]
pub(crate) use stored::List;

pub use crate::mind::Roll;

/// The number of these rules of behaviour. Hashes can only be compared under the same number.
pub const RULES: u16 = 1;

/// The most players in a world.
pub const MAX_PLAYERS: usize = 4;
/// The most species in a scene, of which the first is the players'.
pub const MAX_SPECIES: usize = 32;
/// The most kinds of terrain in a scene.
pub const MAX_TERRAINS: usize = 16;
/// The most tiles along a side of a scene's map.
pub const MAX_MAP_SIDE: u16 = 1024;
/// The most creatures in a world.
pub const MAX_CREATURES: u32 = 250_000;
