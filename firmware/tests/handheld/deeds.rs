//! A quest's deeds: their order, their waiting, and the room for what they spawn.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::SpeciesId;
use tinyfauna_firmware::BOARD_WORDS;
use tinyfauna_firmware::Button::{A, Right};
use tinyfauna_firmware::Outcome::{Lost, Won};

use crate::quests::{STILL, animals, finish, progress, quest, text};
use crate::rig::{Game, case, compile, hold, session};

const FIRST: SpeciesId = SpeciesId::new(1);

/// A stage of one second for each list of deeds, and then one with a goal.
fn stages(places: &str, deeds: &[&str], goal: &str) -> String {
    let stage = |deeds| format!("[[game.stage]]\ngoals = 'survive 1'\nthen = [{deeds}]\n");
    let stages: String = deeds.iter().map(stage).collect();
    format!("{places}\n{stages}[[game.stage]]\ngoals = '{goal}'")
}

fn remove_first_animal(game: &mut Game) {
    let id = game.world().creatures().next().unwrap().id();
    game.world_mut().remove(id).unwrap();
}

#[test]
fn a_spawn_that_waits_does_not_switch_off_losing() {
    let mut game = session(&case("blocked_spawn"), 1);
    assert_eq!((finish(&mut game, &[]), game.world().population(FIRST)), (Some(Lost), 0));
}

#[test]
fn a_goal_that_needs_a_blocked_spawn_is_lost_unless_a_later_deed_opens_the_place() {
    for (deeds, outcome) in
        [("'spawn a bat at cave'", Lost), ("'spawn a bat at cave', 'change cave to ground'", Won)]
    {
        let game = stages("places.cave = [1, 0]", &[deeds], "reach the bat");
        assert_eq!(finish(&mut quest("@#", &game, "[species.bat]\nwalk = 0"), &[Right]), Some(outcome));
    }
}

