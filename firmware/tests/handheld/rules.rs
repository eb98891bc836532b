//! A quest's own rules: their conditions, their deeds, and what the player carries and needs.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, ItemId, Order, SpeciesId};
use tinyfauna_firmware::Button::{self, A, B, Left, Right, X};
use tinyfauna_firmware::Outcome::{Lost, Won};
use tinyfauna_firmware::check;

use crate::quests::{STILL, animals, finish, quest, text};
use crate::rig::{Game, compile, hold, restored};

const LONG: &str = "goals = 'survive 600'\n";
/// The first kind of item after bait and carcasses.
const FIRST_ITEM: ItemId = ItemId::new(2);
const APPLES: &str = "[items.apple]\nfood = 0.5\n[[spawn]]\nitem = 'apple'\nmarker = 'p'\n";

/// A rule. `keys` is any more of its table.
pub(crate) fn rule(when: &str, then: &str, keys: &str) -> String {
    format!("[[game.rule]]\nwhen = [\"{when}\"]\nthen = [{then}]\n{keys}\n")
}

/// A rule whose firings can be read off the score.
fn scoring(when: &str, keys: &str) -> String {
    rule(when, "'score 1'", keys)
}

pub(crate) fn tap(game: &mut Game, button: Button) {
    hold(game, &[button], 1);
    hold(game, &[], 1);
}

fn player(game: &Game) -> Creature<'_> {
    game.world().player(0).unwrap()
}

fn animal(game: &Game) -> Creature<'_> {
    game.world().creatures().next().unwrap()
}

#[test]
fn a_lever_opens_a_fence_in_the_middle_of_a_stage() {
    let game = "goals = 'reach the rock'\nplaces.lever = [0, 0]\n".to_owned()
        + &rule("reach the lever", "'change the fence to ground'", "");
    let mut game = quest("..@.+.o", &game, "");
    assert_eq!(finish(&mut game, &[Right]), None);
    hold(&mut game, &[Left], 60);
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
}

#[test]
fn a_rule_fires_each_time_that_it_becomes_true_unless_it_is_for_once_or_its_condition_fails() {
    for (keys, times) in [("", 3), ("once = true", 1), ("if = 'survive 3 seconds'", 2), ("if = 'night'", 0)] {
        let mut game = quest("@..,...", &format!("{LONG}{}", scoring("reach the grass", keys)), "");
        for way in [Right, Left, Right] {
            hold(&mut game, &[way], 90);
        }
        assert_eq!(game.score(), times, "{keys}");
    }
}

#[test]
fn rules_that_set_each_other_off_are_bounded_in_a_tick_and_go_on_in_the_next() {
    let rules =
        rule("have 1 turn", "'take 1 turn', 'score 1'", "") + &rule("have no turn", "'count turn'", "");
    let mut game = quest("@.", &format!("{LONG}counters = 'turn'\n{rules}"), "");
    hold(&mut game, &[], 10);
    assert_eq!(game.score(), 40);
}

#[test]
fn a_chain_of_rules_ends_a_stage_in_one_tick_whatever_their_order() {
    let rules = rule("have 1 second_step", "'count 5 steps'", "")
        + &rule("have 1 first_step", "'count second_step'", "")
        + &rule("day", "'count first_step'", "");
    let game = format!("goals = 'have 5 steps'\ncounters = ['steps', 'first_step', 'second_step']\n{rules}");
    let mut game = quest("@.", &game, "");
    assert_eq!((finish(&mut game, &[]), game.now()), (Some(Won), 1));
}

#[test]
fn a_rule_that_counts_fires_again_for_as_many_again() {
    let mut game =
        quest("@..p...", &format!("{LONG}{}", scoring("gather 2 apples", "")), &format!("{APPLES}count = 7"));
    hold(&mut game, &[Right], 90);
    assert_eq!((game.score(), game.world().items().count(), game.carried(FIRST_ITEM)), (3, 0, 0));
}

