//! The handheld, through its public interface.

mod checks;
mod drawing;
mod formats;
mod games;
mod meadow;
mod menus;
mod players;
mod rig;
