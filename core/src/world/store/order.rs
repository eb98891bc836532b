//! An order, as a creature keeps it.

use bytemuck::Zeroable;

use super::compact::{Halves, MaybeByte, MaybeSpot, Who};
use super::record::record;
use crate::math::Vector;
use crate::world::ids::CreatureId;
use crate::world::input::Gait;
use crate::world::order::Order;

/// A sort of order. Snapshots store these by their place, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub(crate) enum OrderKind {
    Walk,
    Sneak,
    Run,
    Follow,
    Defend,
    Attack,
    Flee,
    Stay,
    /// Snapshots store this as `Flee`, with a place.
    Leave,
}

record! {
    /// The order that it is under, and the ends of earlier ones that have yet to be reported.
    struct OrderData {
        /// A `Who` or a `MaybeSpot`, by its kind.
        about: Halves,
        /// Whom a companion is fighting.
        foe: Who,
        kind: MaybeByte,
        /// One if the game has taken it away. It only keeps its slot until those ends are reported.
        is_removed: u8,
        /// How many of its orders have been cancelled.
        cancelled: u16,
        /// A bit for each of those who had its slot since the last tick, the latest lowest. It is set if they had an order.
        predecessors: u16,
    }
}

impl OrderData {
    /// The same, with another order or none in place of its own. That counts as cancelled.
    pub(crate) fn replaced(self, order: Option<Order>) -> Self {
        let cancelled = self.cancelled.saturating_add(self.kind().is_some().into());
        Self { cancelled, ..self }.with(order)
    }

    /// The same, under some order or none.
    pub(crate) fn with(self, order: Option<Order>) -> Self {
        let (who, at) = (|who| Who::some(who).halves(), |at| MaybeSpot::some(at).halves());
        let parts = order.map(|order| match order {
            Order::Go(to, Gait::Walk) => (OrderKind::Walk, at(to)),
            Order::Go(to, Gait::Sneak) => (OrderKind::Sneak, at(to)),
            Order::Go(to, Gait::Sprint) => (OrderKind::Run, at(to)),
            Order::Follow(leader) => (OrderKind::Follow, who(leader)),
            Order::Defend(leader) => (OrderKind::Defend, who(leader)),
            Order::Attack(foe) => (OrderKind::Attack, who(foe)),
            Order::Flee(threat) => (OrderKind::Flee, who(threat)),
            Order::Leave(place) => (OrderKind::Leave, at(place)),
            Order::Stay => (OrderKind::Stay, Halves::zeroed()),
        });
        let kind = MaybeByte::of(parts.map(|(kind, _)| kind as u8));
        Self { kind, about: parts.map(|(_, about)| about).unwrap_or_default(), foe: Who::NOBODY, ..self }
    }

    #[inline]
    pub(crate) fn kind(&self) -> Option<OrderKind> {
        OrderKind::from_repr(self.kind.get()?.into())
    }

    /// Whom it is about.
    pub(crate) fn who(&self) -> Option<CreatureId> {
        use OrderKind::{Attack, Defend, Flee, Follow};
        Who::from_halves(self.about)
            .get()
            .filter(|_| matches!(self.kind(), Some(Follow | Defend | Attack | Flee)))
    }

    /// Where it is about.
    pub(crate) fn place(&self) -> Option<Vector> {
        MaybeSpot::from_halves(self.about).get().filter(|_| self.who().is_none())
    }

    /// Whose companion it is.
    pub(crate) fn leader(&self) -> Option<CreatureId> {
        self.who().filter(|_| matches!(self.kind(), Some(OrderKind::Follow | OrderKind::Defend)))
    }

    /// Whom it has to fight.
    pub(crate) fn opponent(&self) -> Option<CreatureId> {
        if self.kind() == Some(OrderKind::Attack) { self.who() } else { self.foe.get() }
    }

    pub(crate) fn order(&self) -> Option<Order> {
        self.kind()?.order(self.who(), self.place())
    }
}

impl OrderKind {
    /// The order of this kind that is about someone or somewhere.
    pub(crate) fn order(self, who: Option<CreatureId>, at: Option<Vector>) -> Option<Order> {
        match self {
            Self::Walk => Some(Order::Go(at?, Gait::Walk)),
            Self::Sneak => Some(Order::Go(at?, Gait::Sneak)),
            Self::Run => Some(Order::Go(at?, Gait::Sprint)),
            Self::Follow => who.map(Order::Follow),
            Self::Defend => who.map(Order::Defend),
            Self::Attack => who.map(Order::Attack),
            Self::Flee | Self::Leave => who.map(Order::Flee).or(at.map(Order::Leave)),
            Self::Stay => Some(Order::Stay),
        }
    }
}
