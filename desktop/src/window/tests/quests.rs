//! A quest's places and stages in the editor.

use eframe::egui::Key;

use super::Bench;
use crate::recording::Recording;

const QUEST: &str = "map.tiles = '''\n@.......\n........\n........\n........\n'''\n[game]\nmode = 'quest'\n\
                     places.camp = [5, 2]\n\
                     stage = [{ goals = 'reach camp', then = 'change camp to grass' }, { goals = 'survive 60' }]\n";

fn text(bench: &Bench) -> String {
    bench.stage().document().unwrap().text().into()
}

#[test]
fn places_are_moved_resized_added_and_erased_unless_a_sentence_needs_them() {
    let mut bench = Bench::file(QUEST);
    bench.click("Edit");
    bench.drag(&[bench.tile(5, 2), bench.tile(5, 1), bench.tile(6, 1)]);
    assert_eq!(text(&bench), QUEST.replace("[5, 2]", "[6, 1]"));
    bench.click("place camp");
    bench.drag(&[bench.tile(7, 3), bench.tile(6, 3), bench.tile(5, 2)]);
    let resized = QUEST.replace("[5, 2]", "[5, 2, 3, 2]");
    assert_eq!(text(&bench), resized);

    bench.enter("New place's name", "Old Mill");
    bench.click("New place");
    bench.click_at(bench.tile(2, 1));
    assert!(text(&bench).contains("\"old mill\" = [2, 1]"), "{}", text(&bench));
    bench.click("Erase");
    bench.click_at(bench.tile(2, 1));
    bench.click_at(bench.tile(5, 2));
    assert!(text(&bench) == resized && bench.shows("unknown name `camp`"), "{}", text(&bench));
}

#[test]
fn a_run_starts_at_a_later_stage_and_so_do_its_rewinding_and_its_recording() {
    let mut bench = Bench::file(QUEST);
    bench.click("Edit");
    bench.click("Stage 2");
    bench.hold(Key::ArrowUp, 3);
    let (game, recording) = (bench.game(), bench.window.state().recording());
    let place = game.world().player(0).unwrap().position();
    assert_eq!((game.goal().unwrap().stage, place.x.pixels() / 16), (2, 5));
    let stored = Recording::decode(&recording.encode().unwrap()).unwrap();
    assert_eq!((stored.verify().unwrap(), stored.game_at(game.now()).unwrap().hash()), (None, game.hash()));
}
