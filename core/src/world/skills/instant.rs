//! The steps that are only an effect: `call CALL [TARGET]`, `raise NEED [SHARE]`, `lower NEED [SHARE]` and `become STATE`.

use super::{Answer, Context, Effects, Skill, Status};
use crate::math::Score;
use crate::world::ids::CallId;
use crate::world::scene::FactorId;
use crate::world::scene::step::Subject;

/// A step that takes one tick.
pub(super) trait Instant {
    /// Its effect, given the number of what the step names.
    fn apply(effects: &mut Effects<'_>, subject: u8);
}

pub(super) struct AtOnce<T>(T);

impl<T: Instant> Skill for AtOnce<T> {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn run((): &mut (), _: &mut Context<'_>) -> Answer {
        Answer::STAND.acting()
    }

    fn act((): &mut (), effects: &mut Effects<'_>) -> Status {
        T::apply(effects, effects.step.subject);
        Status::Done
    }
}

pub(super) type Call = AtOnce<Calling>;
pub(super) type Raise = AtOnce<Feeling<true>>;
pub(super) type Lower = AtOnce<Feeling<false>>;
pub(super) type Become = AtOnce<Becoming>;

pub(super) struct Calling;
pub(super) struct Feeling<const RISES: bool>;
pub(super) struct Becoming;

impl Instant for Calling {
    fn apply(effects: &mut Effects<'_>, call: u8) {
        effects.call(CallId::new(call)).ok();
    }
}

impl<const RISES: bool> Instant for Feeling<RISES> {
    fn apply(effects: &mut Effects<'_>, factor: u8) {
        let amount = Score::from_bits(effects.step.amount);
        match FactorId::from_index(factor.into()) {
            Some(factor) if RISES => effects.raise(factor, amount),
            Some(factor) => effects.lower(factor, amount),
            None => {}
        }
    }
}

impl Instant for Becoming {
    fn apply(effects: &mut Effects<'_>, choice: u8) {
        effects.set_state(Subject::state(choice)).ok();
    }
}
