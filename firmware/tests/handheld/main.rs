//! The handheld, through its public interface.

mod art;
mod checks;
mod continuing;
mod deeds;
mod drawing;
mod fairness;
mod formats;
mod games;
mod goals;
mod herder;
mod learning;
mod lives;
mod meadow;
mod menus;
mod minds;
mod players;
mod pools;
mod quests;
#[cfg(feature = "authoring")]
mod reviews;
mod rig;
mod rules;
mod scores;
mod screens;
mod sketches;
mod speech;
mod thief;
mod trainer;
mod villager;
mod watching;
