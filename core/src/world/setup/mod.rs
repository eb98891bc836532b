//! Copies a scene into a world's memory, and spawns its creatures. What a file's version decides ends here.

mod game;
mod learners;
mod lives;
mod ordered_attack;
mod populate;
mod tables;
mod uses;

pub(super) use lives::{LivesReader, begin_as};
pub(super) use populate::{Spots, spawn_one};
pub(super) use tables::{lay_out, name_hash};

use super::engine::{Linked, PartSet, SystemId};
use super::scene::Scene;
use super::store::{Clock, Layout, Plan, Pools, Region};
use super::tick;

/// Counts what a scene needs, unless an engine lacks something that it uses. Then it gives the name of that.
pub(super) fn measure<'a>(scene: &Scene<'a>, engine: &Linked, plan: &mut Plan<'_>) -> Result<(), &'a str> {
    let mut reader = PartSet::NONE;
    if scene.lives.is_some() {
        reader.add_system(SystemId::LivesReader);
    }
    engine.lacks(reader).map_or(Ok(()), Err)?;
    if let Some((reader, game)) = engine.lives_reader().zip(engine.game()) {
        (reader.lacking)(scene, game).map_or(Ok(()), Err)?;
    }
    lay_out(scene, engine.lives_reader(), None, plan);
    engine.lacks(plan.parts).map_or(Ok(()), Err)
}

/// Fills the words that were counted.
#[inline(never)]
pub(super) fn fill(block: &mut [u32], layout: &mut Layout, clock: &mut Clock, scene: &Scene<'_>, seed: u32) {
    write_tables(block, layout, scene);
    tables::find_menaces(Region::whole(layout, block));
    layout.by_number = Layout::rank(Region::whole(layout, &*block).pool());
    start_lives(Region::whole(layout, block), clock, scene, seed);
}

// These two stay out of line, so that the stack that one takes is free for the other.

#[inline(never)]
fn write_tables(block: &mut [u32], layout: &Layout, scene: &Scene<'_>) {
    block.fill(0);
    lay_out(scene, layout.engine.lives_reader(), layout.engine.game(), &mut Plan::new(Some((layout, block))));
}

#[inline(never)]
fn start_lives<'a>(block: Region<'a, &'a mut [u32]>, clock: &'a mut Clock, scene: &Scene<'_>, seed: u32) {
    let pools = &mut Pools::open(block, clock);
    match pools.engine().lives_reader() {
        Some(reader) => (reader.populate)(pools, scene, seed),
        None => populate::populate(pools, scene, seed, &mut |_, _, _| {}),
    }
    tick::index(pools);
}
