//! `docs/tutorial.md` quotes only code that is built and run.

use std::fs;

use crate::stories::play::in_project;

const SOURCES: [&str; 8] = [
    "examples/dungeon/src/armour.rs",
    "examples/dungeon/src/game.rs",
    "examples/stealth/src/keys.rs",
    "examples/small/src/wolf.rs",
    "examples/small/src/main.rs",
    "examples/embedded/build.rs",
    "examples/embedded/src/main.rs",
    "core/tests/world/tutorial.rs",
];

#[test]
fn every_block_of_rust_in_the_tutorial_is_from_an_example_or_a_test() {
    let read = |path| fs::read_to_string(in_project(path)).unwrap();
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    let (page, sources) = (read("docs/tutorial.md"), squeezed(&SOURCES.map(read).concat()));
    let blocks: Vec<_> =
        page.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(blocks.len() > 10);
    for block in blocks {
        assert!(sources.contains(&squeezed(block)), "no source has this:\n{block}");
    }
}
