//! Learning what pays, from praise, treats and scolding.

use rand_core::RngCore;

use super::expectations::Rates;
use super::habit::{Habit, Link, MAX_CUES, Occasion, PackedHabit, Phase};
use super::{Personality, Stimulus, Strength};
use crate::math::{Score, below};

/// How much of a reward or a scolding goes to a trick that has ended, by the steps for which it still counts.
const CREDIT: [Score; Phase::STEPS as usize + 1] = {
    let percent = Score::percent;
    [Score::ZERO, percent(10), percent(25), percent(45), percent(70), percent(90), Score::ONE]
};
/// Once another trick has begun, an earlier one counts for at most this many steps.
const OVERSHADOWED: u8 = 2;
/// The share of the rate of extinction by which a trick fades, each time that it goes unrewarded.
const FADING: Score = Score::percent(25);
/// The share of the rate by which every trick fades, when praise comes for nothing.
const MUDDLING: Score = Score::percent(12);

/// What a trainer does about a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Feedback {
    /// The trick becomes more likely.
    Praise,
    /// The same, with twice the effect.
    Treat,
    /// The trick becomes less likely.
    Scolding,
}

impl Feedback {
    /// Its name in logs, such as `praise`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Praise => "praise",
            Self::Treat => "treat",
            Self::Scolding => "scolding",
        }
    }

    /// A greedy creature learns faster from rewards, and a timid one from scolding.
    fn rate(self, rate: Score, personality: Personality) -> Score {
        match self {
            Self::Praise => rate * personality.weight(Stimulus::Hunger),
            Self::Treat => (rate + rate) * personality.weight(Stimulus::Hunger),
            Self::Scolding => rate * personality.weight(Stimulus::Fear),
        }
    }
}

/// A creature's habits, which are kept elsewhere.
pub(crate) struct Habits<S>(pub(crate) S);

impl Habits<&[PackedHabit]> {
    pub(crate) fn strength(&self, trick: usize, cue: Occasion) -> Strength {
        self.0
            .get(trick)
            .map_or(Strength::ZERO, |habit| Link { cue, level: habit.get().level(cue) }.strength())
    }

    /// One less the strength of the trick that it knows best on a cue.
    pub(crate) fn doubt(&self, cue: Occasion) -> Score {
        (0..self.0.len())
            .map(|trick| self.strength(trick, cue))
            .max()
            .unwrap_or_default()
            .to_score()
            .complement()
    }

    /// The share of a trick's own appeal that scolding has left, among the cues that are present.
    pub(crate) fn inclination(&self, trick: usize, is_present: &dyn Fn(u8) -> bool) -> Score {
        let links = self.0.get(trick).into_iter().flat_map(|habit| habit.get().links);
        let worst = links.filter(|link| link.cue.is_none_or(is_present)).map(Link::strength).min();
        Strength::clamped(Strength::UNIT + worst.unwrap_or_default().bits()).to_score()
    }

    /// One of the tricks, each as likely as its weight. Up to a total of `least`, the rest is the chance of none.
    fn draw(&self, least: u16, random: &mut dyn RngCore, weight: &dyn Fn(&Habit) -> u16) -> Option<usize> {
        let weights = || self.0.iter().map(|habit| weight(&habit.get()));
        let total = weights().fold(0, u16::saturating_add);
        let mut left = (total > 0).then(|| below(random, total.max(least)))?;
        weights().position(|weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
    }

    /// Each trick is as likely as its strength on the cue. With a `guess` of the chance that is left, it tries any. It
    /// seldom guesses one that has been scolded on this cue, or that it knows well on another.
    pub(crate) fn choose(&self, cue: Occasion, guess: Score, random: &mut dyn RngCore) -> Option<usize> {
        let full = Link::FULL.unsigned_abs().into();
        let known = self.draw(full, random, &|habit| habit.level(cue).max(0).unsigned_abs().into());
        let appeal = |habit: &Habit| {
            let against = |link: &Link| if link.cue == cue { -link.level } else { link.level };
            let most = habit.links.iter().map(against).fold(0, i8::max);
            full + 4 - u16::from(most.unsigned_abs())
        };
        known.or_else(|| {
            (guess > Score::ZERO && guess.happens(random)).then(|| self.draw(0, random, &appeal))?
        })
    }
}

impl Habits<&mut [PackedHabit]> {
    #[inline(never)]
    fn each(&mut self, change: &mut dyn FnMut(usize, &mut Habit)) {
        self.0.iter_mut().enumerate().for_each(|(trick, habit)| habit.update(|habit| change(trick, habit)));
    }

