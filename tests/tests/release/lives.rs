//! The files in `fixtures/v2` open whole. Their animals have needs, memories, cargo and orders, and their games are
//! part of the way through a stage.

use tinyfauna::Recording;
use tinyfauna_core::map::Tile;
use tinyfauna_core::world::{Ending, Event, World};
use tinyfauna_firmware::Buttons;

use crate::release::stored::{COUNTED_TICKS, assert_census, assert_snapshot, recording, restored};
use crate::release::{bytes, census, in_both, recompiled, start};

pub(crate) const GAMES: [&str; 4] = ["v2/farm", "v2/keep", "v2/shepherd", "v2/savanna"];

fn assert_directed(world: &World<Vec<u32>>) {
    assert_census(&[census::of_world(world), census::of_lives(world)].concat(), "v2/directed.census");
}

#[test]
fn a_directed_worlds_snapshot_opens_whole_and_its_order_is_carried_out() {
    in_both("v2/farm", |scene| {
        let mut world = restored(scene, &bytes("v2/directed.snapshot"));
        assert_directed(&world);

        let mut saved = vec![0; world.snapshot_len()];
        world.snapshot(&mut saved).unwrap();
        assert_directed(&restored(scene, &saved));

        let mut has_arrived = false;
        for _ in 0..1800 {
            world.tick_with(&[], |event| {
                has_arrived |= matches!(event, Event::OrderEnded { ending: Ending::Done, .. });
            });
        }
        assert!(has_arrived);
    });
}

#[test]
fn a_saved_world_loads_whole_with_no_changes() {
    let saved = bytes("v2/directed.world");
    in_both("v2/farm", |scene| {
        let mut world = World::new(scene, 0, vec![0; scene.memory_words()]).unwrap();
        world.load(scene, &saved, |change| panic!("{change}")).unwrap();
        assert_directed(&world);
    });
}

#[test]
fn a_recording_with_pokes_opens_whole_and_survives_being_saved_again() {
    for game in GAMES {
        let kept = recording(game);
        let saved_again = Recording::decode(&kept.encode().unwrap()).unwrap();
        assert_eq!(saved_again.inputs(), kept.inputs());
        for opened in [kept, saved_again] {
            assert_eq!((opened.seed(), opened.ticks(), opened.rules()), (11, 900, 0x0002_0001), "{game}");
            let counted = COUNTED_TICKS.map(|tick| census::of_quest(&opened.game_at(tick).unwrap()));
            assert_census(&counted.concat(), &format!("{game}.census"));
        }
    }
}

#[test]
fn a_recordings_poke_still_adds_its_animal() {
    let kept = recording("v2/farm");
    let hen = recompiled("v2/farm").scene().find_species("hen").unwrap();
    // Under later rules the hens may have bred up to their limit by then.
    let mut game = kept.game_at(300).unwrap();
    let first = game.world().creatures().find(|one| one.species() == hen).unwrap().id();
    game.world_mut().remove(first).unwrap();
    let hens = game.world().population(hen);
    kept.advance(&mut game).unwrap();
    assert_eq!(game.world().population(hen), hens + 1);
}

#[test]
fn a_quests_snapshot_opens_whole() {
    for game in GAMES {
        assert_snapshot(game, census::of_quest);
    }
}

#[test]
fn deeds_that_were_under_way_are_finished() {
    in_both("v2/farm", |scene| {
        let mut session = start(scene, 0);
        session.restore(&bytes("v2/deeds.snapshot")).unwrap();
        assert_census(&census::of_quest(&session), "v2/deeds.census");

        (0..30).for_each(|_| session.tick(Buttons::NONE));
        let gems = session.world().items().filter(|item| Some(item.kind()) == scene.find_item("gem"));
        assert_eq!(gems.count(), 4);
        assert_eq!(session.world().terrain(Tile::new(10, 8)), scene.find_terrain("ground"));
    });
}
