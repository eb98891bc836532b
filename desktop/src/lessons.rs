//! What an animal has learnt, in words and as JSON.

use serde_json::{Value, json};
use tinyfauna_core::mind::Strength;
use tinyfauna_core::world::{Creature, Lesson};

use crate::events::joined;
use crate::units::signed_fraction;
use crate::vocabulary::{SpeciesWords, Vocabulary};

/// Each lesson that is worth telling, strongest first, as in `expects food after the bell: 0.9`.
pub(crate) fn sentences(words: &Vocabulary, creature: Creature<'_>) -> Vec<String> {
    let mut lessons: Vec<_> =
        creature.lessons().filter(|(_, strength)| strength.is_worth_telling()).collect();
    lessons.sort_by_key(|&(_, strength)| -strength.to_bits().abs());
    lessons
        .into_iter()
        .map(|(lesson, strength)| sentence(words.species(creature.species()), lesson, strength))
        .collect()
}

pub(crate) fn sentence(words: &SpeciesWords, lesson: Lesson, strength: Strength) -> String {
    format!("{}: {:.1}", words.phrase(lesson, strength), signed_fraction(strength).abs())
}

/// The fields that say which lesson it is.
pub(crate) fn fields(words: &SpeciesWords, lesson: Lesson) -> Value {
    let what = match lesson {
        Lesson::Expects { outcome, .. } => json!({ "expects": outcome.name() }),
        Lesson::Trick { reaction, .. } => json!({ "trick": words.reaction(reaction) }),
    };
    joined(what, json!({ "cue": lesson.cue().map(|cue| words.cue(cue)) }))
}

/// Every lesson, however slight.
pub(crate) fn list(words: &Vocabulary, creature: Creature<'_>) -> Vec<Value> {
    let own = words.species(creature.species());
    let lessons = creature.lessons();
    lessons
        .map(|(lesson, strength)| {
            joined(fields(own, lesson), json!({ "strength": signed_fraction(strength) }))
        })
        .collect()
}
