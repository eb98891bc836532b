//! What a game is told when a saved world does not carry over as it was.

use core::fmt;

use crate::map::Tile;
use crate::math::Vector;
use crate::world::ids::CreatureId;
use crate::world::refused::Refused;

/// Something that [`World::load`](crate::world::World::load) did to fit a saved world into an edited scene, or that
/// [`World::enter`](crate::world::World::enter) could not keep.
///
/// Ids are those of the new world, apart from `from` in `Renumbered` and the creature in `Dropped`. As a reason,
/// `Unknown` means that the scene no longer has its sort, `Full` that the limit is reached, and `Blocked` that
/// there is no open ground near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Change<'a> {
    /// A creature has a new id. No saved id equals `to`, so a game can replace its ids one by one.
    Renumbered { from: CreatureId, to: CreatureId },
    /// Its place is now in a wall or off the map, and it is at the nearest that is not.
    Moved { creature: CreatureId, from: Vector, to: Vector },
    /// A saved creature is not in the new world, and nobody else will have its id.
    Dropped { creature: CreatureId, species: &'a str, why: Refused },
    /// A creature has come over without something.
    Lost { creature: CreatureId, what: Loss<'a> },
    /// The scene spawns more of a species than it did, and this is one of them.
    Added { creature: CreatureId },
    /// An item's place is now in a wall or off the map.
    ItemMoved { item: &'a str, from: Vector, to: Vector },
    /// A saved item is not in the new world.
    ItemDropped { item: &'a str, position: Vector, why: Refused },
    /// The scene lays out more of a kind of item than it did, and this is one of them.
    ItemAdded { item: &'a str, position: Vector },
    /// One more of this species or kind of item should have been added, and could not be.
    NotAdded { name: &'a str, why: Refused },
    /// The game had made a tile this terrain, and the edit has changed the tile, cut it off or removed the terrain.
    TileReset { tile: Tile, terrain: &'a str },
    /// So many prints and shots are off the map, or more than the scene now allows.
    TracesDropped { prints: u32, shots: u32 },
    /// The map has been edited elsewhere. The game had made a tile this terrain, and it stays so.
    TileKept { tile: Tile, terrain: &'a str },
    /// The scene puts so many of a species or a kind of item in a new place, and no more in all. Those in the save stand for
    /// them, even if they are dead or gone.
    SpawnSkipped { name: &'a str, count: u32 },
}

/// What a creature had, and an edited scene or another world has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Loss<'a> {
    /// The need with this name.
    Need(&'a str),
    /// The trait with this name.
    Trait(&'a str),
    /// The state with this name, which it was in or had taken on.
    State(&'a str),
    /// The item with this name, which it carried. If the scene still has such items, it is on the ground.
    Cargo(&'a str),
    /// Its home or goal, which is now the nearest open place.
    Home,
    /// The node that it was making for. It goes to the nearest of its species' routes, if there are any.
    Route,
    /// Its parent, or some of the individuals or places that it knew.
    Memories,
    /// The order that it was under. If it still takes orders, that ends as cancelled.
    Order,
    /// Its tag, as its species is not `tagged`.
    Tag,
    /// What it had learnt about the cue or the trick with this name.
    Lesson(&'a str),
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = |why| match why {
            Refused::Full => "the limit is reached",
            Refused::Blocked => "there is no open ground",
            _ => "the scene has none",
        };
        match *self {
            Self::Renumbered { from, to } => write!(out, "creature {from} is now {to}"),
            Self::Moved { creature, from, to } => {
                write!(out, "creature {creature} moved from {from} to {to}")
            }
            Self::Dropped { creature, species, why } => {
                write!(out, "{species} {creature} is gone: {}", reason(why))
            }
            Self::Lost { creature, what } => write!(out, "creature {creature} lost {what}"),
            Self::Added { creature } => write!(out, "creature {creature} is new"),
            Self::ItemMoved { item, from, to } => write!(out, "the {item} at {from} moved to {to}"),
            Self::ItemDropped { item, position, why } => {
                write!(out, "the {item} at {position} is gone: {}", reason(why))
            }
            Self::ItemAdded { item, position } => write!(out, "the {item} at {position} is new"),
            Self::NotAdded { name, why } => write!(out, "a new {name} was left out: {}", reason(why)),
            Self::TileReset { tile, terrain } => {
                write!(out, "the tile at column {}, row {} is no longer {terrain}", tile.x, tile.y)
            }
            Self::TileKept { tile, terrain } => {
                write!(out, "the tile at column {}, row {} stays {terrain}, as it was saved", tile.x, tile.y)
            }
            Self::SpawnSkipped { name, count } => {
                write!(out, "a new place for {count} {name} is not used, as the save has its own")
            }
            Self::TracesDropped { prints, shots } => {
                write!(out, "{prints} prints and {shots} shots are gone")
            }
        }
    }
}

impl fmt::Display for Loss<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Need(name) => write!(out, "the need {name}"),
            Self::Trait(name) => write!(out, "the trait {name}"),
            Self::State(name) => write!(out, "the state {name}"),
            Self::Cargo(name) => write!(out, "the {name} that it carried"),
            Self::Home => out.write_str("its home"),
            Self::Route => out.write_str("its place on its route"),
            Self::Memories => out.write_str("some memories"),
            Self::Order => out.write_str("its order"),
            Self::Tag => out.write_str("its tag"),
            Self::Lesson(name) => write!(out, "what it had learnt about {name}"),
        }
    }
}
