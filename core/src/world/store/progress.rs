//! What a creature keeps of the reaction and the step that it is on.

use bytemuck::{Pod, Zeroable};

use super::compact::Destination;
use super::creature::SLOW_TICK;
use super::record::{record, stored_as};
use crate::math::{Length, TICKS_PER_SECOND};
use crate::world::input::Gait;
use crate::world::scene::params::Values;

record! {
    /// What the brain has settled on.
    struct Intent {
        reaction: Chosen,
        /// The score that it won with, with 255 as one.
        score: u8,
        setback: MaybeSetback,
    }

    /// How far its step has got.
    struct Progress {
        destination: Destination,
        step: StepState,
        course: HeldCourse,
    }
}

/// How far a reaction has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// It has no steps left, or has yet to begin.
    Over,
    /// Its next step starts when the creature thinks.
    BetweenSteps,
    InStep,
}

/// A row of its species' table, and a [`Stage`] in the top two bits. Both are set in a step that is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Chosen(u8);

impl Chosen {
    const STAGE_SHIFT: u8 = 6;
    const ROW: u8 = (1 << Self::STAGE_SHIFT) - 1;

    pub(crate) const fn new(row: usize, stage: Stage) -> Self {
        Self(row as u8 | (stage as u8) << Self::STAGE_SHIFT)
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        (self.0 & Self::ROW) as usize
    }

    #[inline]
    pub(crate) const fn is(self, stage: Stage) -> bool {
        match stage {
            Stage::InStep => self.0 >> Self::STAGE_SHIFT >= stage as u8,
            _ => self.0 >> Self::STAGE_SHIFT == stage as u8,
        }
    }

    /// Whether it is in a step that is seeing out a time that it has set.
    #[inline]
    pub(crate) const fn is_busy(self) -> bool {
        self.0 >> Self::STAGE_SHIFT > Stage::InStep as u8
    }

    #[inline]
    pub(crate) const fn set_busy(&mut self, is_busy: bool) {
        if self.is(Stage::InStep) {
            self.0 = Self::new(self.row(), Stage::InStep).0 | (is_busy as u8) << Self::STAGE_SHIFT;
        }
    }

    pub(crate) const fn in_row(self, row: usize) -> Self {
        Self(self.0 & !Self::ROW | row as u8)
    }

    pub(crate) const fn set_stage(&mut self, stage: Stage) {
        *self = Self::new(self.row(), stage);
    }
}

/// A plan that went wrong, which a creature bears in mind for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub(crate) enum Setback {
    /// It found no way somewhere. It wants only what it can walk straight to, and follows no trail.
    NoWay,
    /// It searched and found nobody. It lingers, and follows no trail.
    NoScent,
    /// It had to back off, and stays clear of where the threat was.
    Scared,
    /// It was hurt and got away, and does not go back to its post either.
    Wounded,
}

/// A [`Setback`] in the top two bits, which counts while there are slow ticks left of it in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct MaybeSetback(u8);

impl MaybeSetback {
    const SETBACK_SHIFT: u8 = 6;
    const LEFT: u8 = (1 << Self::SETBACK_SHIFT) - 1;
}

const fn slow_ticks(seconds: u16) -> u8 {
    (seconds * TICKS_PER_SECOND / SLOW_TICK) as u8
}

impl Intent {
    /// What is left of finding no way, once a second has passed or a second way has failed.
    const RESIGNED: u8 = slow_ticks(7);

    /// Whether it has only just found no way somewhere, and would try one other.
    pub(crate) const fn would_try_another(&self) -> bool {
        self.setback.0 & MaybeSetback::LEFT > Self::RESIGNED
    }

    #[inline]
    pub(crate) const fn setback(&self) -> Option<Setback> {
        let MaybeSetback(bits) = self.setback;
        if bits & MaybeSetback::LEFT == 0 {
            None
        } else {
            Setback::from_repr((bits >> MaybeSetback::SETBACK_SHIFT) as usize)
        }
    }

    pub(crate) const fn suffer(&mut self, setback: Setback) {
        let left = match (setback, self.setback()) {
            (Setback::NoWay, Some(Setback::NoWay)) => Self::RESIGNED,
            (Setback::NoWay | Setback::NoScent, _) => slow_ticks(8),
            (Setback::Scared | Setback::Wounded, _) => slow_ticks(16),
        };
        self.setback = MaybeSetback((setback as u8) << MaybeSetback::SETBACK_SHIFT | left);
    }

    pub(crate) const fn recover(&mut self) {
        self.setback = MaybeSetback(0);
    }

    /// A slow tick off its setback.
    #[inline]
    pub(crate) const fn pass_time(&mut self) {
        if self.setback.0 & MaybeSetback::LEFT != 0 {
            self.setback.0 -= 1;
        }
    }
}

