//! One look at its neighbours, with a bound on the work however many there are and however far it sees.

use heapless::Vec;

use super::food::{self, Meal};
use super::perceive::perceives;
use super::relations::{self, FEARED};
use crate::map::{TILE_SIZE, line_of_sight};
use crate::math::{Length, Vector};
use crate::senses::Sense;
use crate::world::action::Action;
use crate::world::ids::{CreatureId, ItemId};
use crate::world::scene::step::TargetKind;
use crate::world::store::{Attitude, CreatureData, CreatureView, Features, MaybeSpot, squared_distance};

/// Neighbours within this many pixels count towards crowding, pass on alarms and have their food left alone.
const NEAR: i32 = 48;
/// A neighbour within this many pixels of touching may be bumped into before the next look.
const JOSTLING: i32 = 8;
/// How many it considers looking at, how many of those it keeps, and how many of one species.
const CANDIDATES: usize = 12;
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
    /// Food that others have the better claim to.
    pub(super) claims: Vec<MaybeSpot, 12>,
    /// Where a herd-mate is running from.
    pub(super) alarm: Option<Vector>,
    /// The nearest item that it would eat.
    pub(crate) meal: Option<Meal>,
    /// The set of species that it would go for.
    pub(super) prey: u32,
    /// How many of its own species are near, and how many of those and its herd.
    pub(super) kin: u16,
    pub(crate) allies: u16,
    pub(super) is_jostled: bool,
}

/// The nearest who are worth a look, each as its rank and its slot.
#[derive(Default)]
struct Candidates(Vec<(u32, u32), CANDIDATES>);

impl Candidates {
    #[inline(never)]
    fn offer(&mut self, rank: u32, slot: usize) {
        let entry = (rank, slot as u32);
        // In a crowd most come after all that it has, so it looks from the back.
        let place = self.0.iter().rposition(|other| *other <= entry).map_or(0, |before| before + 1);
        if place == CANDIDATES || place > 0 && self.0[place - 1] == entry {
            return;
        }
        let last = self.0[place..].iter_mut().fold(entry, |entry, other| core::mem::replace(other, entry));
        self.0.push(last).ok();
    }
}

impl Survey {
    /// With this many of its species near, a look may not have counted them all.
    pub(super) const MOST_KIN: u16 = 13;

