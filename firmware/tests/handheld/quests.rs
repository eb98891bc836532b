//! The mode whose goals come from the scene.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::SpeciesId;
use tinyfauna_firmware::Button::{A, B, Left, Right, X};
use tinyfauna_firmware::Outcome::{Lost, Won};
use tinyfauna_firmware::{Button, Outcome, check};

use crate::rig::{Game, compile, hold, picture, restored, session};

/// A scene of one row. `game` is the rest of its `[game]` table, from line 3.
pub(crate) fn text(tiles: &str, game: &str, rest: &str) -> String {
    format!("[game]\nmode = 'quest'\n{game}\n[map]\ntiles = '{tiles}'\n{rest}")
}

pub(crate) fn quest(tiles: &str, game: &str, rest: &str) -> Game {
    session(&text(tiles, game, rest), 1)
}

/// Holds buttons until the game is over, or for 30 seconds.
pub(crate) fn finish(game: &mut Game, buttons: &[Button]) -> Option<Outcome> {
    for _ in 0..900 {
        if game.outcome().is_none() {
            hold(game, buttons, 1);
        }
    }
    game.outcome()
}

pub(crate) fn progress(game: &Game) -> (u32, u32, u32) {
    game.goal().map(|goal| (goal.stage, goal.done, goal.needed)).unwrap()
}

fn column(game: &Game) -> i32 {
    game.world().player(0).unwrap().position().x.pixels() / 16
}

/// A species with one at each `marker`.
pub(crate) fn animals(name: &str, marker: char, keys: &str) -> String {
    format!("[species.{name}]\n{keys}\n[[spawn]]\nspecies = '{name}'\nmarker = '{marker}'\n")
}

pub(crate) const STILL: &str = "roam = 'still'";
const WOLF: &str = "attacks = ['player']\ndamage = 1\nroam = 'still'\nzones = { green = 40 }\nsenses.view = 360\nhome = { range = 48, guards = true }";

#[test]
fn surviving_wins_on_the_tick_and_scores_the_stage_and_the_life() {
    let mut game = quest("@..", "goals = 'survive 2 seconds'\nscore = { stage = 7, life = 30 }", "");
    assert_eq!((finish(&mut game, &[]), game.now(), game.score(), game.goal()), (Some(Won), 60, 37, None));
}

#[test]
fn gathering_takes_only_as_many_as_are_needed_and_a_bonus_takes_all() {
    let items = "[items]\ngem = {}\ncoin = {}\n[[spawn]]\nitem = 'gem'\nmarker = 'g'\n[[spawn]]\nitem = 'coin'\nmarker = 'c'";
    let goals = "goals = ['gather 2 gems', 'reach the rock']\nbonus = 'gather coins'\nscore = { stage = 0, life = 0 }";
    let mut game = quest("@.g.c.g.c.g..o", goals, items);
    assert_eq!((finish(&mut game, &[Right]), game.score()), (Some(Won), 400));
    assert_eq!(game.world().items().map(|item| item.position().x.pixels() / 16).collect::<Vec<_>>(), [10]);
}

#[test]
fn a_gathered_terrain_leaves_the_floor_or_what_the_goal_says() {
    for (goal, left) in [("gather 2 bushes", "ground"), ("gather 2 bushes leaving grass", "grass")] {
        let text = text("@.*.*", &format!("goals = '{goal}'"), "");
        let mut game = session(&text, 1);
        assert_eq!(finish(&mut game, &[Right]), Some(Won));
        assert_eq!(game.world().terrain(Tile::new(2, 0)), compile(&text).scene().find_terrain(left));
    }
}

#[test]
fn a_place_or_an_animal_must_be_reached_in_time() {
    for (goal, buttons, outcome) in
        [("camp", Right, Won), ("camp", Left, Lost), ("a frog", Right, Won), ("a frog", Left, Lost)]
    {
        let goals = format!("goals = 'reach {goal}'\ntime = 5\nplaces.camp = [4, 0, 2, 1]");
        let mut game = quest("@.....f", &goals, &animals("frog", 'f', STILL));
        assert_eq!(finish(&mut game, &[buttons]), Some(outcome));
        assert_eq!(game.now() == 150, outcome == Lost);
    }
}

