//! Typing in the scene's text.

use std::fs;

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{Bench, PEN};

impl Bench {
    fn typing() -> Self {
        let mut bench = Self::file(PEN);
        bench.hold(Key::ArrowRight, 40);
        bench.press(Key::Space);
        bench.click("Text");
        bench
    }

    /// Puts a text in place of all that the tab has, with no pause after it.
    fn type_all(&mut self, text: &str) {
        self.window.get_by_role(Role::MultilineTextInput).focus();
        self.window.step();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Paste(text.into()));
        self.window.step();
    }

    fn type_and_wait(&mut self, text: &str) {
        self.type_all(text);
        self.window.run_steps(12);
        self.wait_until(|bench| bench.stage().rerun_progress().is_none());
    }

    fn shown_text(&self) -> String {
        self.window.get_by_role(Role::MultilineTextInput).value().unwrap()
    }

    fn file_text(&self) -> String {
        fs::read_to_string(self.path("pen.toml")).unwrap()
    }
}

fn more_rabbits() -> String {
    PEN.replace("count = 5", "count = 9")
}

fn broken() -> String {
    PEN.replace("run = 60", "rnu = 60").replace("fears = [\"wolf\"]", "fears = [\"wlof\"]")
}

#[test]
fn the_run_is_played_again_to_the_same_tick_with_what_was_typed() {
    let mut bench = Bench::typing();
    let (tick, before) = (bench.game().now(), bench.game().hash());
    bench.type_and_wait(&more_rabbits());
    assert_eq!((bench.game().now(), bench.game().hash()), (tick, bench.hash_of(&more_rabbits())));
    assert_ne!(bench.game().hash(), before);
    bench.click("Undo");
    assert_eq!(bench.shown_text(), PEN);
}

#[test]
fn every_error_is_listed_by_its_line_and_the_last_good_text_runs_on() {
    let mut bench = Bench::typing();
    bench.type_and_wait(&more_rabbits());
    bench.type_and_wait(&broken());
    assert!(bench.shows("Line 20: unknown key `rnu` in `wolf` (did you mean `run`?)"));
    assert!(bench.shows("Line 34: unknown species `wlof`"));
    assert_eq!(bench.game().hash(), bench.hash_of(&more_rabbits()));
    bench.type_and_wait(PEN);
    assert!(bench.shows("No errors") && bench.shows("no changes"));
}

#[test]
fn a_slider_shows_in_the_text_and_cannot_overwrite_a_text_with_errors() {
    let mut bench = Bench::typing();
    bench.click("Tuning");
    bench.slide("species.wolf.run", 72.0);
    bench.click("Text");
    assert_eq!(bench.shown_text(), PEN.replace("run = 60", "run = 72"));
    bench.type_and_wait(&broken());
    bench.click("Tuning");
    bench.slide("species.wolf.run", 80.0);
    assert!(bench.shows("Not changed: the text has an error on line 20"));
    assert_eq!(bench.stage().document().unwrap().text(), broken());
}

#[test]
fn what_was_typed_a_moment_ago_is_saved_with_or_without_errors() {
    let mut bench = Bench::typing();
    for text in [broken(), more_rabbits(), broken()] {
        bench.type_all(&text);
        bench.command(Key::S);
        assert_eq!((bench.file_text(), bench.stage().unsaved_changes()), (text, 0));
    }
    bench.type_and_wait(PEN);
    bench.click("Revert");
    assert_eq!(bench.shown_text(), broken());
}

#[test]
fn what_was_typed_a_moment_ago_is_rescued_when_the_window_ends_unasked() {
    let mut bench = Bench::typing();
    bench.type_all(&broken());
    assert!(bench.window.into_state().wind_up(None).is_empty());
    assert_eq!(fs::read_to_string(bench.folder.path().join("pen_unsaved-1.toml")).unwrap(), broken());
}

#[test]
fn typing_and_an_editors_change_to_another_line_are_both_saved() {
    let mut bench = Bench::typing();
    bench.type_and_wait(&more_rabbits());
    fs::write(bench.path("pen.toml"), PEN.replace("run = 60", "run = 66")).unwrap();
    bench.command(Key::S);
    assert_eq!(bench.file_text(), more_rabbits().replace("run = 60", "run = 66"));
}

#[test]
fn typing_and_an_editors_change_to_the_same_line_are_asked_about_and_both_kept() {
    let (mut bench, theirs) = (Bench::typing(), PEN.replace("count = 5", "count = 2"));
    bench.type_and_wait(&more_rabbits());
    fs::write(bench.path("pen.toml"), &theirs).unwrap();
    bench.command(Key::S);
    bench.click("Keep both");
    assert!(bench.shown_text().contains("count = 9") && bench.shown_text().contains("count = 2"));
    assert_eq!(bench.file_text(), theirs);
}