    /// Forgets the last look, and makes another. A survey is too large to be worth moving.
    #[inline(never)]
    pub(crate) fn fill(&mut self, creature: &CreatureView<'_>) {
        let survey = self;
        survey.sensed.clear();
        survey.claims.clear();
        survey.alarm = None;
        survey.kin = 0;
        survey.allies = 0;
        survey.is_jostled = false;
        let (me, species) = (creature.me, creature.species);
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
        let range = range.max(company).max(NEAR) + 2;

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
        let scope = Scope { radius: Length::from_pixels(range), close: NEAR, interest: interest | allies };
        let jostling = (JOSTLING + 2 * creature.world.tables.layout.widest.pixels()).pow(2) as u32;
        let company = (company * company) as u32;
        let is_whole = scope.each(creature, |slot, other, distance| {
            if distance <= (NEAR * NEAR) as u32 {
                survey.is_jostled |= distance <= jostling;
                survey.kin += u16::from(other.species == me.species);
                if other.is(Action::Eat) || other.is(Action::Forage) || other.is(Action::Flee) {
                    survey.note_neighbour(creature, other);
                }
            }
            if other.is_among(interest | allies) {
                survey.allies += u16::from(distance <= company && other.is_among(allies));
                if other.is_among(interest) {
                    consider(slot, other, distance);
                }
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

    /// Notes the food that a neighbour claims, or what it is running from.
    #[inline(never)]
    fn note_neighbour(&mut self, creature: &CreatureView<'_>, other: &CreatureData) {
        let me = creature.me;
        if !other.is(Action::Flee) {
            let is_ahead = |food: Vector| {
                (squared_distance(other.position, food), other.id)
                    < (squared_distance(me.position, food), me.id)
            };
            if let Some(food) = other
                .mind
                .progress
                .destination
                .place()
                .filter(|&food| other.is(Action::Eat) || is_ahead(food))
            {
                self.claims.push(MaybeSpot::some(food)).ok();
            }
        } else if self.alarm.is_none()
            && other.is_among(creature.species.herds)
            && other.mind.focus.is(Attitude::SENSED)
            && !me.mind.focus.is_held()
            && line_of_sight(&creature.land(), me.position, other.position)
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
    pub(crate) fn food(
        &self,
        creature: &CreatureView<'_>,
        kind: TargetKind,
        chosen: Option<Vector>,
    ) -> Option<Vector> {
        food::find_food(creature, self.meal, &self.claims, kind, chosen)
    }

    /// Those whom it is afraid of.
    pub(crate) fn threats(&self) -> impl Iterator<Item = &Sensed> {
        self.sensed.iter().filter(|sensed| sensed.attitude.contains(Attitude::THREAT))
    }
}

/// Whom a look is for: anyone within `close` pixels, and a set of species as far as `radius`.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub(crate) radius: Length,
    pub(crate) close: i32,
    pub(crate) interest: u32,
}

impl Scope {
    /// Goes over them and perhaps others, each with its slot and its squared distance in pixels, and says whether that
    /// was all of them.
    #[inline]
    fn each(self, creature: &CreatureView<'_>, mut each: impl FnMut(usize, &CreatureData, u32)) -> bool {
        let (here, creatures, own) = (creature.me.position, creature.world.creatures, creature.slot);
        let (index, close) = (creature.world.neighbours(), Length::from_pixels(self.close + 1));
        index.look(here, (close, self.radius), self.interest, creature.turn(), |slot| {
            let other = &creatures[slot];
            if slot != own && other.is_alive() {
                each(slot, other, squared_distance(here, other.position));
            }
        })
    }

    /// Goes over only those of its species who are within its radius.
    #[inline(never)]
    pub(crate) fn each_within(self, creature: &CreatureView<'_>, each: &mut dyn FnMut(usize, u32)) {
        self.each(creature, |slot, other, distance| {
            if other.is_among(self.interest) && creature.me.position.is_within(other.position, self.radius) {
                each(slot, distance);
            }
        });
    }
}

/// Offers a few slots of one of some species: other slots, and another species, at each look. The players are
/// always among them.
#[inline(never)]
fn sample(creature: &CreatureView<'_>, species: u32, consider: &mut dyn FnMut(usize, &CreatureData, u32)) {
    let (herds, turn) = (creature.world.tables.populations, creature.turn());
    let others = (1..herds.len()).filter(|place| species >> place & 1 != 0);
    let count = others.clone().count().max(1);
    let chosen = others.clone().nth(turn as usize % count);
    for population in chosen.into_iter().chain((species & 1 != 0).then_some(0)).map(|place| &herds[place]) {
        let slots = population.slots.end - population.slots.start;
        let first = (turn / count as u32).wrapping_mul(SAMPLE).checked_rem(slots).unwrap_or(0);
        for place in (first..slots).chain(0..first).take(SAMPLE as usize) {
            let slot = (population.slots.start + place) as usize;
            let other = &creature.world.creatures[slot];
            if slot != creature.slot && other.is_alive() {
                consider(slot, other, squared_distance(creature.me.position, other.position));
            }
        }
    }
}

/// Whether another is of its own species or its herd.
#[inline]
pub(super) fn is_ally(creature: &CreatureView<'_>, other: &CreatureData) -> bool {
    other.species == creature.me.species || other.is_among(creature.species.herds)
}

/// Goes over the nearest of some species whom it can see within a radius, up to a number of them.
#[inline(never)]
pub(crate) fn each_ally(
    creature: &CreatureView<'_>,
    species: u32,
    radius: Length,
    most: u32,
    each: &mut dyn FnMut(usize),
) {
    let (me, creatures, mut nearest) = (creature.me, creature.world.creatures, Candidates::default());
    Scope { radius, close: 0, interest: species }
        .each_within(creature, &mut |slot, distance| nearest.offer(distance, slot));
    let (land, slots) = (creature.land(), nearest.0.iter().map(|&(_, slot)| slot as usize));
    slots
        .filter(|&slot| line_of_sight(&land, me.position, creatures[slot].position))
        .take(most as usize)
        .for_each(each);
}
