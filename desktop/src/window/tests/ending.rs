//! What is saved when the window ends with nobody asked.

use std::cell::Cell;
use std::fs;
use std::sync::mpsc;

use eframe::egui::Key;
use tempfile::TempDir;

use super::{Bench, PEN};
use crate::recording::Recording;
use crate::window::native::app::App;

/// Ends a window that has an unsaved slider and is taking a GIF. It also says whether that failed.
fn end(record: &str, ending: impl FnOnce(App<'_>)) -> (TempDir, bool) {
    let mut bench = Bench::file(PEN);
    bench.press(Key::G);
    bench.hold(Key::ArrowRight, 20);
    bench.press(Key::Space);
    bench.click("Tuning");
    bench.slide("species.wolf.zones.green", 120.0);
    let (record, has_failed) = (bench.path(record), Cell::new(false));
    ending(App::new(bench.window.into_state(), Some(&record), mpsc::channel().1, &has_failed));
    (bench.folder, has_failed.get())
}

/// As macOS does it: nothing is returned from, and nothing is dropped.
fn quit(mut app: App<'_>) {
    eframe::App::on_exit(&mut app, None);
    std::mem::forget(app);
}

#[track_caller]
fn assert_all_kept(folder: &TempDir, recording: &str) {
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("pen_unsaved-1.toml"), PEN.replace("green = 96", "green = 120"));
    assert_eq!(read("pen.toml"), PEN);
    assert!(Recording::load(&folder.path().join(recording)).unwrap().ticks() >= 20);
    assert!(fs::read(folder.path().join("pen-1.gif")).unwrap().ends_with(b";"));
}

#[test]
fn sliders_a_gif_and_the_recording_outlive_every_way_out() {
    let endings: [fn(App<'_>); 3] = [quit, |app| drop(app), |mut app| eframe::App::on_exit(&mut app, None)];
    for ending in endings {
        let (folder, has_failed) = end("run.tfr", ending);
        assert_all_kept(&folder, "run.tfr");
        assert!(!has_failed && !folder.path().join("pen_unsaved-2.toml").exists());
    }
}

#[test]
fn a_recording_that_cannot_go_where_it_was_sent_is_kept_under_a_new_name() {
    for record in ["gone/run.tfr", "pen.toml"] {
        let (folder, has_failed) = end(record, quit);
        assert_all_kept(&folder, "pen-1.tfr");
        assert!(has_failed);
    }
}
