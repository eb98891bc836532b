//! What a game can do to a world between ticks.

mod bodies;
mod items;
mod minds;
mod surroundings;

use super::container::World;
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

    fn present(&mut self, id: CreatureId) -> Result<(Pools<'_>, usize), Refused> {
        self.creature(id).ok_or(Refused::Unknown)?;
        let slot = self.layout.slot(id);
        self.is_index_stale = true;
        let pools = self.pools();
        pools.creatures[slot].mind.stir();
        Ok((pools, slot))
    }

    fn living(&mut self, id: CreatureId) -> Result<(Pools<'_>, usize), Refused> {
        self.present(id)
            .ok()
            .filter(|(pools, slot)| pools.creatures[*slot].is_alive())
            .ok_or(Refused::Unknown)
    }
}

/// Refuses a position that is off the map.
fn on_map(pools: &Pools<'_>, at: Vector) -> Result<Vector, Refused> {
    let is_on = fits(&pools.tables.layout.land(pools.tiles, 0), at, Length::ZERO);
    is_on.then_some(at).ok_or(Refused::Blocked)
}
