//! What a creature knows: zones, sight and hearing, memory, footprints and neighbours.

mod memory;
mod neighbours;
mod perception;
mod tracking;
mod trails;
mod zones;

pub use memory::Memory;
pub use neighbours::Neighbours;
pub use perception::{Presence, Sense, Senses};
pub use tracking::{Scent, Tracker, Walker};
pub use trails::{Print, Trails};
pub(crate) use trails::{Ring, Slot};
pub use zones::{Zone, Zones};
