//! Draws a world, for any mode. Everything here only reads.

mod cast;
pub(crate) mod creatures;
mod effects;
pub(crate) mod items;
mod overlays;
mod pointer;
mod sight;
pub(crate) mod terrain;
pub(crate) mod widgets;
mod world;

pub(crate) use pointer::point_to;
pub(crate) use sight::{Sight, Staging, pixel};
pub(crate) use world::{Subject, camera, close_up, from_afar, plain};
