//! Keeping track of an order. The reaction `obey` carries it out.

use bytemuck::Zeroable;

use crate::math::Vector;
use crate::world::event::{Ending, Event, Failure};
use crate::world::sense::{Percepts, assailant};
use crate::world::store::{CreatureView, OrderData, OrderKind, Pools, Who};

pub(crate) struct Orders {
    pub(super) review: fn(&mut Pools<'_>, usize, &Percepts),
    pub(super) conclude: fn(&mut Pools<'_>, usize, Result<(), Failure>),
    /// Ends its order, if it is under one.
    pub(crate) end: fn(&mut Pools<'_>, usize, Ending),
}

impl Orders {
    pub(crate) const SYSTEM: Self = Self { review, conclude, end };
}

/// At each thought: reports an order that was cancelled, and has a defender pick or drop its foe.
fn review(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts) {
    let creature = pools.creature(slot);
    let Some(order) = creature.cell::<OrderData>() else { return };
    let foe =
        if order.kind() == Some(OrderKind::Defend) { foe(&creature, &order, percepts) } else { Who::NOBODY };
    if order.cancelled != 0 {
        pools.report(Event::OrderEnded { creature: pools.creatures[slot].id(), ending: Ending::Cancelled });
    }
    if foe != order.foe {
        pools.creatures[slot].mind.break_off();
    }
    pools.put(slot, OrderData { foe, cancelled: 0, ..order });
}

/// It keeps to one foe until that is driven out of its yellow zone's distance from the one that it defends.
fn foe(creature: &CreatureView<'_>, order: &OrderData, percepts: &Percepts) -> Who {
    let (me, world) = (creature.me, &creature.world);
    let place = |who: Who| Some(world.creatures[world.find(who.get()?)?].position);
    let is_near = |(foe, ward): (Vector, Vector)| foe.is_within(ward, creature.species.yellow());
    if place(order.foe).zip(place(order.who)).is_some_and(is_near) {
        return order.foe;
    }
    let found = order.who.get().and_then(|ward| assailant(creature, &percepts.survey, ward));
    let can_reach = |at| !me.is_winded() && (!me.is_walled_in() || creature.can_walk_to(at));
    Who::of(found.filter(|foe| can_reach(foe.at)).and_then(|foe| foe.who))
}

/// Acts on the end of its order's step. Following, defending and staying go on.
fn conclude(pools: &mut Pools<'_>, slot: usize, ending: Result<(), Failure>) {
    let Some(order) = pools.cell::<OrderData>(slot) else { return };
    match (order.kind(), ending) {
        (Some(OrderKind::Defend), _) if order.foe.is_somebody() => order.foe = Who::NOBODY,
        (_, Err(why)) => end(pools, slot, Ending::Failed(why)),
        (Some(OrderKind::Follow | OrderKind::Defend | OrderKind::Stay) | None, Ok(())) => {}
        (Some(_), Ok(())) => end(pools, slot, Ending::Done),
    }
}

fn end(pools: &mut Pools<'_>, slot: usize, ending: Ending) {
    let creature = pools.creatures[slot].id();
    let Some(order) =
        pools.cell::<OrderData>(slot).map(|order| core::mem::replace(order, OrderData::zeroed()))
    else {
        return;
    };
    if order.cancelled != 0 {
        pools.report(Event::OrderEnded { creature, ending: Ending::Cancelled });
    }
    if order.kind().is_some() {
        pools.report(Event::OrderEnded { creature, ending });
    }
}
