//! What a creature keeps for steps that its scene gives.

use super::compact::{Halves, MaybeSpot, Who};
use super::record::record;
use super::target::Target;
use crate::world::event::Failure;
use crate::world::ids::ReactionId;

record! {
    struct Sequence {
        /// The step's target, and where it last sensed that.
        who: Who,
        at: MaybeSpot,
        /// Each [`Field`].
        bits: Halves,
    }
}

/// Some bits of a [`Sequence`].
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    const fn then(self, width: u32) -> Self {
        Self { shift: self.shift + self.width, width }
    }

    const fn most(self) -> u32 {
        (1 << self.width) - 1
    }
}

const SENSED: Field = Field { shift: 0, width: 1 };
const BEGUN: Field = SENSED.then(1);
const HURT: Field = BEGUN.then(1);
const SEARCHES: Field = HURT.then(7);
/// The last [`Failure`], counted from one, and the reaction that it ended.
const FAILURE: Field = SEARCHES.then(4);
const FAILED: Field = FAILURE.then(6);
/// The step's best distance from its target so far, and when it last gained anything.
const GAP: Field = FAILED.then(7);
const GAINED: Field = GAP.then(5);

const _: () = assert!(GAINED.shift + GAINED.width == u32::BITS);

impl Sequence {
    /// The pixels in a unit of [`best_gap`](Self::best_gap), and the most units.
    pub(crate) const GAP_UNIT: u32 = 4;
    pub(crate) const WIDEST_GAP: u32 = GAP.most();
    /// The time of a gain is kept to this many ticks, which gives it a range of 17 seconds.
    const TIME_UNIT: u32 = 16;

    #[inline]
    const fn read(&self, field: Field) -> u32 {
        self.bits.word() >> field.shift & field.most()
    }

    #[inline]
    const fn write(&mut self, field: Field, value: u32) {
        let others = self.bits.word() & !(field.most() << field.shift);
        self.bits = Halves::of(others | (value & field.most()) << field.shift);
    }

    pub(crate) fn target(&self) -> Option<Target> {
        Some(Target { who: self.who.get(), at: self.at.get()?, is_sensed: self.read(SENSED) != 0 })
    }

    pub(crate) fn set_target(&mut self, target: Option<Target>) {
        self.who = Who::of(target.and_then(|target| target.who));
        self.at = MaybeSpot::of(target.map(|target| target.at));
        self.write(SENSED, target.is_some_and(|target| target.is_sensed).into());
    }

    /// Whether a reaction's beginning has been reported, and its end has not.
    pub(crate) const fn has_begun(&self) -> bool {
        self.read(BEGUN) != 0
    }

    pub(crate) fn set_begun(&mut self, has_begun: bool) {
        self.write(BEGUN, has_begun.into());
    }

    /// Whether someone has hurt it since its step last took stock.
    pub(crate) const fn is_hurt(&self) -> bool {
        self.read(HURT) != 0
    }

    pub(crate) fn set_hurt(&mut self, is_hurt: bool) {
        self.write(HURT, is_hurt.into());
    }

    /// How many searches for targets its next thought passes over, as the last had time for no more.
    pub(crate) const fn searches_done(&self) -> u8 {
        self.read(SEARCHES) as u8
    }

    pub(crate) fn set_searches_done(&mut self, searches: u8) {
        self.write(SEARCHES, SEARCHES.most().min(searches.into()));
    }

    pub(crate) fn last_failure(&self) -> Option<(ReactionId, Failure)> {
        let why = Failure::from_repr(self.read(FAILURE).checked_sub(1)? as usize)?;
        Some((ReactionId::new(self.read(FAILED) as u8), why))
    }

    pub(crate) const fn note_failure(&mut self, reaction: ReactionId, why: Failure) {
        self.write(FAILURE, why as u32 + 1);
        self.write(FAILED, reaction.index() as u32);
    }

    pub(crate) const fn forget_failure(&mut self) {
        self.write(FAILURE, 0);
    }

    pub(crate) const fn best_gap(&self) -> u32 {
        self.read(GAP)
    }

    /// Notes that its step has just got somewhere.
    pub(crate) const fn note_gain(&mut self, now: u32, gap: u32) {
        self.write(GAP, gap);
        self.write(GAINED, now / Self::TIME_UNIT);
    }

    pub(crate) const fn ticks_since_gain(&self, now: u32) -> u32 {
        ((now / Self::TIME_UNIT).wrapping_sub(self.read(GAINED)) & GAINED.most()) * Self::TIME_UNIT
    }
}
