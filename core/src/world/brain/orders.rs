//! Keeping track of an order. The reaction `obey` carries it out.

use super::companion;
use crate::world::effects::lifecycle;
use crate::world::event::{Ending, Event, Failure};
use crate::world::ids::CreatureId;
use crate::world::scene::step::TargetKind;
use crate::world::sense::Percepts;
use crate::world::store::{CreatureView, OrderData, OrderKind, Pools, Target, Who, WorldView};

pub(crate) struct Orders {
    pub(super) has_order: fn(&CreatureView<'_>) -> bool,
    pub(crate) chief: fn(&WorldView<'_>, usize) -> CreatureId,
    pub(crate) target: fn(&CreatureView<'_>, TargetKind) -> Option<Target>,
    pub(super) excuses: fn(&CreatureView<'_>, &Percepts, usize) -> bool,
    pub(super) review: fn(&mut Pools<'_>, usize, &Percepts),
    pub(super) conclude: fn(&mut Pools<'_>, usize, Result<(), Failure>),
    pub(crate) note_wound: fn(&mut Pools<'_>, usize, usize),
    pub(crate) report_cancelled: fn(&mut Pools<'_>, usize),
    /// Ends its order, if it is under one.
    pub(crate) end: fn(&mut Pools<'_>, usize, Ending),
}

impl Orders {
    pub(crate) const SYSTEM: Self = Self {
        has_order: |creature| creature.cell::<OrderData>().is_some_and(|order| order.kind().is_some()),
        chief: companion::chief,
        target,
        excuses: companion::excuses,
        review,
        conclude,
        note_wound: companion::note_wound,
        report_cancelled,
        end,
    };
}

/// Whom or where its order is about. The game tells it where someone is, whether or not it senses them.
fn target(creature: &CreatureView<'_>, kind: TargetKind) -> Option<Target> {
    let (order, world) = (creature.cell::<OrderData>()?, &creature.world);
    let sighting = |who: CreatureId| Some(Target::sighting(&world.creatures[world.find(who)?]));
    match order.opponent() {
        Some(opponent) => sighting(opponent),
        None if kind == TargetKind::Opponent => None,
        None => order.who().map_or(order.place().map(Target::place), sighting),
    }
}

/// At each thought: reports orders that have ended, and has a companion pick or drop its foe.
fn review(pools: &mut Pools<'_>, slot: usize, percepts: &Percepts) {
    report_cancelled(pools, slot);
    let Some(order) = pools.creature(slot).cell::<OrderData>() else { return };
    if order.leader().is_some() {
        companion::review(pools, slot, percepts);
    } else if has_won(pools, &order) {
        end(pools, slot, Ending::Done);
    }
}

/// Whether the one that it was set on is dead or downed.
fn has_won(pools: &Pools<'_>, order: &OrderData) -> bool {
    order.kind() == Some(OrderKind::Attack) && order.who().and_then(|foe| pools.view().find(foe)).is_none()
}

/// Acts on the end of a step that was about its order.
fn conclude(pools: &mut Pools<'_>, slot: usize, ending: Result<(), Failure>) {
    use Failure::{NoWay, Spent, Stalled};
    let Some(order) = pools.creature(slot).cell::<OrderData>() else { return };
    let Some(kind) = order.kind() else { return };
    match (kind, ending) {
        _ if has_won(pools, &order) => end(pools, slot, Ending::Done),
        (OrderKind::Attack, Err(why @ (NoWay | Spent | Stalled))) => end(pools, slot, Ending::Failed(why)),
        _ if order.foe.is_somebody() && matches!(ending, Err(NoWay | Spent | Stalled)) => {
            pools.put(slot, OrderData { foe: Who::NOBODY, ..order });
        }
        (OrderKind::Follow | OrderKind::Defend, _) if pools.creature(slot).leader().is_none() => {
            end(pools, slot, Ending::Failed(Failure::Gone));
        }
        (OrderKind::Attack | OrderKind::Follow | OrderKind::Defend, _) | (OrderKind::Stay, Ok(())) => {}
        (_, Err(why)) => end(pools, slot, Ending::Failed(why)),
        (_, Ok(())) => end(pools, slot, Ending::Done),
    }
}

/// Reports the orders that the game has ended since the last tick, and frees the slot of one that it has taken away.
fn report_cancelled(pools: &mut Pools<'_>, slot: usize) {
    let Some(order) = pools.creature(slot).cell::<OrderData>() else { return };
    if (order.cancelled, order.predecessors, order.is_removed) == (0, 0, 0) {
        return;
    }
    let (id, generation) = (pools.creatures[slot].id, pools.tables.layout.generation);
    let earlier = (0..u16::BITS).rev().filter(|place| order.predecessors >> place & 1 != 0);
    let earlier = earlier.map(|place| id.wrapping_sub((place + 1) * generation));
    for id in earlier.chain(core::iter::repeat_n(id, order.cancelled.into())) {
        pools.report(Event::OrderEnded { creature: CreatureId::new(id), ending: Ending::Cancelled });
    }
    pools.put(slot, OrderData { cancelled: 0, predecessors: 0, is_removed: 0, ..order });
    if order.is_removed != 0 && !pools.creatures[slot].is_alive() {
        lifecycle::bury(pools, slot);
    }
}

fn end(pools: &mut Pools<'_>, slot: usize, ending: Ending) {
    report_cancelled(pools, slot);
    if let Some(order) = pools.cell::<OrderData>(slot).filter(|order| order.kind().is_some()) {
        *order = order.with(None);
        pools.report(Event::OrderEnded { creature: pools.creatures[slot].id(), ending });
    }
}
