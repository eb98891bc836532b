//! The tick: seven phases, each over all creatures.
//!
//! A creature senses and decides once in its species' think interval, or at once when something happens
//! to it. It steers, moves and acts in every tick.

mod act;
pub(super) mod combat;
pub(super) mod decide;
mod feeding;
mod flying;
mod hunting;
mod index;
pub(super) mod lifecycle;
mod movement;
mod needs;
mod paths;
mod roaming;
mod sense;
mod shots;
mod steer;
mod travel;

use super::state::Pools;
use super::{Event, Input};

type Events<'a> = dyn FnMut(Event) + 'a;

#[inline(never)]
pub(super) fn run(pools: &mut Pools<'_>, inputs: &[Input], events: &mut Events<'_>) {
    index::run(pools, events);
    sense::run(pools, events);
    decide::run(pools, events);
    steer::run(pools, inputs, events);
    movement::run(pools, events);
    act::run(pools, inputs, events);
    paths::run(pools);
    pools.clock.now = pools.clock.now.wrapping_add(1);
}
