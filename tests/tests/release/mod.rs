//! What a release promises: its files open whole, its scenes still fit a board, and a rules number means
//! one behaviour.
//!
//! Each release wrote its own folder of `tests/fixtures`, and no file there is ever rewritten.

mod census;
mod fit;
mod lessons;
mod lives;
mod pins;
mod steadiness;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::Session;

/// The `RULES` of each release, the oldest first.
const RELEASED_RULES: &[u32] = &[0x0001_0001, 0x0002_0001];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(path(name)).expect(name)
}

/// A kept scene file, as today's program compiles it.
fn recompiled(name: &str) -> Compiled {
    Source::load(path(&format!("{name}.toml"))).and_then(|source| source.compile()).expect(name)
}

/// Checks a scene as it was compiled then, and as it is compiled today.
fn in_both(name: &str, check: impl Fn(Scene<'_>)) {
    check(Scene::new(&bytes(&format!("{name}.scene"))).unwrap());
    check(recompiled(name).scene());
}

fn start(scene: Scene<'_>, seed: u32) -> Session<Vec<u32>> {
    Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap()
}
