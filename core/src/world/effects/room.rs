//! Which item gives way when the ground is full.
//!
//! Creatures make some items without end: carcasses, and those that they fetch from a source. These are *renewable*.
//! They fill the room that others leave, and give way to anything. Every other item keeps its place while it is
//! carried, and one more place is kept while any renewable item is carried. So whatever is carried can be put down.
//!
//! Bait has a limit of its own, and always gives way to newer bait.

use crate::world::ids::ItemId;
use crate::world::limits::MAX_ITEM_KINDS;
use crate::world::refused::Refused;
use crate::world::store::{Cargo, ItemDetails, ItemTraits, Spot, Tables, WorldView};

/// Whether an item on the ground is renewable. One that lies where the scene put it is not, whatever its kind.
pub(crate) fn is_renewable(tables: &Tables<'_>, item: &ItemDetails) -> bool {
    item.species().is_some() || item.giver.is_somebody() && has_source(tables, item)
}

/// Whether an item will be renewable once its carrier has put it down.
pub(super) fn is_renewable_cargo(tables: &Tables<'_>, item: &ItemDetails) -> bool {
    item.species().is_some() || has_source(tables, item)
}

fn has_source(tables: &Tables<'_>, item: &ItemDetails) -> bool {
    tables.region.pool::<ItemTraits>().get(item.kind().index()).is_some_and(|traits| traits.sources != 0)
}

fn is_bait(item: &ItemDetails) -> bool {
    item.kind() == ItemId::BAIT
}

/// The limit that an item comes under.
fn limit(world: &WorldView<'_>, item: &ItemDetails) -> usize {
    let baits = usize::from(world.tables.layout.baits);
    if is_bait(item) { baits } else { world.region.pool::<Spot>().len() - baits }
}

/// Goes over the items on the ground that come under the same limit as one, oldest first, with their places.
#[inline(never)]
fn each_peer(world: &WorldView<'_>, item: &ItemDetails, visit: &mut dyn FnMut(usize, &ItemDetails)) {
    for (place, (_, other)) in world.items().enumerate() {
        if is_bait(&other) == is_bait(item) {
            visit(place, &other);
        }
    }
}

fn count_peers(world: &WorldView<'_>, item: &ItemDetails, counts: &dyn Fn(&ItemDetails) -> bool) -> usize {
    let mut count = 0;
    each_peer(world, item, &mut |_, other| count += usize::from(counts(other)));
    count
}

/// The place of the oldest peer among those with the highest `rank`. One with a rank of zero is never chosen.
fn choose_peer(
    world: &WorldView<'_>,
    item: &ItemDetails,
    rank: &dyn Fn(&ItemDetails) -> u16,
) -> Option<usize> {
    let (mut highest, mut chosen) = (0, None);
    each_peer(world, item, &mut |place, other| {
        let rank = rank(other);
        if rank > highest {
            (highest, chosen) = (rank, Some(place));
        }
    });
    chosen
}

/// Whether a new item can be added without taking a place that another keeps. If it `can_share`, it will be renewable
/// and carried, so the one place that is kept for all such items will do.
#[inline(never)]
pub(crate) fn has_room(world: &WorldView<'_>, item: &ItemDetails, can_share: bool) -> bool {
    if is_bait(item) {
        return limit(world, item) > 0;
    }
    let mut kept = count_peers(world, item, &|other| !is_renewable(world.tables, other));
    let mut is_shared = false;
    let carried = world.region.pool::<Cargo>().iter().filter_map(|cargo| cargo.get());
    for cargo in carried.filter(|cargo| !is_bait(cargo)) {
        if is_renewable_cargo(world.tables, &cargo) {
            is_shared = true;
        } else {
            kept += 1;
        }
    }
    kept + usize::from(is_shared && !can_share) < limit(world, item)
}

/// The place of the item that must go so that another can be put down, if the ground is full.
#[inline(never)]
pub(crate) fn displaced(world: &WorldView<'_>, item: &ItemDetails) -> Result<Option<usize>, Refused> {
    if count_peers(world, item, &|_| true) < limit(world, item) {
        return Ok(None);
    }
    let place = if is_bait(item) {
        stalest_bait(world, item)
    } else if is_renewable(world.tables, item) {
        commonest_renewable(world, item)
    } else {
        commonest_renewable(world, item).or_else(|| least_missed(world, item))
    };
    place.map(Some).ok_or(Refused::Full)
}

/// The oldest bait that a creature put down, or else the oldest.
fn stalest_bait(world: &WorldView<'_>, item: &ItemDetails) -> Option<usize> {
    choose_peer(world, item, &|bait| match bait.giver.get() {
        Some(giver) if !giver.is_player() => 2,
        _ => 1,
    })
}

/// The oldest renewable item of the kind that has most, so that no kind crowds out another.
fn commonest_renewable(world: &WorldView<'_>, item: &ItemDetails) -> Option<usize> {
    let is_renewable = |other: &ItemDetails| is_renewable(world.tables, other);
    let mut counts = [0_u16; MAX_ITEM_KINDS];
    counts[item.kind().index()] = 1;
    each_peer(world, item, &mut |_, other| counts[other.kind().index()] += u16::from(is_renewable(other)));
    choose_peer(world, item, &|other| if is_renewable(other) { counts[other.kind().index()] } else { 0 })
}

/// What makes room for a game's item when all of it is kept: the oldest item that would rot, of the same kind if
/// there is one, or else the oldest of the same kind.
#[inline(never)]
pub(super) fn least_missed(world: &WorldView<'_>, item: &ItemDetails) -> Option<usize> {
    choose_peer(world, item, &|other| match (other.rots_in().is_some(), other.kind() == item.kind()) {
        _ if is_renewable(world.tables, other) => 0,
        (true, true) => 3,
        (true, false) => 2,
        (false, true) => 1,
        (false, false) => 0,
    })
}
