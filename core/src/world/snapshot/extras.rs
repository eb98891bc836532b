//! The lasting columns and items, to and from their stored forms.

use bytemuck::Zeroable;

use super::lessons;
use super::schema::{Extra, Thing};
use crate::math::{Score, Vector};
use crate::senses::{Acquaintance, KnownPlace};

use crate::world::ids::{CreatureId, ItemId, SpeciesId, StateId};
use crate::world::store::{
    Cargo, Column, CreatureView, Driver, Features, Heritable, ItemDetails, ItemTraits, Lineage, Lists,
    MaybeByte, Need, OrderData, OrderKind, Pools, ShortSpan, StateData, StatusFlags, Tables, Tag, Trait, Who,
};
use crate::world::stored::{FormatError, require};

pub(super) fn thing(tables: &Tables<'_>, item: ItemDetails) -> Thing {
    let kind =
        tables.region.pool::<ItemTraits>().get(item.kind().index()).filter(|_| item.kind() != ItemId::BAIT);
    Thing {
        kind: kind.map(|kind| kind.name),
        portions: item.portions(),
        ticks_left: item.rots_in().unwrap_or(0),
        giver: item.giver.get().map(CreatureId::get),
        species: item.species().unwrap_or(SpeciesId::PLAYER).index() as u8,
    }
}

/// A stored item, unless the scene no longer has its kind.
pub(super) fn item(tables: &Tables<'_>, thing: &Thing) -> Result<Option<ItemDetails>, FormatError> {
    let Thing { portions, ticks_left, species, .. } = *thing;
    require(portions > 0 && usize::from(species) < tables.populations.len(), "an item")?;
    let place = |name| tables.region.pool::<ItemTraits>().iter().position(|kind| kind.name == name);
    let giver = Who::of(thing.giver.map(CreatureId::new));
    let item = |kind: usize| {
        ItemDetails::new(ItemId::new(kind as u8), portions, ticks_left).left_by(SpeciesId::new(species))
    };
    Ok(thing.kind.map_or(Some(ItemId::BAIT.index()), place).map(|kind| ItemDetails { giver, ..item(kind) }))
}

/// Which of a species' lists to look in.
pub(super) type Which = fn(Lists) -> ShortSpan;
pub(super) const NEEDS: Which = |lists| lists.needs;
pub(super) const TRAITS: Which = |lists| lists.traits;

fn heritables<'a>(tables: &Tables<'a>, species: u8, which: Which) -> &'a [Heritable] {
    tables.run(which(*tables.lists(species)))
}

/// The place of a species' need or trait with a name.
pub(super) fn find(tables: &Tables<'_>, species: u8, which: Which, name: u32) -> Option<usize> {
    heritables(tables, species, which).iter().position(|own| own.name == name)
}

/// Adds what an extra says of a body's status.
pub(super) fn status_after(status: StatusFlags, extra: &Extra) -> StatusFlags {
    status
        | match *extra {
            Extra::Driven { has_moved: true } => StatusFlags::OWNED | StatusFlags::MOVED,
            Extra::Driven { has_moved: false } => StatusFlags::OWNED,
            Extra::Down { is_unreported: true } => StatusFlags::STEERED | StatusFlags::DYING,
            Extra::Down { is_unreported: false } => StatusFlags::STEERED,
            _ => StatusFlags::empty(),
        }
}

/// Goes over all that a creature has in its lasting columns, apart from its route.
pub(super) fn tell(creature: &CreatureView<'_>, each: &mut dyn FnMut(Extra)) {
    let (tables, species) = (creature.world.tables, creature.me.species);
    for (need, of) in creature.column::<Need>().iter().zip(heritables(tables, species, NEEDS)) {
        each(Extra::Need { name: of.name, level: need.level.to_bits(), weight: need.weight.to_bits() });
    }
    for (own, of) in creature.column::<Trait>().iter().zip(heritables(tables, species, TRAITS)) {
        each(Extra::Trait { name: of.name, value: own.value });
    }
    if let Some(StateData { state, chosen, chosen_left, settling }) = creature.cell() {
        let name = |state: MaybeByte| Some(tables.states(species).get(usize::from(state.get()?))?.name);
        each(Extra::State { now: name(state), chosen: name(chosen), chosen_left, settling });
    }
    if let Some(parent) = creature.cell::<Lineage>().and_then(|line| line.parent.get()) {
        each(Extra::Parent(parent.get()));
    }
    if let Some(cargo) = creature.cell::<Cargo>().and_then(Cargo::get) {
        each(Extra::Cargo(thing(tables, cargo)));
    }
    for (place, known) in (0..).zip(creature.column::<Acquaintance>()).filter(|(_, known)| known.liking != 0)
    {
        each(Extra::Acquaintance { place, who: known.who, trust: known.trust().to_bits() });
    }
    for (place, known) in (0..).zip(creature.column::<KnownPlace>()).filter(|(_, known)| known.ticks_left > 0)
    {
        each(Extra::Landmark {
            place,
            landmark: known.landmark,
            position: (known.x, known.y),
            ticks_left: known.ticks_left,
        });
    }
    creature.cell::<OrderData>().into_iter().for_each(|order| tell_order(&order, each));
    if let Some(tag) = creature.cell::<Tag>().and_then(|tag| tag.number.get()) {
        each(Extra::Tag(tag));
    }
    if creature.species.is(Features::LEARNS) {
        lessons::tell(creature, each);
    }
    if creature.me.is_downed() {
        each(Extra::Down { is_unreported: creature.me.status.contains(StatusFlags::DYING) });
    }
    if creature.me.driver() == Driver::Game {
        each(Extra::Driven { has_moved: creature.me.status.contains(StatusFlags::MOVED) });
    }
    each(Extra::End);
}

