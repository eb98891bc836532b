//! Learning what comes next, by the Rescorla-Wagner rule.

use bytemuck::{Pod, Zeroable};

use super::strength::{Strength, share_of};
use crate::math::Score;

/// What a cue can come to predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// It eats.
    Food,
    /// It is hurt.
    Harm,
}

impl Outcome {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Food, Self::Harm];

    /// Its name in traces and explanations: `food` or `harm`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Food => "food",
            Self::Harm => "harm",
        }
    }
}

/// A trial lasts this many steps from its newest cue.
pub(crate) const TRIAL_STEPS: u16 = 7;
/// A cue that is noticed again with this many steps left, or fewer, is in the next trial too.
const LATE: u16 = 3;

/// All that a creature keeps for one cue. Each half has the strength for an outcome in its top 13 bits. Under the first
/// are the steps left of the trial that the cue is in, and under the second are its flags for that trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Association {
    pub(crate) halves: [u16; 2],
}

impl Association {
    const NEW: Self = Self { halves: [0; 2] };
    const LOW: u16 = 7;
    /// The flag of a cue that has been noticed late in its trial. Those below say which outcomes have come.
    const AGAIN: u16 = 4;

    pub(crate) fn new([food, harm]: [Strength; 2], trial: u8) -> Self {
        let mut cue = Self { halves: [trial, trial >> 3].map(|bits| u16::from(bits) & Self::LOW) };
        cue.set_strength(Outcome::Food, food);
        cue.set_strength(Outcome::Harm, harm);
        cue
    }

    /// The steps that are left of its trial, with its flags above them.
    pub(crate) const fn trial(self) -> u8 {
        (self.steps_left() | (self.halves[1] & Self::LOW) << 3) as u8
    }

    pub(crate) const fn strength(self, outcome: Outcome) -> Strength {
        Strength::from_bits(self.halves[outcome as usize].cast_signed() >> 3)
    }

    pub(crate) const fn set_strength(&mut self, outcome: Outcome, strength: Strength) {
        let half = &mut self.halves[outcome as usize];
        *half = strength.to_bits().cast_unsigned() << 3 | *half & Self::LOW;
    }

    /// Whether the cue has any strength at all.
    #[inline]
    pub(crate) const fn predicts_something(self) -> bool {
        (self.halves[0] | self.halves[1]) & !Self::LOW != 0
    }

    /// Whether its strength for an outcome is at least some level.
    #[inline]
    pub(crate) const fn reaches(self, outcome: Outcome, level: Strength) -> bool {
        self.halves[outcome as usize].cast_signed() >> 3 >= level.to_bits()
    }

    /// Whether the cue is one of the last few seconds'.
    #[inline]
    pub(crate) const fn is_present(self) -> bool {
        self.steps_left() > 0
    }

    /// Whether noticing the cue now would change anything.
    #[inline]
    pub(crate) const fn is_worth_noticing(self) -> bool {
        self.steps_left() <= LATE && !self.has(Self::AGAIN)
    }

    /// Whether it is in a trial that the next step ends.
    #[inline]
    pub(crate) const fn is_ending(self) -> bool {
        self.steps_left() == 1
    }

    const fn steps_left(self) -> u16 {
        self.halves[0] & Self::LOW
    }

    const fn set_steps_left(&mut self, steps: u16) {
        self.halves[0] = self.halves[0] & !Self::LOW | steps;
    }

    const fn has(self, flags: u16) -> bool {
        self.halves[1] & flags == flags
    }

    const fn came(outcome: Outcome) -> u16 {
        1 << outcome as u16
    }
}

/// How fast a creature learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Rates {
    /// When an outcome comes, and when it fails to.
    pub(crate) learning: Score,
    pub(crate) extinction: Score,
}

/// A creature's associations, which are kept elsewhere.
pub(crate) struct Cues<S>(pub(crate) S);

impl Cues<&[Association]> {
    /// The sum of the strengths of the cues that are present.
    fn prediction(&self, outcome: Outcome) -> i32 {
        self.0.iter().filter(|cue| cue.is_present()).map(|cue| cue.strength(outcome).bits()).sum()
    }

    /// Whether an outcome would change anything now.
    #[inline]
    pub(crate) fn awaits(&self, outcome: Outcome) -> bool {
        self.0.iter().any(|cue| {
            cue.is_present() && (!cue.has(Association::came(outcome)) || cue.has(Association::AGAIN))
        })
    }

    pub(crate) fn expects(&self, outcome: Outcome) -> Score {
        Strength::clamped(self.prediction(outcome)).to_score()
    }
}

impl Cues<&mut [Association]> {
    fn present(&mut self) -> impl Iterator<Item = &mut Association> {
        self.0.iter_mut().filter(|cue| cue.is_present())
    }

    /// It says whether the cue is new to the trial, which then has its full time again.
    pub(crate) fn notice(&mut self, cue: usize) -> bool {
        let Some(own) = self.0.get_mut(cue).filter(|own| own.is_worth_noticing()) else { return false };
        if own.is_present() {
            own.halves[1] |= Association::AGAIN;
            return false;
        }
        own.set_steps_left(TRIAL_STEPS);
        self.present().for_each(|cue| cue.set_steps_left(TRIAL_STEPS));
        true
    }

