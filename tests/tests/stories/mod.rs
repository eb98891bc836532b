//! The cookbook's recipes, and the lessons that are written with steps, do what they say.

mod cookbook;
mod designing;
mod lessons;
mod play;
mod reactions;
mod tutorial;
