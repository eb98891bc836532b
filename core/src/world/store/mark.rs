use super::animal::Animal;
use crate::math::Vector;
use crate::world::ids::CreatureId;

/// What a creature knows of its step's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) who: Option<CreatureId>,
    /// Where it is, or was last sensed.
    pub(crate) at: Vector,
    /// Whether it is someone that it sensed when it last looked.
    pub(crate) is_sensed: bool,
}

impl Mark {
    pub(crate) const fn place(at: Vector) -> Self {
        Self { who: None, at, is_sensed: false }
    }

    pub(crate) const fn sighting(other: &Animal) -> Self {
        Self { who: Some(other.id()), at: other.position, is_sensed: true }
    }
}
