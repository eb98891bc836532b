//! Telling a creature what to do, and setting what it feels and knows.

use super::{Whom, on_map};
use crate::math::{Score, Vector};
use crate::mind::Stimulus;
use crate::senses::{Acquaintance, KnownCreatures};
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::event::Failure;
use crate::world::ids::{CreatureId, StateId};
use crate::world::order::Order;
use crate::world::refused::Refused;
use crate::world::skills::SkillId;
use crate::world::store::{Driver, Flags, GameState, Need, OrderData, Pools, Spot, Stage, StatusFlags};

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Gives an order to one of a species that `obeys`. From the next tick it comes before all but a need that is about to do
    /// harm, and what a [companion](Order::Follow) may stop for. Every order ends with an
    /// [`Event::OrderEnded`](crate::world::Event::OrderEnded). The creature knows where anyone is whom the order names.
    /// Giving the same order again changes nothing.
    ///
    /// ```
    /// use tinyfauna_core::math::Vector;
    /// use tinyfauna_core::world::{Ending, Event, Gait, Order, World};
    ///
    /// let compiled = tinyfauna_core::authoring::Source::new("yard.toml", r#"
    ///     map.tiles = "d......"
    ///     species.dog.obeys = true
    ///     spawn = [{ species = "dog", marker = "d" }]
    /// "#).compile()?;
    /// let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()])?;
    /// let dog = world.creatures().next().unwrap().id();
    /// world.order(dog, Order::Go(Vector::from_pixels(100, 8), Gait::Sprint))?;
    /// let mut has_arrived = false;
    /// while !has_arrived {
    ///     world.tick_with(&[], |event| has_arrived |= matches!(event, Event::OrderEnded { ending: Ending::Done, .. }));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it or the one that the order names is dead or unknown, or they are the same. If the place is off the map. If it
    /// takes no orders, or has nothing to attack or defend with. One that is downed can be given an order or be followed,
    /// but not attacked or fled from.
    pub fn order(&mut self, id: CreatureId, order: Order) -> Result<(), Refused> {
        self.command(id, Whom::LivingOrDowned, |pools, slot| {
            let creature = pools.creature(slot);
            let is_fight = matches!(order, Order::Attack(_) | Order::Defend(_));
            let is_able = creature.me.driver() != Driver::Game && (creature.species.is_armed() || !is_fight);
            let given = creature.cell::<OrderData>().filter(|_| is_able).ok_or(Refused::Unable)?;
            match order {
                Order::Go(at, _) | Order::Leave(at) => _ = on_map(pools, at)?,
                Order::Follow(who) | Order::Defend(who) => {
                    creature
                        .world
                        .find_even_downed(who)
                        .filter(|&other| other != slot)
                        .ok_or(Refused::Unknown)?;
                }
                Order::Attack(who) | Order::Flee(who) => {
                    creature.world.find(who).filter(|&other| other != slot).ok_or(Refused::Unknown)?;
                }
                Order::Stay => {}
            }
            if given.with(Some(order)).order() != given.order() {
                replace_order(pools, slot, given.replaced(Some(order)));
            }
            Ok(())
        })
    }

    /// Ends the order that a creature is under, if there is one. It goes back to its own life.
    ///
    /// # Errors
    ///
    /// If it is neither alive nor downed.
    pub fn cancel_order(&mut self, id: CreatureId) -> Result<(), Refused> {
        self.command(id, Whom::LivingOrDowned, |pools, slot| {
            if let Some(given) =
                pools.creature(slot).cell::<OrderData>().filter(|order| order.kind().is_some())
            {
                replace_order(pools, slot, given.replaced(None));
            }
            Ok(())
        })
    }

    /// Ends the [step of the game's own](crate::world::skill) that a creature is on, as done or as failed. It does so in
    /// the next tick, without calling the step's skill again.
    ///
    /// # Errors
    ///
    /// If it is not alive, or is not on such a step. A stand-in is not one.
    pub fn end_step(&mut self, id: CreatureId, ending: Result<(), Failure>) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            let creature = pools.creature(slot);
            let is_on_one = creature.me.mind.intent.reaction.is(Stage::InStep)
                && creature.step().is_some_and(|step| step.skill() == Some(SkillId::Game));
            pools.cell::<GameState>(slot).filter(|_| is_on_one).ok_or(Refused::Unable)?.set_verdict(ending);
            pools.creatures[slot].mind.progress.course.cancel();
            Ok(())
        })
    }

    /// Has a creature take on a state, as a `become` step does, or give up the one that it took on.
    ///
    /// # Errors
    ///
    /// If it is not alive, or its species has no such state.
    pub fn set_state(&mut self, id: CreatureId, state: Option<StateId>) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            let states = pools.tables.states(pools.creatures[slot].species).len();
            if state.is_some_and(|state| state.index() >= states) {
                return Err(Refused::Unknown);
            }
            effects::take_on(pools, slot, state);
            Ok(())
        })
    }

    /// Sets what a creature feels. No health kills it, and some [revives](Self::revive) it.
    ///
    /// # Errors
    ///
    /// If there is no such creature.
    pub fn set_stimulus(&mut self, id: CreatureId, stimulus: Stimulus, value: Score) -> Result<(), Refused> {
        self.command(id, Whom::Anyone, |pools, slot| {
            let one = &mut pools.creatures[slot];
            one.stimuli[stimulus] = value;
            match (one.is_alive(), one.stimuli[Stimulus::Health] > Score::ZERO) {
                (true, false) => lifecycle::die(pools, slot, None),
                (false, true) => effects::revive(pools, slot, value),
                _ => {}
            }
            Ok(())
        })
    }

    /// Gives a creature a goal, which is its home from then on, or takes it away. Whenever it would roam, it goes
    /// there and waits. On a route it stops at no node, and leaves the route when the goal is nearer than
    /// the next node and in plain reach.
    ///
    /// # Errors
    ///
    /// If it is not alive, or the goal is off the map.
    pub fn set_goal(&mut self, id: CreatureId, goal: Option<Vector>) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            let place = goal.map(|goal| on_map(pools, goal)).transpose()?;
            let home = place.map_or(pools.creatures[slot].home, Spot::of);
            settle_at(pools, slot, home, goal.is_some());
            Ok(())
        })
    }

    /// Moves a creature's home: its post, its den and the middle of its range. It gives up any goal.
    ///
    /// # Errors
    ///
    /// If it is not alive, or the place is off the map.
    pub fn set_home(&mut self, id: CreatureId, home: Vector) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            let home = Spot::of(on_map(pools, home)?);
            settle_at(pools, slot, home, false);
            Ok(())
        })
    }

    /// Sets one of a creature's own needs, by its place among its species' [needs](crate::world::Species::needs).
    ///
    /// # Errors
    ///
    /// If it is not alive, or its species has no such need.
    pub fn set_need(&mut self, id: CreatureId, need: u8, level: Score) -> Result<(), Refused> {
        self.command(id, Whom::Living, |pools, slot| {
            pools.column::<Need>(slot).get_mut(usize::from(need)).ok_or(Refused::Unknown)?.level = level;
            Ok(())
        })
    }

    /// Sets a creature's trust in another, which then fades as any trust does. A stranger's is one half.
    ///
    /// # Errors
    ///
    /// If it is not alive, there is no such other, or its species remembers no individuals.
    pub fn set_trust(&mut self, id: CreatureId, other: CreatureId, trust: Score) -> Result<(), Refused> {
        self.creature(other).filter(|_| other != id).ok_or(Refused::Unknown)?;
        self.command(id, Whom::Living, |pools, slot| {
            let known = pools.column::<Acquaintance>(slot);
            if known.is_empty() {
                return Err(Refused::Unable);
            }
            KnownCreatures(known).set(other.get(), trust);
            Ok(())
        })
    }
}

/// Has a creature break off what it is doing, and think again in the next tick.
fn replace_order(pools: &mut Pools<'_>, slot: usize, order: OrderData) {
    pools.put(slot, order);
    let mind = &mut pools.creatures[slot].mind;
    mind.focus.forget();
    mind.intent.recover();
    mind.break_off();
}

fn settle_at(pools: &mut Pools<'_>, slot: usize, home: Spot, is_goal: bool) {
    let one = &mut pools.creatures[slot];
    if (home, is_goal) != (one.home, one.status.contains(StatusFlags::HAS_GOAL)) {
        one.home = home;
        one.status.set(StatusFlags::HAS_GOAL, is_goal);
        one.mind.intent.recover();
        one.mind.flags.insert(Flags::DUE);
    }
}
