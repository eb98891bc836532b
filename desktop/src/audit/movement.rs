//! Finds an animal that means to move and gets nowhere, or goes round in a loop.

use std::collections::HashSet;

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{Action, Creature, Event, ReactionId, World};

use super::finding::Fault;
use super::{INTERVAL, is_achievement, seconds};

const fn pixels(pixels: i32) -> Length {
    Length::from_pixels(pixels)
}

/// Nearer than this to its destination, it may have arrived. Beyond the second, it is not just keeping its distance.
const NEAR: Length = pixels(28);
const FAR: Length = pixels(72);
/// An animal may wait this long for a threat to go.
const WARINESS: u32 = seconds(20);
/// One that sets out on its route this often from one place has no way to go.
const FALSE_STARTS: u8 = 4;
/// A loop is this many returns to one place on the way to another.
const LAPS: u8 = 4;
/// A wanderer with fewer tiles than this to go to is penned, and is no fool to stay.
const PEN: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Movement {
    striving: Stay,
    wandering: Stay,
    trip: Option<Trip>,
    last_scare: Option<u32>,
}

/// The time that it has spent trying to move, without leaving a place.
#[derive(Debug, Default)]
struct Stay {
    place: Vector,
    ticks: u32,
    travelled: Length,
    /// How often it has set out on its route and then stopped to look round, and whether it is setting out.
    false_starts: u8,
    is_starting: bool,
}

impl Stay {
    fn note(&mut self, creature: Creature<'_>, radius: Length, is_trying: bool) {
        if !creature.position().is_within(self.place, radius) {
            *self = Self { place: creature.position(), ..Self::default() };
        } else if is_trying {
            self.ticks += INTERVAL;
            self.travelled = (0..INTERVAL).fold(self.travelled, |sum, _| sum + creature.speed());
        } else {
            self.ticks = self.ticks.saturating_sub(INTERVAL);
        }
    }
}

/// Looks for a cycle as Brent's method does, with a marker that moves up after longer and longer times.
#[derive(Debug)]
struct Trip {
    destination: Vector,
    marker: Vector,
    ticks: u32,
    is_away: bool,
    laps: u8,
}

impl Trip {
    /// Says whether it is going round in a loop.
    fn goes_round(&mut self, position: Vector) -> bool {
        self.ticks += INTERVAL;
        if self.is_away && position.is_within(self.marker, pixels(8)) {
            self.laps = self.laps.saturating_add(1);
            self.is_away = false;
        }
        self.is_away |= !position.is_within(self.marker, pixels(16));
        if self.laps == 0 && self.ticks.is_power_of_two() {
            self.marker = position;
            self.is_away = false;
        }
        self.laps >= LAPS
    }
}

impl Movement {
    pub(super) fn hear(&mut self, event: &Event) {
        if is_achievement(event) {
            *self = Self { last_scare: self.last_scare, ..Self::default() };
        } else if matches!(event, Event::Finished { .. }) {
            self.trip = None;
        }
    }

    pub(super) fn look(
        &mut self,
        world: &World<Vec<u32>>,
        creature: Creature<'_>,
        reaction: ReactionId,
    ) -> Option<Fault> {
        let (action, position) = (creature.action(), creature.position());
        if matches!(action, Action::Flee | Action::KeepAway | Action::Watch) {
            self.last_scare = Some(world.now());
        }
        self.striving.note(creature, pixels(12), self.means_to_move(world.now(), creature));
        let is_wandering =
            matches!(action, Action::Roam | Action::Forage) && creature.destination().is_none();
        self.wandering.note(creature, pixels(40), is_wandering && creature.speed() > Length::ZERO);
        if action == Action::GoHome {
            self.wandering = Stay::default();
        }

        // A slow animal is neither rattling nor frozen.
        let is_thwarted =
            self.striving.travelled > pixels(36) || position.is_within(self.striving.place, pixels(3));
        if std::mem::replace(&mut self.striving.is_starting, action == Action::Patrol)
            && action == Action::LookAround
        {
            self.striving.false_starts += u8::from(!self.is_wary(world.now()));
        }
        if self.striving.ticks >= seconds(10) && is_thwarted || self.striving.false_starts >= FALSE_STARTS {
            self.striving = Stay::default();
            return Some(Fault::Stuck { reaction });
        }
        if self.wandering.ticks >= seconds(60) {
            let is_trapped = self.wandering.travelled > pixels(480) && is_in_a_nook(world, creature);
            self.wandering = Stay::default();
            return is_trapped.then_some(Fault::Stuck { reaction });
        }

        let Some(destination) = creature.destination() else {
            self.trip = None;
            return None;
        };
        self.trip.take_if(|trip| !trip.destination.is_within(destination, pixels(8)));
        let trip = Trip { destination, marker: position, ticks: 0, is_away: false, laps: 0 };
        self.trip.get_or_insert(trip).goes_round(position).then_some(Fault::Loop { reaction })
    }

    fn is_wary(&self, now: u32) -> bool {
        self.last_scare.is_some_and(|tick| now - tick < WARINESS)
    }

    fn means_to_move(&self, now: u32, creature: Creature<'_>) -> bool {
        let is_beyond =
            |reach| creature.destination().is_some_and(|goal| !goal.is_within(creature.position(), reach));
        match creature.action() {
            Action::Flee | Action::KeepAway => true,
            Action::Pattern | Action::Formation | Action::Return | Action::Eat => false,
            _ if creature.speed() > Length::ZERO => is_beyond(NEAR),
            _ if self.is_wary(now) => false,
            // It may be waiting its turn at a meal, or keeping its distance from someone.
            action if action == Action::Forage || creature.target().is_some() => is_beyond(FAR),
            _ => is_beyond(NEAR),
        }
    }
}

/// Whether walls are close round it, and yet there is a way to more room.
fn is_in_a_nook(world: &World<Vec<u32>>, creature: Creature<'_>) -> bool {
    let (grid, here) = (world.grid(creature.species()), Tile::at(creature.position()).unwrap_or_default());
    let open = |tile: Tile, (x, y): (i16, i16)| {
        let tile = Tile::new(tile.x.checked_add_signed(x)?, tile.y.checked_add_signed(y)?);
        (world.terrain(tile).is_some() && grid.is_open(tile)).then_some(tile)
    };
    let round_it =
        (-1..=1).flat_map(|y| (-1..=1).map(move |x| (x, y))).filter_map(|offset| open(here, offset));
    let (mut reached, mut edge) = (HashSet::from([here]), vec![here]);
    while let Some(tile) = edge.pop().filter(|_| reached.len() < PEN) {
        let next = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().filter_map(|offset| open(tile, offset));
        edge.extend(next.filter(|&next| reached.insert(next)));
    }
    round_it.count() <= 5 && reached.len() >= PEN
}
