//! The four bytes that a creature keeps for one trick.

use bytemuck::{Pod, Zeroable};

use super::strength::{Strength, share_of};
use crate::math::Score;

/// The most cues that tricks can be tied to.
pub const MAX_CUES: usize = 15;

/// A cue's number, or none for a trick that is done unasked.
pub(crate) type Occasion = Option<u8>;

/// How strongly a trick is tied to an occasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) cue: Occasion,
    /// From -[`FULL`](Self::FULL) to that. With none, the link is free.
    pub(crate) level: i8,
}

impl Link {
    pub(super) const FULL: i8 = 63;
    pub(crate) const FREE: Self = Self { cue: None, level: 0 };

    pub(crate) fn new(cue: Occasion, strength: Strength) -> Self {
        let size = Strength::clamped(strength.bits().abs()).to_score();
        Self { cue, level: share_of(i32::from(Self::FULL) * strength.bits().signum(), size) as i8 }
    }

    pub(crate) fn strength(self) -> Strength {
        Strength::clamped(i32::from(self.level) * Strength::UNIT / i32::from(Self::FULL))
    }

    /// Any reward is worth more than any scolding.
    const fn worth(self) -> (bool, i8) {
        (self.level > 0, self.level.abs())
    }

    /// Moves a share of the way to a level. Any share above zero moves it by at least one.
    pub(super) fn approach(&mut self, level: i8, share: Score) {
        let gap = i32::from(level) - i32::from(self.level);
        let least = gap.signum() * i32::from(share > Score::ZERO);
        self.level += match share_of(gap, share) {
            0 => least,
            change => change,
        } as i8;
    }
}

/// Where a creature is with a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Idle,
    /// It has finished, and praise will count for so many more steps.
    Done(u8),
    Doing {
        is_asked: bool,
    },
    /// A cue has prompted it, and it has yet to begin.
    Prompted,
}

impl Phase {
    pub(super) const STEPS: u8 = 6;

    pub(crate) const fn to_bits(self) -> u8 {
        match self {
            Self::Idle => 0,
            Self::Done(steps) => steps,
            Self::Doing { is_asked } => Self::STEPS + 1 + is_asked as u8,
            Self::Prompted => Self::STEPS + 3,
        }
    }

    pub(crate) const fn from_bits(bits: u8) -> Self {
        match bits.checked_sub(Self::STEPS + 1) {
            None if bits > 0 => Self::Done(bits),
            Some(after @ (0 | 1)) => Self::Doing { is_asked: after == 1 },
            Some(2) => Self::Prompted,
            _ => Self::Idle,
        }
    }
}

/// What a creature has learnt of one trick, and the last time that it did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Habit {
    pub(crate) links: [Link; 2],
    pub(crate) phase: Phase,
    /// The cue that was present that time, and what has paid for it.
    pub(crate) cue: Occasion,
    pub(crate) is_praised: bool,
    pub(crate) is_fed: bool,
}

impl Habit {
    pub(crate) fn level(&self, cue: Occasion) -> i8 {
        self.links.iter().find(|link| link.cue == cue && link.level != 0).map_or(0, |link| link.level)
    }

    /// Changes the link for a cue. With no room for a third, a scolding gives way to a reward, and a weaker lesson to a stronger.
    /// Failing that, the lesson wears down the weaker link if that is of its own sign.
    pub(crate) fn change(&mut self, cue: Occasion, change: impl FnOnce(&mut Link)) {
        if let Some(link) = self.links.iter_mut().find(|link| link.cue == cue && link.level != 0) {
            return change(link);
        }
        let mut new = Link { cue, level: 0 };
        change(&mut new);
        let old = &mut self.links[self.weaker()];
        if old.worth() <= new.worth() {
            *old = new;
        } else if old.level.signum() == new.level.signum() {
            old.level -= new.level;
        }
    }

    /// Puts a link in place of that for the same cue, or else of the weaker.
    pub(crate) fn set(&mut self, link: Link) {
        let place = self.links.iter().position(|own| own.cue == link.cue && own.level != 0);
        if let Some(place) = place.or((link.level != 0).then(|| self.weaker())) {
            self.links[place] = link;
        }
    }

    fn weaker(&self) -> usize {
        usize::from(self.links[1].worth() < self.links[0].worth())
    }

    /// Starts the record of another time.
    pub(crate) const fn enter(&mut self, phase: Phase, cue: Occasion) {
        *self = Self { links: self.links, phase, cue, is_praised: false, is_fed: false };
    }
}

/// A [`Habit`] as it is kept. From the lowest bit it has two links, each a level of seven bits and a cue of four, and then
/// the last time's cue and phase of four bits each, and its two flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct PackedHabit {
    pub(crate) bits: u32,
}

impl PackedHabit {
    pub(super) const NEW: Self = Self { bits: 0 };

    #[inline(never)]
    pub(crate) fn of(habit: &Habit) -> Self {
        let cue = |cue: Occasion| cue.map_or(0, |cue| u32::from(cue) + 1) & 15;
        let link = |link: Link| match link.level {
            0 => 0,
            level => u32::from(level.cast_unsigned() & 127) | cue(link.cue) << 7,
        };
        let last = cue(habit.cue)
            | u32::from(habit.phase.to_bits()) << 4
            | u32::from(habit.is_praised) << 8
            | u32::from(habit.is_fed) << 9;
        Self { bits: link(habit.links[0]) | link(habit.links[1]) << 11 | last << 22 }
    }

    #[inline(never)]
    pub(crate) fn get(self) -> Habit {
        let cue = |bits: u32| (bits as u8 & 15).checked_sub(1);
        let link = |bits: u32| Link { cue: cue(bits >> 7), level: ((bits << 1) as i8 >> 1).max(-Link::FULL) };
        Habit {
            links: [link(self.bits), link(self.bits >> 11)],
            phase: self.phase(),
            cue: cue(self.bits >> 22),
            is_praised: self.bits >> 30 & 1 != 0,
            is_fed: self.bits >> 31 != 0,
        }
    }

    #[inline]
    pub(crate) const fn phase(self) -> Phase {
        Phase::from_bits((self.bits >> 26) as u8 & 15)
    }

    pub(crate) fn update(&mut self, change: impl FnOnce(&mut Habit)) {
        let mut habit = self.get();
        change(&mut habit);
        *self = Self::of(&habit);
    }
}