fn tell_order(order: &OrderData, each: &mut dyn FnMut(Extra)) {
    if let Some(kind) = order.kind() {
        let kind = MaybeByte::of(Some(if kind == OrderKind::Leave { OrderKind::Flee } else { kind } as u8));
        let [who, foe] = [order.who(), order.foe.get()].map(|who| who.map(CreatureId::get));
        each(Extra::Order { kind, who, at: order.place().map(Vector::bits), foe, is_cancelled: false });
    }
    let OrderData { cancelled, predecessors, is_removed, .. } = *order;
    if (cancelled, predecessors, is_removed) != (0, 0, 0) {
        each(Extra::Endings { cancelled, predecessors, is_removed: is_removed != 0 });
    }
}

/// The state with a name, if a species has it.
pub(super) fn state_named(tables: &Tables<'_>, species: u8, name: Option<u32>) -> Option<StateId> {
    tables
        .states(species)
        .iter()
        .position(|state| Some(state.name) == name)
        .map(|place| StateId::new(place as u8))
}

/// Checks an extra, and if it `writes`, puts it in a slot's columns. What the scene no longer has is dropped.
pub(super) fn restore(
    pools: &mut Pools<'_>,
    slot: usize,
    extra: &Extra,
    writes: bool,
) -> Result<(), FormatError> {
    let (tables, species) = (pools.tables, pools.creatures[slot].species);
    let score = |bits: u16| {
        require(bits <= Score::ONE.to_bits(), "a need or a trust").map(|()| Score::from_bits(bits))
    };
    let find = |which, name| find(&tables, species, which, name);
    let mut slot = Slot { pools, slot, writes };
    match *extra {
        Extra::End | Extra::Driven { .. } | Extra::Down { .. } => {}
        Extra::Cue { .. } | Extra::Trick { .. } if writes => {
            _ = lessons::restore(slot.pools, slot.slot, extra)
        }
        Extra::Cue { .. } | Extra::Trick { .. } => {}
        Extra::Tag(tag) => slot.set(Some(0), Tag::of(Some(tag))),
        Extra::Order { kind, who, at, foe, is_cancelled } => {
            let (who, at) = (who.map(CreatureId::new), at.map(|(x, y)| Vector::from_bits(x, y)));
            let order = kind.get().and_then(|kind| OrderKind::from_repr(kind.into())?.order(who, at));
            let foe = Who::of(foe.map(CreatureId::new));
            slot.set(
                Some(0),
                OrderData { foe, cancelled: is_cancelled.into(), ..OrderData::zeroed().with(order) },
            );
        }
        Extra::Endings { cancelled, predecessors, is_removed } => {
            let order = slot.pools.cell::<OrderData>(slot.slot).map_or(OrderData::zeroed(), |order| *order);
            slot.set(Some(0), OrderData { cancelled, predecessors, is_removed: is_removed.into(), ..order });
        }
        Extra::Need { name, level, weight } => {
            slot.set(find(NEEDS, name), Need { level: score(level)?, weight: score(weight)? });
        }
        Extra::Trait { name, value } => slot.set(find(TRAITS, name), Trait { value }),
        Extra::State { now, chosen, chosen_left, settling } => {
            let [state, chosen] = [now, chosen].map(|name| state_named(&tables, species, name).into());
            slot.set(Some(0), StateData { state, chosen, chosen_left, settling });
            if writes && slot.pools.creatures[slot.slot].is_taken() {
                slot.pools.note_state(slot.slot);
            }
        }
        Extra::Parent(parent) => slot.set(Some(0), Lineage { parent: Who::some(CreatureId::new(parent)) }),
        Extra::Cargo(ref thing) => {
            item(&tables, thing)?.into_iter().for_each(|item| slot.set(Some(0), Cargo { item }))
        }
        Extra::Acquaintance { place, who, trust } => {
            slot.set(Some(place.into()), Acquaintance::new(who, score(trust)?))
        }
        Extra::Landmark { place, landmark, position: (x, y), ticks_left } => {
            slot.set(Some(place.into()), KnownPlace { x, y, landmark, ticks_left });
        }
    }
    Ok(())
}

struct Slot<'p, 'a> {
    pools: &'p mut Pools<'a>,
    slot: usize,
    writes: bool,
}

impl Slot<'_, '_> {
    fn set<T: Column>(&mut self, place: Option<usize>, record: T) {
        if let Some(cell) =
            place.filter(|_| self.writes).and_then(|place| self.pools.column(self.slot).get_mut(place))
        {
            *cell = record;
        }
    }
}
