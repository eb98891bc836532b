//! Adding, moving and taking away creatures.

use bytemuck::Zeroable;

use super::{Character, Whom, on_map};
use crate::math::{Angle, Length, Vector};
use crate::motion::Way;
use crate::world::action::Action;
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::ids::{CreatureId, SpeciesId};
use crate::world::input::Gait;
use crate::world::refused::Refused;
use crate::world::store::{Destination, Driver, Flags, OrderData, Pools, StatusFlags};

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
        self.spawn_as(species, at, &Character::new())
    }

    /// Takes a creature away. It leaves what it carried on the ground, and there is no event but the end of any order. A
    /// player stays in the list of players, as if dead.
    ///
    /// # Errors
    ///
    /// If it is neither alive nor downed.
    pub fn remove(&mut self, id: CreatureId) -> Result<(), Refused> {
        self.command(id, Whom::LivingOrDowned, |pools, slot| {
            effects::let_go(pools, slot).ok();
            take_away(pools, slot);
            Ok(())
        })
    }

    /// Puts a creature, or a player alive or dead, somewhere else.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or it would be in a wall.
    pub fn place(&mut self, id: CreatureId, at: Vector) -> Result<(), Refused> {
        self.command(id, Whom::Anyone, |pools, slot| {
            let at = pools.creature(slot).walls().fitted(at).ok_or(Refused::Blocked)?;
            let creature = &mut pools.creatures[slot];
            creature.position = at;
            creature.mind.progress.destination = Destination::along(
                creature.mind.progress.destination.direction().unwrap_or(creature.heading),
            );
            creature.mind.flags.set(Flags::DUE | Flags::BUMPED, creature.driver() == Driver::Brain);
            Ok(())
        })
    }

    /// Moves a body by the game's own physics. Others see it, hear it by its gait and find its prints, as if it had
    /// walked there in the next tick.
    ///
    /// From the first call until [`release`](Self::release), the world never moves it: not for walls, other bodies or
    /// fatigue. It stands in any tick before which this was not called, and several calls add up to one step. A
    /// player's [`Input`](crate::world::Input) can still attack. Any other creature stops thinking, and goes on with
    /// its order when it is released.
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
        self.command(id, Whom::Anyone, |pools, slot| {
            on_map(pools, to)?;
            let me = &mut pools.creatures[slot];
            if me.is(Action::Stunned) {
                me.come_round();
            }
            if me.driver() == Driver::Brain {
                start_afresh(pools, slot, true);
            }
            let me = &mut pools.creatures[slot];
            let so_far =
                if me.status.contains(StatusFlags::MOVED) { me.mind.last_step() } else { Vector::ZERO };
            let (direction, speed) = (so_far + (to - me.position)).to_polar();
            me.mind.note_step(direction, if me.is_alive() { speed.min(BOUND) } else { Length::ZERO });
            me.mind.look.set_gait(gait);
            me.status.insert(StatusFlags::OWNED | StatusFlags::MOVED);
            me.position = to;
            me.heading = heading;
            Ok(())
        })
    }

    /// Gives a [driven](Self::drive) body back to its brain or its input, and moves it clear of any wall.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or no room for it within a few tiles.
    pub fn release(&mut self, id: CreatureId) -> Result<(), Refused> {
        self.command(id, Whom::Anyone, |pools, slot| {
            if pools.creatures[slot].driver() == Driver::Game {
                let at = pools
                    .creature(slot)
                    .walls()
                    .nudge(pools.creatures[slot].position)
                    .ok_or(Refused::Blocked)?;
                let me = &mut pools.creatures[slot];
                me.position = at;
                me.status.remove(StatusFlags::OWNED | StatusFlags::MOVED);
                if me.driver() == Driver::Brain {
                    start_afresh(pools, slot, false);
                }
            }
            Ok(())
        })
    }
}

/// Clears what a creature was thinking and doing, as its brain hands it over or takes it back.
fn start_afresh(pools: &mut Pools<'_>, slot: usize, is_driven: bool) {
    let (species, me) = (pools.species_of(slot), &mut pools.creatures[slot]);
    me.mind = lifecycle::fresh_mind(species, is_driven);
    me.mind.flags.insert(Flags::DUE);
    pools.put(slot, Way::default());
}

/// Takes a creature out of the world. If it has had an order whose end is yet to be reported, it keeps its slot until the
/// next tick, or until another needs that.
pub(crate) fn take_away(pools: &mut Pools<'_>, slot: usize) {
    if pools.creatures[slot].is_alive() {
        lifecycle::die(pools, slot, None);
    }
    pools.creatures[slot].doom();
    match pools.cell::<OrderData>(slot).filter(|order| **order != OrderData::zeroed()) {
        Some(order) => *order = OrderData { is_removed: 1, ..order.replaced(None) },
        None => lifecycle::bury(pools, slot),
    }
}

/// What one who takes over a slot has to report, if its last owner has been taken away and is only there for that.
fn debts(pools: &Pools<'_>, slot: usize) -> Option<u16> {
    let order = pools.creature(slot).cell::<OrderData>().filter(|order| order.is_removed != 0)?;
    let has_ids_left = pools.creatures[slot].id.checked_add(pools.tables.layout.generation + 1).is_some();
    order
        .predecessors
        .checked_mul(2)
        .filter(|_| has_ids_left)
        .map(|earlier| earlier | u16::from(order.cancelled > 0))
}

/// How many more of a species other than the players' can be added.
pub(crate) fn room_for(pools: &Pools<'_>, species: usize) -> usize {
    let is_free = |&slot: &usize| {
        let me = &pools.creatures[slot];
        !me.is_taken() && me.id() != CreatureId::NOBODY || debts(pools, slot).is_some()
    };
    pools.tables.populations[species].slots.range().filter(is_free).count()
}

/// Adds a creature that has yet to take on a state, and gives its slot.
pub(crate) fn add(pools: &mut Pools<'_>, species: usize, at: Vector) -> Result<usize, Refused> {
    let population = pools.tables.populations.get(species).ok_or(Refused::Unknown)?;
    let random = lifecycle::next_stream(pools, species);
    let spawn = |pools: &mut Pools<'_>| {
        lifecycle::spawn(pools, species, at, random, &population.temperament, &population.stimuli)
    };
    match spawn(pools) {
        Err(Refused::Full) => {}
        added => return added,
    }
    let vacated = population.slots.range().find_map(|slot| Some((slot, debts(pools, slot)?)));
    let (slot, predecessors) = vacated.ok_or(Refused::Full)?;
    lifecycle::bury(pools, slot);
    spawn(pools)?;
    pools.put(slot, OrderData { predecessors, ..OrderData::zeroed() });
    pools.creatures[slot].mind.flags.insert(Flags::DUE);
    Ok(slot)
}
