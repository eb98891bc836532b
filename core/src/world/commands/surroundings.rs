//! Changing the ground and the light, and making noises and calls.

use super::on_map;
use crate::map::Tile;
use crate::math::{Length, Score, Vector};
use crate::world::container::World;
use crate::world::effects::{self, calls};
use crate::world::ids::{CallId, CreatureId, TerrainId};
use crate::world::refused::Refused;
use crate::world::store::{Features, Target};

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Changes a tile, and gives it fresh food if that terrain grows any. Those on their way somewhere take
    /// the change in at once, and it may be called in every tick.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, the tile is off the map, or someone on it could not stand there.
    pub fn set_terrain(&mut self, tile: Tile, terrain: TerrainId) -> Result<(), Refused> {
        effects::set_terrain(&mut self.pools(), tile, terrain)
    }

    /// Makes a noise that is heard within a radius. Hunters come to look and others
    /// run, unless they are deaf or already have a target.
    pub fn make_noise(&mut self, at: Vector, radius: Length) {
        effects::make_noise(&mut self.pools(), at, radius);
    }

    /// Makes one of the scene's calls from a place. Only the species that heed it take any notice, and they
    /// learn of the `caller` and of a place that it is `about`, if there are any. It needs no room among the scene's
    /// calls, and no creature's call puts it out of a listener's mind.
    ///
    /// # Errors
    ///
    /// If the call is unknown, or either place is off the map.
    pub fn make_call(
        &mut self,
        call: CallId,
        from: Vector,
        caller: Option<CreatureId>,
        about: Option<Vector>,
    ) -> Result<(), Refused> {
        let pools = &mut self.pools();
        let about = about.map(|place| on_map(pools, place).map(Target::place)).transpose()?;
        let call =
            calls::compose(pools, call, caller.unwrap_or(CreatureId::NOBODY), on_map(pools, from)?, about);
        calls::announce(pools, call.ok_or(Refused::Unknown)?);
        Ok(())
    }

    /// Sets how light it is: one is day, and the dark shortens sight. In a scene with days, night dims this.
    pub fn set_light(&mut self, light: Score) {
        if core::mem::replace(&mut self.clock.light, light) != light {
            let pools = &mut self.pools();
            for slot in 0..pools.creatures.len() {
                if pools.species_of(slot).is(Features::READS_LIGHT) {
                    pools.creatures[slot].mind.stir();
                }
            }
        }
    }
}
