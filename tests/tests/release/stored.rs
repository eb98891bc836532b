//! The snapshots and recordings in `fixtures/v1` open whole.

use tinyfauna::Recording;
use tinyfauna_core::world::{Scene, World};
use tinyfauna_firmware::Session;
use tinyfauna_tests::trial::Laws;

use crate::release::{bytes, census, in_both, lessons, lives, recompiled, start};

const GAMES: [&str; 3] = ["v1/meadow", "v1/swarm", "v1/life"];
/// The recordings' censuses are of these ticks, each of which has a snapshot.
pub(crate) const COUNTED_TICKS: [u32; 2] = [450, 900];

pub(crate) fn assert_census(found: &[String], name: &str) {
    let kept = String::from_utf8(bytes(name)).unwrap();
    for (index, (found, kept)) in found.iter().zip(kept.lines()).enumerate() {
        assert_eq!(found, kept, "line {} of {name}", index + 1);
    }
    assert_eq!(found.len(), kept.lines().count(), "the number of lines in {name}");
}

pub(crate) fn recording(game: &str) -> Recording {
    Recording::decode(&bytes(&format!("{game}.tfr"))).expect(game)
}

pub(crate) fn restored(scene: Scene<'_>, snapshot: &[u8]) -> World<Vec<u32>> {
    let mut world = World::new(scene, 0, vec![0; scene.memory_words()]).unwrap();
    world.restore(snapshot).unwrap();
    world
}

/// A game's snapshot has the census that its recording has at tick 900.
pub(crate) fn assert_snapshot(game: &str, count: fn(&Session<Vec<u32>>) -> Vec<String>) {
    let kept = count(&recording(game).game_at(900).unwrap());
    in_both(game, |scene| {
        let mut session = start(scene, 0);
        session.restore(&bytes(&format!("{game}.snapshot"))).unwrap();
        assert_eq!(count(&session), kept, "{game}");
    });
}

#[test]
fn a_busy_meadow_opens_whole_in_its_old_scene_and_in_one_compiled_today() {
    in_both("v1/meadow", |scene| {
        let mut world = restored(scene, &bytes("v1/busy.snapshot"));
        assert_census(&census::of_world(&world), "v1/busy.census");

        let mut saved = vec![0; world.snapshot_len()];
        world.snapshot(&mut saved).unwrap();
        assert_census(&census::of_world(&restored(scene, &saved)), "v1/busy.census");

        let (mut laws, mut events) = (Laws::new(scene, |_| false), 0);
        for _ in 0..600 {
            laws.mark(&world);
            world.tick_with(&[], |_| events += 1);
            laws.check(&world);
        }
        assert!(events > 50, "only {events} things happened after it");
    });
}

#[test]
fn a_recording_of_each_game_opens_whole_and_survives_being_saved_again() {
    for game in GAMES {
        let kept = recording(game);
        let saved_again = Recording::decode(&kept.encode().unwrap()).unwrap();
        assert_eq!(saved_again.inputs(), kept.inputs());
        for opened in [kept, saved_again] {
            assert_eq!((opened.seed(), opened.ticks(), opened.rules()), (11, 900, 0x0001_0001), "{game}");
            assert!(opened.snapshot_ticks().eq((0..=900).step_by(90)), "{game}");
            let counted = COUNTED_TICKS.map(|tick| census::of_game(&opened.game_at(tick).unwrap()));
            assert_census(&counted.concat(), &format!("{game}.census"));
        }
    }
}

#[test]
fn each_recording_plays_through_every_one_of_its_snapshots() {
    for game in GAMES.into_iter().chain(lives::GAMES).chain(lessons::GAMES) {
        let kept = recording(game);
        let mut played = kept.game_at(0).unwrap();
        while kept.advance(&mut played).unwrap() {
            if kept.snapshot_ticks().any(|tick| tick == played.now()) {
                let stored = kept.game_at(played.now()).unwrap();
                assert!(
                    played.hash() == stored.hash(),
                    "{game} has left its recording by tick {}. If behaviour has changed, raise RULES",
                    played.now()
                );
            }
        }
        assert_eq!(played.now(), 900);
    }
}

#[test]
fn a_games_snapshot_opens_whole_in_its_old_scene_and_in_one_compiled_today() {
    for game in GAMES {
        let (old, new) = (bytes(&format!("{game}.scene")), recompiled(game));
        let kept = recording(game).game_at(900).unwrap();
        for scene in [Scene::new(&old).unwrap(), new.scene()] {
            let mut session = start(scene, 0);
            session.restore(&bytes(&format!("{game}.snapshot"))).unwrap();
            assert_eq!(census::of_game(&session), census::of_game(&kept), "{game}");
        }
    }
}
