use crate::math::Angle;

/// How a player moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Gait {
    /// At the usual pace.
    #[default]
    Walk,
    /// Slow, silent and harder to see.
    Sneak,
    /// Fast, loud and tiring.
    Sprint,
}

/// What one player does in one tick.
///
/// ```
/// use tinyfauna_core::world::{Gait, Input};
///
/// const DASH_RIGHT: Input = Input::new().towards(1, 0).with_gait(Gait::Sprint);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub(super) x: i8,
    pub(super) y: i8,
    pub(super) gait: Gait,
    pub(super) attacks: bool,
    pub(super) facing: Option<Angle>,
}

impl Input {
    /// Standing still.
    pub const fn new() -> Self {
        Self { x: 0, y: 0, gait: Gait::Walk, attacks: false, facing: None }
    }

    /// Moves in the direction of (x, y), at the gait's speed whatever their size. (0, 0) stands still.
    #[must_use]
    pub const fn towards(self, x: i8, y: i8) -> Self {
        Self { x, y, ..self }
    }

    /// Sets the gait.
    #[must_use]
    pub const fn with_gait(self, gait: Gait) -> Self {
        Self { gait, ..self }
    }

    /// Fires if the players' species has shots, and otherwise bites the nearest creature in reach.
    #[must_use]
    pub const fn with_attack(self, attacks: bool) -> Self {
        Self { attacks, ..self }
    }

    /// Faces, and fires, this way whichever way the player moves.
    #[must_use]
    pub const fn with_facing(self, facing: Angle) -> Self {
        Self { facing: Some(facing), ..self }
    }
}
