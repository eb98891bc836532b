//! Steering, patterns and routes.
//!
//! A behaviour gives a [`Course`], and a [`Body`] follows it. Your game keeps the bodies.

mod body;
mod course;
mod escape;
mod flight;
mod flock;
mod formation;
mod pattern;
mod route;
mod wander;

pub use body::Body;
pub use course::{Course, step_away, step_towards};
pub use escape::escape;
pub use flight::{Flight, Pilot, Standoff, Stroke};
pub use flock::{Flock, separation};
pub use formation::{Formation, dodge};
pub(crate) use pattern::Manoeuvre;
pub use pattern::{Move, Pattern};
pub(crate) use route::glance;
pub use route::{Node, Patrol};
pub(crate) use wander::around;
pub use wander::{Detour, Detours, Wander};
