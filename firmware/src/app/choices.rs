//! What an animal could do, in the order that the mind view goes through.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Curve;
use tinyfauna_core::world::{Action, CreatureId, Decision, FactorId, ReactionId, Reason};

use crate::Session;
use crate::game::Memory;

/// More than a species has, built in and its own together.
const MAX_CHOICES: usize = 56;

/// One thing that an animal could do, as the deciding code scored it.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) action: Action,
    pub(super) reaction: ReactionId,
    pub(super) score: Score,
    pub(super) bonus: Score,
    pub(super) is_available: bool,
    /// How many options the explanation gives before it.
    place: u8,
}

/// One part of a choice's score.
pub(super) struct Factor {
    pub(super) id: FactorId,
    pub(super) input: Score,
    pub(super) curve: Curve,
    pub(super) output: Score,
    /// A veto has none.
    pub(super) weight: Option<Score>,
}

/// An animal's options, with the one that explains what it is doing first and the rest by score, and its decision.
#[inline(never)]
pub(super) fn options<M: Memory>(
    session: &Session<M>,
    id: CreatureId,
) -> (heapless::Vec<Choice, MAX_CHOICES>, Option<Decision>) {
    let mut options = heapless::Vec::<Choice, MAX_CHOICES>::new();
    let rank = |choice: &Choice| {
        (choice.is_available, u32::from(choice.score.to_bits()) + u32::from(choice.bonus.to_bits()))
    };
    let decision = session.world().explain(id, |step| {
        if let Reason::Option { action, reaction, score, bonus, available, .. } = step {
            let place = options.len() as u8;
            let choice = Choice { action, reaction, score, bonus, is_available: available, place };
            let _ = options.insert(options.partition_point(|other| rank(other) >= rank(&choice)), choice);
        }
    });
    if let Some(at) =
        decision.as_ref().and_then(|made| options.iter().position(|choice| choice.reaction == made.winner()))
    {
        let winner = options.remove(at);
        let _ = options.insert(0, winner);
    }
    (options, decision)
}

/// Lists a choice's factors, and returns how many there are.
#[inline(never)]
pub(super) fn factors<M: Memory>(
    session: &Session<M>,
    id: CreatureId,
    choice: &Choice,
    each: &mut dyn FnMut(usize, Factor),
) -> usize {
    let (mut place, mut count) = (0, 0);
    session.world().explain(id, |step| match step {
        Reason::Option { .. } => place += 1,
        Reason::Factor { factor: id, input, curve, output, weight, veto, .. } if place == choice.place => {
            each(count, Factor { id, input, curve, output, weight: (!veto).then_some(weight) });
            count += 1;
        }
        _ => {}
    });
    count
}
