//! Changing the ground and the light, and making noises and calls.

use super::on_map;
use crate::map::Tile;
use crate::math::{Length, Score, Vector};
use crate::motion::Way;
use crate::world::container::World;
use crate::world::effects::calls;
use crate::world::ids::{CallId, CreatureId, TerrainId};
use crate::world::refused::Refused;
use crate::world::sense;
use crate::world::store::{Driver, Flags, Mark, MaybeSpot, Pools, Rest, Setback, Status};

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Changes a tile, and gives it fresh food if that terrain grows any. Those on their way somewhere take
    /// the change in at once, and it may be called in every tick.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, the tile is off the map, or someone on it could not stand there.
    pub fn set_terrain(&mut self, tile: Tile, terrain: TerrainId) -> Result<(), Refused> {
        let pools = &mut self.pools();
        let now = *pools.tables.grounds.get(terrain.index()).ok_or(Refused::Unknown)?;
        let land = pools.view().solids();
        let (byte, index) = (land.get(tile).ok_or(Refused::Blocked)?, land.index(tile));
        let was = usize::from(byte & 0x0F);
        pools.tiles[index] = terrain.index() as u8;
        if was == terrain.index() {
            return Ok(());
        }
        let is_walled_up = |slot: usize| {
            let being = pools.being(slot);
            being.me.status.intersects(Status::ALIVE | Status::STEERED)
                && being.kind.closed >> terrain.index() & 1 != 0
                && being.me.driver() != Driver::Game
                && !being.walls().fits(being.me.position)
        };
        if (0..pools.animals.len()).any(is_walled_up) {
            pools.tiles[index] = byte;
            return Err(Refused::Blocked);
        }
        for (herd, kind) in pools.tables.herds.iter().zip(pools.tables.kinds) {
            let [was_open, is_open] = [was, terrain.index()].map(|terrain| kind.closed >> terrain & 1 == 0);
            if was_open != is_open || is_open && pools.tables.grounds[was].speed != now.speed {
                herd.slots.range().for_each(|slot| doubt_way(pools, slot, is_open && !was_open));
            }
        }
        Ok(())
    }

    /// Makes a noise that is heard within a radius. Hunters come to look and others
    /// run, unless they are deaf or already have a target.
    pub fn make_noise(&mut self, at: Vector, radius: Length) {
        let pools = self.pools();
        for slot in 0..pools.animals.len() {
            let (kind, animal) = (pools.kind_of(slot), &mut pools.animals[slot]);
            let hears = kind.hearing() > Length::ZERO && animal.position.is_within(at, radius);
            if hears && animal.is_alive() && animal.driver() == Driver::Brain {
                sense::hear_noise(kind, animal, at);
            }
        }
    }

    /// Makes one of the scene's calls from a place. Only the species that heed it take any notice, and they
    /// learn of the `caller` and of a place that it is `about`, if there are any. It needs no room among the scene's
    /// calls, and no animal's call puts it out of a listener's mind.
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
        let about = about.map(|place| on_map(pools, place).map(Mark::place)).transpose()?;
        let call =
            calls::compose(pools, call, caller.unwrap_or(CreatureId::NOBODY), on_map(pools, from)?, about);
        calls::announce(pools, call.ok_or(Refused::Unknown)?);
        Ok(())
    }

    /// Sets how light it is: one is day, and the dark shortens sight. In a scene with days, night dims this.
    pub const fn set_light(&mut self, light: Score) {
        self.clock.light = light;
    }
}

/// Tells a creature that the ground has changed. If a way `has_opened`, what it gave up on is worth another try.
fn doubt_way(pools: &mut Pools<'_>, slot: usize, has_opened: bool) {
    let me = &mut pools.animals[slot];
    if !me.is_alive() {
        return;
    }
    if has_opened && me.mind.intent.setback() == Some(Setback::NoWay) {
        me.mind.intent.recover();
        me.mind.flags.insert(Flags::DUE);
    }
    if me.mind.progress.goal != MaybeSpot::NONE {
        pools.cell::<Way>(slot).into_iter().for_each(Way::doubt);
    }
    for rest in
        pools.column::<Rest>(slot).iter_mut().filter(|rest| has_opened && rest.near != MaybeSpot::NONE)
    {
        rest.ticks_left = 0;
    }
}
