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

/// A [`Lesson`] in words, such as "expects food after the bell", "knows to sit on the whistle" or "knows not to dig unasked". The
/// [`World::praise`](super::World::praise) example shows one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase<'a> {
    lesson: Lesson,
    trick: &'a str,
    cue: &'a str,
    is_against: bool,
}

impl<'a> Phrase<'a> {
    /// What it says and when that holds, such as "expects food" and "after the bell", for a narrow screen.
    pub fn halves(self) -> (impl fmt::Display + 'a, impl fmt::Display + 'a) {
        let what = match (self.lesson, self.is_against) {
            (Lesson::Expects { outcome, .. }, false) => Joined("expects ", outcome.name()),
            (Lesson::Expects { outcome, .. }, true) => Joined("expects no ", outcome.name()),
            (Lesson::Trick { .. }, false) => Joined("knows to ", self.trick),
            (Lesson::Trick { .. }, true) => Joined("knows not to ", self.trick),
        };
        let when = match self.lesson {
            Lesson::Expects { .. } => Joined("after the ", self.cue),
            Lesson::Trick { cue: Some(_), .. } => Joined("on the ", self.cue),
            Lesson::Trick { cue: None, .. } => Joined("unasked", ""),
        };
        (what, when)
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, when) = self.halves();
        write!(out, "{what} {when}")
    }
}

struct Joined<'a>(&'a str, &'a str);

impl fmt::Display for Joined<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0).and_then(|()| out.write_str(self.1))
    }
}
