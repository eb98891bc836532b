//! Feeds libFuzzer's inputs to the target named by `TINYFAUNA_TARGET`. Start it with `tests/fuzz/run`.
#![no_main]

// The tests' own source, without the emulator and the rest of their dependencies.
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
#[path = "../../src/trial/mod.rs"]
mod trial;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use trial::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("TINYFAUNA_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("the targets are {}", TARGETS.map(|target| target.name).join(", "));
        std::process::exit(2)
    })
});

/// Puts the target's samples in the corpus, which is the last argument.
fn sow() {
    if let Some(corpus) = env::args().next_back().map(PathBuf::from).filter(|path| path.is_dir()) {
        for (index, sample) in (TARGET.samples)().into_iter().enumerate() {
            fs::write(corpus.join(format!("sample-{index}")), sample).expect("the corpus can be written");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    (TARGET.read)(bytes.to_vec());
});
