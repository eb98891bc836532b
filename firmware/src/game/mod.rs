//! The games' rules, on top of the core's `World`. Nothing here draws.

pub(crate) mod effects;
pub(crate) mod lesson;
pub(crate) mod life;
pub(crate) mod looks;
pub(crate) mod meadow;
mod problem;
mod rules;
mod session;
pub(crate) mod setup;
mod snapshot;
pub(crate) mod swarm;
mod table;

pub use problem::Problem;
pub(crate) use rules::{Memory, Rules};
pub use rules::{Outcome, RULES};
pub use session::{Session, StartError};
pub use setup::check;
