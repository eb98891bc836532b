//! The rows that the laws let a creature choose from.
//!
//! Out of danger, a step that takes no time follows the one before it, and then each pressing need in turn has the field to
//! itself. Nobody sleeps through such a need, or while they have in mind who has hurt them. A companion first tries what
//! its order leaves it free to do.

use super::pressing;
use crate::world::engine::SystemId;
use crate::world::sense::Percepts;
use crate::world::store::{Attitude, CreatureView, Flags, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rows {
    All,
    Waking,
    /// Those that meet the need in this place among the factors.
    Meeting(u8),
    NextStep,
    /// Those for which a companion may leave its leader's side.
    Excused,
}

pub(super) struct Shortlist {
    rows: Rows,
    /// The set of needs that have had their turn.
    tried: u32,
}

impl Shortlist {
    #[inline]
    pub(super) fn first(creature: &CreatureView<'_>, percepts: &Percepts) -> Self {
        let (mind, mut shortlist) = (&creature.me.mind, Self { rows: Rows::All, tried: 0 });
        if creature.me.has(Flags::PRESSED)
            || mind.focus.is(Attitude::WRONGED)
            || mind.intent.reaction.is(Stage::BetweenSteps)
            || creature.species.uses(SystemId::Orders)
        {
            shortlist.narrow(creature, percepts);
        }
        shortlist
    }

    #[inline(never)]
    fn narrow(&mut self, creature: &CreatureView<'_>, percepts: &Percepts) {
        let (focus, is_pressed) = (&creature.me.mind.focus, creature.me.has(Flags::PRESSED));
        if is_pressed || focus.is(Attitude::WRONGED) && focus.target.is_somebody() {
            self.rows = Rows::Waking;
        }
        if creature.is_companion() {
            self.rows = Rows::Excused;
        }
        if percepts.is_in_danger(creature) {
            return;
        }
        if creature
            .engine()
            .sequences(creature.species)
            .is_some_and(|sequences| (sequences.is_finishing)(creature))
        {
            self.rows = Rows::NextStep;
        } else if is_pressed {
            self.rows = Rows::Waking;
            self.turn_to_next_need(creature);
        }
    }

    /// Goes on to the next shortlist, and says whether there is one.
    #[inline]
    pub(super) fn widen(&mut self, creature: &CreatureView<'_>) -> bool {
        let has_more = matches!(self.rows, Rows::Meeting(_) | Rows::Excused);
        if has_more {
            self.turn_to_next_need(creature);
        }
        has_more
    }

    #[inline(never)]
    fn turn_to_next_need(&mut self, creature: &CreatureView<'_>) {
        let need = pressing::most_pressing(creature, self.tried).filter(|_| self.rows != Rows::Excused);
        self.rows = need.map_or(Rows::Waking, |need| Rows::Meeting(need as u8));
        self.tried |= need.map_or(0, |need| 1 << need);
    }

    #[inline]
    pub(super) fn is_only_the_next_step(&self) -> bool {
        self.rows == Rows::NextStep
    }

    #[inline]
    pub(super) fn has(&self, creature: &CreatureView<'_>, percepts: &Percepts, row: usize) -> bool {
        self.rows == Rows::All || self.admits(creature, percepts, row)
    }

    #[inline(never)]
    fn admits(&self, creature: &CreatureView<'_>, percepts: &Percepts, row: usize) -> bool {
        creature.row(row).is_some_and(|reaction| match self.rows {
            Rows::Meeting(need) => pressing::meets(creature, &reaction, need.into()),
            Rows::Excused => creature
                .engine()
                .orders(creature.species)
                .is_some_and(|orders| (orders.excuses)(creature, percepts, row)),
            _ => !pressing::sleeps(&reaction),
        })
    }
}
