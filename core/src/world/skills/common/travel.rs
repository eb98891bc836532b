//! Getting to a destination: straight if possible, and otherwise by a path.

use crate::map::{Grid, MAX_RADIUS, Tile};
use crate::math::{Angle, Length, Vector};
use crate::motion::{Course, Going, Way};
use crate::work::{self, Task};
use crate::world::event::Failure;
use crate::world::limits::MAX_MAP_SIDE;
use crate::world::movement::ELBOWED;
use crate::world::skills::answer::possible;
use crate::world::skills::{Answer, Context, Status};
use crate::world::store::{Destination, Flags, Target};

/// Within this of a corner of its path, it may turn in any tick.
const CORNER: Length = Length::from_pixels(8);

/// No map is wider.
const FURTHEST: Length = Length::from_tiles(MAX_MAP_SIDE as i32);

impl Context<'_> {
    /// The place that it is making for, if there is one.
    #[inline]
    pub fn destination(&self) -> Option<Vector> {
        self.notes.destination.place()
    }

    /// Makes a place its destination, and asks for a path if it needs one. This is dear, so it is for a plan.
    #[inline(never)]
    pub fn head_for(&mut self, place: Vector) {
        let place = self.creature.world.tables.layout.nearest(place);
        let was = core::mem::replace(&mut self.notes.destination, Destination::at(place)).place();
        let (creature, gait, goal) = (self.creature, self.notes.gait, self.destination().unwrap_or(place));
        if let Some((paths, way)) = creature.engine().paths(creature.species).zip(self.way()) {
            (paths.aim)(creature, way, was, goal, gait);
        }
    }

    /// Makes its step's target its destination. That fails if it knows of none.
    pub fn head_for_target(&mut self) -> Status {
        let Some(target) = self.target() else { return Status::Failed(Failure::Gone) };
        self.head_for(target.at);
        Status::Running
    }

    /// Moves towards its destination, round walls. It is done within `reach` of that, and fails if there is no way.
    pub fn travel(&mut self, speed: Length, reach: Length) -> Answer {
        self.destination().map_or(Answer::DONE, |goal| {
            self.travel_to(goal, possible(speed), reach.max(Length::ZERO).min(FURTHEST))
        })
    }

    /// Moves to its step's target, which it has [headed for](Self::head_for_target): onto a place, or beside one that it
    /// cannot enter, or up to a creature.
    pub fn go_to_target(&mut self, speed: Length) -> Answer {
        let Some(Target { who, at, is_sensed }) = self.target() else { return Answer::failed(Failure::Gone) };
        let (me, radius) = (self.creature.me, self.creature.species.radius());
        let tile = Tile::at(at).unwrap_or_default();
        let is_open = self.creature.land().is_open(tile);
        let reach = match who {
            Some(_) if is_sensed => radius + Length::from_pixels(11),
            _ if is_open => Length::from_pixels(3),
            _ => radius + Length::from_pixels(10),
        };
        let is_on_it = who.is_some() || !is_open || Tile::at(me.position) == Some(tile);
        if is_on_it && self.is_elbowed_out(at) {
            Answer::DONE
        } else {
            self.travel_to(at, possible(speed), reach)
        }
    }

    /// The same as [`travel`](Self::travel), to a destination that has since moved to `goal`, and stays there until it thinks.
    #[inline(never)]
    pub(in crate::world::skills) fn travel_to(
        &mut self,
        goal: Vector,
        speed: Length,
        reach: Length,
    ) -> Answer {
        match self.go_to(goal, speed, reach) {
            Going::Arrived => Answer::DONE,
            Going::NoWay => Answer::failed(Failure::NoWay),
            Going::Waiting => Answer::STAND,
            Going::On(course) => {
                // A path that it has asked for may come in any tick, and one that flies skirts hazards as it meets them.
                let is_settled =
                    self.notes.way.map_or_else(|| self.creature.hazard().is_none(), |way| way.is_settled());
                let margin = if self.is_plain() { reach } else { reach.max(CORNER) };
                let room =
                    if is_settled { (course.distance() - margin).max(Length::ZERO) } else { Length::ZERO };
                let ticks = room
                    .to_bits()
                    .unsigned_abs()
                    .checked_div(speed.to_bits().unsigned_abs())
                    .unwrap_or(0)
                    .clamp(1, 32);
                self.hold_warily(course, ticks as u8 - 1)
            }
        }
    }

    /// How it is to go on towards its destination, which has since moved to `goal`, until it is within `reach`.
    #[inline(never)]
    pub(in crate::world::skills) fn go_to(&mut self, goal: Vector, speed: Length, reach: Length) -> Going {
        work::note(Task::Steering, 1);
        match self.find_way(goal, speed, reach) {
            Going::On(course) => Going::On(self.warily(course)),
            going => going,
        }
    }

    #[inline]
    fn find_way(&mut self, goal: Vector, speed: Length, reach: Length) -> Going {
        let (creature, gait) = (self.creature, self.notes.gait);
        let Some((paths, way)) = creature.engine().paths(creature.species).zip(self.way()) else {
            return self.fly_to(goal, speed, reach);
        };
        if way.is_plain() && creature.species.radius() <= MAX_RADIUS {
            Course::arrive_on_map(creature.me.position, goal, speed, reach).map_or(Going::Arrived, Going::On)
        } else {
            (paths.steer)(creature, way, goal, (speed, gait), reach)
        }
    }

    /// Its path, if its species has walls to go round.
    #[inline]
    fn way(&mut self) -> Option<&mut Way> {
        if self.notes.way.is_none() {
            self.notes.way = self.creature.cell();
        }
        self.notes.way.as_mut()
    }

    pub(in crate::world::skills) fn drop_destination(&mut self) {
        if self.notes.destination.is_a_place() {
            self.head_along(self.creature.me.heading);
        }
    }

    /// Goes in a direction, and to no place.
    pub(in crate::world::skills) fn head_along(&mut self, direction: Angle) {
        if self.notes.destination.is_a_place() {
            self.notes.way = Some(Way::default());
        }
        self.notes.destination = Destination::along(direction);
    }

    /// That direction, or else the way that it faces.
    #[inline]
    pub(in crate::world::skills) fn direction(&self) -> Angle {
        self.notes.destination.direction().unwrap_or(self.creature.me.heading)
    }

    /// Whether nothing is between it and its destination.
    pub(in crate::world::skills) fn is_straight(&mut self) -> bool {
        self.way().is_none_or(|way| way.is_straight())
    }

    /// The same, and no wall has held it up on the way there.
    pub(in crate::world::skills) fn is_plain(&mut self) -> bool {
        self.way().is_none_or(|way| way.is_plain())
    }

    /// Whether other bodies are keeping it from a place that it is close to.
    pub(in crate::world::skills) fn is_elbowed_out(&self, place: Vector) -> bool {
        self.creature.me.has(Flags::BUMPED) && self.creature.me.position.is_within(place, ELBOWED)
    }
}
