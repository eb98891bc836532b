//! What a skill answers: a course, how long that holds, and how the step is getting on.

use crate::math::{Angle, Length, Vector};
use crate::motion::Course;
use crate::world::event::Failure;
use crate::world::store::HeldCourse;

/// How a step is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on.
    Running,
    /// The reaction goes on to its next step.
    Done,
    /// The reaction ends, and cools down.
    Failed(Failure),
}

impl From<Result<(), Failure>> for Status {
    fn from(result: Result<(), Failure>) -> Self {
        result.map_or_else(Self::Failed, |()| Self::Done)
    }
}

/// How a body is to move in this tick. Lengths are in their bits, so that an answer is small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Still,
    /// It turns towards a course at its own rate, and goes the way that it faces.
    Steer {
        direction: Angle,
        speed: i16,
        distance: i16,
    },
    /// It takes a course at once, whichever way it faces.
    Stride {
        direction: Angle,
        speed: i16,
        heading: Angle,
    },
    /// It takes exactly this step, whatever the ground and whoever is there.
    Glide {
        across: i16,
        down: i16,
        heading: Angle,
    },
}

impl Motion {
    const fn steer(course: Course) -> Self {
        Self::Steer {
            direction: course.direction(),
            speed: short(course.speed()),
            distance: short(course.distance()),
        }
    }

    pub(crate) const fn stride(course: Course, heading: Angle) -> Self {
        Self::Stride { direction: course.direction(), speed: short(course.speed()), heading }
    }

    pub(super) const fn glide(step: Vector, heading: Angle) -> Self {
        Self::Glide { across: short(step.x), down: short(step.y), heading }
    }
}

/// The bits of a length, which stop at 128 pixels.
const fn short(length: Length) -> i16 {
    match length.to_bits() {
        bits if bits as i16 as i32 == bits => bits as i16,
        ..0 => i16::MIN,
        _ => i16::MAX,
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Asks: u8 {
        /// It is seeing out a time that it has set.
        const PATIENCE = 1;
        const EFFECT = 1 << 1;
        /// The creature is to think in the next tick.
        const THOUGHT = 1 << 2;
    }
}

/// What a [`Skill`](super::Skill) has a creature do in this tick, and perhaps in the next few.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
// Aligned, so that the chip copies it in three words.
#[repr(align(4))]
pub struct Answer {
    pub(crate) motion: Motion,
    pub(crate) status: Status,
    /// The ticks after this one for which the course holds.
    pub(crate) holds: u8,
    pub(crate) asks: Asks,
}

const _: () = assert!(size_of::<Answer>() <= 12);

impl Answer {
    /// It stands for this tick.
    pub const STAND: Self = Self::moving(Motion::Still);
    /// It stands until it next thinks, or the game [ends its step](crate::world::World::end_step).
    pub const WAIT: Self = Self::STAND.held();
    /// The step is done.
    pub const DONE: Self = Self::STAND.with_status(Status::Done);

    /// The step has failed.
    pub const fn failed(why: Failure) -> Self {
        Self::STAND.with_status(Status::Failed(why))
    }

    /// It turns towards a direction at its own rate, and goes the way that it faces. The speed is a distance a tick, of at
    /// most 15 pixels.
    pub fn steer(direction: Angle, speed: Length) -> Self {
        Self::moving(Motion::Steer { direction, speed: possible(speed).to_bits() as i16, distance: 0 })
    }

    /// The same, for a course that may be making for a point.
    pub(super) const fn on(course: Course) -> Self {
        Self::moving(Motion::steer(course))
    }

    pub(crate) const fn moving(motion: Motion) -> Self {
        Self { motion, status: Status::Running, holds: 0, asks: Asks::empty() }
    }

    /// Lets the course hold for up to so many more ticks, without the skill being asked. It only can if it stands or goes at
    /// one of its species' speeds. A thought, a command or a push on the way to a place ends it sooner.
    pub const fn holding(self, ticks: u8) -> Self {
        Self { holds: if ticks < HeldCourse::LONGEST { ticks } else { HeldCourse::LONGEST }, ..self }
    }

    /// Lets it hold for as long as it can.
    pub const fn held(self) -> Self {
        self.holding(u8::MAX)
    }

    /// Has the skill [act](super::Skill::act) once everyone has moved. That says how the step is getting on.
    pub const fn acting(self) -> Self {
        Self { asks: self.asks.union(Asks::EFFECT), status: Status::Running, holds: 0, ..self }
    }

    /// Has a step that is done [act](Self::acting) first.
    pub const fn then_act(self) -> Self {
        if matches!(self.status, Status::Done) { self.acting() } else { self }
    }

    /// Says that the step is seeing out a time that it has set.
    pub(super) const fn patient(self) -> Self {
        Self { asks: self.asks.union(Asks::PATIENCE), ..self }
    }

    /// Has a step that is done go on, with a thought in the next tick.
    pub(super) const fn then_rethink(self) -> Self {
        if self.is_done() {
            Self { asks: self.asks.union(Asks::THOUGHT), ..self.with_status(Status::Running) }
        } else {
            self
        }
    }

    /// The same course, after which the step is getting on in some way.
    pub const fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// How the step is getting on.
    pub const fn status(&self) -> Status {
        self.status
    }

    pub(super) const fn is_done(&self) -> bool {
        matches!(self.status, Status::Done)
    }
}

/// The nearest speed that a body can have.
#[inline]
pub(super) fn possible(speed: Length) -> Length {
    speed.max(Length::ZERO).min(Length::from_pixels(15))
}
