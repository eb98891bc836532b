//! Getting to a goal: straight if possible, and otherwise by the corners of a path.

use crate::map::can_walk;
use crate::math::{Length, Vector};
use crate::motion::{Course, Node};
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Land, Spot, State};

/// After this many ticks against a wall it looks for another way, and after this many it gives up.
const HELD_UP: u8 = 6;
const HOPELESS: u8 = 60;

/// Sets the goal, and asks for a path if a wall is in the way.
#[inline(never)]
pub(super) fn head_for(land: &Land<'_>, kind: &Kind, me: &mut Animal, goal: Spot) {
    if me.stuck >= HOPELESS {
        return me.give_up();
    }
    let is_held_up = me.stuck >= HELD_UP && !me.has(State::WantsPath);
    if is_held_up || !goal.position().is_within(me.goal.position(), Length::from_pixels(24)) {
        me.drop_goal();
    }
    shift_goal(me, goal);
    if me.has(State::Direct) {
        return;
    }
    let is_direct = can_walk(land, me.position, goal.position(), kind.pixels(Param::Radius));
    me.set(State::Direct, is_direct);
    me.corners = if is_direct { 0 } else { me.corners };
    me.set(State::WantsPath, !is_direct && me.corners == 0 && me.sulk == 0);
}

/// Moves the goal a little, keeping the path. The next plan checks the way.
pub(super) fn shift_goal(me: &mut Animal, goal: Spot) {
    if goal != me.goal {
        me.goal = goal;
        me.set(State::Direct, false);
    }
}

/// This tick's course to the goal, or `None` once within `reach` of it or if there is none.
#[inline(never)]
pub(super) fn go(
    land: &Land<'_>,
    kind: &Kind,
    me: &mut Animal,
    speed: Length,
    reach: Length,
) -> Option<Course> {
    while me.corners > 0
        && let Some(corner) = me.corner(0)
    {
        let next = Node::new(me.corner(1).unwrap_or(me.goal.position()));
        if !Node::new(corner).with_radius(Length::from_pixels(8)).is_reached(land, &me.body(kind), Some(next))
        {
            return Some(Course::chase(me.position, corner, speed));
        }
        me.corners -= 1;
        me.set(State::Thinks, me.corners == 0 || me.has(State::Thinks));
    }
    if me.goal == Spot::NONE { None } else { Course::arrive(me.position, me.goal.position(), speed, reach) }
}

/// The course that takes exactly this step, with no turning circle.
pub(super) fn classic(me: &mut Animal, step: Vector) -> Course {
    let (direction, speed) = step.to_polar();
    if speed > Length::ZERO {
        me.heading = direction;
    }
    Course::new(me.heading, speed)
}
