//! Moving with no destination: wandering, herding and casting about.

use crate::map::can_walk;
use crate::math::{Angle, Length, Ticks, Vector, below};
use crate::motion::{Course, Detours, Flock, Wander};
use crate::world::sense::each_ally;
use crate::world::skills::{Answer, Context, Deadline, Status};
use crate::world::store::{CreatureView, Flags};

/// A wanderer takes stock at least once in this many ticks.
const STRETCH: u32 = 32;
/// The most neighbours that it herds with.
const COMPANIONS: u32 = 6;
/// How far from a place it casts about, in pixels: at least the first, and up to the second more.
const CAST: (u16, u16) = (12, 24);

pub(crate) struct Herds {
    steer: fn(&CreatureView<'_>, Angle) -> Angle,
}

impl Herds {
    pub(crate) const SYSTEM: Self = Self { steer: with_herd };
}

/// Keeps its direction `until` a deadline, or picks another for about the time to `hold` one. It keeps with its herd and
/// goes round what is in the way. It gives the deadline of that direction, and a course that holds until it must look again.
#[inline(never)]
pub(in crate::world::skills) fn wander(
    context: &mut Context<'_>,
    hold: Ticks,
    until: Option<Deadline>,
) -> (Deadline, Answer) {
    let (creature, species, walls) = (context.creature, context.creature.species, context.creature.walls());
    let left = until.map_or(0, |until| context.time_left(until).get());
    let detours = Detours::new(species.left().to_byte(), species.right().to_byte(), species.back().to_byte());
    let mut wander = Wander::new(hold).with_detours(detours).resumed(context.direction(), left);
    let (direction, left) = wander.choose(&mut context.notes.random, |direction, is_new| {
        // A herd is consulted with each new course, and then about once a second, unless that course is nearly over.
        let is_due = species.herds != 0
            && (is_new || creature.phase().is_multiple_of(STRETCH) && u32::from(left) >= STRETCH / 2);
        let herds = creature.engine().herds(species).filter(|_| is_due);
        keep_clear(creature, herds.map_or(direction, |herds| (herds.steer)(creature, direction)))
    });
    let mut ticks = u32::from(left).min(STRETCH - creature.phase() % STRETCH);
    let body = creature.body(&walls);
    let end = body.position() + Vector::polar(direction, Wander::FEELER + species.walk() * ticks as i32);
    if is_its_ground(creature, walls.outward(end))
        && can_walk(&walls.grid, body.position(), end, walls.radius)
    {
        context.head_along(direction);
    } else {
        // Until the way is clear, it feels ahead whenever it looks.
        let interval = u32::from(species.think().get());
        ticks = ticks.min(interval - (creature.phase() & (interval - 1)));
        let direction = wander.go_round(&walls.grid, &body, &mut context.notes.random);
        context.head_along(direction);
    }
    let course = context.warily(Course::new(context.direction(), species.walk()));
    (context.after(Ticks::new(left)), context.hold_warily(course, ticks as u8 - 1))
}

/// Whether a place is in its range, and in no hazard, nor anywhere that it has learnt to dread.
fn is_its_ground(creature: &CreatureView<'_>, place: Vector) -> bool {
    let range = creature.species.range();
    (range == Length::ZERO || place.is_within(creature.me.home.position(), range))
        && creature.hazard().is_none_or(|hazard| !hazard.covers(place))
        && !creature.dreads(place)
}

fn with_herd(creature: &CreatureView<'_>, direction: Angle) -> Angle {
    let (species, creatures) = (creature.species, creature.world.creatures);
    let mut flock = Flock::new(creature.me.position, species.herd_spacing());
    each_ally(creature, species.herds, species.herd_radius(), COMPANIONS, &mut |slot| {
        flock.add(creatures[slot].position, creatures[slot].heading);
    });
    flock.steer(direction)
}

/// Turns a course that leads into a hazard outwards, and one that leads somewhere that it dreads back.
fn keep_clear(creature: &CreatureView<'_>, direction: Angle) -> Angle {
    let position = creature.me.position;
    let ahead = || position + Vector::polar(direction, Length::from_pixels(16));
    let Some(hazard) = creature.hazard().filter(|hazard| hazard.covers(ahead())) else {
        let turns_back = creature.learning().is_some_and(|learning| (learning.balks)(creature, direction));
        return if turns_back { direction + Angle::HALF } else { direction };
    };
    (position - hazard.centre).angle().turned_towards(direction, Angle::from_degrees(60))
}

/// Picks somewhere near a place to look, unless it is on its way to one.
pub(in crate::world::skills) fn plan_cast(context: &mut Context<'_>, centre: Vector) {
    if context.destination().is_some() && !context.creature.me.has(Flags::WALLED) {
        return;
    }
    let random = &mut context.notes.random;
    let distance = Length::from_pixels((CAST.0 + below(random, CAST.1)).into());
    let place = centre + Vector::polar(Angle::random(random), distance);
    context.drop_destination();
    if context.creature.walls().fits(place) && context.creature.can_walk_to(place) {
        context.head_for(place);
    }
}

/// Goes to where it has picked, and waits there.
pub(in crate::world::skills) fn cast(context: &mut Context<'_>) -> Answer {
    let answer = context.travel(context.creature.species.walk(), Length::from_pixels(2));
    if answer.status == Status::Running {
        return answer;
    }
    context.drop_destination();
    Answer::WAIT
}