    /// An outcome counts once in a trial. If a cue has come again since it last did, it belongs to a new one.
    pub(crate) fn experience(&mut self, outcome: Outcome, rates: Rates) {
        if self.present().any(|cue| cue.has(Association::AGAIN | Association::came(outcome))) {
            self.end_trial(rates);
        }
        self.learn(outcome, Strength::UNIT, rates.learning);
        self.present().for_each(|cue| cue.halves[1] &= !Association::AGAIN);
    }

    #[inline]
    pub(crate) fn step(&mut self, rates: Rates) {
        if self.0.iter().any(|cue| cue.is_ending()) {
            self.end_trial(rates);
        } else {
            self.present().for_each(|cue| cue.set_steps_left(cue.steps_left() - 1));
        }
    }

    #[inline(never)]
    fn end_trial(&mut self, rates: Rates) {
        Outcome::ALL.into_iter().for_each(|outcome| self.learn(outcome, 0, rates.extinction));
        for cue in self.present() {
            cue.set_steps_left(if cue.has(Association::AGAIN) { TRIAL_STEPS } else { 0 });
            cue.halves[1] &= !Association::LOW;
        }
    }

    /// The rule: each cue moves by the rate times the difference between what came and what they all predicted.
    #[inline(never)]
    fn learn(&mut self, outcome: Outcome, came: i32, rate: Score) {
        let surprise =
            (came - Cues(&*self.0).prediction(outcome)).clamp(-i32::from(u16::MAX), u16::MAX.into());
        let (change, flag) = (share_of(surprise, rate), Association::came(outcome));
        for cue in self.present().filter(|cue| !cue.has(flag)) {
            cue.set_strength(outcome, Strength::clamped(cue.strength(outcome).bits() + change));
            cue.halves[1] |= flag;
        }
    }
}

/// What each of `N` cues has come to predict, in four bytes a cue. The cues are numbered from 0, and mean what you like.
///
/// A *trial* begins when the creature notices a cue, and ends seven [`step`](Self::step)s after its newest cue. If an
/// outcome comes in that time, each of the trial's cues moves by the rate times the surprise, which is 1 less what they
/// predicted together. If it does not come, they move towards 0 in the same way. This is the Rescorla-Wagner rule.
///
/// ```
/// use tinyfauna_core::math::Score;
/// use tinyfauna_core::mind::{Expectations, Outcome};
///
/// const BELL: usize = 0;
/// let mut dog = Expectations::<2>::new(Score::percent(25));
/// for _ in 0..8 {
///     dog.notice(BELL);
///     dog.experience(Outcome::Food);
///     dog.end_trial();
/// }
/// assert_eq!(dog.expects(Outcome::Food), Score::ZERO);
/// dog.notice(BELL);
/// assert_eq!(dog.expects(Outcome::Food).to_percent(), 90);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Expectations<const N: usize> {
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))]
    cues: [Association; N],
    rates: Rates,
}

impl<const N: usize> Expectations<N> {
    /// It has learnt nothing, and learns at a rate such as a quarter. From a rate of 0.02 up, every strength stays within
    /// 0.02 of what the rule gives in floating point.
    pub const fn new(rate: Score) -> Self {
        Self { cues: [Association::NEW; N], rates: Rates { learning: rate, extinction: rate } }
    }

    /// Gives it another rate for the trials in which an outcome fails to come.
    #[must_use]
    pub const fn with_extinction(mut self, rate: Score) -> Self {
        self.rates.extinction = rate;
        self
    }

    /// Tells it that a cue is here. For a cue that lasts, call this at least once a step. A cue beyond the last is ignored.
    pub fn notice(&mut self, cue: usize) {
        Cues(&mut self.cues[..]).notice(cue);
    }

    /// Tells it that food or harm has come.
    pub fn experience(&mut self, outcome: Outcome) {
        Cues(&mut self.cues[..]).experience(outcome, self.rates);
    }

    /// Lets time pass. Call it about every 0.8 seconds, for trials of five seconds.
    pub fn step(&mut self) {
        Cues(&mut self.cues[..]).step(self.rates);
    }

    /// Ends the trial now, for a game that goes by turns and has no use for [`step`](Self::step).
    pub fn end_trial(&mut self) {
        Cues(&mut self.cues[..]).end_trial(self.rates);
    }

    /// What the cues of the present trial lead it to expect. It suits a [`Factor`](super::Factor)'s input.
    pub fn expects(&self, outcome: Outcome) -> Score {
        Cues(&self.cues[..]).expects(outcome)
    }

    /// How strongly one cue predicts an outcome, whether or not the cue is here.
    pub fn strength(&self, cue: usize, outcome: Outcome) -> Strength {
        self.cues.get(cue).map_or(Strength::ZERO, |cue| cue.strength(outcome))
    }
}
