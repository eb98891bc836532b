//! Keeping a course clear of a threat.

use crate::math::{Angle, Length, Vector};
use crate::motion::{Course, Going};
use crate::senses::Zones;
use crate::world::action::Action;
use crate::world::movement::ELBOWED;
use crate::world::scene::rule::Tags;
use crate::world::skills::{Answer, Context};
use crate::world::store::{Attitude, Flags};

/// It decides whether to wait for a threat to go only once in this many ticks, so that it does not twitch.
const HESITATION: u32 = 16;

impl Context<'_> {
    /// A law: out of sight is not gone. It waits, rather than walk back at a threat that it has just backed off from.
    #[inline]
    pub(super) fn warily(&mut self, course: Course) -> Course {
        self.notes.has_balked = self.creature.me.was_scared() && self.balks(course);
        if self.notes.has_balked { Course::new(course.direction(), Length::ZERO) } else { course }
    }

    /// Lets a course that has been taken warily hold for some ticks, or until it next decides whether to wait.
    pub(super) fn hold_warily(&self, course: Course, ticks: u8) -> Answer {
        let left = || (HESITATION - 1 - self.creature.phase() % HESITATION) as u8;
        Answer::on(course).holding(match self.creature.me.was_scared() {
            true if self.notes.has_balked => left(),
            true => left().min(ticks),
            false => ticks,
        })
    }

    #[inline(never)]
    fn balks(&self, course: Course) -> bool {
        let (me, focus) = (self.creature.me, &self.creature.me.mind.focus);
        if !self.creature.phase().is_multiple_of(HESITATION) {
            return me.is(Action::LookAround);
        }
        let (bearing, gap) = (focus.seen.position() - me.position).to_polar();
        // A course to no place has no distance.
        let length = if course.distance() == Length::ZERO { gap } else { course.distance().min(gap) };
        let ahead = me.position + Vector::polar(course.direction(), length);
        (!focus.is(Attitude::FOE) || focus.fears())
            && !self.step.fights()
            && !self.creature.reaction().is_some_and(|reaction| reaction.tags().contains(Tags::RETREATS))
            && gap < Zones::exit(self.creature.species.green()) + ELBOWED
            && bearing.between(course.direction()) < Angle::from_degrees(85)
            && ahead.is_within(focus.seen.position(), self.creature.berth())
    }

    /// With no walls to go round it goes straight, apart from skirting a hazard.
    #[inline(never)]
    pub(super) fn fly_to(&self, goal: Vector, speed: Length, reach: Length) -> Going {
        let me = self.creature.me;
        let is_at_edge = me.has(Flags::WALLED) && me.position.is_within(goal, ELBOWED);
        let Some(course) = Course::arrive(me.position, goal, speed, reach).filter(|_| !is_at_edge) else {
            return Going::Arrived;
        };
        let ahead = || me.position + Vector::polar(course.direction(), Length::from_pixels(12));
        let Some(hazard) =
            self.creature.hazard().filter(|hazard| hazard.covers(ahead()) && !hazard.covers(goal))
        else {
            return Going::On(course);
        };
        let inwards = (hazard.centre - me.position).angle();
        let side = if inwards.turn_to(course.direction()) < 0 { -Angle::QUARTER } else { Angle::QUARTER };
        let is_leaving = inwards.between(course.direction()) >= Angle::QUARTER;
        Going::On(if is_leaving { course } else { Course::new(inwards + side, speed) })
    }
}
