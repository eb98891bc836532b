//! Watches a run for what a player would call stupid. It uses only what any game can read of a world.

mod choices;
mod failures;
mod finding;
mod hauling;
mod movement;
mod needs;
mod report;
mod wording;
mod wounds;

use std::collections::{HashMap, HashSet};

use tinyfauna_core::math::{Length, TICKS_PER_SECOND, Vector};
use tinyfauna_core::world::{Action, Creature, CreatureId, Event, Scene, SpeciesId, StateId, World};

use crate::scene::Game;

pub use finding::{Fault, Finding};
pub use report::{Group, Report};
pub(crate) use wording::Wording;

/// Every animal is looked at once in this many ticks.
const INTERVAL: u32 = 4;

const fn seconds(seconds: u32) -> u32 {
    seconds * TICKS_PER_SECOND as u32
}

/// Follows one run, tick by tick.
#[derive(Debug)]
pub struct Auditor {
    /// The species, and the states of species, that cannot move.
    rooted: HashSet<(SpeciesId, Option<StateId>)>,
    animals: HashMap<CreatureId, Animal>,
    items: hauling::Items,
    diets: needs::Diets,
    /// The tick of a game's world when it was last observed.
    last_tick: Option<u32>,
}

/// What each detector has seen of one animal.
#[derive(Debug)]
struct Animal {
    species: SpeciesId,
    position: Vector,
    last_wound: Option<u32>,
    needs: needs::Needs,
    movement: movement::Movement,
    failures: failures::Failures,
    choices: choices::Choices,
    wounds: wounds::Wounds,
    /// An animal is reported once for each fault.
    reported: Vec<Fault>,
}

impl Auditor {
    /// One for a run of a scene. It can start at any tick.
    pub fn new(scene: Scene<'_>) -> Self {
        let forms = scene.species().flat_map(|species| {
            let states = species.states().map(|state| (Some(state.id()), state.species().run_speed()));
            states
                .chain([(None, species.run_speed())])
                .map(move |(state, speed)| (species.id(), state, speed))
        });
        let rooted = forms
            .filter(|&(.., speed)| speed == Length::ZERO)
            .map(|(species, state, _)| (species, state))
            .collect();
        Self {
            rooted,
            animals: HashMap::new(),
            items: hauling::Items::default(),
            diets: needs::Diets::default(),
            last_tick: None,
        }
    }

    /// As [`observe`](Self::observe), for a game. Its world stands still behind speech, and does not count those ticks.
    pub(crate) fn observe_game(&mut self, game: &Game, events: &[Event]) -> Vec<Finding> {
        let now = game.world().now();
        if self.last_tick.replace(now) == Some(now) {
            return Vec::new();
        }
        let mut findings = self.observe(game.world(), events);
        findings.iter_mut().for_each(|finding| finding.tick += game.now() - now);
        findings
    }

    /// Takes in the tick that a world has just made, with its events, and gives what that has shown.
    pub fn observe(&mut self, world: &World<Vec<u32>>, events: &[Event]) -> Vec<Finding> {
        let mut findings = Vec::new();
        if world.now().is_multiple_of(INTERVAL) || self.animals.is_empty() {
            for creature in
                world.creatures().filter(|creature| !creature.is_driven() && !creature.is_downed())
            {
                let animal =
                    self.animals.entry(creature.id()).or_insert_with(|| Animal::new(world, creature));
                let is_rooted = || self.rooted.contains(&(creature.species(), creature.state()));
                let faults = animal.look(world, creature).into_iter().flatten();
                for fault in faults.filter(|&fault| !(is_excused_if_rooted(fault) && is_rooted())) {
                    findings.extend(animal.report(world.now(), creature.id(), fault));
                }
            }
        }
        for event in events {
            self.hear(world, event, &mut findings);
        }
        findings
    }

    fn hear(&mut self, world: &World<Vec<u32>>, event: &Event, findings: &mut Vec<Finding>) {
        let (id, now) = (event.creature(), world.now());
        if let Event::Bit { target, damage, .. } | Event::Hit { target, damage, .. } = *event
            && let Some((victim, animal)) = world.creature(target).zip(self.animals.get_mut(&target))
        {
            animal.last_wound = Some(now);
            let is_rooted = self.rooted.contains(&(victim.species(), victim.state()));
            let fault = animal.wounds.suffer(world, victim, damage).filter(|_| !is_rooted);
            findings.extend(fault.and_then(|fault| animal.report(now, target, fault)));
        }
        let undoing = self.items.hear(world, event);
        let Some(animal) = self.animals.get_mut(&id) else { return };
        animal.position = world.creature(id).map_or(animal.position, Creature::position);
        self.diets.hear(animal.species, event);
        animal.movement.hear(event);
        animal.wounds.hear(event);
        let faults = [
            animal.needs.hear(world, animal.last_wound, event, &self.diets),
            animal.failures.hear(now, animal.position, animal.last_wound, event),
            animal.choices.hear(world, event),
            undoing,
        ];
        findings.extend(faults.into_iter().flatten().filter_map(|fault| animal.report(now, id, fault)));
        if matches!(event, Event::Died { .. }) {
            self.animals.remove(&id);
        }
    }
}

impl Animal {
    fn new(world: &World<Vec<u32>>, creature: Creature<'_>) -> Self {
        Self {
            species: creature.species(),
            position: creature.position(),
            last_wound: None,
            needs: needs::Needs::new(world.now() <= INTERVAL),
            movement: movement::Movement::default(),
            failures: failures::Failures::default(),
            choices: choices::Choices::default(),
            wounds: wounds::Wounds::default(),
            reported: Vec::new(),
        }
    }

    fn look(&mut self, world: &World<Vec<u32>>, creature: Creature<'_>) -> [Option<Fault>; 2] {
        self.position = creature.position();
        let Some(reaction) = creature.reaction() else { return [None; 2] };
        self.needs.look(world, creature, reaction);
        [self.movement.look(world, creature, reaction), self.choices.look(world.now(), creature, reaction)]
    }

    fn report(&mut self, tick: u32, creature: CreatureId, fault: Fault) -> Option<Finding> {
        if self.reported.contains(&fault) {
            return None;
        }
        self.reported.push(fault);
        // The last tick of a life shows more than the first without it.
        let tick = tick - u32::from(matches!(fault, Fault::Died { .. }));
        Some(Finding { tick, creature, species: self.species, position: self.position, fault })
    }
}

/// Whether having no speed excuses a fault. It excuses being stuck, unless the scene gave the animal a route or steps.
const fn is_excused_if_rooted(fault: Fault) -> bool {
    matches!(fault, Fault::Stuck { reaction } if !matches!(reaction.action(), Action::Own | Action::Patrol | Action::LookAround))
}

/// Whether an event shows that its creature is getting something done.
const fn is_achievement(event: &Event) -> bool {
    matches!(
        event,
        Event::Ate { .. }
            | Event::Bit { .. }
            | Event::Missed { .. }
            | Event::Fired { .. }
            | Event::Took { .. }
            | Event::Dropped { .. }
    )
}
