//! What the window shows of an animal that learns.

use eframe::egui::Key;
use tinyfauna_core::authoring::Source;

use super::Bench;
use crate::Script;
use crate::recording::Recording;
use crate::scene::SceneFile;
use crate::window::stage::Stage;

#[test]
fn the_inspector_the_plot_and_the_life_story_follow_a_lesson_along_the_timeline() {
    let scene =
        SceneFile::compile(&Source::new("bell", include_str!("../../../tests/fixtures/bell.toml"))).unwrap();
    let script = Script::parse("bell.txt", include_str!("../../../tests/fixtures/bell.txt")).unwrap();
    let recording = Recording::of(scene.bytes(), 1, &script.buttons().take(770).collect::<Vec<_>>()).unwrap();
    let mut bench = Bench::with(|_| Stage::replay(recording).unwrap());
    bench.click("Pause");
    assert!(!bench.shows("LEARNING"));
    bench.press(Key::N);
    // The plot is of the whole run, so it names a lesson that is still to come.
    bench.wait_until(|bench| bench.shows("expects food after the bell"));
    assert!(bench.shows("LEARNING") && bench.shows("nothing yet"));
    bench.slide("Timeline", 250.0);
    assert!(bench.shows("expects food after the bell: 0.5"));

    bench.click("Story");
    bench.wait_until(|bench| !bench.shows("Reading the recording"));
    assert!(bench.shows("expects food after the bell: 0.5") && bench.shows("since"));
    assert!(
        bench.shows("now expects food after the bell")
            && bench.shows("no longer expects food after the bell")
    );
    bench.slide("Timeline", 770.0);
    assert!(bench.shows("expects food after the bell: 0.4") && !bench.shows("since"));
}
