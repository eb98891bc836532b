//! One thing that a creature can learn, and how to say it.

use core::fmt;

use super::ids::{CueId, ReactionId, SpeciesId};
use super::scene::Scene;
use crate::mind::{Outcome, Strength};

/// Something that a creature has learnt, or could. It holds each with some [`Strength`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Lesson {
    /// A cue predicts an outcome.
    Expects {
        /// Food or harm.
        outcome: Outcome,
        /// What comes before it.
        cue: CueId,
    },
    /// A trick pays.
    Trick {
        /// Which of its species' [tricks](super::Species::tricks).
        reaction: ReactionId,
        /// The cue on which it does. With none, it pays when it is done unasked.
        cue: Option<CueId>,
    },
}

impl Lesson {
    /// The strength from which it counts as learnt: a half for an expectation, and 0.8 for a trick.
    pub const fn threshold(self) -> Strength {
        match self {
            Self::Expects { .. } => Strength::percent(50),
            Self::Trick { .. } => Strength::percent(80),
        }
    }

    /// The cue that it is about.
    pub const fn cue(self) -> Option<CueId> {
        match self {
            Self::Expects { cue, .. } => Some(cue),
            Self::Trick { cue, .. } => cue,
        }
    }

    /// The lesson in words, for one of a species that holds it with some strength.
    pub fn phrase(self, scene: Scene<'_>, species: SpeciesId, strength: Strength) -> Phrase<'_> {
        let cue = self.cue().and_then(|cue| scene.cues(species).nth(cue.index())).map(|(_, name)| name);
        let trick = match self {
            Self::Trick { reaction, .. } => {
                scene.species().nth(species.index()).and_then(|own| own.reaction_name(reaction))
            }
            Self::Expects { .. } => None,
        };
        self.phrase_with(trick.unwrap_or_default(), cue.unwrap_or_default(), strength)
    }

    /// The same, for a program that has the names of its trick and its cue at hand.
    pub const fn phrase_with<'a>(self, trick: &'a str, cue: &'a str, strength: Strength) -> Phrase<'a> {
        Phrase { lesson: self, trick, cue, is_against: strength.to_bits() < 0 }
    }
}

/// A [`Lesson`] in words, such as "expects food after the bell", "knows to sit on the whistle" or "knows not to dig". The
/// [`World::praise`](super::World::praise) example shows one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase<'a> {
    lesson: Lesson,
    trick: &'a str,
    cue: &'a str,
    is_against: bool,
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lesson, trick, cue, is_against } = *self;
        let words = match (lesson, is_against) {
            (Lesson::Expects { outcome, .. }, false) => ["expects ", outcome.name(), " after the ", cue],
            (Lesson::Expects { outcome, .. }, true) => ["expects no ", outcome.name(), " after the ", cue],
            (Lesson::Trick { cue: Some(_), .. }, false) => ["knows to ", trick, " on the ", cue],
            (Lesson::Trick { cue: Some(_), .. }, true) => ["knows not to ", trick, " on the ", cue],
            (Lesson::Trick { cue: None, .. }, false) => ["likes to ", trick, " unasked", ""],
            (Lesson::Trick { cue: None, .. }, true) => ["knows not to ", trick, "", ""],
        };
        words.into_iter().try_for_each(|part| out.write_str(part))
    }
}
