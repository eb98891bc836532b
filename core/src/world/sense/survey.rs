//! One look at its neighbours, with a bound on the work however many there are and however far it sees.

use heapless::Vec;

use super::company::{Candidates, NEAR, Scope};
use super::food::{self, Meal};
use super::perceive::perceives;
use super::relations::{self, FEARED};
use crate::map::{TILE_SIZE, line_of_sight};
use crate::math::{Length, Vector};
use crate::senses::{Groups, Sense};
use crate::world::action::Action;
use crate::world::ids::{CreatureId, ItemId};
use crate::world::scene::step::TargetKind;
use crate::world::store::{Attitude, CreatureData, CreatureView, Features, squared_distance};

/// How many of those that it considers looking at it keeps, and how many of one species.
const HEEDED: usize = 8;
const OF_A_SPECIES: usize = 3;
/// The tiles that it traces its sight over in one look, beyond the first line.
const SIGHT_BUDGET: i32 = 64;
/// Where there are more neighbours than a look goes over, it also tries this many slots of those it cares about.
const SAMPLE: u32 = 8;
/// Candidates rank by their squared distance in pixels, and this puts threats before all others.
const NO_THREAT: u32 = 1 << 30;

/// Someone whom it senses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sensed {
    pub(crate) slot: usize,
    /// Squared, in pixels.
    pub(crate) distance: u32,
    pub(crate) attitude: Attitude,
    pub(crate) sense: Sense,
}

/// What a look finds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// Threats, prey and those whom its steps name. It does not include its target.
    pub(crate) sensed: Vec<Sensed, HEEDED>,
    /// Where a herd-mate is running from.
    pub(crate) alarm: Option<Vector>,
    /// The nearest item that it would eat.
    pub(crate) meal: Option<Meal>,
    /// The set of species that it would go for.
    pub(super) prey: u32,
    /// How many of its own species and its herd are near.
    pub(crate) allies: u16,
}

impl Survey {
    /// Forgets the last look, and makes another. A survey is too large to be worth moving.
    #[inline(never)]
    pub(crate) fn fill(&mut self, creature: &CreatureView<'_>) {
        let (survey, me, species) = (self, creature.me, creature.species);
        survey.sensed.clear();
        survey.alarm = None;
        survey.allies = 0;
        survey.meal = food::nearest_meal(creature);
        survey.prey = match survey.meal {
            Some(meal) if meal.item == ItemId::BAIT => 0,
            Some(_) => relations::prey(creature, species.appetite()) & species.attacks,
            None => relations::prey(creature, species.appetite()),
        };
        let wanted = survey.prey | species.fears | creature.interests().species;
        // Of these, only one that is going for someone matters.
        let suspects = if species.is(Features::DEFENDS) { u32::MAX } else { species.menaces };
        let range = if wanted | suspects == 0 { 0 } else { species.green().max(species.hearing()).pixels() };
        let (company, allies) = match species.is(Features::COUNTS_ALLIES) {
            true => (species.herd_radius().pixels(), species.herds | 1 << me.species),
            false => (0, 0),
        };
        let heeds_alarms = species.herds != 0 && !me.mind.focus.is_held();
        let only_if = |is_wanted: bool, groups: Groups| if is_wanted { groups } else { Groups::NONE };
        let scope = Scope {
            radius: range.max(company).max(NEAR) + 2,
            species: wanted | allies,
            others: only_if(heeds_alarms, Groups::FLEEING).with(only_if(suspects != 0, Groups::HUNTING)),
        };
        let range = scope.radius;

        // Most looks have none, and making the list takes a while.
        let mut candidates: Option<Candidates> = None;
        let mut consider = |slot: usize, other: &CreatureData, distance: u32| {
            if distance <= (range * range) as u32 && !me.mind.focus.target.is(other.id()) {
                if other.is_among(wanted) {
                    candidates.get_or_insert_default().offer(
                        if other.is_among(species.fears) { distance } else { distance + NO_THREAT },
                        slot,
                    );
                } else if other.is_among(suspects) && relations::quarry(&creature.world, slot).is_some() {
                    candidates.get_or_insert_default().offer(distance, slot);
                }
            }
        };
        let interest = wanted | suspects;
        let company = species.herd_radius().pixels().pow(2) as u32;
        let is_whole = scope.each(creature, &mut |slot, distance| {
            let other = &creature.world.creatures[slot];
            if heeds_alarms && other.is(Action::Flee) && distance <= (NEAR * NEAR) as u32 {
                survey.note_flight(creature, other);
            }
            survey.allies += u16::from(distance <= company && other.is_among(allies));
            if other.is_among(interest) {
                consider(slot, other, distance);
            }
        });
        if !is_whole {
            sample(creature, wanted | species.menaces, &mut consider);
        }
        for (who, _) in creature.acquaintances().iter().filter(|&(_, trust)| trust <= FEARED) {
            let slot = creature
                .world
                .find(CreatureId::new(who))
                .filter(|_| !me.mind.focus.target.is(CreatureId::new(who)));
            if let Some(slot) = slot.filter(|&slot| !creature.world.creatures[slot].is_among(wanted)) {
                candidates
                    .get_or_insert_default()
                    .offer(squared_distance(me.position, creature.world.creatures[slot].position), slot);
            }
        }
        if let Some(candidates) = &candidates {
            survey.look_at(creature, &candidates.0);
        }
    }

