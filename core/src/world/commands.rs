//! What a game can do to a world between ticks.

use super::container::World;
use super::effects::{self, lifecycle};
use super::ids::{CreatureId, ItemId, SpeciesId, StateId, TerrainId};
use super::refused::Refused;
use super::store::{Driver, Flags, MaybeSpot, Pools, Rest, Setback, Spot, Status, Who, squared_distance};
use super::{brain, sense};
use crate::map::{Tile, fits};
use crate::math::{Length, Score, Vector};
use crate::mind::Stimulus;
use crate::motion::Way;

/// Bait that lands this near a player is taken to be from that player.
const THROW: Length = Length::from_pixels(96);

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Adds a creature or the next player. The place is its home, and its slot in a formation.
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

    /// Takes a creature away, with no event. A player stays in the list of players, as if dead.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn remove(&mut self, id: CreatureId) -> Result<(), Refused> {
        let (mut pools, slot) = self.living(id)?;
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
        let being = pools.being(slot);
        if !fits(&being.land(), at, being.kind.radius()) {
            return Err(Refused::Blocked);
        }
        let animal = &mut pools.animals[slot];
        animal.position = at;
        animal.mind.progress.goal = MaybeSpot::NONE;
        animal.mind.flags.set(Flags::DUE, animal.driver() == Driver::Brain);
        Ok(())
    }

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
                && !fits(&being.land(), being.me.position, being.kind.radius())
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

    /// Leaves bait, which draws creatures that smell it away from their prey. When the scene's limit is
    /// reached, the oldest bait goes. One that remembers who feeds it thanks the nearest player within 96 pixels.
    ///
    /// # Errors
    ///
    /// If the place is solid or off the map, or the scene allows no bait.
    pub fn drop_bait(&mut self, at: Vector) -> Result<(), Refused> {
        let near = self
            .players()
            .filter(|player| player.health() > Score::ZERO && player.position().is_within(at, THROW));
        let giver =
            near.min_by_key(|player| squared_distance(player.position(), at)).map(|player| player.id());
        self.place_item(ItemId::BAIT, at, giver)
    }

    /// Leaves an item, which is from `giver` as far as whoever eats it is concerned. When the scene's limit is
    /// reached, the oldest item that would rot goes, or else the oldest of the same kind.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, the place is solid or off the map, or there is no room to be made.
    pub fn place_item(&mut self, kind: ItemId, at: Vector, giver: Option<CreatureId>) -> Result<(), Refused> {
        let pools = &mut self.pools();
        let item = effects::fresh(&pools.tables, kind, Who::of(giver)).ok_or(Refused::Unknown)?;
        if !fits(&pools.view().solids(), at, Length::ZERO) {
            return Err(Refused::Blocked);
        }
        effects::put_down(pools, at, item)
    }

    /// Has a creature take on a state, as a `become` step does, or give up the one that it took on.
    ///
    /// # Errors
    ///
    /// If it is not alive, or its species has no such state.
    pub fn set_state(&mut self, id: CreatureId, state: Option<StateId>) -> Result<(), Refused> {
        let (mut pools, slot) = self.living(id)?;
        let states = pools.being(slot).nature().map_or(0, |nature| nature.states.range().len());
        if state.is_some_and(|state| state.index() >= states) {
            return Err(Refused::Unknown);
        }
        effects::take_on(&mut pools, slot, state.map_or(0, |state| state.index() as u8 + 1));
        Ok(())
    }

    /// Sets how light it is: one is day, and the dark shortens sight. In a scene with days, night dims this.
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
        match (animal.is_alive(), animal.stimuli[Stimulus::Health] > Score::ZERO) {
            (true, false) => lifecycle::die(&mut pools, slot, None),
            (false, true) => {
                animal.status = Status::ALIVE | Status::STEERED;
                animal.mind.focus.forget();
                animal.mind.flags.remove(Flags::WINDED);
                pools.tally(0).alive += 1;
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
        if goal.is_some_and(|goal| !fits(&pools.tables.layout.land(pools.tiles, 0), goal, Length::ZERO)) {
            return Err(Refused::Blocked);
        }
        let animal = &mut pools.animals[slot];
        let home = goal.map_or(animal.home, Spot::of);
        if (home, goal.is_some()) != (animal.home, animal.status.contains(Status::HAS_GOAL)) {
            animal.home = home;
            animal.status.set(Status::HAS_GOAL, goal.is_some());
            animal.mind.intent.recover();
            animal.mind.flags.insert(Flags::DUE);
        }
        Ok(())
    }

    /// Sets the tick counter, so that tests can run across its wrap.
    #[doc(hidden)]
    pub const fn set_now(&mut self, now: u32) {
        self.clock.now = now;
        self.is_index_stale = true;
    }

    fn present(&mut self, id: CreatureId) -> Result<(Pools<'_>, usize), Refused> {
        self.creature(id).ok_or(Refused::Unknown)?;
        let slot = self.layout.slot(id);
        self.is_index_stale = true;
        Ok((self.pools(), slot))
    }

    fn living(&mut self, id: CreatureId) -> Result<(Pools<'_>, usize), Refused> {
        self.present(id).ok().filter(|(pools, slot)| pools.animals[*slot].is_alive()).ok_or(Refused::Unknown)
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
