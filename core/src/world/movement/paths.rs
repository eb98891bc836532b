//! Paths round walls. Each species spends a budget of work on those who have asked for one.

use crate::math::{Length, Vector};
use crate::motion::{Atlas, Going, Way};
use crate::work::{self, Task};
use crate::world::input::Gait;
use crate::world::store::{CreatureView, Pool, Pools, WorldView};

/// Units of work in a tick: for each species, for each creature that it has room for, and one for this many tiles.
const FOR_A_SPECIES: u32 = 320;
const FOR_A_CREATURE: u32 = 8;
/// Beyond this many creatures each adds less, as they seldom all want a path at once and the tick must stay even.
const MANY: u32 = 128;
const FOR_ONE_OF_MANY: u32 = 1;
const TILES_A_UNIT: u32 = 32;
/// A species with few creatures has at least this much, so that they do not stand and wait.
const LEAST: u32 = 640;
/// What nobody needs is saved, up to this much, for whoever of the species next does. No species' budget depends on
/// another, so adding or tuning one never changes when another gets its paths.
const MOST_SAVINGS: u32 = 2000;
/// It spends no more than this of its savings in a tick, so that a rush for paths is spread over several.
const SPREE: u32 = 300;

pub(crate) struct Paths {
    /// Tells a creature's way that its destination, if it had one, is now another.
    pub(crate) aim: fn(&CreatureView<'_>, &mut Way, Option<Vector>, Vector, Gait),
    /// How it is to go on along its way at a speed, until it is within some reach of its goal.
    pub(crate) steer: fn(&CreatureView<'_>, &mut Way, Vector, (Length, Gait), Length) -> Going,
    pub(crate) search: fn(&mut Pools<'_>, usize),
}

impl Paths {
    pub(crate) const SYSTEM: Self = Self { aim, steer, search };
}

fn aim(creature: &CreatureView<'_>, way: &mut Way, was: Option<Vector>, goal: Vector, gait: Gait) {
    let (body, goal, footing) = creature.trip(goal, gait);
    let was = was.map(|was| creature.walls().approach(creature.me.position, was, Length::ZERO).0);
    if was.is_none() {
        *way = Way::default();
    }
    way.aim(&footing, &body, was, goal);
}

fn steer(
    creature: &CreatureView<'_>,
    way: &mut Way,
    goal: Vector,
    (speed, gait): (Length, Gait),
    reach: Length,
) -> Going {
    let walls = creature.walls();
    let (footing, body) = (creature.footing(&walls, gait), creature.body(&walls));
    let (goal, reach) = walls.approach(creature.me.position, goal, reach);
    way.steer(&footing, &creature.world.atlas(creature.me.species.into()), &body, goal, speed, reach)
}

fn search(pools: &mut Pools<'_>, species: usize) {
    let population = &pools.tables.populations[species];
    let (first, slots) = (population.slots.start as usize, population.slots.range().len());
    let savings = pools.tally(species).savings;
    let (kept, few) = (savings.saturating_sub(SPREE), MANY.min(slots as u32));
    let own = LEAST.max(FOR_A_SPECIES + FOR_A_CREATURE * few + FOR_ONE_OF_MANY * (slots as u32 - few));
    let in_full = own + pools.tiles.len() as u32 / TILES_A_UNIT;

    let (tables, words) =
        (&pools.tables, pools.tables.layout.search(population, &pools.tables.species[species]));
    let (atlases, rest) = pools.region.reborrow().split(Pool::Ways);
    let (ways, rest) = rest.split(Pool::Strides);
    let ways = ways.into_part(Pool::Ways, tables.share::<Way>(species as u8).start(first), slots);
    let mut atlas = Atlas(atlases.into_part(Pool::Atlases, words.start, words.len()));
    // The whole share is for a backlog. The odd long search is spread over two ticks, which keeps them even.
    let mut budget = if atlas.is_busy() { in_full } else { LEAST } + savings - kept;
    let granted = budget;
    let world = WorldView {
        tables,
        clock: pools.clock,
        creatures: pools.creatures,
        tiles: pools.tiles,
        region: rest.read(),
    };
    let found = atlas.serve(ways, &mut budget, |place| {
        let creature = world.creature(first + place);
        Some(creature.trip(creature.me.mind.progress.destination.place()?, creature.me.mind.look.gait()))
    });
    work::note(Task::Search, (granted - budget) as usize);
    pools.clock.paths_found = pools.clock.paths_found.wrapping_add(found);
    pools.tally(species).savings = (kept + budget).min(MOST_SAVINGS);
}
