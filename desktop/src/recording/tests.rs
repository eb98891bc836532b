use std::path::{Path, PathBuf};

use tinyfauna_firmware::Button;

use super::format::FORMAT;
use super::*;
use crate::script::Script;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A run of the test scene, and the game at each of its ticks.
fn record(ticks: usize) -> (Recording, Vec<Game>) {
    let scene = SceneFile::load(&fixture("pen.toml")).unwrap();
    let mut game = scene.start(Some(7)).unwrap();
    let mut recording = Recording::start(scene, &game);
    let mut games = vec![game.clone()];
    for buttons in Script::load(Some(&fixture("walk.txt"))).unwrap().buttons().take(ticks) {
        game.tick(buttons);
        recording.push(buttons, &game);
        games.push(game.clone());
    }
    (recording, games)
}

/// What other rules would make of the run: its inputs no longer lead to its snapshots.
fn under_other_rules(mut recording: Recording) -> Recording {
    recording.rules = 0;
    recording.inputs.fill(Button::Left.into());
    recording
}

fn refusal(file: &[u8]) -> String {
    format!("{:#}", Recording::decode(file).unwrap_err())
}

#[test]
fn a_recording_gives_back_every_tick_after_a_trip_through_its_file() {
    let (recording, games) = record(200);
    let file = recording.encode().unwrap();
    assert_eq!(FORMAT.read(&file).unwrap().version, FORMAT.version);
    let opened = Recording::decode(&file).unwrap();
    assert_eq!(opened.verify().unwrap(), None);
    for game in &games {
        assert_eq!(opened.game_at(game.now()).unwrap().hash(), game.hash(), "tick {}", game.now());
    }
    assert_eq!(opened.game_at(u32::MAX).unwrap().now(), 200);
}

#[test]
fn verifying_names_the_first_tick_that_differs() {
    let (mut recording, games) = record(200);
    recording.inputs[30] = Button::Left.into();
    let difference = recording.verify().unwrap().unwrap();
    assert_eq!((difference.tick, difference.recorded), (31, games[31].hash()));
}

#[test]
fn verifying_finds_a_snapshot_of_another_run() {
    let (mut recording, games) = record(200);
    let mut stray = games[89].clone();
    stray.tick(Button::Up.into());
    recording.snapshots[1] = Snapshot::of(&stray);
    assert_eq!(recording.verify().unwrap().map(|difference| difference.tick), Some(90));
}

#[test]
fn playing_on_from_an_earlier_tick_replaces_what_followed() {
    let (mut recording, games) = record(200);
    let mut game = games[80].clone();
    for _ in 0..20 {
        game.tick(Button::Up.into());
        recording.push(Button::Up.into(), &game);
    }
    assert_eq!((recording.ticks(), recording.verify().unwrap()), (100, None));
    assert_eq!(recording.snapshot_ticks().collect::<Vec<_>>(), [0, 90]);
}

#[test]
fn a_run_that_outgrows_its_memory_keeps_fewer_snapshots_and_every_tick() {
    let (mut recording, games) = record(2000);
    let budget = recording.snapshot_bytes() / 3;
    recording.thin(MAX_SNAPSHOTS, budget);
    assert!(recording.snapshot_bytes() <= budget);
    assert_eq!(recording.snapshot_ticks().take(3).collect::<Vec<_>>(), [0, 360, 720]);
    for tick in [1, 359, 1000, 2000] {
        assert_eq!(recording.game_at(tick).unwrap().hash(), games[tick as usize].hash());
    }
}

#[test]
fn other_rules_drift_between_snapshots_and_come_back_at_each() {
    let (recording, games) = record(200);
    let recording = under_other_rules(recording);
    let place = |game: &Game| game.world().player(0).unwrap().position();
    let mut game = recording.game_at(0).unwrap();
    while recording.advance(&mut game).unwrap() {
        match game.now() {
            90 | 180 => assert_eq!(place(&game), place(&games[game.now() as usize])),
            89 => assert_ne!(place(&game), place(&games[89])),
            _ => {}
        }
    }
    assert_eq!(game.now(), 200);
}

