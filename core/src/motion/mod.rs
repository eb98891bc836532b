//! Steering, patterns, routes and path following.
//!
//! A behaviour gives a [`Course`], and a [`Body`] follows it. Your game keeps the bodies.

mod atlas;
mod body;
mod course;
mod escape;
mod flight;
mod flock;
mod follower;
mod formation;
mod pattern;
mod request;
mod route;
mod serve;
#[cfg(test)]
mod tests;
mod wander;
mod way;
mod wide;

pub(crate) use atlas::Atlas;
#[cfg(any(test, feature = "authoring"))]
pub(crate) use atlas::atlas_words;
pub use body::Body;
pub use course::{Course, step_away, step_towards};
pub use escape::escape;
pub(crate) use escape::escape_all;
pub use flight::{Flight, Pilot, Standoff, Stroke};
pub(crate) use flock::parting;
pub use flock::{Flock, separation};
pub use follower::Follower;
pub use formation::{Formation, dodge};
pub(crate) use pattern::Manoeuvre;
pub use pattern::{Move, Pattern};
pub(crate) use route::{Leg, whole_glance};
pub use route::{Node, Patrol};
pub(crate) use wander::along_passage;
pub use wander::{Detour, Detours, Wander};
pub use way::Going;
pub(crate) use way::{Paved, Way};
pub use wide::WideBody;