#[test]
fn sentences_read_what_animals_know() {
    let dog = "bait = true\nroam = 'still'\nmemory.meal = 0.2\nneeds.thirst.rises = 10\n\
               states.dry = { when = { thirst = { above = 0.5 } } }\n\
               reactions.whine = { do = ['call whine'], urgent = true, every = 20, thirst = { veto = true, points = [[0.7, 0], [0.75, 1]] } }";
    let rest = format!("[time]\nday = 24\n[calls.whine]\nheeded_by = ['dog']\n{}", animals("dog", 'd', dog));
    for (when, seconds) in [
        ("the dog's thirst is above 0.3", 3),
        ("dog thirst above 40%", 4),
        ("the dog is dry", 5),
        ("the dog is not normal", 5),
        ("hear a whine", 8),
        ("the dog's trust is above 0.6", 2),
        ("the dog is in the ground", 0),
        ("the dog is not in the grass", 0),
        ("it is night\", \"survive 1", 12),
    ] {
        let mut game = quest("@.,,,d", &format!("{LONG}{}", rule(when, "'win'", "")), &rest);
        hold(&mut game, &[Right], 1);
        hold(&mut game, &[X], 1);
        assert_eq!((finish(&mut game, &[]), (game.now() + 15) / 30), (Some(Won), seconds), "{when}");
    }
}

#[test]
fn a_place_stays_visited_even_before_the_stage_that_asks_for_it() {
    let stages = "stage = [{ goals = 'reach the rock' }, { goals = ['visit the grass', 'visit the bush'] }]";
    assert_eq!(finish(&mut quest("@.,.*..o", stages, ""), &[Right]), Some(Won));
}

#[test]
fn a_button_uses_what_is_ahead_and_the_first_rule_that_may_answer_does() {
    let rules = rule("talk to the cat", "'score 100'", "once = true")
        + &rule("talk to the cat", "'score 10'", "")
        + &rule("use the rock", "'score 1'", "");
    let mut game =
        quest("o.@.c", &format!("{LONG}a = 'use'\n{rules}"), &animals("cat", 'c', "walk = 0\nrun = 0"));
    let mut scores = Vec::new();
    for (way, ticks) in [(Left, 1), (Right, 12), (Right, 1), (Left, 1), (Left, 40)] {
        hold(&mut game, &[way], ticks);
        tap(&mut game, A);
        scores.push(game.score());
    }
    assert_eq!(scores, [0, 100, 110, 110, 111]);
}

#[test]
fn a_button_with_nothing_to_use_still_sprints() {
    let [usual, using] = ["", "a = 'use'"].map(|key| {
        let mut game = quest("@.........", &format!("{LONG}{key}"), "");
        hold(&mut game, &[Right, A], 30);
        player(&game).position()
    });
    assert_eq!(usual, using);
}

#[test]
fn what_is_carried_can_be_given_up_for_something_else() {
    let game = "goals = 'carry a key'\ncarries = 'apple'\n".to_owned()
        + &rule("reach the rock", "'take 2 apples', 'give a key', 'give 2 bait'", "if = 'carry 2 apples'");
    for (tiles, outcome, left) in [("@p..o", None, 1), ("@pppo", Some(Won), 1)] {
        let mut game = quest(tiles, &game, &format!("{APPLES}[items.key]"));
        assert_eq!((finish(&mut game, &[Right]), game.carried(FIRST_ITEM)), (outcome, left));
    }
}

#[test]
fn a_game_is_lost_when_too_little_is_left_to_carry_but_not_while_a_rule_can_bring_more() {
    for (rules, outcome) in
        [(String::new(), Some(Lost)), (rule("reach rock", "'spawn an apple at ground'", ""), None)]
    {
        let game = format!("goals = 'carry 2 apples'\ncarries = 'apple'\n{rules}");
        let mut game = quest("o@p.#p", &game, &APPLES.replace("0.5", "0.5\nrots = 3"));
        assert_eq!(finish(&mut game, &[Right]), outcome);
    }
}

#[test]
fn a_hungry_player_eats_what_it_carries_by_itself_or_at_a_button() {
    let rest = format!("{APPLES}[player]\neats = 'apple'\nlife = {{ hunger = 10, starve = 1 }}");
    let hunger = |game: &Game| player(game).stimulus(Stimulus::Hunger).to_percent() / 10;
    let mut game = quest("@pp", &format!("{LONG}{}", scoring("eat an apple", "")), &rest);
    hold(&mut game, &[Right], 200);
    assert_eq!((game.score(), game.carried(FIRST_ITEM), hunger(&game)), (1, 1, 1));

    let mut game = quest("@pp", &format!("{LONG}b = 'eat'"), &rest);
    hold(&mut game, &[Right], 260);
    tap(&mut game, B);
    assert_eq!((game.carried(FIRST_ITEM), hunger(&game)), (1, 3));
    assert_eq!((finish(&mut game, &[]), game.ending().unwrap().0), (Some(Lost), "Too weak"));
}

