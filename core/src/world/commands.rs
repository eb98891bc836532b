//! What a game can do to a world between ticks.

use core::fmt;

use super::scene::params::Param;
use super::state::{Knows, NOBODY, Pools, Spot, State};
use super::tick::{combat, lifecycle};
use super::{Action, CreatureId, SpeciesId, TerrainId, World};
use crate::map::{Tile, fits};
use crate::math::{Length, Score, Vector};
use crate::mind::Stimulus;

/// Why a world would not do what it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refused {
    /// The scene's limit is reached.
    Full,
    /// The place is off the map, or someone would be in a wall.
    Blocked,
    /// There is no such creature, species or terrain.
    Unknown,
}

impl fmt::Display for Refused {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Full => "the scene's limit is reached",
            Self::Blocked => "the place is off the map, or someone would be in a wall",
            Self::Unknown => "there is no such creature, species or terrain",
        })
    }
}

impl core::error::Error for Refused {}

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Adds a creature or the next player. The place is its home, and its slot in a formation.
    ///
    /// # Errors
    ///
    /// If the species is unknown or at its limit, or the creature would be in a wall.
    pub fn spawn(&mut self, species: SpeciesId, at: Vector) -> Result<CreatureId, Refused> {
        let pools = &mut self.pools();
        let kind = pools.kinds.get(species.index()).ok_or(Refused::Unknown)?;
        let random = lifecycle::next_stream(pools, species.index());
        let slot = lifecycle::spawn(pools, species.index(), at, random, &kind.temperament, &kind.stimuli)?;
        Ok(CreatureId::new(pools.animals[slot].id))
    }

    /// Takes a creature away, with no event. A player stays in the list of players, as if dead.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn remove(&mut self, id: CreatureId) -> Result<(), Refused> {
        let (mut pools, slot) = self.living(id)?;
        lifecycle::die(&mut pools, slot, NOBODY);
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
        let by = by.map_or(NOBODY, CreatureId::get);
        // The victim feels which side the blow came from, and learns no more than that.
        let here = pools.animals[slot].position;
        let source =
            pools.find(by).map_or(here, |by| here + (by.position - here).limited(Length::from_pixels(32)));
        combat::wound(&mut pools, slot, amount, by, source);
        Ok(())
    }

    /// Puts a creature, or a player alive or dead, somewhere else.
    ///
    /// # Errors
    ///
    /// If there is no such creature, or it would be in a wall.
    pub fn place(&mut self, id: CreatureId, at: Vector) -> Result<(), Refused> {
        let (pools, slot) = self.present(id)?;
        let kind = pools.kind_of(&pools.animals[slot]);
        if !fits(&pools.land(kind), at, kind.pixels(Param::Radius)) {
            return Err(Refused::Blocked);
        }
        let animal = &mut pools.animals[slot];
        animal.position = at;
        animal.drop_goal();
        animal.set(State::Thinks, animal.has(State::Alive) || animal.has(State::Thinks));
        Ok(())
    }

    /// Changes a tile, and gives it fresh food if that terrain grows any.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, the tile is off the map, or someone on it could not stand there.
    pub fn set_terrain(&mut self, tile: Tile, terrain: TerrainId) -> Result<(), Refused> {
        let joined = self.players().count();
        let pools = self.pools();
        if terrain.index() >= usize::from(pools.layout.terrains) {
            return Err(Refused::Unknown);
        }
        let (was, index) = (pools.solids().get(tile).ok_or(Refused::Blocked)?, pools.solids().index(tile));
        pools.tiles[index] = terrain.index() as u8;
        let mut present =
            pools.animals.iter().filter(|one| one.has(State::Alive) || (one.id as usize) < joined);
        if present.any(|one| {
            let kind = pools.kind_of(one);
            kind.closed >> terrain.index() & 1 != 0
                && !fits(&pools.land(kind), one.position, kind.pixels(Param::Radius))
        }) {
            pools.tiles[index] = was;
            return Err(Refused::Blocked);
        }
        // Searches under way saw the old map, and so start again.
        pools.tallies.iter_mut().for_each(|tally| tally.seeker = NOBODY);
        Ok(())
    }

    /// Makes a noise that is heard within a radius. Hunters come to look and others
    /// run, unless they are deaf or already have a target.
    pub fn make_noise(&mut self, at: Vector, radius: Length) {
        let pools = self.pools();
        for animal in
            pools.animals.iter_mut().filter(|animal| animal.has(State::Alive) && !animal.is_player())
        {
            let kind = &pools.kinds[usize::from(animal.species)];
            let hears = kind.has(Param::Hearing) && animal.position.is_within(at, radius);
            if hears && animal.target == NOBODY {
                animal.forget();
                animal.remember(kind, at);
                animal.set(State::Thinks, true);
                if kind.eats | kind.attacks == 0 {
                    animal.learn(Knows::Threat, true);
                    animal.stimuli.frighten(Score::percent(80));
                } else {
                    animal.learn(Knows::Foe, true);
                    if !kind.holds_formation() {
                        animal.begin(Action::Approach);
                    }
                }
            }
        }
    }

    /// Leaves bait, which draws creatures that smell it away from their prey. When the scene's limit is
    /// reached, the oldest bait goes.
    ///
    /// # Errors
    ///
    /// If the place is solid or off the map, or the scene allows no bait.
    pub fn drop_bait(&mut self, at: Vector) -> Result<(), Refused> {
        let mut pools = self.pools();
        if !fits(&pools.solids(), at, Length::ZERO) {
            return Err(Refused::Blocked);
        }
        if pools.baits.is_empty() {
            return Err(Refused::Full);
        }
        if pools.baits().len() == pools.baits.len() {
            pools.remove_bait(0);
        }
        pools.baits[usize::from(pools.clock.baits)] = Spot::of(at);
        pools.clock.baits += 1;
        Ok(())
    }

    /// Sets how light it is: one is day, and the dark shortens sight.
    pub const fn set_light(&mut self, light: Score) {
        self.clock.light = light;
    }

    /// Sets what a creature feels. No health kills it, and some brings a dead player back.
    ///
    /// # Errors
    ///
    /// If there is no such creature.
    pub fn set_stimulus(&mut self, id: CreatureId, stimulus: Stimulus, value: Score) -> Result<(), Refused> {
        let (mut pools, slot) = self.present(id)?;
        let animal = &mut pools.animals[slot];
        animal.stimuli[stimulus] = value;
        match (animal.has(State::Alive), animal.stimuli[Stimulus::Health] > Score::ZERO) {
            (true, false) => lifecycle::die(&mut pools, slot, NOBODY),
            (false, true) => {
                (animal.state, animal.target) = (State::Alive as u8, NOBODY);
                pools.tallies[0].alive += 1;
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives a creature a goal, which is its home from then on, or takes it away. Whenever it would roam, it goes
    /// there and waits. On a route it stops at no node, and leaves the route when the goal is nearer than
    /// the next node and in plain reach.
    ///
    /// # Errors
    ///
    /// If it is not alive, or the goal is off the map.
    pub fn set_goal(&mut self, id: CreatureId, goal: Option<Vector>) -> Result<(), Refused> {
        let (pools, slot) = self.living(id)?;
        if goal.is_some_and(|goal| !fits(&pools.layout.land(pools.tiles, 0), goal, Length::ZERO)) {
            return Err(Refused::Blocked);
        }
        let animal = &mut pools.animals[slot];
        let home = goal.map_or(animal.home, Spot::of);
        if (home, goal.is_some()) != (animal.home, animal.has(State::Errand)) {
            (animal.home, animal.sulk) = (home, 0);
            animal.set(State::Errand, goal.is_some());
            animal.set(State::Thinks, true);
        }
        Ok(())
    }

    /// Sets the tick counter, so that tests can run across its wrap.
    #[doc(hidden)]
    pub const fn set_now(&mut self, now: u32) {
        self.clock.now = now;
    }

    fn present(&mut self, id: CreatureId) -> Result<(Pools<'_>, usize), Refused> {
        self.creature(id).ok_or(Refused::Unknown)?;
        let slot = self.layout.slot(id.get());
        Ok((self.pools(), slot))
    }

    fn living(&mut self, id: CreatureId) -> Result<(Pools<'_>, usize), Refused> {
        self.present(id)
            .ok()
            .filter(|(pools, slot)| pools.animals[*slot].has(State::Alive))
            .ok_or(Refused::Unknown)
    }
}
