//! What an animal could do, in the order that the mind view goes through.

use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Action, CreatureId, Step};

use crate::Session;
use crate::game::Memory;

/// One thing that an animal could do, as the deciding code scored it.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) action: Action,
    pub(super) score: Score,
    pub(super) bonus: Score,
    pub(super) is_available: bool,
}

/// An animal's options, with the one that explains what it is doing first and the rest by score.
pub(super) fn options<M: Memory>(session: &Session<M>, id: CreatureId) -> heapless::Vec<Choice, 12> {
    let mut options = heapless::Vec::<Choice, 12>::new();
    let rank = |choice: &Choice| {
        (choice.is_available, u32::from(choice.score.to_bits()) + u32::from(choice.bonus.to_bits()))
    };
    let decision = session.world().explain(id, |step| {
        if let Step::Option { action, score, bonus, available, .. } = step {
            let choice = Choice { action, score, bonus, is_available: available };
            let _ = options.insert(options.partition_point(|other| rank(other) >= rank(&choice)), choice);
        }
    });
    if let Some(at) =
        decision.and_then(|made| options.iter().position(|choice| choice.action == made.winner()))
    {
        let winner = options.remove(at);
        let _ = options.insert(0, winner);
    }
    options
}
