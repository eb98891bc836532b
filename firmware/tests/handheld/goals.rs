//! A quest's goals, whatever the order and the timing of play, and its words.

use tinyfauna_core::math::Score;
use tinyfauna_core::world::{CreatureId, Scene, SpeciesId};
use tinyfauna_firmware::Button::{A, Left, Right, X};
use tinyfauna_firmware::Outcome::{Lost, Won};
use tinyfauna_firmware::{Screen, Session, storage::Ram};

use crate::quests::{STILL, animals, finish, progress, quest, text};
use crate::rig::{Game, Rig, case, hold, packed, part, picture, restored, session};

const GEMS: &str = "[items.gem]\n[[spawn]]\nitem = 'gem'\nmarker = 'g'";
const PLAYER: CreatureId = CreatureId::new(0);

/// Kills so many of the first species, as the work of somebody or of nobody.
fn kill(game: &mut Game, count: usize, by: Option<CreatureId>) {
    let victims = game.world().creatures().filter(|animal| animal.species() == SpeciesId::new(1));
    for id in victims.map(|animal| animal.id()).take(count).collect::<Vec<_>>() {
        game.world_mut().damage(id, Score::ONE, by).unwrap();
    }
}

#[test]
fn one_pick_up_counts_for_every_goal_that_wants_it_and_scores_once() {
    let mut game = session(&case("bonus_steals"), 1);
    assert_eq!((finish(&mut game, &[Right]), game.score()), (Some(Won), 1300));
    let mut game = quest("@.g.g.g", "goals = ['gather 2 gems', 'gather 3 gems']", GEMS);
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn what_a_bonus_takes_early_counts_for_a_later_stage() {
    for thing in ["gems", "bushes"] {
        let game = format!(
            "bonus = 'gather {thing}'\nstage = [{{ goals = 'reach rock' }}, {{ goals = 'gather 2 {thing}' }}]"
        );
        assert_eq!(finish(&mut quest("@g*g*..o", &game, GEMS), &[Right]), Some(Won), "{thing}");
    }
}

#[test]
fn a_tile_that_a_bonus_gathers_has_been_reached() {
    let mut game = quest("@..*.", "bonus = 'gather bushes'\ngoals = 'reach the bush'", "");
    assert_eq!((finish(&mut game, &[Right]), game.score()), (Some(Won), 1100));
}

#[test]
fn a_whole_heap_is_gathered_at_a_run() {
    let mut game = quest("@..g...", "goals = 'gather 60 gems'", &format!("{GEMS}\ncount = 60"));
    assert_eq!(finish(&mut game, &[Right, A]), Some(Won));
}

#[test]
fn a_boss_that_is_killed_early_counts() {
    let mut game = session(&case("early_kill"), 1);
    hold(&mut game, &[Right], 3);
    hold(&mut game, &[A], 1);
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn early_kills_count_once_and_not_for_a_wave_that_is_yet_to_come() {
    for (first, spawned, done) in [("survive 1", 1, 3), ("survive 1", 4, 0), ("hunt 2 rats", 3, 1)] {
        let game = format!(
            "stage = [{{ goals = '{first}', then = 'spawn {spawned} rats in grass' }}, {{ goals = 'hunt 4 rats' }}]"
        );
        let mut game = quest("@#rrr,", &game, &animals("rat", 'r', STILL));
        kill(&mut game, 3, Some(PLAYER));
        hold(&mut game, &[], 70);
        assert_eq!((game.outcome(), progress(&game)), (None, (2, done, 4)));
    }
}

#[test]
fn any_number_of_kills_in_one_tick_count_for_the_goal_and_the_bonus() {
    let rats = animals("rat", 'r', STILL) + "count = 20";
    let mut game = quest("@#r", "bonus = 'hunt rats'\ngoals = 'hunt 20 rats'", &rats);
    kill(&mut game, 20, Some(PLAYER));
    assert_eq!((finish(&mut game, &[]), game.score()), (Some(Won), 3000));
}

#[test]
fn a_tame_animal_that_dies_with_its_victim_has_hunted_it() {
    let fighter = |foe| {
        format!(
            "attacks = ['{foe}']\ndamage = 1\nmemory = {{}}\nthink = 1\nsenses = {{ view = 360, notice = 0 }}"
        )
    };
    let both = animals("rat", 'r', &fighter("dog")) + &animals("dog", 'd', &fighter("rat"));
    let mut game =
        quest("@#r.d", "goals = 'hunt a rat'", &both.replace("think = 1", "think = 1\nturn = 3600"));
    let dog = game.world().creatures().last().unwrap().id();
    game.world_mut().set_trust(dog, PLAYER, Score::ONE).unwrap();
    assert_eq!((finish(&mut game, &[]), game.world().creatures().count()), (Some(Won), 0));
}

#[test]
fn suspicion_counts_up_to_the_longest_patience() {
    let mut game = session(&case("long_unseen"), 1);
    hold(&mut game, &[], 800 * 30 - 1);
    let mut game = restored(&game, session(&case("long_unseen"), 1));
    assert_eq!((game.outcome(), finish(&mut game, &[]), game.now()), (None, Some(Won), 800 * 30));
}

#[test]
fn a_terrain_can_be_gathered_where_a_later_line_plants_it() {
    let game = "places.bed = [4, 0]\nbonus = 'gather bushes'\nscore = { stage = 0, life = 0 }\n\
        stage = [{ goals = 'survive 1', then = 'change bed to bush' }, { goals = 'reach the rock' }]";
    let mut game = quest("@*.....o", game, "");
    assert_eq!((finish(&mut game, &[Right]), game.score()), (Some(Won), 200));
}

#[test]
fn gathering_leaves_no_wall_when_the_start_has_been_built_over() {
    let game = "places.start = [0, 0]\n\
        stage = [{ goals = 'reach grass', then = 'change start to wall' }, { goals = ['gather a bush', 'reach rock'] }]";
    assert_eq!(finish(&mut quest("@..,..*..o", game, ""), &[Right]), Some(Won));
}

#[test]
fn a_game_is_lost_once_what_it_needs_has_rotted() {
    let mut game = session(&case("gems_rot"), 1);
    assert_eq!(finish(&mut game, &[]), Some(Lost));
    assert!((55..100).contains(&game.now()), "{}", game.now());
}

#[test]
fn a_game_is_lost_as_soon_as_a_later_goal_is_out_of_reach() {
    for goal in ["hunt 2 rats", "herd 2 rats into grass", "protect 2 rats', 'survive 1"] {
        let game = format!("stage = [{{ goals = 'survive 600' }}, {{ goals = ['{goal}'] }}]");
        let mut game = quest("@#rr,", &game, &animals("rat", 'r', STILL));
        hold(&mut game, &[], 100);
        assert_eq!(game.outcome(), None);
        kill(&mut game, 1, None);
        assert_eq!(finish(&mut game, &[]), Some(Lost), "{goal}");
    }
}

#[test]
fn a_game_is_lost_when_its_place_or_its_terrain_is_gone() {
    for (deed, goal) in [
        ("camp to wall", "reach camp"),
        ("grass to ground", "reach grass"),
        ("camp to ground", "gather 2 grass"),
    ] {
        let game = format!(
            "places.camp = [3, 0]\nstage = [{{ goals = 'survive 3', then = 'change {deed}' }}, {{ goals = '{goal}' }}]"
        );
        assert_eq!(finish(&mut quest("@..,,", &game, ""), &[]), Some(Lost), "{goal}");
    }
}

#[test]
fn taming_is_lost_when_the_last_bait_is_eaten() {
    let fox = animals("fox", 'f', "bait = true\nroam = 'still'\nmemory.meal = 0.1");
    let mut game = quest("@.....f", "goals = 'tame a fox'\nthrows = 1\nreload = 0", &fox);
    hold(&mut game, &[Right], 1);
    hold(&mut game, &[X], 1);
    assert_eq!((finish(&mut game, &[]), game.world().baits().count()), (Some(Lost), 0));
    assert!(game.now() > 40);
}

#[test]
fn a_game_is_not_lost_while_more_can_be_born_or_fetched() {
    let rats = animals("rat", 'r', "life.breed = 100");
    let miners = animals("miner", 'r', "reactions.dig.do = ['take gem', 'go home', 'drop']")
        + "[items.gem]\nfrom = 'rock'";
    for (goal, rest) in [("herd 3 rats into grass", rats), ("gather 3 gems", miners)] {
        let mut game = quest("@#r.,o", &format!("goals = '{goal}'"), &rest);
        hold(&mut game, &[], 100);
        assert_eq!(game.outcome(), None, "{goal}");
    }
}

#[test]
fn the_losers_card_names_the_goal_that_failed_and_a_snapshot_keeps_it() {
    let scene = |caption| {
        let game = format!("stage = [{{ goals = 'survive 60' }}, {{ goals = 'gather a gem: {caption}' }}]");
        text("@..g", &game, &GEMS.replace("gem]", "gem]\nrots = 2"))
    };
    let cards = ["Find the gem", "Fetch the gem"].map(|caption| {
        let pack = packed(&[&scene(caption)]);
        let mut rig = Rig::boot(&pack, Ram::new());
        rig.start(&["Your scenes", "test"]);
        rig.hold(&[], 300);
        assert_eq!(rig.app.screen(), Screen::Ended);
        restored(rig.game(), session(&scene(caption), 1));
        rig.picture()
    });
    assert!(cards[0] != cards[1]);
}

#[test]
fn a_name_may_have_several_words_and_any_letters() {
    for name in ["two_word_name", "accented_name"] {
        assert_eq!(session(&case(name), 1).goal().map(|goal| goal.needed), Some(1));
    }
    let rest = animals("wolf", 'w', STILL)
        + "[species.'wolf cub']\nwalk = 0\n[[spawn]]\nspecies = 'wolf cub'\nmarker = 'c'\n\
           [terrain.'Ягода']\nsymbol = 'b'";
    for goal in ["reach the Wolf  Cubs", "reach the old mill", "gather a ЯГОДА"] {
        let game = format!("places.'Old Mill' = [0, 0]\ngoals = '{goal}'");
        assert_eq!(finish(&mut quest("cb..@..w", &game, &rest), &[Left]), Some(Won), "{goal}");
    }
}

#[test]
fn a_word_before_a_name_says_which_sort_it_is() {
    let text = case("place_or_terrain").replace("the door", "the terrain door");
    assert_eq!(finish(&mut session(&text, 1), &[Right]), Some(Won));
}

#[test]
fn each_of_hundreds_of_places_can_be_named() {
    let places: String = (0..499).map(|number| format!("places.p{number} = [0, 0]\n")).collect();
    let mut game = quest("@...", &format!("{places}places.last = [3, 0]\ngoals = 'reach last'"), "");
    hold(&mut game, &[], 5);
    assert_eq!((game.outcome(), finish(&mut game, &[Right])), (None, Some(Won)));
}

#[test]
fn the_lines_that_a_stage_says_are_shown_in_turn() {
    let list = case("say_list");
    let shown = |text: &str, ticks| {
        let mut game = session(text, 1);
        hold(&mut game, &[], ticks);
        part(&picture(&game), 0..240, 15..60)
    };
    let alone = |line: &str| format!("{}say = '{line}'", &list[..list.find("say =").unwrap()]);
    assert!(shown(&list, 10) == shown(&alone("Wren! The lambs got out."), 10));
    assert!(shown(&list, 160) == shown(&alone("Find them before dusk."), 10));
    assert!(shown(&list, 310) == shown(&alone(""), 310) && shown(&list, 160) != shown(&list, 310));
}

#[test]
fn a_version_1_snapshot_of_a_quest_goes_on_with_its_count_and_its_waiting_deeds() {
    let scene = Scene::new(include_bytes!("../fixtures/v2-siege.scene")).unwrap();
    let mut game = Session::new(scene, 0, vec![0; scene.memory_words()]).unwrap();
    game.restore(include_bytes!("../fixtures/v2-siege.snapshot")).unwrap();
    assert_eq!(
        (progress(&game), game.score(), game.world().population(SpeciesId::new(2))),
        ((2, 1, 2), 600, 0)
    );
    // The guard in the gate has kept it from shutting.
    kill(&mut game, 1, None);
    hold(&mut game, &[], 2);
    assert_eq!(game.world().terrain(tinyfauna_core::map::Tile::new(0, 1)), scene.find_terrain("wall"));
    assert_eq!((finish(&mut game, &[Right]), game.world().population(SpeciesId::new(2))), (Some(Won), 2));
}
