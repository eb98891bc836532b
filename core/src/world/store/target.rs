use super::creature::CreatureData;
use crate::math::Vector;
use crate::world::ids::CreatureId;

/// What a creature knows of its step's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub(crate) who: Option<CreatureId>,
    pub(crate) at: Vector,
    pub(crate) is_sensed: bool,
}

impl Target {
    pub(crate) const fn place(at: Vector) -> Self {
        Self { who: None, at, is_sensed: false }
    }

    pub(crate) const fn sighting(other: &CreatureData) -> Self {
        Self { who: Some(other.id()), at: other.position, is_sensed: true }
    }

    /// Who it is, unless it is a place or an item.
    pub const fn who(&self) -> Option<CreatureId> {
        self.who
    }

    /// Where it is, or was last sensed.
    pub const fn position(&self) -> Vector {
        self.at
    }

    /// Whether it is someone that the creature sensed when it last looked.
    pub const fn is_sensed(&self) -> bool {
        self.is_sensed
    }
}
