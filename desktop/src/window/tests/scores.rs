//! Best scores, however a game or its window is left.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::sync::{Barrier, mpsc};

use eframe::egui::Key;
use tinyfauna_core::Envelope;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::{Button, Buttons, storage};

use super::Bench;
use crate::scene::{Game, SceneFile};
use crate::window::handheld::Handheld;
use crate::window::native::app::App;

/// A game with 100 points a second's walk to the right, and a win four seconds away.
const ERRAND: &str = "game = { mode = 'meadow' }\nterrain.berries.symbol = '%'\n\
                      terrain.home = { symbol = 'H', solid = true }\nmap.tiles = '@.%.......H'";

/// The scores in the newest save of a file, from the least.
fn scores(file: &Path) -> Vec<u32> {
    let (bytes, format) = (fs::read(file).unwrap_or_default(), Envelope { magic: *b"TFSV", version: 2 });
    let saves =
        (0..bytes.len()).step_by(storage::PAGE).filter_map(|at| format.read_measured(&bytes[at..]).ok());
    let heads = saves.map(|save| postcard::take_from_bytes::<(u32, bool, u8, bool)>(save.body).unwrap());
    let (mut rest, mut scores) = (heads.max().map_or(&[][..], |(_, rest)| rest), Vec::new());
    while let Ok(((_, score), after)) = postcard::take_from_bytes::<(u32, u32)>(rest) {
        scores.extend((score > 0).then_some(score));
        rest = after;
    }
    scores.sort();
    scores
}

fn errand(name: &str) -> Game {
    SceneFile::compile(&Source::new(format!("{name}.toml"), ERRAND)).unwrap().start(None).unwrap()
}

fn walk(handheld: &mut Handheld, ticks: u32) {
    (0..ticks).for_each(|_| _ = handheld.update(Button::Right.into()));
}

#[test]
fn winning_a_scene_of_your_own_keeps_its_score() {
    let mut bench = Bench::file(ERRAND);
    bench.hold(Key::ArrowRight, 150);
    assert!(bench.game().outcome().is_some());
    assert_eq!(scores(&bench.path("data/save.bin")), [bench.game().score()]);
}

#[test]
fn restarting_rewinding_or_opening_another_scene_in_mid_game_keeps_the_score() {
    let ways: [fn(&mut Bench); 5] = [
        |bench| bench.press(Key::R),
        |bench| bench.press(Key::Backspace),
        |bench| bench.press(Key::Y),
        |bench| bench.command(Key::N),
        |bench| bench.pick_scene("swarm"),
    ];
    for (index, leave) in ways.into_iter().enumerate() {
        let mut bench = Bench::file(ERRAND);
        bench.hold(Key::ArrowRight, 30);
        leave(&mut bench);
        assert_eq!(scores(&bench.path("data/save.bin")), [100], "way {index}");
    }
}

#[test]
fn a_window_that_ends_in_mid_game_keeps_the_score() {
    for is_asked in [true, false] {
        let mut bench = Bench::built_in("life");
        bench.window.run_steps(100);
        if is_asked {
            bench.command(Key::Q);
        }
        let (score, file, has_failed) = (bench.game().score(), bench.path("data/save.bin"), Cell::new(false));
        drop(App::new(bench.window.into_state(), None, mpsc::channel().1, &has_failed));
        assert_eq!((scores(&file), score, has_failed.get()), (vec![3], 3, false));
    }
}

#[test]
fn windows_that_score_at_the_same_time_keep_every_score() {
    let folder = tempfile::tempdir().unwrap();
    let (file, start) = (&folder.path().join("save.bin"), &Barrier::new(4));
    std::thread::scope(|scope| {
        for window in 0..4 {
            scope.spawn(move || {
                let games: Vec<_> = (0..20).map(|game| errand(&format!("game{window}-{game}"))).collect();
                let mut handheld = Handheld::new(Some(file.clone()));
                start.wait();
                for game in &games {
                    handheld.load(game);
                    walk(&mut handheld, 30);
                }
                handheld.save().unwrap();
            });
        }
    });
    assert_eq!(scores(file), [100; 80]);
}

#[test]
fn a_worse_score_from_another_window_does_not_replace_the_best() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.bin");
    let [mut winner, mut other] = [(); 2].map(|()| Handheld::new(Some(file.clone())));
    [&mut winner, &mut other].into_iter().for_each(|handheld| handheld.load(&errand("errand")));
    walk(&mut winner, 150);
    let best = scores(&file);
    walk(&mut other, 30);
    other.save().unwrap();
    assert!(best[0] > 100 && scores(&file) == best);
}

#[test]
fn a_score_that_cannot_be_written_is_reported_and_written_once_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let (obstacle, file) = (folder.path().join("data"), folder.path().join("data/save.bin"));
    fs::write(&obstacle, "not a folder").unwrap();
    let mut handheld = Handheld::new(Some(file.clone()));
    handheld.load(&errand("errand"));
    handheld.check_saved().unwrap();
    walk(&mut handheld, 150);
    handheld.update(Buttons::NONE);
    assert!(handheld.check_saved().unwrap_err().to_string().contains("save.bin"));
    fs::remove_file(&obstacle).unwrap();
    handheld.save().unwrap();
    assert_eq!(scores(&file).len(), 1);
}

#[test]
fn a_version_1_save_keeps_its_score_when_another_is_added() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.bin");
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../firmware/tests/fixtures/v1.save"), &file).unwrap();
    let old = scores(&file);
    let mut handheld = Handheld::new(Some(file.clone()));
    handheld.load(&errand("another"));
    walk(&mut handheld, 30);
    handheld.save().unwrap();
    assert_eq!(scores(&file), [100, old[0]]);
}
