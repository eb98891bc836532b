//! What only some species have.

use super::compact::{MaybeSpot, Who};
use super::mark::Mark;
use super::record::record;
use super::things::ItemDetails;
use crate::math::{Score, Ticks};
use crate::world::event::Failure;
use crate::world::ids::{ReactionId, StateId};

record! {
    /// Where a walker is in its trail.
    struct Stride {
        /// Eighths of a pixel since its last print.
        walked: u8,
        sequence: u8,
    }

    /// Where a walker is on its route.
    struct Route {
        /// The node that it goes to next, counted from one. Zero if it has no route.
        node: u16,
    }

    /// One of its species' own needs.
    struct Need {
        level: Score,
        /// How much it counts with this creature.
        weight: Score,
    }

    /// One of its species' traits, with 255 as one.
    struct Gene {
        value: u8,
    }

    /// Which state it is in. States are counted from one, and zero is its usual self.
    struct Phase {
        state: u8,
        /// The one that a step or the game has brought on.
        chosen: u8,
        /// Ticks until that one lapses; zero for never.
        chosen_left: u16,
        /// Ticks before a condition may change its state again.
        settling: u16,
    }

    struct Lineage {
        parent: Who,
    }

    /// What it carries, if that has any portions.
    struct Cargo {
        item: ItemDetails,
    }

    /// How far it has got with steps that the scene gives.
    struct Quest {
        /// The step's target, and where it last sensed that.
        who: Who,
        at: MaybeSpot,
        /// One if it sensed the target when it last looked.
        sensed: u8,
        step: u8,
        /// The last [`Failure`], counted from one, and the number of the reaction that it ended.
        failure: u8,
        failed: u8,
    }

    /// A pause in one reaction whose steps the scene gives.
    struct Rest {
        /// It only passes over targets near this place, if there is one.
        near: MaybeSpot,
        ticks_left: u16,
    }
}

impl Route {
    pub(crate) fn to(node: Option<u16>) -> Self {
        Self { node: node.map_or(0, |node| node.wrapping_add(1)) }
    }

    #[inline]
    pub(crate) const fn next(self) -> Option<u16> {
        self.node.checked_sub(1)
    }
}

impl Phase {
    /// Takes on a state, counted from one, for some ticks or for good.
    pub(crate) const fn choose(&mut self, state: u8, lasts: Ticks) {
        self.chosen = state;
        self.chosen_left = lasts.get();
        self.settling = 0;
    }

    pub(crate) fn state(self) -> Option<StateId> {
        self.state.checked_sub(1).map(StateId::new)
    }
}

impl Cargo {
    pub(crate) fn get(self) -> Option<ItemDetails> {
        Some(self.item).filter(|item| item.portions > 0)
    }
}

impl Quest {
    pub(crate) const fn is_sensed(&self) -> bool {
        self.sensed != 0
    }

    pub(crate) fn aim_at(&mut self, mark: Option<Mark>) {
        self.who = Who::of(mark.and_then(|mark| mark.who));
        self.at = mark.map_or(MaybeSpot::NONE, |mark| MaybeSpot::some(mark.at));
        self.sensed = mark.is_some_and(|mark| mark.is_sensed).into();
    }

    /// Leaves the rest of the steps undone.
    pub(crate) const fn abandon(&mut self) {
        self.step = u8::MAX;
    }

    pub(crate) fn last_failure(&self) -> Option<(ReactionId, Failure)> {
        Some((ReactionId::new(self.failed), Failure::from_repr(self.failure.checked_sub(1)?.into())?))
    }

    pub(crate) const fn note_failure(&mut self, reaction: ReactionId, why: Failure) {
        self.failure = why as u8 + 1;
        self.failed = reaction.index() as u8;
    }
}