    /// Has it mean to do a trick, or none, in place of any that it meant to.
    pub(crate) fn prompt(&mut self, chosen: Option<usize>, cue: Occasion, rates: Rates) {
        self.each(&mut |trick, habit| match habit.phase {
            Phase::Doing { .. } if chosen == Some(trick) => habit.enter(Phase::Doing { is_asked: true }, cue),
            _ if chosen == Some(trick) => {
                settle(habit, rates);
                habit.enter(Phase::Prompted, cue);
            }
            Phase::Prompted => habit.enter(Phase::Idle, None),
            _ => {}
        });
    }

    /// A trick that was not prompted goes with the `cue` that is present.
    pub(crate) fn begin(&mut self, begun: usize, cue: Occasion, rates: Rates) {
        self.each(&mut |trick, habit| match habit.phase {
            Phase::Prompted if trick == begun => habit.phase = Phase::Doing { is_asked: true },
            _ if trick == begun => {
                settle(habit, rates);
                habit.enter(Phase::Doing { is_asked: false }, cue);
            }
            Phase::Doing { .. } => habit.phase = Phase::Done(OVERSHADOWED),
            Phase::Done(steps) => habit.phase = Phase::Done(steps.min(OVERSHADOWED)),
            Phase::Idle | Phase::Prompted => {}
        });
    }

    pub(crate) fn finish(&mut self) {
        for habit in self.0.iter_mut().filter(|habit| matches!(habit.phase(), Phase::Doing { .. })) {
            habit.update(|habit| habit.phase = Phase::Done(Phase::STEPS));
        }
    }

    /// Credits what it has just done, and gives the latest of those tricks. Each sort of feedback counts once for a
    /// performance, and a scolding is the end of it and of any that it meant to do.
    pub(crate) fn take(
        &mut self,
        feedback: Feedback,
        rates: Rates,
        personality: Personality,
    ) -> Option<usize> {
        let rate = feedback.rate(rates.learning, personality);
        let mut latest: Option<(Score, usize)> = None;
        for done in 0..self.0.len() {
            let last = self.0[done].get();
            let credit = match last.phase {
                Phase::Doing { .. } => Score::ONE,
                Phase::Done(steps) => CREDIT[usize::from(steps)],
                Phase::Prompted if feedback == Feedback::Scolding => {
                    self.0[done].update(|habit| habit.enter(Phase::Idle, None));
                    continue;
                }
                Phase::Idle | Phase::Prompted => continue,
            };
            latest = latest.max(Some((credit, done)));
            match feedback {
                Feedback::Praise if last.is_praised => {}
                Feedback::Treat if last.is_fed => {}
                Feedback::Scolding => self.0[done].update(|habit| {
                    habit.change(last.cue, |link| link.approach(-Link::FULL, rate * credit));
                    habit.enter(Phase::Idle, None);
                }),
                _ => self.reward(done, last.cue, feedback, rate * credit),
            }
        }
        // Praise that comes whatever it does tells it that none of its tricks is what earns it.
        if latest.is_none() && feedback == Feedback::Praise {
            self.each(&mut |_, habit| habit.links.iter_mut().for_each(|link| weaken(link, rate * MUDDLING)));
        }
        latest.map(|(_, trick)| trick)
    }

    /// What one trick gains on a cue, the others lose.
    fn reward(&mut self, done: usize, cue: Occasion, feedback: Feedback, share: Score) {
        self.each(&mut |trick, habit| {
            if trick == done {
                habit.change(cue, |link| link.approach(Link::FULL, share));
                habit.is_praised |= feedback == Feedback::Praise;
                habit.is_fed |= feedback == Feedback::Treat;
            } else {
                habit.links.iter_mut().filter(|link| link.cue == cue).for_each(|link| weaken(link, share));
            }
        });
    }

