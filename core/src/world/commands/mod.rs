//! What a game can do to a world between ticks.

mod bodies;
mod character;
mod combat;
mod items;
mod minds;
mod surroundings;
mod training;

pub(super) use bodies::{add, room_for, take_away};
pub use character::Character;

use super::container::World;
use super::creature::Creature;
use super::ids::CreatureId;
use super::refused::Refused;
use super::store::{Heard, Pools};
use crate::map::fits;
use crate::math::{Length, Vector};

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Sets the tick counter, so that tests can run across its wrap.
    #[doc(hidden)]
    pub fn set_now(&mut self, now: u32) {
        let leap = now.wrapping_sub(core::mem::replace(&mut self.clock.now, now));
        for heard in self.pools().region.pool_mut::<Heard>().iter_mut().filter(|heard| heard.air_until != 0) {
            heard.air_until = heard.air_until.wrapping_add(leap);
        }
        self.is_index_stale = true;
    }

    /// Gives a command about a creature, which then takes a fresh look at things. One that is refused must change nothing.
    fn command<T>(
        &mut self,
        id: CreatureId,
        whom: Whom,
        command: impl FnOnce(&mut Pools<'_>, usize) -> Result<T, Refused>,
    ) -> Result<T, Refused> {
        let slot = self.slot_of(id, whom)?;
        self.is_index_stale = true;
        let pools = &mut self.pools();
        let answer = command(pools, slot)?;
        pools.creatures[slot].mind.stir();
        Ok(answer)
    }

    fn slot_of(&self, id: CreatureId, whom: Whom) -> Result<usize, Refused> {
        let suits = |one: &Creature<'_>| match whom {
            Whom::Living => one.is_alive(),
            Whom::LivingOrDowned => one.is_alive() || one.is_downed(),
            Whom::Anyone => true,
        };
        self.creature(id).filter(suits).map(|_| self.layout.slot(id)).ok_or(Refused::Unknown)
    }
}

/// Whom a command can be about.
#[derive(Clone, Copy)]
enum Whom {
    Living,
    LivingOrDowned,
    /// Those, and a dead player.
    Anyone,
}

/// Refuses a position that is off the map.
fn on_map(pools: &Pools<'_>, at: Vector) -> Result<Vector, Refused> {
    let is_on = fits(&pools.tables.layout.land(pools.tiles, 0), at, Length::ZERO);
    is_on.then_some(at).ok_or(Refused::Blocked)
}
