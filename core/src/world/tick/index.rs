//! Phase 1: list who is where, and report those whom the game killed between ticks.

use super::{Events, lifecycle};
use crate::world::state::{Pools, State};

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, events: &mut Events<'_>) {
    pools.index.clear();
    for slot in 0..pools.animals.len() {
        let animal = &pools.animals[slot];
        if animal.has(State::Alive) {
            pools.index.insert(slot, animal.position);
        } else if animal.state != 0 {
            lifecycle::report_killed(pools, slot, events);
        }
    }
}
