//! What a creature does when nothing presses: wandering, herding, routes and going home.

use super::decide::DEN;
use super::travel;
use crate::map::{can_walk, line_of_sight};
use crate::math::{Angle, Length, Score};
use crate::motion::{Course, Detours, Flock, around};
use crate::world::scene::params::{Param, STILL};
use crate::world::state::{Animal, Kind, Land, NO_NODE, Pools, Spot, State};
use crate::world::{Action, Drive};

/// It goes back to its post if it is further off than this.
const POST: Length = Length::from_pixels(8);
/// The most neighbours that it herds with.
const COMPANIONS: usize = 6;

pub(super) fn wanders(kind: &Kind, me: &Animal) -> bool {
    kind.get(Param::Roam) != STILL && !me.has(State::Errand)
}

pub(super) fn plan(pools: &Pools<'_>, kind: &Kind, me: &mut Animal) {
    let (land, home) = (pools.land(kind), me.home);
    let is_sent = me.has(State::Errand) && !me.position.is_within(home.position(), POST);
    if me.is(Action::LookAround) && me.timer > 0 && !is_sent {
        return;
    }
    if me.wants(Drive::Rest) {
        return travel::head_for(&land, kind, me, home);
    }
    if let Some(stop) = pools.stops.get(usize::from(me.node)) {
        let node = stop.node.position();
        let leaves = me.has(State::Errand)
            && me.position.is_within(home.position(), (node - me.position).length())
            && can_walk(&land, me.position, home.position(), kind.pixels(Param::Radius));
        if leaves {
            me.node = NO_NODE;
        } else if me.sulk > 0 && me.is(Action::Patrol) {
            // It could not reach that node, and tries the next after a pause.
            me.begin(Action::LookAround);
            (me.node, me.timer) = (stop.next as u16, kind.get(Param::Look));
            return;
        } else {
            me.sulk = 0;
            me.begin(Action::Patrol);
            return travel::head_for(&land, kind, me, Spot::of(node));
        }
    }

    let range = kind.pixels(Param::Range);
    let leash = match (wanders(kind, me), me.is(Action::GoHome)) {
        (false, false) => Some(POST),
        (false, true) => Some(Length::ZERO),
        (true, false) => kind.has(Param::Range).then_some(range),
        (true, true) => kind.has(Param::Range).then(|| range * Score::HALF),
    };
    let has_ended_leg = me.is(Action::Roam) && me.timer == 0 && wanders(kind, me);
    if me.sulk == 0 && leash.is_some_and(|leash| !me.position.is_within(home.position(), leash)) {
        me.begin(Action::GoHome);
        travel::head_for(&land, kind, me, home);
    } else if has_ended_leg && kind.has(Param::Look) && kind.share(Param::Pause).happens(&mut me.random) {
        me.begin(Action::LookAround);
        me.timer = kind.get(Param::Look);
    } else {
        me.begin(Action::Roam);
        if wanders(kind, me) {
            wander(pools, kind, me);
        }
    }
}

/// Holds its course or picks another, keeps with its herd, and goes round what is in the way.
#[inline(never)]
pub(super) fn wander(pools: &Pools<'_>, kind: &Kind, me: &mut Animal) {
    let land = pools.land(kind);
    let is_new = me.timer == 0;
    if is_new {
        (me.course, me.timer) =
            (Angle::random(&mut me.random), around(kind.get(Param::Hold), &mut me.random));
    }
    // A herd is consulted with each new course, and then about once a second.
    if kind.herds != 0 && (is_new || me.timer % 32 < kind.get(Param::Think)) {
        let radius = kind.pixels(Param::HerdRadius);
        let mut flock = Flock::new(me.position, kind.pixels(Param::HerdSpacing));
        let near = pools.index.near(me.position, radius).map(|slot| &pools.animals[slot]);
        near.filter(|other| other.is_among(kind.herds) && other.id != me.id)
            .filter(|other| {
                me.position.is_within(other.position, radius)
                    && line_of_sight(&land, me.position, other.position)
            })
            .take(COMPANIONS)
            .for_each(|other| flock.add(other.position, other.heading));
        me.course = flock.steer(me.course);
    }
    let weight = |param| kind.share(param).to_byte();
    let detours = Detours::new(weight(Param::Left), weight(Param::Right), weight(Param::Back));
    if let Some((_, way)) = detours.avoid(&land, &me.body(kind), me.course, &mut me.random) {
        me.course = way;
    }
}

#[inline(never)]
pub(super) fn patrol(pools: &mut Pools<'_>, kind: &Kind, slot: usize) -> Option<Course> {
    let (land, me) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.animals[slot]);
    let stop = pools.stops.get(usize::from(me.node))?;
    let next = pools.stops.get(stop.next as usize).map(|next| next.node);
    if stop.node.is_reached(&land, &me.body(kind), next) {
        let pauses = !me.has(State::Hurries) && !me.has(State::Errand) && kind.has(Param::Look);
        me.node = stop.next as u16;
        me.set(State::Thinks, !pauses);
        if next.is_none() && !me.has(State::Errand) {
            me.home = Spot::of(me.position);
            me.set(State::Errand, true);
        }
        if pauses {
            me.begin(Action::LookAround);
            me.timer = kind.get(Param::Look);
            return None;
        }
        me.drop_goal();
        me.goal = next.map_or(me.home, |next| Spot::of(next.position()));
    }
    travel::go(&land, kind, me, kind.speed(Param::Walk), Length::ZERO)
}

pub(super) fn go_home(land: &Land<'_>, kind: &Kind, me: &mut Animal) -> Option<Course> {
    let reach = if me.wants(Drive::Rest) { DEN * Score::HALF } else { Length::ZERO };
    let course = travel::go(land, kind, me, kind.speed(Param::Walk), reach);
    // A goal may be nearer a wall than the body can go.
    let is_there = course.is_none() || me.stuck > 0 && me.position.is_within(me.home.position(), POST);
    if is_there && me.is(Action::GoHome) && me.sulk == 0 {
        me.begin(if me.wants(Drive::Rest) { Action::Rest } else { Action::Roam });
    }
    course.filter(|_| !is_there)
}
