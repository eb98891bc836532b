use super::Reaction;
use crate::math::Score;

/// The best and second best of the actions offered so far. The earlier wins a tie.
///
/// Use it in place of a [`Scorer`] where some actions are not always possible.
///
/// ```
/// use tinyfauna_core::{math::Score, mind::Choice};
///
/// let mut choice = Choice::new();
/// choice.offer("graze", Score::percent(50), Score::percent(15));
/// choice.offer("sleep", Score::percent(60), Score::ZERO);
/// assert_eq!((choice.winner(), choice.runner_up()), (Some("graze"), Some("sleep")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice<A> {
    best: Option<(A, u32)>,
    second: Option<(A, u32)>,
    score: Score,
}

impl<A: Copy> Choice<A> {
    /// A choice with nothing offered.
    pub const fn new() -> Self {
        Self { best: None, second: None, score: Score::ZERO }
    }

    /// Offers an action. Its score and bonus are added, and may pass one.
    #[inline]
    pub fn offer(&mut self, action: A, score: Score, bonus: Score) {
        let total = score.bits() + bonus.bits();
        if self.best.is_none_or(|(_, best)| total > best) {
            (self.second, self.best, self.score) = (self.best, Some((action, total)), score);
        } else if self.second.is_none_or(|(_, second)| total > second) {
            self.second = Some((action, total));
        }
    }

    /// The best action.
    pub fn winner(&self) -> Option<A> {
        self.best.map(|(action, _)| action)
    }

    /// The second best action.
    pub fn runner_up(&self) -> Option<A> {
        self.second.map(|(action, _)| action)
    }

    /// The winner's score, without its bonus.
    pub const fn score(&self) -> Score {
        self.score
    }
}

impl<A: Copy> Default for Choice<A> {
    fn default() -> Self {
        Self::new()
    }
}

/// Picks among your own actions by their reactions, and sticks to one until another is clearly better.
///
/// ```
/// use tinyfauna_core::math::Score;
/// use tinyfauna_core::mind::{Curve, Factor, Reaction, Scorer};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Plan { Drink, Play }
///
/// const THIRST: usize = 0;
/// const MIND: Scorer<Plan> = Scorer::new(&[
///     (Plan::Drink, Reaction::new(&[Factor::new(THIRST, Curve::LINEAR, Score::ONE)])),
///     (Plan::Play, Reaction::new(&[]).with_scale(Score::HALF)),
/// ]);
///
/// let inputs = [Score::percent(55)];
/// assert_eq!(MIND.decide(&inputs, &[], None).winner(), Some(Plan::Drink));
/// assert_eq!(MIND.decide(&inputs, &[], Some(Plan::Play)).winner(), Some(Plan::Play));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scorer<'a, A> {
    options: &'a [(A, Reaction<'a>)],
    commitment: Score,
}

impl<'a, A: Copy + PartialEq> Scorer<'a, A> {
    /// A scorer with a commitment of 0.15.
    pub const fn new(options: &'a [(A, Reaction<'a>)]) -> Self {
        Self { options, commitment: Score::percent(15) }
    }

    /// Sets the bonus of the action that is under way.
    #[must_use]
    pub const fn with_commitment(self, commitment: Score) -> Self {
        Self { commitment, ..self }
    }

    /// Its actions and their reactions, each of which can [`explain`](Reaction::explain) its score.
    pub const fn options(&self) -> &'a [(A, Reaction<'a>)] {
        self.options
    }

    /// Scores every action. `personality` holds a weight for each input, and may be empty.
    pub fn decide(&self, inputs: &[Score], personality: &[Score], current: Option<A>) -> Choice<A> {
        let mut choice = Choice::new();
        for &(action, reaction) in self.options {
            let bonus = if current == Some(action) { self.commitment } else { Score::ZERO };
            choice.offer(action, reaction.score(inputs, personality), bonus);
        }
        choice
    }
}
