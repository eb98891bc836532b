//! What the window shows of needs, traits, states, items and a scene's own reactions.

use eframe::egui::{Key, vec2};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::Creature;

use super::Bench;
use crate::window::tuning::meaning;

const OASIS: &str = include_str!("../../../tests/fixtures/oasis.toml");

/// Plays until some animal suits, and selects it.
fn select_first(bench: &mut Bench, suits: impl Fn(Creature<'_>) -> bool) {
    while !bench.game().world().creatures().any(&suits) {
        assert!(bench.game().now() < 1800, "none suits");
        bench.window.state_mut().stage.play(Default::default()).unwrap();
    }
    let id = bench.game().world().creatures().find(|&one| suits(one)).map(Creature::id);
    bench.window.state_mut().panels.selected = id;
    bench.window.run_steps(3);
}

#[test]
fn the_inspector_shows_an_animals_own_life() {
    let mut bench = Bench::file(OASIS);
    bench.press(Key::Space);
    select_first(&mut bench, |one| one.cargo().is_some() && one.step() == Some((1, "go")));
    assert!(
        ["Action: steal", "CARRIES", "coin", "go, step 2 of steal", "gloom"]
            .iter()
            .all(|text| bench.shows(text))
    );
    select_first(&mut bench, |one| one.last_failure().is_some() && one.traits().count() == 0);
    assert!(bench.shows("mope: it carried the wrong thing, or nothing"));
    select_first(&mut bench, |one| one.state().is_some() && one.places().count() > 0);
    assert!(
        ["parched", "thirst", "boldness", "light", "REMEMBERS", "drink"].iter().all(|text| bench.shows(text))
    );
}

#[test]
fn the_new_keys_have_sliders_that_change_only_their_numbers() {
    let compiled = Source::new("oasis", OASIS).compile().unwrap();
    let silent = compiled.tunables().iter().filter(|tunable| meaning(tunable).is_none());
    assert_eq!(silent.map(|tunable| tunable.key()).collect::<Vec<_>>(), [""; 0]);

    let mut bench = Bench::file(OASIS);
    bench.window.set_size(vec2(1280.0, 2000.0));
    for label in ["Pause", "Tuning", "zebra", "needs", "traits", "reactions: drink", "states: parched"] {
        bench.click(label);
        bench.window.run_steps(8);
    }
    let mut expected = OASIS.to_owned();
    for (key, value, old, new) in [
        ("needs.thirst.rises", 25.0, "rises = 10", "rises = 25"),
        ("traits.boldness.1", 0.5, "[0.2, 0.8]", "[0.2, 0.5]"),
        ("reactions.drink.light.from", 0.25, "from = 0.8", "from = 0.25"),
        ("states.parched.walk", 30.0, "walk = 40", "walk = 30"),
    ] {
        bench.slide(&format!("species.zebra.{key}"), value);
        expected = expected.replace(old, new);
    }
    assert_eq!(bench.stage().document().unwrap().text(), expected);
    assert!(bench.shows("nothing lowers `gloom`"));
}

#[test]
fn a_scenes_own_item_is_placed_and_dropped() {
    let mut bench = Bench::file(OASIS);
    ["Pause", "Drop...", "one coin"].into_iter().for_each(|label| bench.click(label));
    bench.click_at(bench.tile(3, 3));
    assert_eq!(bench.game().world().items().count(), 2);
    ["Edit", "coin"].into_iter().for_each(|label| bench.click(label));
    bench.click_at(bench.tile(4, 3));
    assert!(bench.shows("coin at [4, 3]"));
    bench.wait_until(|bench| bench.game().world().items().count() == 3);
}
