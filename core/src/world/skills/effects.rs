//! What a skill may do to the world, once everyone has moved.

use core::any::Any;

use super::Weapon;
use crate::map::Tile;
use crate::math::{Angle, Length, Score, Vector};
use crate::world::creature::Creature;
use crate::world::effects;
use crate::world::event::Failure;
use crate::world::ids::{CallId, CreatureId, ItemId, StateId, TerrainId};
use crate::world::refused::Refused;
use crate::world::scene::FactorId;
use crate::world::scene::step::Step;
use crate::world::store::{Flags, Pool, Pools, Target};

/// The means for a creature's [`Skill`](super::Skill) to change the world. The built-in steps have no others.
///
/// Creatures act in the order of their slots, so of two who want one thing, the second fails.
pub struct Effects<'a> {
    pub(super) pools: Pools<'a>,
    pub(super) slot: usize,
    pub(super) step: Step,
}

impl Effects<'_> {
    /// Reads the creature that is on the step.
    pub fn read_me<T>(&self, read: impl FnOnce(Creature<'_>) -> T) -> T {
        read(Creature::in_a_tick(&self.pools.creatures[self.slot], &self.pools.view()))
    }

    /// How many ticks have passed.
    pub const fn now(&self) -> u32 {
        self.pools.clock.now
    }

    /// The step's target, if it has one and knows of it.
    pub fn target(&self) -> Option<Target> {
        self.pools.creature(self.slot).target_of(self.step.target())
    }

    /// The number that the scene has put at the end of a game's step, in hundredths.
    pub fn hundredths(&self) -> Option<u16> {
        Some(self.step.amount).filter(|&amount| amount > 0)
    }

    /// What the game has passed to [`tick_game`](crate::world::World::tick_game), if it is of this type.
    pub fn game<T: Any>(&mut self) -> Option<&mut T> {
        self.pools.game.as_deref_mut()?.downcast_mut()
    }

    /// Bites its target if that is in reach, or else shoots at it, unless it has done so too lately. The blows of steps
    /// that go on land together, after all other effects.
    pub fn strike(&mut self) {
        let mind = &mut self.pools.creatures[self.slot].mind;
        mind.flags.set(Flags::STRIKES, mind.reload == 0);
    }

    /// Fires a shot, if its species has any.
    pub fn fire(&mut self, heading: Angle) {
        effects::fire(&mut self.pools, self.slot, heading);
    }

    /// Takes some of a living creature's health, as a blow from this one would. It gives how much.
    ///
    /// # Errors
    ///
    /// If that creature is not alive.
    pub fn hurt(&mut self, victim: CreatureId, amount: Score) -> Result<Score, Failure> {
        let (pools, me) = (&mut self.pools, self.slot);
        let victim = pools.view().find(victim).ok_or(Failure::Gone)?;
        let source = effects::felt_source(pools.creatures[victim].position, pools.creatures[me].position);
        let by = (pools.creatures[me].id(), Weapon::Step);
        Ok(effects::hit(pools, victim, amount, by, source).unwrap_or(Score::ZERO))
    }

    /// Eats a mouthful of what is at a place: of the step's target if that is a terrain or an item, and otherwise of anything
    /// that it eats.
    ///
    /// # Errors
    ///
    /// If there is none there.
    pub fn eat(&mut self, at: Vector) -> Result<(), Failure> {
        let at = self.pools.tables.layout.nearest(at);
        effects::swallow(&mut self.pools, self.slot, at, self.step.target())
    }

    /// Picks up an item at a place, or a new one from a terrain there that it comes from.
    ///
    /// # Errors
    ///
    /// If there is none, or it cannot carry one. Only a species with a step that names an item, or that `obeys`, can.
    pub fn take(&mut self, item: ItemId, at: Vector) -> Result<(), Failure> {
        let at = self.pools.tables.layout.nearest(at);
        effects::take(&mut self.pools, self.slot, at, item)
    }

    /// Puts down what it carries, if anything.
    ///
    /// # Errors
    ///
    /// If there is no room for that.
    pub fn drop_item(&mut self) -> Result<(), Failure> {
        effects::let_go(&mut self.pools, self.slot).map_err(|_| Failure::Cargo)
    }

    /// Makes one of the scene's calls, which passes on what it knows of its target.
    ///
    /// # Errors
    ///
    /// If the scene has no such call.
    pub fn call(&mut self, call: CallId) -> Result<(), Refused> {
        effects::calls::make(&mut self.pools, self.slot, call, self.step.target());
        (call.index() < self.pools.tables.layout.count(Pool::CallKinds)).then_some(()).ok_or(Refused::Unknown)
    }

    /// Raises one of its stimuli or needs.
    pub fn raise(&mut self, factor: FactorId, amount: Score) {
        effects::feel(&mut self.pools, self.slot, factor, &|level| level + amount);
    }

    /// Lowers one of its stimuli or needs. With no health, it dies.
    pub fn lower(&mut self, factor: FactorId, amount: Score) {
        effects::feel(&mut self.pools, self.slot, factor, &|level| level - amount);
    }

    /// Takes on one of its species' states when it next thinks, or gives up the one that it took on.
    ///
    /// # Errors
    ///
    /// If its species has no such state.
    pub fn set_state(&mut self, state: Option<StateId>) -> Result<(), Refused> {
        let states = self.pools.tables.states(self.pools.creatures[self.slot].species).len();
        if state.is_some_and(|state| state.index() >= states) {
            return Err(Refused::Unknown);
        }
        effects::take_on(&mut self.pools, self.slot, state);
        Ok(())
    }

    /// Changes a tile, as [`World::set_terrain`](crate::world::World::set_terrain) does.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, the tile is off the map, or someone on it could not stand there.
    pub fn set_terrain(&mut self, tile: Tile, terrain: TerrainId) -> Result<(), Refused> {
        effects::set_terrain(&mut self.pools, tile, terrain)
    }

    /// Makes a noise, as [`World::make_noise`](crate::world::World::make_noise) does.
    pub fn make_noise(&mut self, at: Vector, radius: Length) {
        effects::make_noise(&mut self.pools, at, radius);
    }
}

impl core::fmt::Debug for Effects<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Effects").finish_non_exhaustive()
    }
}
