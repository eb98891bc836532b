//! Going after a target: by sight, to where it was last sensed, and then by its footprints.

use super::{Events, combat, flying, sense, steer, travel};
use crate::map::{can_walk, fits, line_of_sight};
use crate::math::{Angle, Length, Score, Vector, below};
use crate::motion::{Course, step_towards};
use crate::senses::{Print, Tracker, Zone};
use crate::world::scene::params::{CLASSIC, LEADS, Param};
use crate::world::state::{Animal, Kind, Knows, NOBODY, Pools, Spot, State};
use crate::world::{Action, CreatureId, Drive, Event};

/// How much a hunter that has lost sight of its target wants to find it again.
const KEENNESS: Score = Score::percent(75);
/// How far from the end of a trail it casts about, in pixels: at least the first, and up to the second more.
const CAST: (u16, u16) = (12, 24);

/// Keeps its eyes on its target between looks, and gives the target's place and course if it can see it.
#[inline(never)]
pub(super) fn watch(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Option<(Vector, Course)> {
    let me = &pools.animals[slot];
    let target = pools.find(me.target).filter(|_| me.knows(Knows::Sensed))?;
    let (position, course) = (target.position, Course::new(target.heading, target.speed()));
    // A target that a game has whisked away is not followed there.
    let is_seen = position.is_within(me.seen.position(), Length::from_pixels(48))
        && line_of_sight(&pools.land(kind), me.position, position);
    is_seen.then(|| {
        pools.animals[slot].seen = Spot::of(position);
        (position, course)
    })
}

#[inline(never)]
pub(super) fn chase(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Option<Course> {
    let is_attacking = pools.animals[slot].is(Action::Attack);
    let sighting = if is_attacking || !kind.patterns.is_empty() { watch(pools, kind, slot) } else { None };
    if flying::harries(pools, kind, slot) {
        return None;
    }
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    let seen = me.seen;
    travel::shift_goal(me, seen);
    let speed = if is_attacking { steer::sprint(kind, me) } else { kind.speed(Param::Walk) };
    let only_shoots = kind.has(Param::ShotSpeed) && !kind.has(Param::Damage);
    let reach = match me.knows(Knows::Sensed) {
        true if only_shoots => combat::firing_range(kind) * Score::percent(75),
        true => kind.pixels(Param::Red) * Score::percent(75),
        false => kind.pixels(Param::Radius) + Length::from_pixels(1),
    };

    let course = match sighting {
        Some((target, moving)) if me.corners == 0 => {
            // The target moves on before the bite.
            let reach = (reach - moving.speed()).max(Length::ZERO);
            Course::arrive(me.position, target, speed, reach).map(|direct| {
                let leads = kind.get(Param::Chase) == LEADS && me.stuck == 0;
                let direction =
                    if leads { Course::intercept(me.position, target, moving, speed) } else { direct };
                Course::new(direction.direction(), direct.speed())
            })
        }
        _ => travel::go(&land, kind, me, speed, reach),
    };
    match course {
        Some(_) if kind.get(Param::Chase) == CLASSIC && me.corners == 0 => {
            Some(travel::classic(me, step_towards(me.position, seen.position(), speed)))
        }
        Some(_) => course,
        None if me.knows(Knows::Sensed) => Some(Course::new(steer::bearing(me), Length::ZERO)),
        None => {
            (me.drive, me.held) = (Drive::Track as u8, KEENNESS.to_byte());
            begin_search(kind, me, seen.position());
            None
        }
    }
}

fn begin_search(kind: &Kind, me: &mut Animal, centre: Vector) {
    me.begin(Action::Search);
    me.remember(kind, centre);
    me.set(State::Thinks, true);
}

/// The freshest print of its prey's under its nose, players' first. A scent tempts it at half the hunger
/// that a sight does.
#[inline]
pub(super) fn sniff(pools: &Pools<'_>, kind: &Kind, me: &Animal) -> Option<Print> {
    let species = sense::prey(kind, me, kind.share(Param::Appetite) * Score::HALF) & pools.layout.printers;
    if species == 0 || !kind.has(Param::Nose) {
        return None;
    }
    (0..pools.kinds.len()).filter(|index| species >> index & 1 != 0).find_map(|index| {
        find(pools, index, me.position, kind.pixels(Param::Nose), &|owner, _| owner != me.id)
    })
}

#[inline(never)]
fn find(
    pools: &Pools<'_>,
    species: usize,
    at: Vector,
    radius: Length,
    wanted: &dyn Fn(u32, u8) -> bool,
) -> Option<Print> {
    pools.tallies[species].ring.freshest(
        &pools.prints[pools.kinds[species].prints.range()],
        at,
        radius,
        wanted,
    )
}

/// A print of its target's, by its sequence number.
fn find_targets(
    pools: &Pools<'_>,
    me: &Animal,
    at: Vector,
    radius: Length,
    wanted: impl Fn(u8) -> bool,
) -> Option<Print> {
    let species = pools.animals.get(pools.layout.slot(me.target))?.species;
    find(pools, species.into(), at, radius, &|owner, sequence| owner == me.target && wanted(sequence))
}

pub(super) fn plan(pools: &Pools<'_>, kind: &Kind, me: &mut Animal, events: &mut Events<'_>) {
    if me.is(Action::Search) {
        let print = if me.target == NOBODY {
            sniff(pools, kind, me).filter(|_| me.sulk == 0)
        } else if kind.has(Param::Nose) {
            // Once it has followed a trail to its end, only a later print is news.
            let is_news = |sequence| me.zone() != Zone::Grey || Tracker::is_later(sequence, me.followed);
            find_targets(pools, me, me.position, kind.pixels(Param::Nose), is_news)
        } else {
            None
        };
        let Some(print) = print else { return cast_about(pools, kind, me) };
        events(Event::FoundTrail { creature: CreatureId::new(me.id), owner: CreatureId::new(print.owner()) });
        me.begin(Action::Track);
        (me.target, me.zone, me.followed) = (print.owner(), Zone::Grey as u8, print.sequence());
        me.learn(Knows::Foe, true);
        me.remember(kind, print.position());
    }
    let print = me.seen;
    travel::head_for(&pools.land(kind), kind, me, print);
}

fn cast_about(pools: &Pools<'_>, kind: &Kind, me: &mut Animal) {
    if me.goal == Spot::NONE || me.stuck > 0 {
        let (land, radius) = (pools.land(kind), kind.pixels(Param::Radius));
        let distance = Length::from_pixels((CAST.0 + below(&mut me.random, CAST.1)).into());
        let place = me.seen.position() + Vector::polar(Angle::random(&mut me.random), distance);
        let is_near = fits(&land, place, radius) && can_walk(&land, me.position, place, radius);
        me.goal = if is_near { Spot::of(place) } else { Spot::NONE };
    }
}

#[inline(never)]
pub(super) fn follow_trail(
    pools: &mut Pools<'_>,
    kind: &Kind,
    slot: usize,
    events: &mut Events<'_>,
) -> Option<Course> {
    let me = &pools.animals[slot];
    let underfoot = Tracker::UNDERFOOT + kind.pixels(Param::Radius) * Score::HALF;
    if me.is(Action::Track) && me.position.is_within(me.seen.position(), underfoot) {
        let (last, wanted) = (me.seen.position(), me.followed.wrapping_add(1));
        let next = find_targets(pools, me, last, Tracker::LONGEST_STRIDE, |sequence| sequence == wanted);
        let me = &mut pools.animals[slot];
        if let Some(print) = next {
            me.remember(kind, print.position());
            (me.followed, me.goal, me.corners) = (wanted, me.seen, 0);
        } else if me.stuck > 0 || me.position.is_within(last, Length::from_pixels(3)) {
            events(Event::LostTrail { creature: CreatureId::new(me.id) });
            begin_search(kind, me, last);
        }
    }
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    let speed =
        if me.is(Action::Track) { kind.trot().min(steer::sprint(kind, me)) } else { kind.speed(Param::Walk) };
    let course = travel::go(&land, kind, me, speed, Length::from_pixels(2));
    if course.is_none() && me.is(Action::Search) {
        me.goal = Spot::NONE;
    }
    course
}
