//! Phase 7: each species spends a budget of work on paths for those who asked, in turn.

use crate::map::{Progress, Search, Tile, can_walk};
use crate::world::scene::params::Param;
use crate::world::state::{Animal, Kind, Land, NOBODY, Pools, Spot, State};

/// Tiles looked at in a tick, for each species and for each creature that it has room for.
const BUDGET: (u32, u32) = (256, 8);
/// What starting a search and reading its result count as.
const OVERHEAD: u32 = 48;
/// A corner is stored as the low bytes of its tile, so it must be nearer than 128 tiles.
const FURTHEST: u16 = 100;

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>) {
    for (species, kind) in pools.kinds.iter().enumerate() {
        if !kind.search.is_empty() {
            serve(pools, species, kind);
        }
    }
}

fn serve(pools: &mut Pools<'_>, species: usize, kind: &Kind) {
    let (land, tally) = (pools.layout.land(pools.tiles, kind.closed), &mut pools.tallies[species]);
    let (animals, storage) =
        (&mut pools.animals[kind.slots.range()], &mut pools.searches[kind.search.range()]);
    let mut budget = BUDGET.0 + BUDGET.1 * animals.len() as u32;
    while budget > OVERHEAD {
        let wants = |animal: &Animal| animal.has(State::WantsPath) && animal.goal != Spot::NONE;
        let seeker = pools.layout.slot(tally.seeker).wrapping_sub(kind.slots.start as usize);
        let (me, mut search) = if animals.get(seeker).is_some_and(|one| one.id == tally.seeker && wants(one))
        {
            (&mut animals[seeker], Search::resume(storage))
        } else {
            tally.seeker = NOBODY;
            let (before, after) = animals.split_at((tally.turn as usize).min(animals.len()));
            let next = after.iter().position(wants).map(|place| place + before.len());
            let Some(next) = next.or_else(|| before.iter().position(wants)) else { return };
            let me = &mut animals[next];
            let [from, to] =
                [me.position, me.goal.position()].map(|place| Tile::at(place).unwrap_or_default());
            (tally.turn, tally.seeker, tally.from, tally.to) =
                (next as u32 + 1, me.id, [from.x, from.y], [to.x, to.y]);
            budget -= OVERHEAD;
            (me, Search::start(storage, from, to))
        };

        let progress = search.run(&land, &mut budget);
        tally.work = search.work();
        if progress == Progress::Searching {
            return;
        }
        tally.seeker = NOBODY;
        me.set(State::WantsPath, false);
        // A search that ran out of room still leads to the nearest point that it reached.
        let has_way = progress != Progress::NoPath
            && adopt(&land, kind, me, Tile::new(tally.from[0], tally.from[1]), &search);
        if progress == Progress::Found {
            pools.clock.paths_found = pools.clock.paths_found.wrapping_add(1);
        } else if !has_way {
            me.give_up();
        }
    }
}

/// Takes the first corners of a path, and says whether it has any.
#[inline(never)]
fn adopt(land: &Land<'_>, kind: &Kind, me: &mut Animal, start: Tile, search: &Search<'_>) -> bool {
    let mut way = heapless::Vec::<Tile, 3>::new();
    let mut last = start;
    for corner in search.corners() {
        // Legs are straight or diagonal, so a long one can be cut short.
        let stride =
            |from: u16, to: u16| to.clamp(from.saturating_sub(FURTHEST), from.saturating_add(FURTHEST));
        let near = Tile::new(stride(last.x, corner.x), stride(last.y, corner.y));
        if way.is_empty() && !can_walk(land, me.position, near.centre(), kind.pixels(Param::Radius)) {
            way.extend([start]);
        }
        let is_far = near.x.abs_diff(start.x).max(near.y.abs_diff(start.y)) > FURTHEST;
        if is_far || way.push(near).is_err() || near != corner || way.is_full() {
            break;
        }
        last = corner;
    }
    for (stored, tile) in me.way.iter_mut().zip(way.iter().rev()) {
        *stored = [tile.x as u8, tile.y as u8];
    }
    me.corners = way.len() as u8;
    me.set(State::Direct, way.is_empty());
    !way.is_empty()
}
