//! Meals, calls and the other things that steps do.

use heapless::Vec;

use super::wounds::trust;
use super::{calls, items, lifecycle, room, shots};
use crate::map::Tile;
use crate::math::{Length, Score, Ticks, Vector};
use crate::mind::Stimulus;
use crate::senses::Landmark;
use crate::world::brain;
use crate::world::event::{Event, Events, Failure, Food};
use crate::world::ids::ItemId;
use crate::world::scene::Gauge;
use crate::world::scene::script::Target;
use crate::world::sense::{Menu, edible_at, remember};
use crate::world::skills::{self, Deed};
use crate::world::store::{
    Cargo, Features, Flags, ItemDetails, ItemTraits, Land, Need, Phase, Pools, Spot, Status, Who,
};

/// The deeds of a tick, each with its doer's slot and what its step answered. In a tick with more than this holds,
/// they are done in batches.
#[derive(Default)]
pub(crate) struct Deeds(Vec<(usize, Deed, skills::Status), 16>);

impl Deeds {
    #[inline(never)]
    pub(crate) fn add(
        &mut self,
        pools: &mut Pools<'_>,
        deed: (usize, Deed, skills::Status),
        events: &mut Events<'_>,
    ) {
        if self.0.is_full() {
            self.apply(pools, events);
        }
        self.0.push(deed).ok();
    }

    /// Does each deed, and only then tells the brain how its step went.
    #[inline(never)]
    pub(crate) fn apply(&mut self, pools: &mut Pools<'_>, events: &mut Events<'_>) {
        for &(slot, deed, status) in &self.0 {
            let status =
                carry_out(pools, slot, deed, events).map_or_else(skills::Status::Failed, |()| status);
            brain::conclude(pools, slot, status, events);
        }
        self.0.clear();
    }
}

fn carry_out(pools: &mut Pools<'_>, slot: usize, deed: Deed, events: &mut Events<'_>) -> Result<(), Failure> {
    match deed {
        Deed::Fire(heading) => shots::fire(pools, slot, heading, events),
        Deed::Swallow { at, of } => swallow(pools, slot, at, of, events)?,
        Deed::Take { at, item } => take(pools, slot, at, item, events)?,
        Deed::Drop => lifecycle::let_go(pools, slot, events).map_err(|_| Failure::Cargo)?,
        Deed::Call { call, about } => {
            let me = &pools.animals[slot];
            events(Event::Called { creature: me.id(), call });
            if let Some(call) = calls::compose(pools, call, me.id(), me.position, about) {
                calls::sound(pools, call);
            }
        }
        Deed::Raise(gauge, amount) => feel(pools, slot, gauge, &|level| level + amount),
        Deed::Lower(gauge, amount) => feel(pools, slot, gauge, &|level| level - amount),
        Deed::Become(state) => take_on(pools, slot, state),
        Deed::Settle => {
            let me = &mut pools.animals[slot];
            me.home = Spot::of(me.position);
            me.status.insert(Status::HAS_GOAL);
        }
    }
    Ok(())
}

/// The place in the list of the item at a position that `suits`.
fn item_at(
    pools: &Pools<'_>,
    place: Vector,
    suits: impl Fn(&ItemDetails) -> bool,
) -> Option<(usize, ItemDetails)> {
    let is_it = |(_, (at, item)): &(usize, (Vector, ItemDetails))| {
        at.is_within(place, Length::from_pixels(1)) && suits(item)
    };
    pools.view().items().enumerate().find(is_it).map(|(index, (_, item))| (index, item))
}

