//! `docs/reference/reactions.md` prints the built-in table as it is.

use std::fs;

use tinyfauna_core::authoring::Source;

use crate::stories::play::in_project;

#[test]
fn a_scene_that_states_the_whole_table_compiles_to_the_same_bytes_as_one_that_does_not() {
    let page = fs::read_to_string(in_project("docs/reference/reactions.md")).unwrap();
    let (_, section) = page.split_once("## The built-in table").unwrap();
    let table = section.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0;
    for key in ["\n[species.any.", "\nwhen = ", "\nrank = ", "\ndo = ", "\ntags = "] {
        assert_eq!(format!("\n{table}").matches(key).count(), 13, "{key}");
    }

    let bytes = |text: &str| Source::new("any.toml", text).compile().unwrap().into_bytes();
    assert_eq!(bytes(table), bytes("map.tiles = '.'\n[species.any]\nattacks = ['player']\n"));
    assert_ne!(bytes(&table.replace("add = 0.5", "add = 0.4")), bytes(table));
}
