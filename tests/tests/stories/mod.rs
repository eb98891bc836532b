//! The cookbook's recipes, and the lessons that are written with steps, do what they say.

mod cookbook;
mod designing;
mod lessons;
mod manual;
mod play;
mod reactions;