/// The number of a step in its reaction, over the low bits of its skill's packed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct StepState([u8; 3]);

impl StepState {
    /// How many bits of state a creature has room for. A game's step has a column for more.
    pub(crate) const BITS: u32 = 19;
    const NUMBER_SHIFT: u32 = Self::BITS - 16;
    const TOP_OF_STATE: u8 = (1 << Self::NUMBER_SHIFT) - 1;

    pub(crate) const fn numbered(number: usize) -> Self {
        Self([0, 0, (number as u8) << Self::NUMBER_SHIFT])
    }

    #[inline]
    pub(crate) const fn number(self) -> usize {
        (self.0[2] >> Self::NUMBER_SHIFT) as usize
    }

    #[inline]
    pub(crate) const fn state(self) -> u32 {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2] & Self::TOP_OF_STATE, 0])
    }

    #[inline]
    pub(crate) const fn set_state(&mut self, state: u32) {
        debug_assert!(state >> Self::BITS == 0);
        let [low, middle, high, _] = state.to_le_bytes();
        self.0 = [low, middle, self.0[2] & !Self::TOP_OF_STATE | high];
    }
}

/// A speed of its species' that a creature can keep up without its step being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Stand,
    /// Or creep, if it is sneaking.
    Walk,
    Trot,
    Run,
}

impl Pace {
    /// Its speed and its gait, for one who last went at some gait.
    #[inline]
    pub(crate) fn of_species(self, species: &Values, gait: Gait) -> (Length, Gait) {
        match self {
            Self::Stand => (Length::ZERO, gait),
            Self::Walk if gait == Gait::Sneak => (species.creep(), gait),
            Self::Walk => (species.walk(), gait),
            Self::Trot => (species.trot(), gait),
            Self::Run => (species.run(), Gait::Sprint),
        }
    }

    /// The pace that is this speed at this gait, if one is.
    #[inline]
    pub(crate) fn of(species: &Values, speed: Length, gait: Gait) -> Option<Self> {
        match gait {
            _ if speed == Length::ZERO => Some(Self::Stand),
            Gait::Walk if speed == species.walk() => Some(Self::Walk),
            Gait::Walk => (speed == species.trot()).then_some(Self::Trot),
            Gait::Sprint => (speed == species.run()).then_some(Self::Run),
            Gait::Sneak => (speed == species.creep()).then_some(Self::Walk),
        }
    }
}

/// Whether it has yet to face its destination, the ticks for which it still holds, and a [`Pace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct HeldCourse(u8);

impl HeldCourse {
    /// With none, its step is asked in the next tick.
    pub(crate) const NONE: Self = Self(0);
    /// The most ticks that it holds.
    pub(crate) const LONGEST: u8 = 31;
    const TICK: u8 = 1 << 2;
    const TURNING: u8 = 1 << 7;

    #[inline]
    pub(crate) const fn new(pace: Pace, ticks: u8, is_turning: bool) -> Self {
        Self(pace as u8 | ((ticks & Self::LONGEST) * Self::TICK) | if is_turning { Self::TURNING } else { 0 })
    }

    /// Its pace, unless it has run out.
    #[inline]
    pub(crate) const fn pace(self) -> Option<Pace> {
        match self.0 % Self::TICK {
            _ if self.0 & !Self::TURNING < Self::TICK => None,
            0 => Some(Pace::Stand),
            1 => Some(Pace::Walk),
            2 => Some(Pace::Trot),
            _ => Some(Pace::Run),
        }
    }

    #[inline]
    pub(crate) const fn is_turning(self) -> bool {
        self.0 & Self::TURNING != 0
    }

    /// Whether it holds, and goes straight ahead.
    #[inline]
    pub(crate) const fn is_straight(self) -> bool {
        self.0.cast_signed() >= Self::TICK.cast_signed()
    }

    #[inline]
    pub(crate) const fn bend(&mut self) {
        self.0 |= Self::TURNING;
    }

    #[inline]
    pub(crate) const fn straighten(&mut self) {
        self.0 &= !Self::TURNING;
    }

    #[inline]
    pub(crate) const fn cancel(&mut self) {
        *self = Self::NONE;
    }

    /// Uses up a tick of one that holds.
    #[inline]
    pub(crate) const fn spend_tick(&mut self) {
        self.0 -= Self::TICK;
    }
}

stored_as! {
    Chosen: u8 = |chosen| chosen.0, |bits| Some(Chosen(bits));
    MaybeSetback: u8 = |setback| setback.0, |bits| Some(MaybeSetback(bits));
    HeldCourse: u8 = |course| course.0, |bits| Some(HeldCourse(bits));
    StepState: u32 = |StepState([low, middle, high])| u32::from_le_bytes([low, middle, high, 0]),
        |word| word.to_le_bytes().first_chunk().copied().filter(|_| word >> 24 == 0).map(StepState);
}
