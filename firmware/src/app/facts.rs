//! What there is to say of an animal apart from its choices, a row at a time.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::{Stimulus, Strength};
use tinyfauna_core::world::{
    CallId, Creature, CreatureId, FactorId, Failure, ItemId, Lesson, ReactionId, StateId,
};

/// A row of the mind view's first page.
#[derive(Clone, Copy)]
pub(super) enum Fact<'a> {
    State(StateId),
    /// Its place from 0, and its name.
    Step(usize, &'a str),
    Cargo(ItemId),
    Heard(CallId),
    Trust(CreatureId, Score),
    /// One line of the words for a lesson. The second ends with its strength.
    Lesson(Lesson, Strength, Line),
    /// What it feels now and what it was born with, where it has each.
    Level(FactorId, Option<Score>, Option<Score>),
    Failed(ReactionId, Failure),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    First,
    Second,
}

/// Lists them with the most telling first, and returns how many there are.
#[inline(never)]
pub(super) fn list(animal: Creature<'_>, each: &mut dyn FnMut(usize, Fact<'_>)) -> usize {
    let mut count = 0;
    let mut add = |fact| {
        each(count, fact);
        count += 1;
    };
    let passing = [
        animal.state().map(Fact::State),
        animal.step().map(|(place, verb)| Fact::Step(place, verb)),
        animal.cargo().map(Fact::Cargo),
        animal.heard().map(|(call, _)| Fact::Heard(call)),
    ];
    passing.into_iter().flatten().for_each(&mut add);
    for (lesson, strength) in animal.lessons().filter(|(_, strength)| strength.is_worth_telling()) {
        [Line::First, Line::Second].into_iter().for_each(|line| add(Fact::Lesson(lesson, strength, line)));
    }
    animal.acquaintances().for_each(|(who, trust)| add(Fact::Trust(who, trust)));
    (0..)
        .zip(animal.needs())
        .for_each(|(place, now)| add(Fact::Level(FactorId::Need(place), Some(now), None)));
    (0..)
        .zip(animal.traits())
        .for_each(|(place, own)| add(Fact::Level(FactorId::Trait(place), None, Some(own))));
    for stimulus in Stimulus::STANDARD {
        let (now, weight) = (animal.stimulus(stimulus), animal.personality(stimulus));
        add(Fact::Level(FactorId::Stimulus(stimulus), Some(now), Some(weight)));
    }
    animal.last_failure().into_iter().for_each(|(reaction, why)| add(Fact::Failed(reaction, why)));
    count
}