#[test]
fn herding_counts_those_who_are_in_the_place_now() {
    let sheep = animals("sheep", 's', "roam = 'still'\nfears = ['player']\nsenses.view = 360");
    let mut game = quest("@......s.s....,,,", "goals = 'herd 2 sheep into the grass'", &sheep);
    hold(&mut game, &[], 60);
    assert_eq!(progress(&game), (1, 0, 2));
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn only_the_players_own_kills_count_as_hunting() {
    let (goals, player) = ("goals = 'hunt 1 frog'\nx = 'bite'", "[player]\ndamage = 1\n");
    let frog = animals("frog", 'f', "walk = 0\nrun = 0");
    assert_eq!(finish(&mut quest("@..f", goals, &format!("{player}{frog}")), &[Right, X]), Some(Won));
    let heron = animals("heron", 'h', "attacks = ['frog']\nsenses.view = 360");
    let mut game = quest("@..f.h", goals, &format!("{player}{frog}{heron}"));
    assert_eq!((finish(&mut game, &[]), game.score()), (Some(Lost), 0));
}

#[test]
fn an_animal_is_tamed_with_bait_that_comes_back_in_time() {
    let fox = animals(
        "fox",
        'f',
        "bait = true\nroam = 'still'\nlife.meal = 0.5\nmemory = { meal = 0.2, lasts = 1200 }",
    );
    let mut game = quest("@.....f", "goals = 'tame a fox'\nthrows = 1\nreload = 5", &fox);
    for expected in [None, None, Some(Won)] {
        hold(&mut game, &[Right, X], 1);
        hold(&mut game, &[], 110);
        assert_eq!(game.outcome(), expected);
    }
}

#[test]
fn losing_too_many_of_the_protected_loses_and_those_kept_score() {
    let frogs = animals("frog", 'f', "walk = 0\nrun = 0")
        + &animals("heron", 'h', "attacks = ['frog']\nsenses.view = 360");
    for (least, outcome, score) in [(2, Won, 200), (3, Lost, 0)] {
        let goals =
            format!("goals = ['survive 10', 'protect {least} frogs']\nscore = {{ stage = 0, life = 0 }}");
        let mut game = quest("@ff#f.h", &goals, &frogs);
        assert_eq!((finish(&mut game, &[]), game.score()), (Some(outcome), score));
    }
}

#[test]
fn being_watched_loses_and_passing_behind_a_guard_does_not() {
    for (facing, outcome) in [(180, Lost), (0, Won)] {
        let keys = format!(
            "attacks = ['player']\nwalk = 0\nrun = 0\nroam = 'still'\nfacing = {facing}\nsenses = {{ view = 90, hearing = 0 }}\nzones.green = 128"
        );
        let goals = "goals = ['reach the grass', 'stay unseen by guards']";
        assert_eq!(
            finish(&mut quest("@....,..g", goals, &animals("guard", 'g', &keys)), &[Right]),
            Some(outcome)
        );
    }
}

const STAGES: &str = "lives = 2
[[game.stage]]
goals = 'reach the bush'
then = ['change fence to ground', 'spawn 2 frogs in the water', 'make frogs asleep']
[[game.stage]]
goals = ['reach the rock', 'protect 2 frogs']
light = 80
a = 'sneak: creep'
x = 'nothing'";
const FROGS: &str = "[species.frog]\nroam = 'still'\nstates.asleep = { walk = 0 }\n";

#[test]
fn a_finished_stage_opens_a_door_brings_animals_and_changes_the_light_and_the_buttons() {
    let mut game = quest("~~.@..*.+...o", STAGES, FROGS);
    let legend = |game: &Game| game.legend().map(|(_, does)| does).collect::<Vec<_>>().join(" ");
    assert_eq!((legend(&game), game.world().creatures().count()), ("walk sprint sneak bait pause".into(), 0));
    hold(&mut game, &[Right], 45);
    assert_eq!((progress(&game), legend(&game)), ((2, 0, 1), "walk creep sneak pause".into()));
    hold(&mut game, &[], 200);
    assert_eq!(game.world().light().to_percent(), 80);
    assert_eq!(game.world().population(SpeciesId::new(1)), 2);
    assert!(game.world().creatures().all(|frog| frog.position().x.pixels() < 32 && frog.state().is_some()));
    assert_eq!(finish(&mut game, &[Right, A]), Some(Won));
}

#[test]
fn a_lost_life_goes_back_to_where_the_stage_began() {
    let mut game = quest("~~.@..*.+.......w..o", STAGES, &format!("{FROGS}{}", animals("wolf", 'w', WOLF)));
    while game.world().player(0).unwrap().health() > Score::ZERO {
        hold(&mut game, &[Right], 1);
    }
    hold(&mut game, &[], 60);
    assert_eq!(
        (game.outcome(), column(&game), game.world().player(0).unwrap().health()),
        (None, 5, Score::ONE)
    );
    assert_eq!(finish(&mut game, &[Right]), Some(Lost));
}

#[test]
fn a_door_waits_to_close_until_nobody_is_in_it() {
    let stages = "places.door = [2, 0]\nstage = [{ goals = 'reach door', then = 'change door to wall' }, { goals = 'survive 20' }]";
    let mut game = quest("@......", stages, "");
    hold(&mut game, &[Right], 22);
    hold(&mut game, &[], 10);
    assert_eq!((progress(&game).0, column(&game)), (2, 2));
    hold(&mut game, &[Right], 30);
    hold(&mut game, &[Left], 90);
    assert_eq!(column(&game), 3);
}

#[test]
fn buttons_call_send_and_throw_stones() {
    let dog = animals(
        "dog",
        'd',
        "roam = 'still'\nattacks = ['cat']\nsenses.hearing = 1\nreactions.come.do = ['run whistle', 'wait 9']",
    );
    let rest = format!("[calls.whistle]\nheeded_by = 'dog'\n[species.cat]\n{dog}");
    let buttons = "goals = 'survive 60'\na = 'call whistle'\nb = 'send whistle'\nx = 'throw stone'";
    for (button, columns) in [(A, 0..3), (B, 6..8), (X, 4..7), (Right, 9..10)] {
        let mut game = quest(".@.......d", buttons, &rest);
        hold(&mut game, &[Right], 1);
        hold(&mut game, &[button], 1);
        let least = (0..120).map(|_| {
            hold(&mut game, &[], 1);
            game.world().creatures().next().unwrap().position().x.pixels() / 16
        });
        let least = least.min().unwrap();
        assert!(columns.contains(&least), "{button:?} brought the dog to column {least}");
    }
}

#[test]
fn a_snapshot_at_any_tick_plays_on_and_looks_as_the_original_does() {
    let start = || quest("~~.@..*.+.......w..o", STAGES, &format!("{FROGS}{}", animals("wolf", 'w', WOLF)));
    let mut game = start();
    while game.outcome().is_none() {
        let mut copy = restored(&game, start());
        hold(&mut game, &[Right], 31);
        hold(&mut copy, &[Right], 31);
        assert!(game.hash() == copy.hash() && picture(&game) == picture(&copy), "tick {}", game.now());
    }
}

#[test]
fn sentences_that_were_pasted_with_no_break_spaces_play_and_look_the_same() {
    let play = |space: &str| {
        let game = "goals = 'survive_5_seconds'\na = 'call_whistle'\nx = 'throw_bait'".replace('_', space);
        let mut game =
            quest("@...d", &game, &(animals("dog", 'd', STILL) + "[calls.whistle]\nheeded_by = 'dog'"));
        hold(&mut game, &[A, X], 20);
        (game.world().hash(), picture(&game))
    };
    assert!(play("\u{A0}") == play(" "));
}

#[test]
fn a_quest_that_cannot_be_played_is_refused_with_its_line() {
    let rest = animals("wolf", 'w', "") + "[items.gem]";
    for (game, expected) in [
        ("", "2: there is no goal that ends this"),
        ("goals = 'protect a wolf'", "3: there is no goal that ends this"),
        ("goals = ['survive 5',\n'gathr gem']", "4: unknown verb `gathr` (did you mean `gather`?)"),
        ("goals = 'hunt 2 wulfs'", "3: unknown name `wulfs` (did you mean `wolf`?)"),
        ("goals = 'herd a wolf'", "3: `herd a wolf` is not complete (write \"herd [N] SPECIES into PLACE\")"),
        ("goals = 'survive'", "3: `survive` is not complete"),
        ("goals = 'survive 2 minutes'", "3: `minutes` means nothing here"),
        ("goals = 'survive 2.5'", "3: `2.5` must be a whole number from 1 to 3600"),
        ("goals = 'tame 2 wolves'", "3: `tame 2 wolves`: there can never be so many"),
        ("goals = 'reach water'", "3: `reach water`: the map has none of this terrain"),
        ("goals = 7", "3: `goals` must be text in quotes"),
        ("x = 'bite'", "3: `bite`: the player has nothing to attack with"),
        ("x = 'sneak: go on tiptoe'", "3: there is room for 7 characters of `go on tiptoe`"),
        ("places.camp = [2, 0, 2, 1]", "3: `camp` is not a place on the map"),
        ("places.camp = [1, 0, 1]", "3: `camp` is not a place on the map"),
        ("score.lives = 1", "3: unknown score `lives` (did you mean `life`?)"),
        ("stage = 1", "3: `stage` must be a table"),
        ("[[game.stage]]\ngoal = 'survive 5'", "4: unknown key of a stage `goal` (did you mean `goals`?)"),
        ("[[game.stage]]\ngoals = 'survive 5'\n[[game.stage]]", "5: there is no goal that ends this"),
        ("goals = 'survive 5'\n[[game.stage]]", "3: `survive 5`: this must be in a stage"),
        (
            "[[game.stage]]\ngoals = 'survive 5'\n".repeat(13).as_str(),
            "27: the game has more than the limit of 12 stages",
        ),
    ] {
        let problem = check(compile(&text("@.w", game, &rest)).scene()).unwrap_err();
        let found = format!("{}: {problem} ({})", problem.line().unwrap(), problem.help().unwrap_or(""));
        assert!(found.starts_with(expected), "{game}\n{found}");
    }
}
