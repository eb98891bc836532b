//! Phase 4: actions become a heading and a speed. A creature plans when it has just thought, and follows
//! its plan in every tick.

use super::{Events, combat, feeding, flying, hunting, roaming, travel};
use crate::math::{Angle, Length, Vector};
use crate::motion::{Course, escape, glance, step_away};
use crate::world::scene::params::{CLASSIC, Param};
use crate::world::state::{Animal, Kind, Pools, State};
use crate::world::{Action, Gait, Input};

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, inputs: &[Input], events: &mut Events<'_>) {
    for slot in pools.kinds[0].slots.range() {
        obey(&mut pools.animals[slot], &pools.kinds[0], inputs.get(slot).copied().unwrap_or_default());
    }
    for kind in &pools.kinds[1..] {
        for slot in kind.slots.range() {
            let me = &mut pools.animals[slot];
            if !me.has(State::Alive) {
                continue;
            }
            if me.has(State::Thinks) {
                me.set(State::Thinks, false);
                plan(pools, kind, slot, events);
            }
            let course = follow(pools, kind, slot, events);
            let me = &mut pools.animals[slot];
            me.speed = 0;
            if let Some(wanted) = course {
                let now = if wanted.direction() == me.heading { wanted } else { me.body(kind).turn(wanted) };
                (me.course, me.heading, me.speed) =
                    (wanted.direction(), now.direction(), now.speed().to_bits() as u16);
            }
            if me.timer > 0 {
                me.timer -= 1;
                if me.timer == 0 {
                    me.set(State::Thinks, true);
                    feeding::finish_meal(pools, kind, slot, events);
                }
            }
        }
    }
}

fn obey(player: &mut Animal, kind: &Kind, input: Input) {
    if !player.has(State::Alive) {
        return;
    }
    let gait = if input.gait == Gait::Sprint && player.has(State::Winded) { Gait::Walk } else { input.gait };
    (player.resolve, player.speed) = (gait as u8, 0);
    if (input.x, input.y) != (0, 0) {
        player.course = Vector::from_pixels(input.x.into(), input.y.into()).angle();
        player.speed = match gait {
            Gait::Sneak => kind.get(Param::Sneak).min(kind.get(Param::Walk)),
            Gait::Walk => kind.get(Param::Walk),
            Gait::Sprint => kind.get(Param::Run),
        };
        player.heading = player.heading.turned_towards(player.course, kind.angle(Param::Turn));
    }
    player.heading = input.facing.unwrap_or(player.heading);
}

/// The costly part: picks a goal or a direction for the action.
#[inline(never)]
fn plan(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) {
    if flying::plan(pools, kind, slot) {
        return;
    }
    let mut me = pools.animals[slot];
    let (land, seen) = (pools.land(kind), me.seen);
    match me.action() {
        Action::Roam | Action::LookAround | Action::Patrol | Action::GoHome => {
            roaming::plan(pools, kind, &mut me)
        }
        Action::Attack if combat::has_shot(pools, kind, &me) => me.drop_goal(),
        Action::Approach | Action::Attack => travel::head_for(&land, kind, &mut me, seen),
        Action::Track | Action::Search => hunting::plan(pools, kind, &mut me, events),
        Action::Forage => feeding::plan(pools, kind, &mut me),
        Action::Flee | Action::KeepAway => {
            match escape(&land, &me.body(kind), seen.position()) {
                Some(way) => {
                    // The classic form steps straight away only while there is room to.
                    let is_classic = kind.get(Param::Chase) == CLASSIC;
                    me.set(State::Direct, is_classic && way == (me.position - seen.position()).angle());
                    me.course = way;
                }
                None if kind.has(Param::Damage) && me.is(Action::Flee) => me.begin(Action::Attack),
                None => me.begin(Action::Watch),
            }
        }
        Action::Custom1 | Action::Custom2 | Action::Custom3 | Action::Custom4 if me.has(State::Errand) => {
            let home = me.home;
            travel::head_for(&land, kind, &mut me, home);
        }
        _ => {}
    }
    pools.animals[slot] = me;
}

/// This tick's course, or `None` to stand still.
#[inline]
fn follow(pools: &mut Pools<'_>, kind: &Kind, slot: usize, events: &mut Events<'_>) -> Option<Course> {
    let me = &mut pools.animals[slot];
    match me.action() {
        Action::Roam => roaming::wanders(kind, me).then(|| Course::new(me.course, kind.speed(Param::Walk))),
        Action::LookAround => Some(Course::new(glance(me.heading, me.timer), Length::ZERO)),
        Action::Eat | Action::Rest | Action::Play | Action::Pattern | Action::Formation => None,
        Action::Notice | Action::Watch => Some(Course::new(bearing(me), Length::ZERO)),
        Action::Flee | Action::KeepAway => Some(retreat(kind, me)),
        Action::Approach | Action::Attack => hunting::chase(pools, kind, slot),
        Action::Track | Action::Search => hunting::follow_trail(pools, kind, slot, events),
        Action::Forage => feeding::follow(pools, kind, slot),
        Action::Return => flying::rejoin(pools, kind, slot),
        Action::Patrol => roaming::patrol(pools, kind, slot),
        Action::GoHome | Action::Custom1 | Action::Custom2 | Action::Custom3 | Action::Custom4 => {
            roaming::go_home(&pools.layout.land(pools.tiles, kind.closed), kind, me)
        }
    }
}

/// The way to where it last sensed its target.
pub(super) fn bearing(me: &Animal) -> Angle {
    let offset = me.seen.position() - me.position;
    if offset.is_within(Vector::ZERO, Length::from_pixels(1)) { me.heading } else { offset.angle() }
}

/// As fast as it can go now.
pub(super) fn sprint(kind: &Kind, me: &Animal) -> Length {
    kind.speed(if me.has(State::Winded) { Param::Walk } else { Param::Run })
}

fn retreat(kind: &Kind, me: &mut Animal) -> Course {
    let is_dodging = me.timer > 0;
    let speed =
        if me.is(Action::Flee) || is_dodging { sprint(kind, me) } else { kind.trot().min(sprint(kind, me)) };
    if me.has(State::Direct) && !is_dodging {
        travel::classic(me, step_away(me.position, me.seen.position(), speed))
    } else {
        Course::new(me.course, speed)
    }
}