#[test]
fn a_need_of_the_players_own_kills_until_a_rule_lowers_it_and_a_new_life_starts_with_half() {
    let rest = "[player]\nneeds.thirst = { rises = 4, kills = 1 }";
    let rules = rule("reach the water\", \"thirst is above 0.5", "'lower thirst'", "");
    let mut game = quest("@.~", &format!("goals = 'survive 20'\n{rules}"), rest);
    assert_eq!(finish(&mut game, &[Right]), Some(Won));
    let mut game = quest("@.~", &format!("goals = 'survive 20'\nlives = 2\n{rules}"), rest);
    for is_alive in [true, false] {
        while (player(&game).health().to_percent() > 0) == is_alive {
            hold(&mut game, &[], 1);
        }
    }
    assert!((50..53).contains(&player(&game).needs().next().unwrap().to_percent()));
    assert_eq!(finish(&mut game, &[]), Some(Lost));
}

#[test]
fn deeds_give_orders_and_move_feelings() {
    let rest = animals("dog", 'd', "obeys = true\ndamage = 1\nmemory = {}\nroam = 'still'")
        + "count = 40\n"
        + &animals("rat", 'r', STILL);
    let after = |deeds: &str| {
        let mut game = quest("@...d..r,", &format!("{LONG}{}", rule("day", deeds, "")), &rest);
        hold(&mut game, &[], 3);
        game
    };
    let dogs = |game: &Game, is_so: &dyn Fn(Creature<'_>) -> bool| {
        game.world().creatures().filter(|&one| is_so(one)).count()
    };
    for (deed, is_so) in [
        ("'order the dogs to follow me'", (|order| matches!(order, Order::Follow(_))) as fn(Order) -> bool),
        ("'order dogs to defend'", |order| matches!(order, Order::Defend(_))),
        ("'order dogs to stay'", |order| order == Order::Stay),
        (
            "'order dogs to go to the grass'",
            |order| matches!(order, Order::Go(to, _) if to.x.pixels() / 16 == 8),
        ),
        ("'order dogs to attack the rat'", |order| matches!(order, Order::Attack(_))),
        ("'order dogs to flee'", |order| matches!(order, Order::Flee(_))),
    ] {
        assert_eq!(dogs(&after(deed), &|dog| dog.order().is_some_and(is_so)), 40, "{deed}");
    }
    assert_eq!(animal(&after("'order dogs to stay', 'order dogs to roam'")).order(), None);
    assert!(
        animal(&after("\"raise the dogs' trust by 0.4\""))
            .acquaintances()
            .any(|(_, trust)| trust > Score::percent(85))
    );
    assert_eq!(after("'lower dog health'").world().population(SpeciesId::new(1)), 0);
}

#[test]
fn a_deed_wins_or_loses_with_its_own_words() {
    for (deed, outcome, card) in
        [("win: Home and dry", Won, "Home and dry"), ("lose: the ice broke", Lost, "The ice broke")]
    {
        let rules = rule("reach the water", &format!("'{deed}'"), "") + &rule("night", "'win'", "");
        let mut game = quest("@.~", &rules, "");
        assert_eq!((finish(&mut game, &[Right]), &*game.ending().unwrap().1), (Some(outcome), card));
    }
}

#[test]
fn a_door_that_waits_to_shut_gives_way_to_a_rule_that_fires_later_but_stands_earlier() {
    let rules = rule("survive 2", "'change the door to grass'", "")
        + &rule("survive 1", "'change the door to wall'", "");
    let mut game = quest("@...o", &format!("goals = 'reach rock'\nplaces.door = [0, 0]\n{rules}"), "");
    hold(&mut game, &[], 70);
    hold(&mut game, &[Right], 20);
    hold(&mut game, &[Left], 40);
    assert_eq!(player(&game).position().x.pixels() / 16, 0);
}

