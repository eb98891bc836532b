//! A game as drawing sees it.

use tinyfauna_core::math::Vector;
use tinyfauna_core::world::World;

use crate::draw::{Canvas, Light};
use crate::game::effects::Effects;
use crate::game::setup::Setup;
use crate::game::{Controls, Memory, Outcome};

/// A position in whole pixels.
pub(crate) fn pixel(position: Vector) -> (i32, i32) {
    (position.x.pixels(), position.y.pixels())
}

/// A mode's say in how the world is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Staging {
    /// The pixel to centre on, in place of the player.
    pub(crate) focus: Option<(i32, i32)>,
    pub(crate) light: Light,
    pub(crate) shows_player: bool,
    /// Draws over the terrain and under everything else, given the tick.
    pub(crate) backdrop: fn(&mut Canvas<'_>, u32),
}

impl Staging {
    pub(crate) const PLAIN: Self =
        Self { focus: None, light: Light::DAY, shows_player: true, backdrop: |_, _| {} };
}

/// All of a session that does not depend on which mode it is in.
pub(crate) struct Sight<'a, M> {
    pub(crate) world: &'a World<M>,
    pub(crate) setup: &'a Setup,
    pub(crate) effects: &'a Effects,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) controls: Controls,
    pub(crate) staging: Staging,
}

impl<M: Memory> Sight<'_, M> {
    pub(crate) fn now(&self) -> u32 {
        self.world.now()
    }

    /// Where the action is.
    pub(crate) fn focus(&self) -> (i32, i32) {
        let player = || self.world.player(0).map(|player| pixel(player.position()));
        self.staging.focus.or_else(player).unwrap_or((0, 0))
    }
}
