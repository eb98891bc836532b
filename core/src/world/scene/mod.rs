//! Compiled scenes: species as tables.

pub(super) mod check;
mod compiled;
pub(crate) mod gauge;
pub(crate) mod lives;
mod names;
pub(crate) mod params;
mod parts;
pub(crate) mod role;
pub(crate) mod schema;
pub(crate) mod script;
mod species;
pub(crate) mod sprite;
pub(crate) mod units;

pub use compiled::Scene;
pub use gauge::Gauge;
pub use names::{Mention, same_name};
pub use parts::{ItemKind, Setting, Terrain, Value};
pub use species::{Species, State, Table};
pub use sprite::{Bitmap, Ink, Pose, Sprite};
