//! An order, as a creature keeps it.

use bytemuck::Zeroable;

use super::compact::{MaybeByte, MaybeSpot, Who};
use super::record::record;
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
}

record! {
    /// The order that it is under.
    struct OrderData {
        /// Whom the order is about, or else where.
        who: Who,
        at: MaybeSpot,
        /// Whom it is fighting for the one that it defends.
        foe: Who,
        kind: MaybeByte,
        /// One if the order before this was cancelled, and that has yet to be reported.
        cancelled: u8,
    }
}

impl OrderData {
    pub(crate) fn of(order: Order) -> Self {
        let (kind, who, at) = match order {
            Order::Go(to, Gait::Walk) => (OrderKind::Walk, None, Some(to)),
            Order::Go(to, Gait::Sneak) => (OrderKind::Sneak, None, Some(to)),
            Order::Go(to, Gait::Sprint) => (OrderKind::Run, None, Some(to)),
            Order::Follow(who) => (OrderKind::Follow, Some(who), None),
            Order::Defend(who) => (OrderKind::Defend, Some(who), None),
            Order::Attack(who) => (OrderKind::Attack, Some(who), None),
            Order::Flee(who) => (OrderKind::Flee, Some(who), None),
            Order::Leave(at) => (OrderKind::Flee, None, Some(at)),
            Order::Stay => (OrderKind::Stay, None, None),
        };
        let kind = MaybeByte::of(Some(kind as u8));
        Self { who: Who::of(who), at: MaybeSpot::of(at), kind, ..Self::zeroed() }
    }

    #[inline]
    pub(crate) fn kind(&self) -> Option<OrderKind> {
        OrderKind::from_repr(self.kind.get()?.into())
    }

    pub(crate) fn order(&self) -> Option<Order> {
        let (who, at) = (self.who.get(), self.at.get());
        match self.kind()? {
            OrderKind::Walk => Some(Order::Go(at?, Gait::Walk)),
            OrderKind::Sneak => Some(Order::Go(at?, Gait::Sneak)),
            OrderKind::Run => Some(Order::Go(at?, Gait::Sprint)),
            OrderKind::Follow => who.map(Order::Follow),
            OrderKind::Defend => who.map(Order::Defend),
            OrderKind::Attack => who.map(Order::Attack),
            OrderKind::Flee => who.map(Order::Flee).or(at.map(Order::Leave)),
            OrderKind::Stay => Some(Order::Stay),
        }
    }
}
