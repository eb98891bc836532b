//! A law: what a reaction has got done stays done, and never cuts short the rest of it.

use crate::mind::Stimulus;
use crate::world::scene::FactorId;
use crate::world::scene::rule::Fact;
use crate::world::scene::step::Step;
use crate::world::skills::SkillId;
use crate::world::store::{CreatureView, Stage};

/// The step that a reaction starts from. A carrier goes on with its load, and there is none for one that has only to take
/// what it holds already, or has no hand free.
pub(super) fn first_step(creature: &CreatureView<'_>, steps: &[Step]) -> Option<usize> {
    let Some(first_take) = steps.iter().position(|step| step.is(SkillId::Take)) else { return Some(0) };
    let Some(cargo) = creature.cargo() else { return Some(0) };
    let drops = |steps: &[Step]| steps.iter().any(|step| step.is(SkillId::Drop));
    match steps.iter().position(|step| step.takes(cargo)) {
        Some(take) if drops(&steps[take..]) => Some(take + 1),
        _ if drops(&steps[..first_take]) => Some(0),
        Some(take) => (take + 1 < steps.len()).then_some(0),
        None => None,
    }
}

/// The steps of the reaction under way that are done, and those that are left.
fn steps<'a>(creature: &CreatureView<'a>) -> (&'a [Step], &'a [Step]) {
    let (mind, reaction) = (&creature.me.mind, creature.reaction());
    let reaction =
        reaction.filter(|reaction| !mind.intent.reaction.is(Stage::Over) && !reaction.when().is_empty());
    reaction
        .and_then(|reaction| reaction.steps().split_at_checked(mind.progress.step.number()))
        .unwrap_or_default()
}

/// The facts that the reaction under way has put an end to. For its own condition and rank, they still hold.
pub(super) fn settled_facts(creature: &CreatureView<'_>) -> u32 {
    let (done, left) = steps(creature);
    let is_over = !left.iter().any(|step| step.target().is_focus());
    let settled = |step: &Step| match step.skill() {
        Some(SkillId::Eat | SkillId::Forage) => Fact::set(&[Fact::Hungry, Fact::FoodNear]),
        Some(SkillId::Sleep) => Fact::set(&[Fact::Tired, Fact::Hurt]),
        Some(SkillId::Flee | SkillId::Avoid) if is_over => {
            Fact::set(&[Fact::Afraid, Fact::Threatened, Fact::ThreatNear])
        }
        Some(SkillId::Attack | SkillId::Strike) if is_over => Fact::Attacking.bit(),
        _ => 0,
    };
    done.iter().fold(0, |facts, step| facts | settled(step))
}

/// Whether a step of the reaction under way has moved one of its factors, so that a score of zero may be its own doing.
pub(super) fn has_moved_a_factor(creature: &CreatureView<'_>) -> bool {
    let moved = |step: &Step| match step.skill()? {
        SkillId::Raise | SkillId::Lower => Some(step.subject.into()),
        SkillId::Eat | SkillId::Forage => Some(Stimulus::Hunger.index()),
        SkillId::Sleep => Some(Stimulus::Fatigue.index()),
        SkillId::Take | SkillId::Drop => Some(FactorId::Cargo.index()),
        _ => None,
    };
    let factors = creature.reaction().map(|reaction| reaction.factors()).unwrap_or_default();
    steps(creature)
        .0
        .iter()
        .filter_map(moved)
        .any(|input| factors.iter().any(|factor| factor.input() == input))
}

/// Whether it has just done a step, and the next takes no time. Only danger comes between the two.
pub(super) fn is_finishing(creature: &CreatureView<'_>) -> bool {
    let next = steps(creature).1.first().and_then(|step| step.skill()?.syntax());
    creature.me.mind.intent.reaction.is(Stage::BetweenSteps) && next.is_some_and(|syntax| syntax.is_instant)
}