#[test]
fn any_damaged_or_shortened_file_is_refused() {
    let file = record(10).0.encode().unwrap();
    for at in (0..file.len()).step_by(7) {
        let mut damaged = file.clone();
        damaged[at] ^= 0x10;
        assert!(Recording::decode(&damaged).is_err() && Recording::decode(&file[..at]).is_err(), "byte {at}");
    }
    assert!(refusal(b"version = 1").contains("not a tinyfauna recording"));
    assert!(refusal(&file[..file.len() - 1]).contains("damaged or cut short"));
    assert!(refusal(b"TFRC\x04\x00").contains("version 4 recording"));
}

#[test]
fn nonsense_with_a_good_checksum_is_refused() {
    let (good, _) = record(200);
    type Spoiler = fn(&mut Recording);
    let spoilers: [(Spoiler, &str); 7] = [
        (|bad| bad.hashes.truncate(200), "one hash for each tick"),
        (|bad| bad.snapshots.clear(), "0 snapshots"),
        (|bad| drop(bad.snapshots.remove(0)), "tick 90 is out of place"),
        (|bad| bad.snapshots.swap(1, 2), "tick 90 is out of place"),
        (|bad| bad.snapshots[2].tick = 201, "tick 201 is out of place"),
        (|bad| bad.snapshots[1].tick = 91, "tick 91 is of tick 90"),
        (|bad| bad.snapshots[1].bytes.truncate(40), "its snapshot at tick 90"),
    ];
    for (spoil, cause) in spoilers {
        let mut bad = good.clone();
        spoil(&mut bad);
        let refusal = refusal(&bad.encode().unwrap());
        assert!(refusal.contains("makes no sense") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn whatever_opens_after_a_resealed_change_also_plays() {
    let mut poked = record(20).0;
    let touches = [
        Touch::Animal("wolf".into()),
        Touch::Item("bait".into()),
        Touch::Carry("wolf".into(), (0, 0)),
        Touch::Noise(96),
    ];
    poked.pokes.extend((3..).zip(touches.map(|what| Poke { at: (40, 88), what })));
    let body = FORMAT.read(&poked.encode().unwrap()).unwrap().body.to_vec();
    let mut opened = 0;
    for at in (0..body.len()).filter(|at| at % 5 == 0 || *at < 20 || at + 40 > body.len()) {
        let mut changed = body.clone();
        changed[at] = !changed[at];
        if let Ok(recording) = Recording::decode(&FORMAT.wrap(&changed)) {
            assert_eq!(recording.game_at(20).unwrap().now(), 20);
            opened += 1;
        }
    }
    assert!(opened > 0, "changed inputs and hashes are still a recording");
}

#[test]
fn the_version_1_fixtures_open_whole_and_play() {
    let (fresh, _) = record(200);
    for (name, fresh) in [("v1.tfr", fresh.clone()), ("v1-other-rules.tfr", under_other_rules(fresh))] {
        let kept = Recording::load(&fixture(name)).unwrap();
        assert_eq!((kept.scene().name(), kept.seed(), kept.inputs()), ("pen", 7, fresh.inputs()));
        assert_eq!(kept.scene().animals().map(|(_, name)| name).collect::<Vec<_>>(), ["wolf", "rabbit"]);
        assert_eq!(kept.snapshot_ticks().collect::<Vec<_>>(), [0, 90, 180]);
        assert!(kept.scene().text().unwrap().contains("an easy trot"));
        let mut game = kept.game_at(0).unwrap();
        assert_eq!(game.world().creatures().count(), 6);
        let start = game.world().player(0).unwrap().position();
        while kept.advance(&mut game).unwrap() {}
        assert_eq!(game.now(), 200);
        assert!(kept.game_at(90).unwrap().world().player(0).unwrap().position().x > start.x);
    }
    assert!(Recording::load(&fixture("v1-other-rules.tfr")).unwrap().rules_note().is_some());
}
