//! Sliders, saving and reloading.

use std::fs;

use eframe::egui::{Key, Modifiers, Role, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::BuiltIn;

use super::{Bench, PEN};
use crate::window::document::Document;
use crate::window::stage::Stage;
use crate::window::tuning::meaning;

const GREEN: &str = "species.wolf.zones.green";

/// A run of `text` in which the player has walked, paused on the sliders.
fn played(text: &str) -> Bench {
    let mut bench = Bench::file(text);
    bench.hold(Key::ArrowRight, 30);
    bench.press(Key::Space);
    bench.click("Tuning");
    bench
}

/// Saves as most editors do: a new file takes the old one's place.
fn save_in_editor(bench: &Bench, text: &str) {
    fs::write(bench.path("pen.toml~"), text).unwrap();
    fs::rename(bench.path("pen.toml~"), bench.path("pen.toml")).unwrap();
}

fn wait_for_run_of(bench: &mut Bench, text: &str) {
    let expected = Source::new("pen.toml", text).compile().unwrap();
    bench.wait_until(|bench| bench.stage().timeline().scene().bytes() == expected.bytes());
    assert_eq!(bench.game().hash(), bench.hash_of(text));
}

fn on_disk(bench: &Bench) -> String {
    fs::read_to_string(bench.path("pen.toml")).unwrap()
}

fn sent(bench: &Bench, command: &ViewportCommand) -> bool {
    bench.window.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
}

#[test]
fn a_slider_plays_the_same_run_again_to_the_same_tick() {
    let mut bench = played(PEN);
    bench.slide("Timeline", 25.0);
    bench.click("player");
    let (inputs, hash) = (bench.inputs(), bench.game().hash());
    bench.slide("player.walk", 30.0);
    bench.slide("player.walk", 35.0);
    assert_eq!((bench.game().now(), bench.inputs()), (25, inputs));
    assert_eq!(bench.game().hash(), bench.hash_of(&PEN.replace("walk = 42", "walk = 35")));
    assert_ne!(bench.game().hash(), hash);
    assert_eq!(
        bench.stage().before().unwrap().game().hash(),
        hash,
        "it is compared with the run before both"
    );
    assert_eq!(on_disk(&bench), PEN);

    bench.click("Revert");
    bench.wait_until(|bench| bench.game().hash() == hash);
    assert!(bench.stage().before().is_none() && bench.shows("no changes"));
}

#[test]
fn saving_changes_only_the_numbers_in_the_file() {
    for text in [PEN.to_owned(), format!("\u{FEFF}{}", PEN.replace('\n', "\r\n"))] {
        let mut bench = played(&text);
        bench.slide(GREEN, 120.0);
        bench.slide("species.wolf.walk", 30.5);
        assert!(bench.shows("2 unsaved changes"));
        bench.click("Save");
        assert_eq!(
            on_disk(&bench),
            text.replace("green = 96", "green = 120").replace("walk = 24", "walk = 30.5")
        );
        assert!(bench.shows("no changes"));
    }
}

#[test]
fn every_slider_changes_the_number_that_it_shows() {
    let mut document = Document::new(crate::scene::source("meadow".as_ref()).unwrap(), false).unwrap();
    for tunable in
        document.tunables().to_vec().iter().filter(|tunable| ["wolf", "player"].contains(&tunable.species()))
    {
        let (key, step) = (tunable.key(), if tunable.is_whole() { 1.0 } else { 0.125 });
        let near = [tunable.value() + step, tunable.value() - step];
        let value = near.into_iter().find(|&value| document.set(key, value).is_ok()).expect(key);
        assert!(document.tunables().iter().any(|new| new.key() == key && new.value() == value), "{key}");
        document.set(key, tunable.value()).unwrap();
        assert_eq!(document.unsaved_changes(), 0, "{key}");
    }
}

#[test]
fn a_window_that_ends_unasked_keeps_the_changes_in_a_new_file() {
    let mut bench = played(PEN);
    assert_eq!(bench.window.state().rescue_changes().unwrap(), None);
    bench.slide(GREEN, 120.0);
    let rescued = bench.window.state().rescue_changes().unwrap().unwrap();
    assert_eq!(fs::read_to_string(rescued).unwrap(), PEN.replace("green = 96", "green = 120"));
    assert_eq!(on_disk(&bench), PEN);
}

#[test]
fn a_value_that_the_scene_refuses_changes_nothing_and_says_why() {
    let mut bench = played(PEN);
    bench.slide(GREEN, 20.0);
    assert!(bench.shows("Not changed") && bench.shows("yellow") && bench.shows("no changes"));
}

#[test]
fn an_editors_save_is_reloaded_under_the_unsaved_sliders() {
    let mut bench = played(PEN);
    bench.slide(GREEN, 120.0);
    let (tick, edited) = (bench.game().now(), PEN.replace("walk = 16", "walk = 9"));
    save_in_editor(&bench, &edited);
    let both = edited.replace("green = 96", "green = 120");
    wait_for_run_of(&mut bench, &both);
    assert!(bench.game().now() == tick && bench.shows("1 unsaved change"));
    bench.click("Save");
    assert_eq!(on_disk(&bench), both);
}

#[test]
fn a_saved_sprite_sheet_is_reloaded_and_is_not_saved_over() {
    let sheet = |grey| {
        let mut bytes = Vec::new();
        png::Encoder::new(&mut bytes, 4, 4).write_header().unwrap().write_image_data(&[grey; 16]).unwrap();
        bytes
    };
    let shows = |bench: &Bench, color| {
        let mut pixels = [0; 32 * 16];
        bench.game().render_world((0, 0), 32, &mut pixels);
        pixels.contains(&color)
    };
    let mut bench = Bench::with(|folder| {
        fs::write(folder.path().join("me.png"), sheet(255)).unwrap();
        fs::write(folder.path().join("pen.toml"), "map.tiles = '@.'\nsprites.player.file = 'me.png'")
            .unwrap();
        Stage::open(&folder.path().join("pen.toml"), None).unwrap()
    });
    bench.press(Key::Space);
    assert!(shows(&bench, 0xFFFF));
    fs::write(bench.path("me.png"), sheet(128)).unwrap();
    bench.wait_until(|bench| shows(bench, 0x8410));

    let mut document = Document::new(Source::load(bench.path("pen.toml")).unwrap(), true).unwrap();
    assert!(document.save_as(&bench.path("me.png")).is_err() && document.map_file().is_none());
    document.set("player.walk", 30.0).unwrap();
    document.save_as(&bench.path("copy.toml")).unwrap();
    assert_eq!(document.scene().unwrap().scene().art(), bench.stage().timeline().scene().scene().art());
}

#[test]
fn a_slider_that_the_file_overrules_is_named() {
    let mut bench = played(PEN);
    bench.slide("species.wolf.walk", 40.0);
    let edited = PEN.replace("walk = 24", "walk = 10");
    save_in_editor(&bench, &edited);
    wait_for_run_of(&mut bench, &edited);
    assert!(bench.shows("species.wolf.walk = 40"));
}

#[test]
fn a_broken_file_shows_its_error_and_is_neither_run_nor_saved_over() {
    let mut bench = played(PEN);
    bench.slide(GREEN, 120.0);
    let (hash, broken) = (bench.game().hash(), PEN.replace("run = 60", "rnu = 60"));
    fs::write(bench.path("pen.toml"), &broken).unwrap();
    bench.wait_until(|bench| bench.shows("20 | rnu = 60"));
    bench.click("Save");
    assert!(bench.shows("so it is left as it is"));
    bench.click("Cancel");
    assert_eq!((bench.game().hash(), on_disk(&bench)), (hash, broken));

    save_in_editor(&bench, PEN);
    bench.wait_until(|bench| !bench.shows("rnu"));
    assert!(bench.shows("1 unsaved change"));
}

#[test]
fn leaving_the_scene_asks_about_unsaved_changes() {
    let mut bench = played(PEN);
    bench.slide(GREEN, 120.0);
    bench.pick_scene("chase");
    bench.click("Cancel");
    assert_eq!(bench.stage().unsaved_changes(), 1);
    bench.pick_scene("chase");
    bench.click("Save changes");
    assert!(bench.stage().name() == "chase" && on_disk(&bench).contains("green = 120"));
}

#[test]
fn closing_the_window_asks_about_unsaved_changes() {
    let mut bench = played(PEN);
    bench.slide(GREEN, 120.0);
    bench.window.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
    bench.window.step();
    assert!(sent(&bench, &ViewportCommand::CancelClose) && !sent(&bench, &ViewportCommand::Close));
    bench.window.run_steps(2);
    bench.click("Discard");
    assert!(sent(&bench, &ViewportCommand::Close) && on_disk(&bench) == PEN);
}

#[test]
fn a_built_in_scene_is_saved_as_a_new_file_and_over_none_that_was_not_chosen() {
    let mut bench = Bench::built_in("meadow");
    fs::write(bench.path("meadow.toml"), "kept").unwrap();
    bench.click("Tuning");
    bench.click("wolf");
    bench.slide(GREEN, 199.0);
    bench.window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    bench.window.run_steps(3);
    bench.answer(Some("meadow"));
    assert!(bench.shows("already exists"));
    bench.click("Choose another file...");
    bench.answer(Some("mine.toml"));

    let (saved, original) =
        (fs::read_to_string(bench.path("mine.toml")).unwrap(), BuiltIn::find("meadow").unwrap());
    let changed: Vec<_> = saved.lines().zip(original.source().lines()).filter(|(a, b)| a != b).collect();
    assert!(matches!(changed[..], [(line, _)] if line.contains("green = 199")), "{changed:?}");
    assert!(bench.stage().name().ends_with("mine.toml") && bench.stage().unsaved_changes() == 0);
    assert_eq!(fs::read_to_string(bench.path("meadow.toml")).unwrap(), "kept");
}

#[test]
fn the_reference_says_what_every_slider_does() {
    for scene in BuiltIn::ALL {
        let compiled = Source::new(scene.name(), scene.source()).compile().unwrap();
        let silent = compiled.tunables().iter().filter(|tunable| meaning(tunable).is_none());
        assert_eq!(silent.map(|tunable| tunable.key()).collect::<Vec<_>>(), [""; 0]);
    }
    let mut bench = played(PEN);
    bench.window.get_by_role_and_label(Role::Slider, GREEN).hover();
    bench.window.run_steps(30);
    assert!(bench.shows("How far the animal sees"));
}

#[test]
fn an_included_file_is_tuned_saved_and_reloaded_as_the_scenes_own_is() {
    const ANIMALS: &str = "[species.wolf]\r\nwalk = 24  # slow\r\nrun = 60\r\n";
    const LEVEL: &str = "include = 'animals.toml'\nmap.tiles = '@....'\nspecies.wolf.turn = 300\nspawn = [{ species = 'wolf' }]\n";
    let mut bench = Bench::with(|folder| {
        fs::write(folder.path().join("animals.toml"), ANIMALS).unwrap();
        fs::write(folder.path().join("pen.toml"), LEVEL).unwrap();
        Stage::open(&folder.path().join("pen.toml"), None).unwrap()
    });
    let number = |bench: &Bench, key: &str| {
        bench
            .stage()
            .document()
            .unwrap()
            .tunables()
            .iter()
            .find(|number| number.key() == key)
            .unwrap()
            .value()
    };
    let animals = bench.path("animals.toml");
    bench.press(Key::Space);
    bench.click("Tuning");
    bench.slide("species.wolf.walk", 30.0);
    bench.slide("species.wolf.turn", 400.0);
    assert!(bench.shows("2 unsaved changes"));

    fs::write(&animals, ANIMALS.replace("60", "70")).unwrap();
    bench.wait_until(|bench| number(bench, "species.wolf.run") == 70.0);
    assert_eq!(number(&bench, "species.wolf.walk"), 30.0);
    bench.click("Save");
    assert_eq!(on_disk(&bench), LEVEL.replace("300", "400"));
    assert_eq!(fs::read_to_string(&animals).unwrap(), ANIMALS.replace("60", "70").replace("24", "30"));
    assert!(bench.shows("no changes"));

    fs::write(&animals, ANIMALS.replace("run", "rnu")).unwrap();
    bench.wait_until(|bench| bench.shows("animals.toml:3"));
    fs::write(&animals, ANIMALS).unwrap();
    bench.wait_until(|bench| number(bench, "species.wolf.walk") == 24.0);
}
