//! A game as drawing sees it.

use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::world::{Action, Creature, CreatureId, World};

use crate::draw::{Canvas, Light};
use crate::game::effects::Effects;
use crate::game::names::{Name, Thing};
use crate::game::setup::Setup;
use crate::game::{Memory, Outcome};

const SUNSET: Light = Light([256, 208, 168]);
const NIGHT: Light = Light([136, 140, 232]);

/// A position in whole pixels.
pub(crate) fn pixel(position: Vector) -> (i32, i32) {
    (position.x.pixels(), position.y.pixels())
}

/// A mode's say in how the world is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Staging {
    /// The pixel to centre on, in place of the player.
    pub(crate) focus: Option<(i32, i32)>,
    /// The animal that the view keeps to.
    pub(crate) followed: Option<CreatureId>,
    /// How far the light has failed at the least, out of 256.
    pub(crate) dusk: u32,
    pub(crate) shows_player: bool,
    /// Draws over the terrain and under everything else, given the tick.
    pub(crate) backdrop: fn(&mut Canvas<'_>, u32),
}

impl Staging {
    pub(crate) const PLAIN: Self =
        Self { focus: None, followed: None, dusk: 0, shows_player: true, backdrop: |_, _| {} };
}

/// All of a session that does not depend on which mode it is in.
pub(crate) struct Sight<'a, M> {
    pub(crate) world: &'a World<M>,
    pub(crate) setup: &'a Setup,
    /// The bytes of the scene's own sprites, or none if they are not at hand.
    pub(crate) art: &'a [u8],
    /// Those of the whole scene, which has the words of its speech. Likewise, there may be none.
    pub(crate) scene: &'a [u8],
    pub(crate) effects: &'a Effects,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) staging: Staging,
}

impl<M: Memory> Sight<'_, M> {
    pub(crate) fn now(&self) -> u32 {
        self.world.now()
    }

    /// The colour of the world's light, which goes from day through sunset to night.
    #[inline(never)]
    pub(crate) fn light(&self) -> Light {
        let dark = u32::from(Score::ONE.to_bits() - self.world.light().to_bits()) >> 7;
        match dark.max(self.staging.dusk) {
            dusk @ ..128 => Light::DAY.towards(SUNSET, 2 * dusk),
            dusk => SUNSET.towards(NIGHT, 2 * dusk - 256),
        }
    }

    /// What an animal is doing: a reaction of its own by name, or else its action. A step that the scene gives a
    /// built-in reaction may be no action, and then goes by its verb.
    #[inline(never)]
    pub(crate) fn doing(&self, animal: &Creature<'_>) -> Name {
        let own =
            animal.reaction().and_then(|id| self.setup.names.find(Thing::Reaction(animal.species(), id)));
        let verb = || Some(animal.step().filter(|_| animal.action() == Action::Own)?.1);
        Name::new(own.or_else(verb).unwrap_or(animal.action().name()))
    }

    /// Where the action is.
    pub(crate) fn focus(&self) -> (i32, i32) {
        let player = || self.world.player(0).map(|player| pixel(player.position()));
        self.staging.focus.or_else(player).unwrap_or((0, 0))
    }
}
