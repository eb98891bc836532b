//! The editor, curves, undo, and the file dialogs.

use std::fs;

use eframe::egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;
use tinyfauna_core::authoring::Source;

use super::{Bench, PEN};
use crate::window::native::chooser::Choice;

fn editing(text: &str) -> Bench {
    let mut bench = Bench::file(text);
    bench.click("Edit");
    bench
}

fn text(bench: &Bench) -> String {
    bench.stage().document().unwrap().text().into()
}

#[test]
fn a_stroke_of_paint_has_no_gaps_and_is_one_step_to_undo() {
    let mut bench = editing(PEN);
    bench.click("water");
    bench.drag(&[bench.tile(1, 5), bench.tile(4, 5), bench.tile(9, 5)]);
    let painted = PEN.replace("#..w...........#", "#~~w~~~~~~.....#");
    assert!(text(&bench) == painted && bench.shows("1 unsaved change"), "{}", text(&bench));
    bench.click_at(bench.tile(14, 7));
    assert!(text(&bench).contains("#.............~#") && bench.shows("2 unsaved changes"));

    bench.command(Key::Z);
    assert_eq!(text(&bench), painted);
    bench.command(Key::Z);
    assert!(text(&bench) == PEN && bench.shows("no changes"));
    bench.click("Redo");
    bench.click("Save");
    assert_eq!(fs::read_to_string(bench.path("pen.toml")).unwrap(), painted);
    bench.wait_until(|bench| bench.stage().rerun_progress().is_none());
    assert_eq!(bench.game().hash(), bench.hash_of(&painted));

    bench.click("Undo");
    bench.click("Save");
    assert_eq!(fs::read_to_string(bench.path("pen.toml")).unwrap(), PEN, "a saved change can be undone");
}

#[test]
fn spawns_are_dragged_and_erased_but_not_put_in_walls() {
    let mut bench = editing(PEN);
    bench.drag(&[bench.tile(3, 5), bench.tile(3, 4), bench.tile(3, 3)]);
    assert!(text(&bench) == PEN && bench.shows("would be in a wall"));
    bench.drag(&[bench.tile(3, 5), bench.tile(2, 5), bench.tile(1, 5)]);
    bench.drag(&[bench.tile(10, 5), bench.tile(9, 5), bench.tile(8, 5)]);
    assert_eq!(text(&bench), PEN.replace("#..w", "#w..").replace("[5, 4, 9, 4]", "[3, 4, 9, 4]"));
    bench.click("Erase");
    bench.click_at(bench.tile(1, 5));
    assert!(!text(&bench).contains("marker") && text(&bench).contains("# an easy trot"));
}

#[test]
fn a_blank_scene_gets_a_species_that_walks_a_route_and_is_saved() {
    let mut bench = Bench::built_in("chase");
    bench.command(Key::N);
    bench.click("New route");
    for (x, y) in [(2, 2), (9, 2), (9, 5)] {
        bench.click_at(bench.tile(x, y));
    }
    bench.click("Move");
    bench.drag(&[bench.tile(9, 5), bench.tile(9, 6), bench.tile(9, 7)]);
    bench.enter("New species", "Snow Fox");
    bench.click_at(bench.tile(4, 4));
    ["walks route1", "eats grass", "fears player"].into_iter().for_each(|label| bench.click(label));
    bench.command(Key::S);
    assert_eq!(bench.answer(Some("mine")), Choice::Save(bench.path("untitled.toml")));

    let saved = Source::load(bench.path("mine.toml")).unwrap();
    let read = |key| saved.get(key).unwrap();
    assert_eq!(read("routes.route1.nodes"), "[[2, 2], [9, 2], [9, 7]]");
    assert_eq!(read("spawn.0"), r#"{ species = "snow fox", at = [4, 4], route = "route1" }"#);
    assert_eq!(read("species.'snow fox'"), r#"{ eats = ["grass"], fears = ["player"] }"#);
    bench.wait_until(|bench| bench.game().world().creatures().count() == 1);
    assert!(bench.shows("no changes"));
}

#[test]
fn painting_is_put_back_on_top_of_what_an_editor_saves() {
    let mut bench = editing(PEN);
    bench.click("bush");
    bench.click_at(bench.tile(1, 7));
    let (painted, slower) = (text(&bench), |text: &str| text.replace("walk = 16", "walk = 9"));
    fs::write(bench.path("pen.toml"), slower(PEN)).unwrap();
    bench.wait_until(|bench| text(bench) == slower(&painted));
    assert!(painted.contains("#*....") && bench.shows("1 unsaved change"));
}

#[test]
fn a_factor_is_added_and_its_curve_is_dragged_into_shape() {
    let mut bench = Bench::file(PEN);
    bench.window.set_size(vec2(1280.0, 1600.0));
    let add = "Add to species.wolf.reactions.attack";
    ["Pause", "Tuning", "wolf", "reactions: attack", add, "fear"].into_iter().for_each(|label| {
        bench.click(label);
        bench.window.run_steps(8);
    });
    let added = PEN.replace("{ weight = 0.4 }\n", "{ weight = 0.4 }\nfear = 1\n");
    assert_eq!(text(&bench), added);

    let plot = bench.window.get_by_role_and_label(Role::Canvas, "Curve").rect().shrink(6.0);
    let at = |x: f32, y: f32| plot.lerp_inside(vec2(x, 1.0 - y));
    bench.drag(&[at(0.5, 0.5), at(0.5, 0.7), at(0.4, 0.9)]);
    let points = "{ weight = 1, points = [[0, 0], [0.25, 0.25], [0.4, 0.9], [0.75, 0.75], [1, 1]] }";
    assert_eq!(text(&bench), added.replace("fear = 1", &format!("fear = {points}")));
    bench.drag(&[at(0.4, 0.9), at(0.2, 0.9), at(0.1, 0.9)]);
    assert!(text(&bench).contains("[0.25, 0.25], [0.26, 0.9]"), "a point stops at its neighbour");
    ["veto", "bell"].into_iter().for_each(|label| bench.click(label));
    assert!(text(&bench).contains("fear = { veto = true, curve = \"bell\" }\n"));
    (0..4).for_each(|_| bench.command(Key::Z));
    assert_eq!(text(&bench), added);
    bench.click("Remove factor");
    assert_eq!(text(&bench), PEN);
}

#[test]
fn the_file_dialog_opens_a_scene_and_a_bad_choice_can_be_made_again() {
    let mut bench = Bench::built_in("chase");
    fs::write(bench.path("pen.toml"), PEN).unwrap();
    fs::write(bench.path("bad.toml"), PEN.replace("run = 60", "rnu = 60")).unwrap();
    bench.command(Key::O);
    assert_eq!(bench.answer(None), Choice::Open(bench.folder.path().into()));
    assert!(bench.shows("No file was chosen") && bench.stage().name() == "chase");
    bench.command(Key::O);
    bench.answer(Some("bad.toml"));
    assert!(bench.shows("rnu = 60"));
    bench.click("Choose another file...");
    bench.answer(Some("pen.toml"));
    assert!(bench.stage().name().ends_with("pen.toml"));

    bench.window.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    bench.window.run_steps(3);
    assert_eq!(bench.answer(Some("bad.toml")), Choice::Save(bench.path("pen-tuned.toml")));
    assert_eq!(fs::read_to_string(bench.path("bad.toml")).unwrap(), PEN);
}
