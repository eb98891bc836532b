//! Hurting, stunning, pushing, reviving and killing.

use super::Whom;
use crate::math::{Score, Ticks, Vector};
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::ids::CreatureId;
use crate::world::refused::Refused;
use crate::world::store::{Driver, Pool, Stun, Who};
use crate::world::tick;

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Takes some of a creature's health, less its `toughness`. If it is `by` someone, the creature and its defenders react
    /// as to a bite. Harm by nobody, such as poison, frightens nobody. A death is reported in the next tick.
    ///
    /// # Errors
    ///
    /// If it is not alive.
    pub fn damage(&mut self, id: CreatureId, amount: Score, by: Option<CreatureId>) -> Result<(), Refused> {
        let slot = self.slot_of(id, Whom::Living)?;
        // Its defenders are found by where they are. Only a death makes that list out of date.
        let needs_index = self.is_index_stale && self.layout.count(Pool::Orders) > 0;
        let was_stale = self.is_index_stale && !needs_index;
        let pools = &mut self.pools();
        if needs_index {
            tick::index(pools);
        }
        let here = pools.creatures[slot].position;
        let attacker =
            by.and_then(|by| pools.view().find(by)).map_or(here, |by| pools.creatures[by].position);
        let damage = amount * pools.species_of(slot).toughness().complement();
        effects::wound(pools, slot, damage, by, effects::felt_source(here, attacker));
        self.is_index_stale = was_stale || pools.has_deaths;
        Ok(())
    }

    /// Has a creature or a player do nothing for some time, or for what is left of an earlier stun if that is longer. It
    /// breaks off its reaction and any wind-up, and keeps its order, its state and its quarrel.
    ///
    /// # Errors
    ///
    /// If it is not alive, the game drives it, or the time is over a minute.
    pub fn stun(&mut self, id: CreatureId, time: Ticks) -> Result<(), Refused> {
        self.stagger(id, time, Vector::ZERO)
    }

    /// Knocks a creature or a player back by an offset, over a few ticks in which it is [stunned](Self::stun). It slides
    /// along walls, and slow ground shortens the push.
    ///
    /// # Errors
    ///
    /// If it is not alive, the game drives it, or the offset is longer than 255 pixels.
    pub fn push(&mut self, id: CreatureId, offset: Vector) -> Result<(), Refused> {
        self.stagger(id, Ticks::ZERO, offset)
    }

    fn stagger(&mut self, id: CreatureId, time: Ticks, offset: Vector) -> Result<(), Refused> {
        if time > Stun::LONGEST || !offset.is_within(Vector::ZERO, Stun::FURTHEST) {
            return Err(Refused::OutOfRange);
        }
        // Nobody moves until the next tick, so a `damage` after this need not list who is where again.
        let was_stale = self.is_index_stale;
        let staggered = self.command(id, Whom::Living, |pools, slot| {
            if pools.creatures[slot].driver() == Driver::Game {
                return Err(Refused::Unable);
            }
            effects::stun(pools, slot, time, offset);
            Ok(())
        });
        self.is_index_stale = was_stale;
        staggered
    }

    /// Gets one that is [downed](crate::world::Event::Downed), or a dead player, back on its feet with some health. If that is before its
    /// fall has been reported, there is no event.
    ///
    /// # Errors
    ///
    /// If there is no such creature, it is alive, or the health is zero.
    pub fn revive(&mut self, id: CreatureId, health: Score) -> Result<(), Refused> {
        self.command(id, Whom::Anyone, |pools, slot| {
            if health == Score::ZERO {
                return Err(Refused::OutOfRange);
            } else if pools.creatures[slot].is_alive() {
                return Err(Refused::Unable);
            }
            effects::revive(pools, slot, health);
            Ok(())
        })
    }

    /// Ends the life of one that is alive or downed, even if its species is `revivable`. The death is reported in the next tick.
    ///
    /// # Errors
    ///
    /// If it is neither.
    pub fn kill(&mut self, id: CreatureId, by: Option<CreatureId>) -> Result<(), Refused> {
        self.command(id, Whom::LivingOrDowned, |pools, slot| {
            if pools.creatures[slot].is_alive() {
                lifecycle::die(pools, slot, by);
            }
            let me = &mut pools.creatures[slot];
            me.doom();
            me.mind.focus.target = Who::of(by);
            Ok(())
        })
    }
}
