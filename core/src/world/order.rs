//! What a game can tell a creature to do.

use super::ids::CreatureId;
use super::input::Gait;
use crate::math::Vector;

/// What a game tells a creature to do. See [`World::order`](super::World::order).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Goes to a place, round walls, at a gait. It is done on arriving, and its home stays where it was.
    Go(Vector, Gait),
    /// Goes with someone as their companion, until it is told otherwise or they are dead. It keeps within its `herd.spacing`
    /// and out of their way, eats and drinks near them, and fights back. With no way to them, it waits as near as it can.
    Follow(CreatureId),
    /// Follows someone, and also attacks anyone who goes for them, or hurts them or their other companions.
    Defend(CreatureId),
    /// Attacks someone, with the steps of its species' `attack` reaction. It is done when they are dead or downed.
    Attack(CreatureId),
    /// Runs from someone. It is done beyond its `zones.green`.
    Flee(CreatureId),
    /// Runs from a place, likewise.
    Leave(Vector),
    /// Stands where it is, until it is told otherwise.
    Stay,
}
