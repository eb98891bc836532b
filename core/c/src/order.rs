//! Orders.

use tinyfauna_core::world::{CreatureId, Order};

use crate::handle::{TfWorld, change};
use crate::input::{TfGait, gait};
use crate::status::{Outcome, TfStatus};
use crate::units::{TF_NOBODY, TfId, TfVector};

/// What a creature is told to do, and which fields of its `TfOrder` count. Later releases add kinds.
#[repr(u8)]
pub enum TfOrderKind {
    /// There is no order. It cannot be given: see `tf_world_cancel_order`.
    None = 0,
    /// Goes to `place` at `gait`, round walls. It is done on arriving, and its home stays where it was.
    Go = 1,
    /// Goes with `who` as their companion, until it is told otherwise. It eats, drinks and fights back on the way.
    Follow = 2,
    /// Follows `who`, and also attacks anyone who goes for them or hurts them.
    Defend = 3,
    /// Attacks `who`, with its species' steps of attack. It is done when they are dead or downed.
    Attack = 4,
    /// Runs from `who`. It is done beyond its green zone.
    Flee = 5,
    /// Runs from `place`, likewise.
    Leave = 6,
    /// Stands where it is, until it is told otherwise.
    Stay = 7,
    /// Something that this header has no name for. It cannot be given.
    Other = 255,
}

/// An order.
#[repr(C)]
pub struct TfOrder {
    /// A `TfOrderKind`.
    pub kind: u8,
    /// A `TfGait`.
    pub gait: u8,
    /// Whom it is about.
    pub who: TfId,
    /// Where it is about.
    pub place: TfVector,
}

impl TfOrder {
    fn to_core(&self) -> Outcome<Order> {
        use TfOrderKind as Kind;

        let (who, place) = (CreatureId::new(self.who), self.place.into());
        let orders = [
            (Kind::Go, Order::Go(place, gait(self.gait)?)),
            (Kind::Follow, Order::Follow(who)),
            (Kind::Defend, Order::Defend(who)),
            (Kind::Attack, Order::Attack(who)),
            (Kind::Flee, Order::Flee(who)),
            (Kind::Leave, Order::Leave(place)),
            (Kind::Stay, Order::Stay),
        ];
        orders
            .into_iter()
            .find_map(|(kind, order)| (kind as u8 == self.kind).then_some(order))
            .ok_or(TfStatus::Invalid)
    }
}

impl From<Option<Order>> for TfOrder {
    fn from(order: Option<Order>) -> Self {
        use TfOrderKind as Kind;

        let plain =
            |kind: Kind| Self { kind: kind as u8, gait: 0, who: TF_NOBODY, place: TfVector::default() };
        let about = |kind, who: CreatureId| Self { who: who.get(), ..plain(kind) };
        match order {
            None => plain(Kind::None),
            Some(Order::Go(place, gait)) => {
                Self { place: place.into(), gait: TfGait::from(gait) as u8, ..plain(Kind::Go) }
            }
            Some(Order::Follow(who)) => about(Kind::Follow, who),
            Some(Order::Defend(who)) => about(Kind::Defend, who),
            Some(Order::Attack(who)) => about(Kind::Attack, who),
            Some(Order::Flee(who)) => about(Kind::Flee, who),
            Some(Order::Leave(place)) => Self { place: place.into(), ..plain(Kind::Leave) },
            Some(Order::Stay) => plain(Kind::Stay),
            Some(_) => plain(Kind::Other),
        }
    }
}

/// Gives an order to one of a species that `obeys`. From the next tick it comes before all but a need that is about to do
/// harm, until it ends with `TF_EVENT_KIND_ORDER_ENDED`. Giving the same order again changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_order(world: *mut TfWorld, id: TfId, order: *const TfOrder) -> TfStatus {
    unsafe {
        change(world, |world| {
            Ok(world.order(CreatureId::new(id), order.as_ref().ok_or(TfStatus::Null)?.to_core()?)?)
        })
    }
}

/// Ends the order that a creature is under, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_cancel_order(world: *mut TfWorld, id: TfId) -> TfStatus {
    unsafe { change(world, |world| Ok(world.cancel_order(CreatureId::new(id))?)) }
}