    pub(crate) fn step(&mut self, rates: Rates) {
        for habit in self.0.iter_mut().filter(|habit| matches!(habit.phase(), Phase::Done(_))) {
            habit.update(|habit| match habit.phase {
                Phase::Done(steps @ 2..) => habit.phase = Phase::Done(steps - 1),
                _ => settle(habit, rates),
            });
        }
    }
}

fn weaken(link: &mut Link, share: Score) {
    link.approach(link.level.min(0), share);
}

/// Closes the record of a performance. If nothing came of it, the trick's link to that cue fades.
fn settle(habit: &mut Habit, rates: Rates) {
    if matches!(habit.phase, Phase::Done(_) | Phase::Doing { .. }) && !habit.is_praised && !habit.is_fed {
        habit.change(habit.cue, |link| link.approach(0, rates.extinction * FADING));
    }
    habit.enter(Phase::Idle, None);
}

/// What a creature has learnt about `N` tricks, in four bytes a trick. Tricks and cues are numbered from 0, and mean what
/// you like. There may be [`MAX_CUES`] cues, and a trick can be tied to two at a time.
///
/// Ask it which trick a cue prompts, tell it when it begins and finishes one, and pass on the trainer's feedback.
///
/// ```
/// use tinyfauna_core::math::{Random, Score};
/// use tinyfauna_core::mind::{Feedback, Strength, Tricks};
///
/// const WHISTLE: Option<usize> = Some(0);
/// const SIT: usize = 2;
/// let (mut pup, mut random) = (Tricks::<3>::new(Score::percent(30)), Random::new(1));
/// for _ in 0..30 {
///     if let Some(trick) = pup.choose(WHISTLE, &mut random) {
///         pup.begin(trick, WHISTLE);
///         pup.take(if trick == SIT { Feedback::Praise } else { Feedback::Scolding });
///         pup.finish();
///     }
///     (0..6).for_each(|_| pup.step());
/// }
/// assert!(pup.strength(SIT, WHISTLE) > Strength::percent(90));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tricks<const N: usize> {
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))]
    habits: [PackedHabit; N],
    rates: Rates,
    guess: Score,
    personality: Personality,
}

impl<const N: usize> Tricks<N> {
    /// It has learnt nothing, and prompt praise takes a trick this share of the way to certainty.
    pub const fn new(rate: Score) -> Self {
        Self {
            habits: [PackedHabit::NEW; N],
            rates: Rates { learning: rate, extinction: rate },
            guess: Score::HALF,
            personality: Personality([u8::MAX; Stimulus::COUNT]),
        }
    }

    /// Sets how fast tricks fade. Each time that one goes unrewarded, it loses a quarter of this share of its strength.
    #[must_use]
    pub const fn with_extinction(mut self, rate: Score) -> Self {
        self.rates.extinction = rate;
        self
    }

    /// Sets the chance that it tries some trick when a cue prompts none that it knows. That is a half to begin with.
    #[must_use]
    pub const fn with_guess(self, guess: Score) -> Self {
        Self { guess, ..self }
    }

    /// Has its weight for hunger scale what rewards teach it, and its weight for fear what scolding does.
    #[must_use]
    pub const fn with_personality(self, personality: Personality) -> Self {
        Self { personality, ..self }
    }

    /// The trick that a cue prompts this time, if any. With no cue, it is one that it has been praised for doing unasked.
    pub fn choose(&self, cue: Option<usize>, mut random: &mut (impl RngCore + ?Sized)) -> Option<usize> {
        let guess = if cue.is_some() { self.guess } else { Score::ZERO };
        Habits(&self.habits[..]).choose(occasion(cue), guess, &mut random)
    }

    /// Tells it that it has begun a trick, with some cue present. A cue beyond the last counts as none.
    pub fn begin(&mut self, trick: usize, cue: Option<usize>) {
        Habits(&mut self.habits[..]).begin(trick, occasion(cue), self.rates);
    }

    /// Tells it that the trick is over. Feedback then counts for less with each [`step`](Self::step), and for nothing after six.
    pub fn finish(&mut self) {
        Habits(&mut self.habits[..]).finish();
    }

    /// Credits what it has just done, and gives the latest such trick. Praise when it has done none weakens them all a little.
    pub fn take(&mut self, feedback: Feedback) -> Option<usize> {
        Habits(&mut self.habits[..]).take(feedback, self.rates, self.personality)
    }

    /// Lets time pass. Call it about every 0.8 seconds.
    pub fn step(&mut self) {
        Habits(&mut self.habits[..]).step(self.rates);
    }

    /// The chance that a cue prompts a trick, apart from guesses. It is below zero if the trick has been scolded.
    pub fn strength(&self, trick: usize, cue: Option<usize>) -> Strength {
        Habits(&self.habits[..]).strength(trick, occasion(cue))
    }

    /// The share of a trick's own appeal that scolding has left. It suits a [veto](super::Factor::veto) on the trick's score.
    pub fn inclination(&self, trick: usize, cue: Option<usize>) -> Score {
        Habits(&self.habits[..]).inclination(trick, &|other| Some(other) == occasion(cue))
    }
}

fn occasion(cue: Option<usize>) -> Occasion {
    cue.filter(|&cue| cue < MAX_CUES).map(|cue| cue as u8)
}
