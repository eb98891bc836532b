//! A law: those who share a meal take places round it, and the rest wait their turn further out.

use heapless::Vec;

use crate::math::{Angle, Length, Score, Vector};
use crate::mind::Stimulus;
use crate::world::action::Action;
use crate::world::sense::{CONSTANCY, Scope};
use crate::world::skills::eat::Meal;
use crate::world::skills::{Answer, Context, Pack};
use crate::world::store::{CreatureView, Flags, MaybeSpot, Spot, squared_distance};

/// Seats lie on rings this many pixels apart, of which only the first is in reach of the food.
const RING_GAP: i32 = 18;
const RINGS: u8 = 3;
const SEATS_A_RING: u8 = 12;
/// No two take seats that are nearer than this.
const ELBOW_ROOM: Length = Length::from_pixels(14);
/// It picks a seat once it is this many pixels from the food.
const ARRIVING: i32 = 72;
/// One whom hunger has brought below this health does not wait its turn.
const FAMISHED: Score = Score::percent(60);
/// The most others that it takes account of.
const DINERS: usize = 20;
/// It has come to a seat within this, or within four times as much if something is in its way.
const SEATED: Length = Length::from_pixels(2);

pub(crate) struct Seats {
    pub(in crate::world::skills) choose: fn(&CreatureView<'_>, Vector, Option<Seat>) -> Option<Seat>,
    pub(in crate::world::skills) take: fn(&mut Context<'_>, Vector, Seat) -> Answer,
}

impl Seats {
    pub(crate) const CODE: Self = Self { choose, take };
}

/// Goes to a seat. That is done once the food is in reach, and otherwise it waits there.
fn take(context: &mut Context<'_>, food: Vector, seat: Seat) -> Answer {
    let (me, place) = (context.creature.me, seat.place(food));
    let reach =
        if me.has(Flags::BUMPED | Flags::WALLED) { SEATED + SEATED + SEATED + SEATED } else { SEATED };
    let answer = context.travel_to(place, context.trot(), reach);
    if answer.is_done() && !seat.is_in_reach() { context.face(food).held() } else { answer }
}

/// A place round a meal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seat(pub(in crate::world::skills) u8);

impl Seat {
    const fn is_in_reach(self) -> bool {
        self.0 < SEATS_A_RING
    }

    fn place(self, food: Vector) -> Vector {
        let (ring, number) = (self.0 / SEATS_A_RING, self.0 % SEATS_A_RING);
        let bearing = Angle::from_bits(u16::from(number) * (u16::MAX / u16::from(SEATS_A_RING)));
        food + Vector::polar(bearing, Length::from_pixels(RING_GAP * (i32::from(ring) + 1)))
    }
}

/// The nearest free seat of the innermost ring that has one. With no room round the food, or if that is far off, there is none.
fn choose(creature: &CreatureView<'_>, food: Vector, held: Option<Seat>) -> Option<Seat> {
    let (me, walls) = (creature.me, creature.walls());
    if held.is_some() && !creature.phase().is_multiple_of(CONSTANCY) {
        return held;
    }
    if !me.position.is_within(food, Length::from_pixels(ARRIVING)) {
        return None;
    }
    let is_desperate = me.has(Flags::PRESSED) && me.stimuli[Stimulus::Health] < FAMISHED;
    let taken = if is_desperate { Vec::new() } else { taken_places(creature, food) };
    let is_free = |place: Vector| !taken.iter().any(|other| other.position().is_within(place, ELBOW_ROOM));
    (0..if taken.is_empty() { 1 } else { RINGS }).find_map(|ring| {
        let mut best = None;
        for seat in (ring * SEATS_A_RING..(ring + 1) * SEATS_A_RING).map(Seat) {
            let place = seat.place(food);
            let distance = squared_distance(me.position, place);
            if best.is_none_or(|(least, _)| distance < least)
                && is_free(place)
                && walls.fits(place)
                && walls.can_walk(place, food)
            {
                best = Some((distance, seat));
            }
        }
        best.map(|(_, seat)| seat)
    })
}

/// Where others are eating a meal, and the seats that they will get to first.
fn taken_places(creature: &CreatureView<'_>, food: Vector) -> Vec<Spot, DINERS> {
    let (me, mut places) = (creature.me, Vec::new());
    Scope::of(!1, ARRIVING).each(creature, &mut |slot, _| {
        let (other, progress) =
            (&creature.world.creatures[slot], &creature.world.creatures[slot].mind.progress);
        if !(other.is(Action::Eat) || other.is(Action::Forage))
            || MaybeSpot::of(progress.destination.place()) != MaybeSpot::some(food)
        {
            return;
        }
        let is_ahead = |&place: &Vector| {
            (squared_distance(other.position, place), other.id)
                < (squared_distance(me.position, place), me.id)
        };
        let place = match Meal::unpack([progress.step.state(), 0, 0, 0]) {
            _ if other.is(Action::Eat) => Some(other.position),
            Meal::GoingToSeat(seat) => Some(seat.place(food)).filter(is_ahead),
            _ => None,
        };
        place.into_iter().for_each(|place| _ = places.push(Spot::of(place)));
    });
    places
}
