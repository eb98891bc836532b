//! Scene files: what is refused and how, what is taken as meant, and editing them.

mod art;
mod editing;
mod includes;
mod lives;
mod reading;
mod refusals;
mod sheets;
mod tiled;

use tinyfauna_core::authoring::{Compiled, Error, Source};
use tinyfauna_core::world::World;

const FULL: &str = include_str!("../fixtures/v1.toml");

fn case_path(name: &str) -> String {
    format!("{}/tests/cases/files/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn compile(text: &str) -> Result<Compiled, Error> {
    Source::new("scene.toml", text).compile()
}

/// The hash after some ticks, which tells whether two scenes are the same.
fn outcome(compiled: &Compiled) -> u32 {
    let mut world = World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).unwrap();
    (0..200).for_each(|_| world.tick(&[]));
    world.hash()
}
