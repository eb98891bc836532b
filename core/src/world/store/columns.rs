//! What only some species have.

use super::compact::{MaybeByte, MaybeSpot, MaybeU16, MaybeU32, Who};
use super::item::ItemDetails;
use super::record::record;
use crate::math::{Score, Ticks};
use crate::world::event::Failure;
use crate::world::ids::StateId;

record! {
    /// Where a walker is in its trail.
    struct Stride {
        /// Eighths of a pixel since its last print.
        walked: u8,
        sequence: u8,
    }

    /// Where a walker is on its route.
    struct Route {
        /// The node that it goes to next.
        node: MaybeU16,
    }

    /// One of its species' own needs.
    struct Need {
        level: Score,
        /// How much it counts with this creature.
        weight: Score,
    }

    /// One of its species' traits, with 255 as one.
    struct Trait {
        value: u8,
    }

    /// Which of its species' states it is in.
    struct StateData {
        state: MaybeByte,
        /// The one that a step or the game has brought on.
        chosen: MaybeByte,
        /// Ticks until that one lapses, if it does.
        chosen_left: u16,
        /// Ticks until its last change of state has settled.
        settling: u16,
    }

    struct Lineage {
        parent: Who,
    }

    /// The number by which the game knows it.
    struct Tag {
        number: MaybeU32,
    }

    /// What it carries, if that has any portions.
    struct Cargo {
        item: ItemDetails,
    }

    /// A pause in one reaction whose steps the scene gives.
    struct Cooldown {
        /// It only passes over targets near this place, if there is one.
        near: MaybeSpot,
        ticks_left: u16,
    }

    /// The state of a game's own step.
    struct GameState {
        words: [u32; 4],
        /// The version of the skill that wrote those. A stand-in writes none.
        version: MaybeU16,
        /// How the game has said that the step ends, as [`Verdict`](Self::verdict) reads it.
        verdict: MaybeU16,
    }

    /// What the game last answered for one of its factors, as the bits of a score.
    struct GameAnswer {
        value: MaybeU16,
    }
}

impl Route {
    pub(crate) fn to(node: Option<u16>) -> Self {
        Self { node: MaybeU16::of(node) }
    }

    #[inline]
    pub(crate) const fn next(self) -> Option<u16> {
        self.node.get()
    }
}

impl StateData {
    /// Takes on a state, or its usual self, for some ticks or with none for good.
    pub(crate) fn choose(&mut self, state: Option<StateId>, lasts: Ticks) {
        self.chosen = state.into();
        self.chosen_left = lasts.get();
        self.settling = 0;
    }

    #[inline]
    pub(crate) fn state(self) -> Option<StateId> {
        self.state.get().map(StateId::new)
    }
}

impl Tag {
    /// The one number that is no tag.
    pub(crate) const NONE: u32 = u32::MAX;

    pub(crate) fn of(number: Option<u32>) -> Self {
        Self { number: MaybeU32::of(number) }
    }
}

impl Cargo {
    pub(crate) fn get(self) -> Option<ItemDetails> {
        Some(self.item).filter(|item| item.portions() > 0)
    }
}

impl GameState {
    /// The number of no [`Failure`].
    const DONE: u16 = 256;

    pub(crate) fn verdict(&self) -> Option<Result<(), Failure>> {
        Some(Failure::from_repr(self.verdict.get()?.into()).map_or(Ok(()), Err))
    }

    pub(crate) fn set_verdict(&mut self, verdict: Result<(), Failure>) {
        self.verdict = MaybeU16::of(Some(verdict.map_or_else(|why| why as u16, |()| Self::DONE)));
    }
}