#[test]
fn the_bottom_bar_shows_the_task_that_last_moved() {
    let game = "goals = ['survive 600', 'gather 2 bushes', 'gather 2 apples']";
    let mut game = quest("@.p.*.p.*", game, APPLES);
    let mut shown: Vec<String> = Vec::new();
    for _ in 0..90 {
        hold(&mut game, &[Right], 1);
        shown.push(game.goal().unwrap().words.into());
    }
    shown.dedup();
    assert_eq!(shown, ["survive 600", "gather 2 apples", "gather 2 bushes", "survive 600"]);
    assert_eq!(game.tasks().map(|task| task.done).collect::<Vec<_>>(), [3, 2, 2]);
}

#[test]
fn a_snapshot_at_any_tick_keeps_what_rules_have_done() {
    let rules = rule("reach the grass", "'count visits', 'say: Soft.', 'spawn an apple at ground'", "")
        + &rule("have 2 visits", "'score 7', 'give an apple'", "once = true");
    let start = || quest("@.,.p", &format!("{LONG}counters = 'visits'\ncarries = 'apple'\n{rules}"), APPLES);
    let (mut game, mut hopping) = (start(), start());
    for tick in 0..400 {
        let buttons = [[Right, Left][tick / 70 % 2], [A, B, B][tick % 3]];
        hopping = restored(&hopping, start());
        [&mut game, &mut hopping].into_iter().for_each(|game| hold(game, &buttons, 1));
    }
    assert_eq!((game.score(), game.hash()), (7, hopping.hash()));
}

#[test]
fn a_rule_that_cannot_work_is_refused_with_its_line() {
    let rest = animals("wolf", 'w', "") + "[items.gem]";
    for (when, then, expected) in [
        ("reech the grass", "'save'", "5: unknown verb `reech` (did you mean `reach`?)"),
        ("the wulf is normal", "'save'", "5: unknown verb `wulf` (did you mean `wolf`?)"),
        ("the wolf", "'save'", "5: `the wolf` is not complete"),
        ("wolf hunger is above 70", "'save'", "5: `70` must be a share from 0 to 1"),
        ("wolf hunger is abve 0.7", "'save'", "5: unknown name `abve` (did you mean `above`?)"),
        ("trust is above 0.7", "'save'", "5: `trust is above 0.7` is not complete"),
        ("stage 2", "'save'", "5: `stage 2`: there is no such stage"),
        ("eat a gem", "'save'", "5: `eat a gem`: the player does not eat that"),
        ("day", "'count eggs'", "6: `eggs` means nothing here"),
        ("day", "'order the wolf to stay'", "6: `order the wolf to stay`: it takes no orders"),
        ("day", "'order the wolf'", "6: `order the wolf` is not complete"),
        ("day", "'play a tune'", "6: unknown name `tune` (use one of: click, thud"),
        ("day", "'say'", "6: `say` is not complete (write \"say [SPEAKER]: WORDS\")"),
        ("day", "'say Wren:'", "6: speech needs words"),
        ("day", "", "4: a rule needs `when` and `then`"),
    ] {
        let problem = check(compile(&text("@,w", &format!("{LONG}{}", rule(when, then, "")), &rest)).scene())
            .unwrap_err();
        let found = format!("{}: {problem} ({})", problem.line().unwrap(), problem.help().unwrap_or(""));
        assert!(found.starts_with(expected), "{when}\n{found}");
    }
    let many = text("@", &format!("{LONG}{}", scoring("day", "").repeat(51)), "");
    assert_eq!(
        check(compile(&many).scene()).unwrap_err().to_string(),
        "the game has more than the limit of 50 rules"
    );
}

#[test]
fn the_first_dawn_is_no_night() {
    let mut game = quest("@", "goals = 'night'", "[time]\nday = 20");
    assert_eq!((finish(&mut game, &[]), (game.now() + 15) / 30), (Some(Won), 10));
}

#[test]
fn what_only_an_if_asks_about_can_be_used_and_gathered() {
    for (asked, presses) in [("use the rock", true), ("gather a gem", false)] {
        let keys =
            format!("{LONG}a = 'use'\n{}", rule("reach the grass", "'win'", &format!("if = '{asked}'")));
        let mut game = quest("o@g.,", &keys, "[items.gem]\n[[spawn]]\nitem = 'gem'\nmarker = 'g'");
        hold(&mut game, &[Left], 9);
        tap(&mut game, if presses { A } else { B });
        assert_eq!(finish(&mut game, &[Right]), Some(Won), "{asked}");
    }
}
