//! Finds an animal that stands while it is being hurt.

use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::world::{Creature, Event, World};

use super::finding::Fault;
use super::seconds;

/// It takes this many wounds over at least this time, each within the gap of the last, and neither moves nor strikes.
const WOUNDS: u32 = 4;
const LONG: u32 = seconds(2);
const GAP: u32 = seconds(5);
const STILL: Length = Length::from_pixels(4);

#[derive(Debug, Default)]
pub(super) struct Wounds(Option<Beating>);

#[derive(Debug)]
struct Beating {
    place: Vector,
    first: u32,
    last: u32,
    wounds: u32,
}

impl Wounds {
    pub(super) fn hear(&mut self, event: &Event) {
        if matches!(event, Event::Bit { .. } | Event::Missed { .. } | Event::Fired { .. }) {
            self.0 = None;
        }
    }

    pub(super) fn suffer(
        &mut self,
        world: &World<Vec<u32>>,
        victim: Creature<'_>,
        damage: Score,
    ) -> Option<Fault> {
        let (now, place) = (world.now(), victim.position());
        self.0.take_if(|beating| now - beating.last > GAP || !beating.place.is_within(place, STILL));
        if damage == Score::ZERO || victim.speed() > Length::ZERO {
            self.0 = None;
            return None;
        }
        let beating = self.0.get_or_insert(Beating { place, first: now, last: now, wounds: 0 });
        beating.last = now;
        beating.wounds += 1;
        let is_passive = beating.wounds >= WOUNDS && now - beating.first >= LONG;
        Some(Fault::Stands { reaction: victim.reaction().filter(|_| is_passive)? })
    }
}
