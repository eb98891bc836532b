//! The handheld, through its public interface.

mod art;
mod checks;
mod drawing;
mod fairness;
mod formats;
mod games;
mod herder;
mod lives;
mod meadow;
mod menus;
mod minds;
mod players;
mod pools;
mod quests;
mod rig;
mod scores;
mod screens;
mod sketches;
mod thief;
mod watching;
