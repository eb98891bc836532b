//! Compiled scenes: species as tables.

pub(super) mod check;
mod compiled;
pub(crate) mod extension;
pub(crate) mod factor;
pub(crate) mod lives;
mod names;
pub(crate) mod params;
mod parts;
pub(crate) mod role;
pub(crate) mod rule;
pub(crate) mod schema;
mod species;
pub(crate) mod sprite;
pub(crate) mod step;
pub(crate) mod units;

pub use compiled::Scene;
pub use factor::FactorId;
pub use names::{Mention, same_name};
pub use parts::{ItemKind, Setting, Terrain, Value};
pub use species::{Species, State, Table};
pub use sprite::{Bitmap, Ink, Pose, Sprite};