    /// Notes what a neighbour is running from, if that is one of its herd.
    #[inline(never)]
    fn note_flight(&mut self, creature: &CreatureView<'_>, other: &CreatureData) {
        if self.alarm.is_none()
            && other.is_among(creature.species.herds)
            && other.mind.focus.is(Attitude::SENSED)
            && line_of_sight(&creature.land(), creature.me.position, other.position)
        {
            self.alarm = Some(other.position - Vector::polar(other.heading, Length::from_pixels(NEAR)));
        }
    }

    /// Tries its senses on the candidates, best first. When it cannot afford them all, the rest take turns.
    #[inline(never)]
    fn look_at(&mut self, creature: &CreatureView<'_>, candidates: &[(u32, u32)]) {
        let creatures = creature.world.creatures;
        let cost = |slot: usize| {
            let offset = creatures[slot].position - creature.me.position;
            (offset.x.abs() + offset.y.abs()).pixels() / TILE_SIZE
        };
        let others = candidates.len() - 1;
        let is_dear =
            candidates[1..].iter().map(|&(_, slot)| cost(slot as usize)).sum::<i32>() > SIGHT_BUDGET;
        let first = if is_dear { 1 + creature.turn() as usize % others } else { 1 };
        let in_turn = candidates[..1].iter().chain(&candidates[first..]).chain(&candidates[1..first]);

        let mut budget = SIGHT_BUDGET + cost(candidates[0].1 as usize);
        for &(rank, slot) in in_turn {
            let slot = slot as usize;
            let is_like = |known: &&Sensed| creatures[known.slot].species == creatures[slot].species;
            if budget <= 0 || self.sensed.is_full() {
                break;
            }
            let count = |sense: Sense| {
                self.sensed.iter().filter(is_like).filter(|known| known.sense == sense).count()
            };
            if count(Sense::Seen) == OF_A_SPECIES {
                continue;
            }
            budget -= cost(slot);
            if let Some(sense) = perceives(creature, slot, false).filter(|&sense| count(sense) < OF_A_SPECIES)
            {
                let attitude = relations::attitude(creature, slot, self.prey);
                self.sensed.push(Sensed { slot, distance: rank & (NO_THREAT - 1), attitude, sense }).ok();
            }
        }
    }

    /// The food to go for, given what it has `chosen` so far.
    #[inline(always)]
    pub(crate) fn food(
        &self,
        creature: &CreatureView<'_>,
        kind: TargetKind,
        chosen: Option<Vector>,
    ) -> Option<Vector> {
        food::find_food(creature, self.meal, kind, chosen)
    }

    /// Those whom it is afraid of.
    pub(crate) fn threats(&self) -> impl Iterator<Item = &Sensed> {
        self.sensed.iter().filter(|sensed| sensed.attitude.contains(Attitude::THREAT))
    }
}

/// Offers a few slots of one of some species: other slots, and another species, at each look. The players are
/// always among them.
#[inline(never)]
fn sample(creature: &CreatureView<'_>, species: u32, consider: &mut dyn FnMut(usize, &CreatureData, u32)) {
    let (populations, turn) = (creature.world.tables.populations, creature.turn());
    let (mut chosen, count) = (0, (species >> 1).count_ones().max(1));
    for _ in 0..=turn % count {
        chosen = (chosen + 1..populations.len()).find(|place| species >> place & 1 != 0).unwrap_or(0);
    }
    for place in [chosen, 0] {
        let population = &populations[place];
        if species >> place & 1 == 0 {
            continue;
        }
        let slots = population.slots.end - population.slots.start;
        for number in 0..SAMPLE.min(slots) {
            let place = (turn / count).wrapping_mul(SAMPLE).wrapping_add(number) % slots;
            let slot = (population.slots.start + place) as usize;
            let other = &creature.world.creatures[slot];
            if slot != creature.slot && other.is_alive() {
                consider(slot, other, squared_distance(creature.me.position, other.position));
            }
        }
    }
}
