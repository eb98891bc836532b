//! Adding, hurting, moving and taking away creatures.

use super::on_map;
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::Way;
use crate::world::brain;
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::event::Ending;
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::input::Gait;
use crate::world::refused::Refused;
use crate::world::store::{Driver, Flags, MaybeSpot, Pools, Quest, Status};

/// A driven body is taken to go no further than this in a tick, which is more than any species can.
const BOUND: Length = Length::from_pixels(16);

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Adds a creature or the next player. The place is its home, and its slot in a formation. One that is
    /// wider than a tile may be moved a few pixels, clear of a wall.
    ///
    /// # Errors
    ///
    /// If the species is unknown or at its limit, or the creature would be in a wall.
    pub fn spawn(&mut self, species: SpeciesId, at: Vector) -> Result<CreatureId, Refused> {
        self.is_index_stale = true;
        let pools = &mut self.pools();
        let herd = pools.tables.herds.get(species.index()).ok_or(Refused::Unknown)?;
        let random = lifecycle::next_stream(pools, species.index());
        let slot = lifecycle::spawn(pools, species.index(), at, random, &herd.temperament, &herd.stimuli)?;
        brain::settle(pools, slot, None, &mut |_| {});
        Ok(pools.animals[slot].id())
    }

    /// Takes a creature away, with no event. It leaves what it carried on the ground. A player stays in the list of
    /// players, as if dead.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn remove(&mut self, id: CreatureId) -> Result<(), Refused> {
        let (mut pools, slot) = self.living(id)?;
        lifecycle::let_go(&mut pools, slot, &mut |_| {}).ok();
        lifecycle::die(&mut pools, slot, None);
        lifecycle::bury(&mut pools, slot);
        Ok(())
    }

    /// Wounds a creature, which reacts as to a bite. A death is reported in the next tick.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn damage(&mut self, id: CreatureId, amount: Score, by: Option<CreatureId>) -> Result<(), Refused> {
        let (mut pools, slot) = self.living(id)?;
        let here = pools.animals[slot].position;
        let attacker = by.and_then(|by| pools.view().find(by)).map_or(here, |by| pools.animals[by].position);
        effects::wound(&mut pools, slot, amount, by, effects::felt_source(here, attacker), &mut |_| {});
        Ok(())
    }

    /// Puts a creature, or a player alive or dead, somewhere else.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or it would be in a wall.
    pub fn place(&mut self, id: CreatureId, at: Vector) -> Result<(), Refused> {
        let (pools, slot) = self.present(id)?;
        let at = pools.being(slot).walls().fitted(at).ok_or(Refused::Blocked)?;
        let animal = &mut pools.animals[slot];
        animal.position = at;
        animal.mind.progress.goal = MaybeSpot::NONE;
        animal.mind.flags.set(Flags::DUE, animal.driver() == Driver::Brain);
        Ok(())
    }

    /// Moves a body by the game's own physics. Others see it, hear it by its gait and find its prints, as if it had
    /// walked there in the next tick.
    ///
    /// From the first call until [`release`](Self::release), the world never moves it: not for walls, other bodies or
    /// fatigue. It stands in any tick before which this was not called, and several calls add up to one step. A
    /// player's [`Input`](crate::world::Input) can still attack. Any other creature stops thinking, and drops its
    /// order with no event.
    ///
    /// ```
    /// use tinyfauna_core::math::{Angle, Vector};
    /// use tinyfauna_core::world::{CreatureId, Gait, World};
    ///
    /// let compiled = tinyfauna_core::authoring::Source::new("hall.toml", "map.tiles = '@.......'").compile()?;
    /// let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    /// for x in 0..30 {
    ///     world.drive(CreatureId::new(0), Vector::from_pixels(8 + 3 * x, 8), Angle::ZERO, Gait::Sprint)?;
    ///     world.tick(&[]);
    /// }
    /// assert!(world.prints().count() > 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such creature, or the place is off the map.
    pub fn drive(&mut self, id: CreatureId, to: Vector, heading: Angle, gait: Gait) -> Result<(), Refused> {
        let (mut pools, slot) = self.present(id)?;
        on_map(&pools, to)?;
        if pools.animals[slot].driver() == Driver::Brain {
            brain::end_order(&mut pools, slot, Ending::Cancelled, &mut |_| {});
            start_afresh(&mut pools, slot, true);
        }
        let me = &mut pools.animals[slot];
        let so_far = if me.status.contains(Status::MOVED) { me.mind.last_step() } else { Vector::ZERO };
        let (direction, speed) = (so_far + (to - me.position)).to_polar();
        me.mind.note_step(direction, if me.is_alive() { speed.min(BOUND) } else { Length::ZERO });
        me.mind.pose.set_gait(gait);
        me.status.insert(Status::OWNED | Status::MOVED);
        me.position = to;
        me.heading = heading;
        Ok(())
    }

    /// Gives a [driven](Self::drive) body back to its brain or its input, and moves it clear of any wall.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or no room for it within a few tiles.
    pub fn release(&mut self, id: CreatureId) -> Result<(), Refused> {
        let (mut pools, slot) = self.present(id)?;
        if pools.animals[slot].driver() == Driver::Game {
            let at = pools.being(slot).walls().nudge(pools.animals[slot].position).ok_or(Refused::Blocked)?;
            let me = &mut pools.animals[slot];
            me.position = at;
            me.status.remove(Status::OWNED | Status::MOVED);
            if me.driver() == Driver::Brain {
                start_afresh(&mut pools, slot, false);
            }
        }
        Ok(())
    }
}

/// Clears what a creature was thinking and doing, as its brain hands it over or takes it back.
fn start_afresh(pools: &mut Pools<'_>, slot: usize, is_driven: bool) {
    let (kind, me) = (pools.kind_of(slot), &mut pools.animals[slot]);
    me.mind = lifecycle::fresh_mind(kind, is_driven, me.heading);
    me.mind.flags.set(Flags::DUE, !is_driven);
    pools.put(slot, Way::default());
    pools.cell::<Quest>(slot).into_iter().for_each(Quest::abandon);
}
