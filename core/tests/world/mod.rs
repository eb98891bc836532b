//! Whole animals, each case drawn as a small scene.

mod cases;
mod commands;
mod deciding;
mod directing;
mod ease;
mod engine;
mod fighting;
mod flying;
mod game;
mod hunting;
mod learning;
mod lives;
mod living;
mod moving;
mod parties;
mod patches;
mod rollback;
mod rules;
mod sim;
mod snapshots;
mod trips;
mod tutorial;
