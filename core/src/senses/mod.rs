//! What a creature knows: zones, sight and hearing, memory, calls, footprints and neighbours.

mod acquaintances;
mod calls;
mod memory;
mod neighbours;
mod perception;
mod places;
mod tracking;
mod trails;
mod zones;

pub use acquaintances::Acquaintances;
pub(crate) use acquaintances::{Acquaintance, KnownCreatures};
pub use calls::{Call, Calls};
pub(crate) use calls::{News, RecentCalls};
pub use memory::Memory;
pub use neighbours::Neighbours;
pub(crate) use neighbours::{Cell, Cells, Groups};
pub use perception::{Presence, Sense, Senses};
pub(crate) use places::{KnownPlace, KnownPlaces};
pub use places::{Landmark, Places};
pub(crate) use tracking::Finder;
pub use tracking::{Scent, Tracker, Walker};
pub use trails::{Print, Trails};
pub(crate) use trails::{Ring, Slot};
pub use zones::{Zone, Zones};
