//! Adding, hurting, moving and taking away creatures.

use super::on_map;
use crate::math::{Angle, Length, Score, Vector};
use crate::motion::Way;
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::event::Ending;
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::input::Gait;
use crate::world::refused::Refused;
use crate::world::store::{Destination, Driver, Flags, Pools, StatusFlags};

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
        let population = pools.tables.populations.get(species.index()).ok_or(Refused::Unknown)?;
        let random = lifecycle::next_stream(pools, species.index());
        let slot = lifecycle::spawn(
            pools,
            species.index(),
            at,
            random,
            &population.temperament,
            &population.stimuli,
        )?;
        lifecycle::take_first_state(pools, slot);
        Ok(pools.creatures[slot].id())
    }

    /// Takes a creature away, with no event. It leaves what it carried on the ground. A player stays in the list of
    /// players, as if dead.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn remove(&mut self, id: CreatureId) -> Result<(), Refused> {
        let (mut pools, slot) = self.living(id)?;
        effects::let_go(&mut pools, slot).ok();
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
        let here = pools.creatures[slot].position;
        let attacker =
            by.and_then(|by| pools.view().find(by)).map_or(here, |by| pools.creatures[by].position);
        effects::wound(&mut pools, slot, amount, by, effects::felt_source(here, attacker));
        Ok(())
    }

    /// Puts a creature, or a player alive or dead, somewhere else.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or it would be in a wall.
    pub fn place(&mut self, id: CreatureId, at: Vector) -> Result<(), Refused> {
        let (pools, slot) = self.present(id)?;
        let at = pools.creature(slot).walls().fitted(at).ok_or(Refused::Blocked)?;
        let creature = &mut pools.creatures[slot];
        creature.position = at;
        creature.mind.progress.destination =
            Destination::along(creature.mind.progress.destination.direction().unwrap_or(creature.heading));
        creature.mind.flags.set(Flags::DUE | Flags::BUMPED, creature.driver() == Driver::Brain);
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
        if pools.creatures[slot].driver() == Driver::Brain {
            lifecycle::end_order(&mut pools, slot, Ending::Cancelled);
            start_afresh(&mut pools, slot, true);
        }
        let me = &mut pools.creatures[slot];
        let so_far = if me.status.contains(StatusFlags::MOVED) { me.mind.last_step() } else { Vector::ZERO };
        let (direction, speed) = (so_far + (to - me.position)).to_polar();
        me.mind.note_step(direction, if me.is_alive() { speed.min(BOUND) } else { Length::ZERO });
        me.mind.look.set_gait(gait);
        me.status.insert(StatusFlags::OWNED | StatusFlags::MOVED);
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
        if pools.creatures[slot].driver() == Driver::Game {
            let at =
                pools.creature(slot).walls().nudge(pools.creatures[slot].position).ok_or(Refused::Blocked)?;
            let me = &mut pools.creatures[slot];
            me.position = at;
            me.status.remove(StatusFlags::OWNED | StatusFlags::MOVED);
            if me.driver() == Driver::Brain {
                start_afresh(&mut pools, slot, false);
            }
        }
        Ok(())
    }
}

/// Clears what a creature was thinking and doing, as its brain hands it over or takes it back.
fn start_afresh(pools: &mut Pools<'_>, slot: usize, is_driven: bool) {
    let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
    me.mind = lifecycle::fresh_mind(species, is_driven);
    me.mind.flags.set(Flags::DUE, !is_driven);
    pools.put(slot, Way::default());
}
