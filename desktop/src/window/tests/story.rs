//! Pokes, life histories, the log and the timeline's marks.

use eframe::egui::{Key, Role, vec2};
use egui_kittest::kittest::Queryable;
use tinyfauna_core::math::Vector;
use tinyfauna_core::world::{Cause, CreatureId, Event};

use super::{Bench, PEN};
use crate::recording::{Recording, Touch};
use crate::window::overlays::point;
use crate::window::stage::Stage;
use crate::window::story::Teller;

fn name(bench: &Bench, id: CreatureId) -> String {
    let timeline = bench.stage().timeline();
    let start = timeline.recording().game_at(0).unwrap();
    Teller::new(timeline).full_name(start.world().creature(id).map(Into::into))
}

/// A paused run in which bait and a rabbit were dropped, a noise was made, and the wolf was carried.
fn poked() -> Bench {
    let mut bench = Bench::file(PEN);
    bench.press(Key::Space);
    for (tools, x) in
        [(&["Drop...", "one rabbit"][..], 5), (&["Drop rabbit", "one bait"], 7), (&["Noise"], 4)]
    {
        tools.iter().for_each(|label| bench.click(label));
        bench.click_at(bench.tile(x, 1));
    }
    bench.click("Carry");
    let wolf = bench.game().world().creatures().next().unwrap().position();
    let from = bench.window.state().panels.world.to_screen * point(wolf);
    bench.drag(&[from, from - vec2(0.0, 30.0), bench.tile(1, 2)]);
    bench
}

#[test]
fn pokes_change_the_world_and_replay_exactly() {
    let mut bench = poked();
    let world = bench.game().world();
    let in_yard = |at: Vector| at.y.pixels() < 48 && at.x.pixels() < 144;
    assert_eq!(world.creatures().filter(|one| in_yard(one.position())).count(), 2);
    assert_eq!((world.creatures().count(), world.baits().count()), (7, 1));
    assert!(bench.stage().document().unwrap().text().contains("population.rabbit = 13"));

    bench.press(Key::Space);
    bench.window.run_steps(120);
    bench.press(Key::Space);
    let (end, hash) = (bench.game().now(), bench.game().hash());
    assert_ne!(
        hash,
        bench.hash_of(bench.stage().document().unwrap().text()),
        "the same buttons, with no pokes"
    );
    let stored = Recording::decode(&bench.window.state().recording().encode().unwrap()).unwrap();
    assert_eq!((stored.pokes().len(), stored.verify().unwrap()), (4, None));
    bench.slide("Timeline", 0.0);
    assert_eq!(bench.game().world().creatures().count(), 6);
    (0..end).for_each(|_| bench.window.state_mut().stage.advance().unwrap());
    assert_eq!(bench.game().hash(), hash);
}

#[test]
fn pokes_outlive_a_change_of_the_scene_and_go_when_the_run_is_taken_over() {
    let mut bench = poked();
    let pokes = bench.window.state().recording().pokes().clone();
    ["Tuning", "player"].into_iter().for_each(|label| bench.click(label));
    bench.slide("player.walk", 30.0);
    assert_eq!(
        (bench.window.state().recording().pokes(), bench.game().world().creatures().count()),
        (&pokes, 7)
    );

    let noise = pokes.iter().find(|(_, poke)| matches!(poke.what, Touch::Noise(_))).unwrap();
    bench.slide("Timeline", f64::from(*noise.0));
    bench.press(Key::Space);
    bench.hold(Key::ArrowDown, 5);
    let recording = bench.window.state().recording();
    assert!(recording.pokes().len() < 4 && recording.verify().unwrap().is_none());
    bench.click("Story");
    assert!(bench.shows("You dropped bait") && !bench.shows("You moved"));
}

#[test]
fn a_poke_that_the_world_refuses_is_not_recorded() {
    let mut bench = Bench::file(PEN);
    ["Pause", "Drop...", "one bait"].into_iter().for_each(|label| bench.click(label));
    let hash = bench.game().hash();
    bench.click_at(bench.tile(4, 3));
    assert!(bench.shows("Not done") && bench.window.state().recording().pokes().is_empty());
    assert_eq!(bench.game().hash(), hash);
}

#[test]
fn an_opened_recording_tells_of_each_death_and_the_log_and_the_marks_go_to_it() {
    let hungry = PEN.replace("damage = 0.5", "damage = 0.5\nstimuli.hunger = 0.9");
    let scene =
        crate::scene::SceneFile::compile(&tinyfauna_core::authoring::Source::new("pen", hungry)).unwrap();
    let (mut game, mut deaths) = (scene.start(Some(1)).unwrap(), Vec::new());
    for tick in 1..=900 {
        game.tick_with(Default::default(), |event| {
            if let Event::Died { creature, cause: Cause::Killed(Some(killer)), .. } = event {
                deaths.push((tick, creature, killer));
            }
        });
    }
    let (tick, prey, wolf) = deaths[0];
    let recording = Recording::of(scene.bytes(), 1, &[Default::default(); 900]).unwrap();
    let mut bench = Bench::with(|_| Stage::replay(recording).unwrap());
    ["Pause", "Story"].into_iter().for_each(|label| bench.click(label));
    bench.wait_until(|bench| !bench.shows("Reading the recording"));
    assert!(bench.shows(&format!("{} bit {}", name(&bench, wolf), name(&bench, prey))));
    bench.enter("Find", "KILLED");
    assert!(!bench.shows(" bit "));
    assert_eq!(bench.window.query_all_by_label_contains("was killed by").count(), deaths.len());

    bench.click(&format!("{} was killed by {}", name(&bench, prey), name(&bench, wolf)));
    assert_eq!((bench.game().now(), bench.window.state().panels.selected), (tick - 1, Some(prey)));
    assert!(!bench.shows("DIED") && bench.shows("HURT BY"));
    bench.click("Step");
    assert!(bench.shows("DIED") && bench.shows("0 wounds given, 2 taken"));

    bench.slide("Timeline", 0.0);
    let strip = bench.window.get_by_role_and_label(Role::Canvas, "Marks").rect();
    bench.click_at(strip.lerp_inside(vec2(tick as f32 / 900.0, 0.3)));
    assert_eq!(bench.game().now(), tick - 1);
    bench.click("deaths");
    assert!(!bench.shows("was killed by"));
}

#[test]
fn a_carried_animal_is_still_the_one_moved_after_an_edit_has_changed_its_id() {
    let mut bench = Bench::file(PEN);
    ["Pause", "Carry"].into_iter().for_each(|label| bench.click(label));
    let in_yard = |bench: &Bench| -> Vec<_> {
        let there = bench
            .game()
            .world()
            .creatures()
            .filter(|one| one.position().x.pixels() < 48 && one.position().y.pixels() < 48);
        there.map(|one| (one.species(), one.id())).collect()
    };
    let rabbit = bench.game().world().creatures().nth(1).unwrap().position();
    let from = bench.window.state().panels.world.to_screen * point(rabbit);
    bench.drag(&[from, from - vec2(0.0, 30.0), bench.tile(1, 2)]);
    let before = in_yard(&bench)[0];
    ["Drop...", "one wolf"].into_iter().for_each(|label| bench.click(label));
    bench.click_at(bench.tile(14, 1));
    let after = in_yard(&bench)[0];
    assert!(after.0 == before.0 && after.1 != before.1, "{before:?} {after:?}");
}