/// Eats a mouthful of whatever is still there.
fn swallow(
    pools: &mut Pools<'_>,
    slot: usize,
    at: Vector,
    of: Target,
    events: &mut Events<'_>,
) -> Result<(), Failure> {
    let (being, kind) = (pools.being(slot), pools.kind_of(slot));
    let menu = Menu::of(&being, of);
    let food = edible_at(&being, &menu, at).ok_or(Failure::Gone)?;
    let (mut worth, mut giver) = (kind.graze(), None);
    if let Some((place, item)) = item_at(pools, at, |item| menu.has(item)) {
        let stated =
            pools.tables.region.pool::<ItemTraits>().get(usize::from(item.kind)).map(|traits| traits.food);
        let meat = (item.kind() == ItemId::CARCASS && item.species > 0)
            .then(|| pools.tables.kinds[usize::from(item.species)].meat());
        worth = stated.filter(|&food| food > Score::ZERO).or(meat).unwrap_or(worth);
        giver = item.giver.get();
        match pools.region.pool_mut::<ItemDetails>().get_mut(place).filter(|item| item.portions > 1) {
            Some(item) => item.portions -= 1,
            None => items::remove(pools, place),
        }
    } else {
        items::crop(pools, at);
    }
    let me = &mut pools.animals[slot];
    me.stimuli.feed(worth);
    let creature = me.id();
    events(Event::Ate { creature, food });
    if kind.uses(Features::OWN_LIFE) {
        if let Some(giver) = giver.filter(|&giver| giver != creature) {
            trust(pools, slot, giver, |trust| trust + kind.meal_trust(), events);
        }
        if matches!(food, Food::Plant(_)) {
            remember(pools, slot, Landmark::Food, at, events);
        }
    }
    Ok(())
}

/// Picks up an item that is still there, or a new one from a source of them, if there will be room to put it down.
fn take(
    pools: &mut Pools<'_>,
    slot: usize,
    at: Vector,
    kind: ItemId,
    events: &mut Events<'_>,
) -> Result<(), Failure> {
    let sources =
        pools.tables.region.pool::<ItemTraits>().get(kind.index()).map_or(0, |traits| traits.sources);
    let ground = Tile::at(at).and_then(|tile| pools.view().solids().get(tile));
    if pools.view().cell::<Cargo>(slot).and_then(Cargo::get).is_some() {
        return Err(Failure::Cargo);
    }
    if let Some((place, item)) = item_at(pools, at, |item| item.kind() == kind) {
        if room::is_renewable(&pools.tables, &item) {
            items::hand_over(pools, slot, item).map_err(|_| Failure::Cargo)?;
        } else {
            pools.put(slot, Cargo { item });
        }
        items::remove(pools, place);
    } else {
        let terrain = ground.filter(|&byte| Land::feeds(byte, sources)).ok_or(Failure::Gone)?;
        let item = items::fresh(&pools.tables, kind, Who::NOBODY).ok_or(Failure::Gone)?;
        items::hand_over(pools, slot, item).map_err(|_| Failure::Cargo)?;
        if pools.tables.layout.grows_food >> terrain & 1 != 0 {
            items::crop(pools, at);
        }
    }
    events(Event::Took { creature: pools.animals[slot].id(), item: kind });
    Ok(())
}

fn feel(pools: &mut Pools<'_>, slot: usize, gauge: Gauge, change: &dyn Fn(Score) -> Score) {
    let me = &mut pools.animals[slot];
    match gauge {
        Gauge::Stimulus(stimulus) if me.is_alive() => {
            me.stimuli[stimulus] = change(me.stimuli[stimulus]);
            if me.stimuli[Stimulus::Health] == Score::ZERO {
                lifecycle::die(pools, slot, None);
            }
        }
        Gauge::Need(place) => {
            if let Some(need) = pools.column::<Need>(slot).get_mut(usize::from(place)) {
                need.level = change(need.level);
            }
        }
        _ => {}
    }
}

/// Has it take on a state, counted from one, when it next thinks.
pub(crate) fn take_on(pools: &mut Pools<'_>, slot: usize, state: u8) {
    let kind = pools.tables.kind_in(pools.animals[slot].species, state);
    let lasts = pools.tables.nature(kind).map_or(Ticks::ZERO, |nature| nature.lasts);
    pools.cell::<Phase>(slot).into_iter().for_each(|phase| phase.choose(state, lasts));
    pools.animals[slot].mind.flags.insert(Flags::DUE);
}