#[test]
fn a_later_change_replaces_one_that_is_waiting() {
    let mut game = session(&case("door_shuts_again"), 1);
    hold(&mut game, &[], 120);
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn a_waiting_change_ends_as_the_later_ones_would_have_left_it() {
    for (later, left) in [("wall to grass", "grass"), ("gate to water", "water"), ("rock to bush", "wall")] {
        let deeds = ["'change gate to wall'", &format!("'change {later}'")];
        let text = text(
            "@.g.o",
            &stages("places.gate = [2, 0]", &deeds, "survive 9"),
            &animals("guard", 'g', STILL),
        );
        let mut game = session(&text, 1);
        hold(&mut game, &[], 70);
        remove_first_animal(&mut game);
        hold(&mut game, &[], 2);
        assert_eq!(
            game.world().terrain(Tile::new(2, 0)),
            compile(&text).scene().find_terrain(left),
            "{later}"
        );
    }
}

#[test]
fn a_change_does_not_overtake_the_spawn_before_it() {
    let game = stages("", &["'spawn 5 frogs in the water', 'change water to ground'"], "survive 9");
    let mut game = quest("@..~", &game, "[species.frog]");
    hold(&mut game, &[], 60);
    assert_eq!(game.world().population(FIRST), 5);
}

#[test]
fn a_state_is_given_at_once_and_to_those_who_come_late() {
    let rest = animals("frog", 'f', "roam = 'still'\nstates.asleep.walk = 0")
        + "[species.bat]\n[limits]\npopulation.frog = 1";
    let deeds = "'spawn a bat at the rock', 'spawn a frog in the water', 'make frogs asleep'";
    let mut game = quest("@f~o", &stages("", &[deeds], "survive 9"), &rest);
    for column in [1, 2] {
        hold(&mut game, &[], 35);
        let frog = game.world().creatures().next().unwrap();
        assert_eq!((frog.position().x.pixels() / 16, frog.state().is_some()), (column, true));
        remove_first_animal(&mut game);
    }
}

#[test]
fn the_last_stages_deeds_are_done_in_the_tick_that_wins() {
    let text = text(
        "@+,",
        "goals = 'survive 1'\nthen = ['change fence to ground', 'spawn 9 frogs in grass']",
        "[species.frog]",
    );
    let mut game = session(&text, 1);
    assert_eq!((finish(&mut game, &[]), game.world().population(FIRST)), (Some(Won), 9));
    assert_eq!(game.world().terrain(Tile::new(1, 0)), compile(&text).scene().find_terrain("ground"));
}

#[test]
fn default_limits_make_room_for_all_that_deeds_spawn() {
    let mut game = session(&case("spawn_cut_short"), 1);
    hold(&mut game, &[], 100);
    assert_eq!(game.world().items().count(), 30);
    assert_eq!(finish(&mut game, &[Right]), Some(Won));

    let deeds = [
        "'spawn 6 Grey Wolves in grass', 'spawn 20 bait in grass'",
        "'spawn 6 grey wolves in grass', 'spawn a carcass in grass'",
    ];
    let mut game = quest(
        "@w,,,",
        &stages("", &deeds, "survive 9"),
        "[species.'grey wolf']\n[[spawn]]\nspecies = 'grey wolf'\nmarker = 'w'",
    );
    hold(&mut game, &[], 70);
    assert_eq!((game.world().population(FIRST), game.world().baits().count()), (13, 20));
    assert_eq!(game.world().items().count(), 21);
}

#[test]
fn those_that_a_stage_hunts_leave_their_room_to_the_next_wave() {
    let game =
        "stage = [{ goals = 'hunt 2 rats', then = 'spawn 2 rats in grass' }, { goals = 'hunt 2 rats' }]";
    let compiled = compile(&text("@rr,", game, &animals("rat", 'r', "")));
    assert_eq!(compiled.scene().species().nth(1).unwrap().limit(), 2);
}

#[test]
fn room_for_deeds_never_costs_a_scene_its_place_on_a_board() {
    for (count, words) in [(90, BOARD_WORDS), (600, 140 * 256)] {
        let deed = format!("'spawn {count} ants in grass'");
        let ants = format!("[species.ant]\n[[spawn]]\nspecies = 'ant'\ncount = {count}");
        let compiled = compile(&text("@,", &stages("", &[deed.as_str(); 11], "survive 9"), &ants));
        assert!(compiled.scene().memory_words() <= words);
    }
}

#[test]
fn items_wait_for_room_and_displace_none_that_is_wanted() {
    let game = stages("", &["'spawn 30 gems in grass'"], "gather 30 gems");
    let mut game = quest("@,", &game, "[items.gem]\nrots = 100\n[limits]\nitems = 4");
    hold(&mut game, &[], 90);
    assert_eq!((game.world().items().count(), progress(&game)), (4, (2, 0, 30)));
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn carcasses_make_way_for_what_a_deed_spawns() {
    let rest =
        animals("hen", 'h', "life.carcass = 1") + "[items]\ngem = {}\ncarcass.rots = 0\n[limits]\nitems = 1";
    let mut game = quest("@,#h", &stages("", &["'spawn a gem in grass'"], "gather a gem"), &rest);
    let hen = game.world().creatures().next().unwrap().id();
    game.world_mut().damage(hen, Score::ONE, None).unwrap();
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn a_swarms_ship_waits_for_room() {
    let rows = format!("{}.....@......", "............\n".repeat(11));
    let mut game = session(
        &format!(
            "map.tiles = '''\n{rows}'''\ngame = {{ mode = 'swarm', waves = 'Sky Moth', columns = 1 }}\n\
             species.'sky moth'.roam = 'still'\nspawn = [{{ species = 'sky moth', at = [0, 5] }}]"
        ),
        1,
    );
    hold(&mut game, &[A], 90);
    remove_first_animal(&mut game);
    hold(&mut game, &[], 10);
    assert_eq!((game.outcome(), game.world().population(FIRST)), (None, 1));
}
