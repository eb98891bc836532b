//! Whole creatures: a [`Scene`] describes them, and a [`World`] ticks them.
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
mod brain;
pub(crate) mod built_in;
mod commands;
mod container;
mod creature;
pub(crate) mod decode;
mod effects;
mod engine;
mod event;
mod explain;
mod hash;
mod ids;
mod input;
mod inspect;
mod learning;
mod lesson;
pub(crate) mod limits;
mod movement;
mod open;
mod order;
mod refused;
pub(crate) mod scene;
mod sense;
mod setup;
pub mod skill;
pub(crate) mod skills;
mod snapshot;
mod start_error;
pub(crate) mod store;
pub(crate) mod stored;
mod tick;

pub use action::Action;
pub use brain::Reason;
pub use commands::Character;
pub use container::World;
pub use creature::Creature;
pub use engine::{Engine, Part};
pub use event::{Cause, Ending, Event, Failure, Food};
pub use explain::Decision;
pub use ids::{CallId, CreatureId, CueId, ItemId, ReactionId, SpeciesId, StateId, TerrainId};
pub use input::{Gait, Input};
pub use inspect::{Footprint, Item, Shot};
pub use lesson::{Lesson, Phrase};
pub use limits::{MAX_CREATURES, MAX_MAP_SIDE, MAX_PARTY, MAX_PLAYERS, MAX_SPECIES, MAX_TERRAINS, RULES};
pub use order::Order;
pub use refused::Refused;
pub use scene::{
    Bitmap, FactorId, Ink, ItemKind, Mention, Pose, Scene, Setting, Species, Sprite, State, Table, Terrain,
    Value, same_name,
};
pub use snapshot::{Change, Loss, Party, PartyError};
pub use start_error::{Problem, StartError, TooSmall};
pub use stored::FormatError;

pub use crate::mind::Roll;
