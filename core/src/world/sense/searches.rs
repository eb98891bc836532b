//! The searches for targets that one thought makes, and the bound on them.

use core::cell::{Cell, RefCell};

use heapless::Vec;

use super::targets::{Purpose, Wanted};
use crate::world::scene::step::TargetKind;
use crate::world::store::{CreatureView, MaybeSpot, Pools, Sequence, Target, Who};

/// The most that a creature makes in choosing a reaction.
const MOST: usize = 5;

/// A target, in the few bytes that a small stack has for it.
#[derive(Clone, Copy, Debug)]
struct Found(Who, MaybeSpot, bool);

impl Found {
    fn of(target: Target) -> Self {
        Self(Who::of(target.who), MaybeSpot::some(target.at), target.is_sensed)
    }

    fn target(self) -> Option<Target> {
        Some(Target { who: self.0.get(), at: self.1.get()?, is_sensed: self.2 })
    }
}

type Key = (TargetKind, Purpose, MaybeSpot);

fn key(wanted: &Wanted) -> Key {
    (wanted.kind, wanted.purpose, MaybeSpot::of(wanted.passes_over))
}

/// Reactions that want the same target share one search. When a thought has time for no more, the next passes over as
/// many as it made, so that every reaction gets its turn.
#[derive(Debug, Default)]
pub(crate) struct Searches {
    made: RefCell<Vec<(Key, Option<Found>), MOST>>,
    /// How many have been asked for, and how many had been when the first was refused.
    asked: Cell<u8>,
    cut_short_at: Cell<Option<u8>>,
    /// An explanation has time for them all.
    is_unbounded: bool,
}

impl Searches {
    pub(super) fn unbounded() -> Self {
        Self { is_unbounded: true, ..Self::default() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.made.get_mut().clear();
        self.asked.set(0);
        self.cut_short_at.set(None);
    }

    /// What a search found, if it has been made.
    pub(crate) fn found(&self, wanted: &Wanted) -> Option<Option<Target>> {
        self.made.borrow().iter().find(|made| made.0 == key(wanted)).map(|made| made.1?.target())
    }

    /// What `locate` finds, unless that is dear and this thought is not the one for it.
    pub(crate) fn search(
        &self,
        creature: &CreatureView<'_>,
        wanted: &Wanted,
        locate: &dyn Fn() -> Option<Target>,
    ) -> Option<Target> {
        if !wanted.kind.takes_a_search() {
            return locate();
        }
        if let Some(found) = self.found(wanted) {
            return found;
        }
        if !self.is_unbounded {
            let number = self.asked.replace(self.asked.get().saturating_add(1));
            if creature.cell::<Sequence>().is_some_and(|own| number < own.searches_done()) {
                return None;
            }
            if self.made.borrow().is_full() {
                self.cut_short_at.set(self.cut_short_at.get().or(Some(number)));
                return None;
            }
        }
        let found = locate();
        self.made.borrow_mut().push((key(wanted), found.map(Found::of))).ok();
        found
    }

    /// Notes where a creature's next thought is to start, and says whether this one had time for every search.
    #[inline]
    pub(crate) fn keep_place(&self, pools: &mut Pools<'_>, slot: usize) -> bool {
        let Some(own) = (self.asked.get() > 0).then(|| pools.cell::<Sequence>(slot)).flatten() else {
            return true;
        };
        let is_whole = own.searches_done() == 0 && self.cut_short_at.get().is_none();
        own.set_searches_done(self.cut_short_at.get().unwrap_or(0));
        is_whole
    }
}
