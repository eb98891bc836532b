//! Patterns, formations and dodging.

use super::{Events, hunting, shots, steer, travel};
use crate::math::{Angle, Length, Score, Ticks, Vector};
use crate::motion::{Course, Flight, Formation, Standoff, Stroke, dodge};
use crate::world::scene::params::{PATTERNS, Param};
use crate::world::state::{Animal, Kind, Knows, Pools, Resolve, Spot, State};
use crate::world::{Action, Drive};

/// Shots are dodged from this far, for this many ticks.
const DODGE_FROM: Length = Length::from_pixels(64);
const DODGE_TICKS: u16 = 8;

/// Plans for a creature that flies patterns or dodges. It returns true if that settles what it does.
#[inline]
pub(super) fn plan(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> bool {
    let is_concerned = kind.has(Param::Dodge) || kind.holds_formation() || !kind.patterns.is_empty();
    is_concerned && plan_flight(pools, kind, slot)
}

#[inline(never)]
fn plan_flight(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> bool {
    let me = &pools.animals[slot];
    if me.is(Action::KeepAway) && me.timer > 0 {
        return true;
    }
    let sidestep = sidestep(pools, kind, me, slot);
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    if let Some(way) = sidestep {
        me.begin(Action::KeepAway);
        (me.heading, me.course, me.timer) = (way, way, DODGE_TICKS);
    } else if !kind.holds_formation() {
        let takes_off = kind.get(Param::Roam) == PATTERNS && me.is(Action::Roam) && !me.has(State::Errand);
        return takes_off && take_off(pools, kind, slot);
    } else if me.is(Action::Formation) {
        let chance = Score::ratio(kind.get(Param::Think).into(), kind.get(Param::PatternEvery).into());
        if kind.has(Param::PatternEvery) && chance.happens(&mut me.random) {
            take_off(pools, kind, slot);
        }
    } else if !me.is(Action::Pattern) {
        me.begin(Action::Return);
        let place = Spot::of(own_slot(kind, me, pools.clock.now));
        travel::head_for(&land, kind, me, place);
    }
    true
}

fn sidestep(pools: &Pools<'_>, kind: &Kind, me: &Animal, slot: usize) -> Option<Angle> {
    let clearance = kind.pixels(Param::Radius) + Length::from_pixels(4);
    // The draw depends only on the shot and the creature, so a shot is one chance, however often it is seen.
    let nerve = kind.random.stream(!(slot as u32 - kind.slots.start));
    let mut coming = pools.shots[..pools.clock.shots.into()].iter().filter(|shot| {
        me.position.is_within(shot.position, DODGE_FROM)
            && me.is_among(shots::victims(pools, shot))
            && kind.share(Param::Dodge).happens(&mut nerve.stream(shot.serial.into()))
    });
    coming.find_map(|shot| dodge(me.position, shot.position, shot.heading, clearance))
}

fn flight<'a>(flights: &'a mut [Flight], kind: &Kind, slot: usize) -> Option<&'a mut Flight> {
    flights[kind.flights.range()].get_mut(slot - kind.slots.start as usize)
}

/// Starts a pattern, if it has any.
fn take_off(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> bool {
    let (me, Some(flight)) = (&mut pools.animals[slot], flight(pools.flights, kind, slot)) else {
        return false;
    };
    *flight = Flight::draw(me.heading, kind.patterns.range().len(), &mut me.random);
    me.begin(Action::Pattern);
    true
}

fn is_close(kind: &Kind, me: &Animal, under_way: bool) -> bool {
    let standoff = Standoff::new(kind.pixels(Param::PatternRadius));
    me.knows(Knows::Sensed) && standoff.flies_pattern(me.position, me.seen.position(), under_way)
}

/// Turns a chase into patterns, once near enough.
#[inline]
pub(super) fn harries(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> bool {
    !kind.patterns.is_empty() && is_close(kind, &pools.animals[slot], false) && take_off(pools, kind, slot)
}

fn own_slot(kind: &Kind, me: &Animal, now: u32) -> Vector {
    Formation::new(kind.pixels(Param::Sway), Ticks::new(kind.get(Param::SwayPeriod)))
        .slot(me.home.position(), now)
}

/// The course back to its slot.
#[inline(never)]
pub(super) fn rejoin(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Option<Course> {
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    let (place, speed) = (own_slot(kind, me, pools.clock.now), kind.speed(Param::Run));
    if me.position.is_within(place, speed) {
        me.begin(Action::Formation);
        return None;
    }
    travel::shift_goal(me, Spot::of(place));
    travel::go(&land, kind, me, speed, Length::ZERO)
}

/// This tick's step for a creature in its formation.
#[inline(never)]
pub(super) fn keep_station(kind: &Kind, me: &mut Animal, now: u32) -> Vector {
    let (step, speed) = (own_slot(kind, me, now) - me.position, kind.speed(Param::Run));
    if !step.is_within(Vector::ZERO, speed) {
        me.begin(Action::Return);
    }
    me.heading = me.heading.turned_towards(kind.facing().unwrap_or(Angle::QUARTER), kind.angle(Param::Turn));
    step.limited(speed)
}

/// This tick's step for a creature on a pattern.
#[inline(never)]
pub(super) fn fly(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) -> Vector {
    hunting::watch(pools, kind, slot);
    let me = &pools.animals[slot];
    let is_harrying = me.wants(Drive::Attack) && !kind.holds_formation();
    let mut stroke = if is_harrying && !is_close(kind, me, true) { None } else { advance(pools, kind, slot) };
    if stroke.is_none() {
        let goes_on = if is_harrying {
            is_close(kind, &pools.animals[slot], false)
        } else {
            kind.get(Param::Roam) == PATTERNS
        };
        if goes_on && take_off(pools, kind, slot) {
            stroke = advance(pools, kind, slot);
        } else {
            let me = &mut pools.animals[slot];
            me.begin(match is_harrying {
                true if me.resolved(Resolve::Attacking) => Action::Attack,
                true => Action::Approach,
                false if kind.holds_formation() => Action::Return,
                false => Action::Roam,
            });
            me.set(State::Thinks, true);
        }
    }
    let stroke = stroke.unwrap_or_default();
    if let Some(heading) = stroke.shot() {
        shots::fire(pools, kind, slot, heading, events);
    }
    stroke.step()
}

fn advance(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Option<Stroke> {
    let (me, flight) = (&mut pools.animals[slot], flight(pools.flights, kind, slot)?);
    let script = pools.patterns[kind.patterns.range()].get(usize::from(flight.pattern))?;
    let aim = me.knows(Knows::Sensed).then(|| steer::bearing(me));
    let stroke = flight.advance(&pools.moves[script.range()], kind.speed(Param::Run), aim);
    me.heading = stroke.map_or(flight.facing(), Stroke::heading);
    stroke
}
