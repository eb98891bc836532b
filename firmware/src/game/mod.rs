//! What every game is made of, on top of the core's `World`. Nothing here draws, or knows any one mode.

mod edition;
pub(crate) mod effects;
mod goal;
#[cfg(feature = "authoring")]
pub(crate) mod lettering;
pub(crate) mod looks;
pub(crate) mod names;
mod outcome;
mod problem;
#[cfg(feature = "authoring")]
mod review;
pub(crate) mod setup;
mod table;
mod turn;
mod words;

pub use goal::{Goal, Page};
pub use outcome::Outcome;
pub use problem::Problem;
pub(crate) use problem::{Objection, Suggestion};
#[cfg(feature = "authoring")]
pub(crate) use review::{Region, Review};
pub(crate) use table::Table;
pub(crate) use tinyfauna_core::world::same_name;
pub(crate) use turn::{Legend, Memory, ON_FOOT, Turn, legend};
pub(crate) use words::Words;
