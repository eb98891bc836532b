//! Closing the window in the middle of a game, and going on in the next.

use std::fs;

use eframe::egui::Key;

use super::{Bench, PEN};
use crate::window::stage::Stage;

/// Closes the window, and opens another as `tinyfauna play` does.
fn reopened(bench: Bench, scene: &str) -> Bench {
    let (path, Bench { window, folder, .. }) = (bench.path(scene), bench);
    assert!(window.into_state().wind_up(None).is_empty());
    let name = if path.exists() { path } else { scene.into() };
    let mut bench = Bench::within(folder, |_| Stage::open(&name, None).unwrap());
    bench.window.state_mut().offer_saved_game();
    bench.window.run_steps(3);
    bench
}

/// A window in which a scene has been played for two seconds, and the tick and the hash at which it was left.
fn played() -> (Bench, (u32, u32)) {
    let mut bench = reopened(Bench::file(PEN), "pen.toml");
    bench.hold(Key::ArrowRight, 60);
    let left = (bench.game().now(), bench.game().hash());
    (bench, left)
}

/// Presses A, and gives the hash that the run then has at a tick.
fn continued(bench: &mut Bench, tick: u32) -> u32 {
    bench.press(Key::A);
    bench.wait_until(|bench| bench.game().now() > tick);
    bench.window.state().recording().game_at(tick).unwrap().hash()
}

#[test]
fn a_game_is_continued_with_its_past() {
    let (bench, (tick, hash)) = played();
    let inputs = bench.inputs();
    let mut bench = reopened(bench, "pen.toml");
    let asked_at = bench.game().now();
    bench.window.run_steps(9);
    assert!(asked_at < 9 && bench.game().now() == asked_at);
    assert_eq!(continued(&mut bench, tick), hash);
    assert!(bench.inputs().starts_with(&inputs));
}

#[test]
fn a_save_outlasts_a_window_that_never_answered_and_some_tuning() {
    let (bench, (tick, _)) = played();
    let place = bench.game().world().player(0).unwrap().position();
    let mut bench = reopened(bench, "pen.toml");
    bench.press(Key::R);
    bench.hold(Key::ArrowDown, 9);
    fs::write(bench.path("pen.toml"), PEN.replace("walk = 42", "walk = 9")).unwrap();
    let mut bench = reopened(bench, "pen.toml");
    continued(&mut bench, tick);
    assert_eq!(bench.game().world().player(0).unwrap().position(), place);
}

#[test]
fn a_new_game_can_be_chosen_and_is_then_the_one_that_is_saved() {
    let mut bench = reopened(played().0, "pen.toml");
    bench.press(Key::X);
    bench.hold(Key::ArrowDown, 9);
    let (tick, hash) = (bench.game().now(), bench.game().hash());
    assert!(tick < 20);
    assert_eq!(continued(&mut reopened(bench, "pen.toml"), tick), hash);
}

#[test]
fn a_built_in_game_is_continued_from_the_handhelds_own_menu() {
    let mut bench = reopened(Bench::file(PEN), "swarm");
    bench.hold(Key::ArrowLeft, 30);
    let (tick, hash) = (bench.game().now(), bench.game().hash());
    let mut bench = reopened(bench, "pen.toml");
    for key in [Key::Y, Key::ArrowUp, Key::A, Key::ArrowDown, Key::A] {
        bench.press(key);
    }
    assert_eq!((continued(&mut bench, tick), bench.stage().name()), (hash, "swarm".into()));
}

#[test]
fn a_stored_run_is_continued() {
    let bench = Bench::file("name = 'lane'\nmap.tiles = '@.......'");
    fs::create_dir_all(bench.path("data/games")).unwrap();
    fs::write(
        bench.path("data/games/df07e54f-15b741be"),
        include_bytes!("../../../tests/fixtures/v1-lane.run"),
    )
    .unwrap();
    let mut bench = reopened(bench, "pen.toml");
    continued(&mut bench, 60);
    assert_eq!(bench.game().world().player(0).unwrap().position().x.pixels(), 91);
}
