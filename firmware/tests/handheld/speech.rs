//! Pages of speech, and endings.

use tinyfauna_firmware::Button::{A, B, Right};
use tinyfauna_firmware::Outcome::{Lost, Won};
use tinyfauna_firmware::storage::Ram;

use crate::quests::{animals, finish, quest, text};
use crate::rig::{Game, Rig, hold, packed, picture, session};
use crate::rules::{rule, tap};

/// Turns pages until there is none, and gives each with its speaker.
pub(crate) fn read(game: &mut Game) -> Vec<String> {
    let mut pages = Vec::new();
    while let Some(page) = game.page() {
        pages.push(format!("{}: {}", page.speaker, page.words));
        tap(game, A);
    }
    pages
}

#[test]
fn the_world_stands_still_until_the_last_page_is_turned() {
    let game =
        format!("goals = 'survive 2'\n{}", rule("day", "'say Wren: Hello: there', 'say: It rains.'", ""));
    let mut game = quest("@....h", &game, &animals("hen", 'h', ""));
    hold(&mut game, &[], 1);
    let world = game.world().hash();
    hold(&mut game, &[Right, B], 300);
    assert_eq!((game.world().hash(), game.now(), game.outcome()), (world, 301, None));
    assert_eq!(read(&mut game), ["Wren: Hello: there", ": It rains."]);
    assert_eq!((finish(&mut game, &[]), game.world().now()), (Some(Won), 60));
}

#[test]
fn a_held_button_turns_no_page() {
    let mut game =
        quest("@.", &format!("goals = 'survive 2'\n{}", rule("day", "'say: One', 'say: Two'", "")), "");
    hold(&mut game, &[A], 100);
    assert_eq!(read(&mut game), [": One", ": One", ": Two"]);
}

#[test]
fn long_speech_is_shared_among_pages_at_its_sentences_and_loses_no_word() {
    let long =
        "Жил-был у бабушки серенький козлик, и ушёл он в лес. Árvíztűrő tükörfúrógép și țară. ".repeat(3);
    let mut game = quest(
        "@.",
        &format!("goals = 'survive 2'\n{}", rule("day", &format!("'say Бабушка: {long}'"), "")),
        "",
    );
    hold(&mut game, &[], 1);
    let pages = read(&mut game);
    let words: Vec<_> = pages.iter().map(|page| page.strip_prefix("Бабушка: ").unwrap()).collect();
    assert_eq!(words.join(" "), long.trim());
    assert!(words.len() > 3 && words.iter().all(|page| page.ends_with('.')), "{words:?}");
}

#[test]
fn a_game_may_have_far_more_than_8_kib_of_speech() {
    let lines = |rule: usize| {
        (0..16).map(move |line| format!("{rule} {line} {}", "word ".repeat(12)).trim().to_owned())
    };
    let speech = |number| lines(number).map(|line| format!("'say Wren: {line}',")).collect::<String>();
    let rules: String =
        (1..=40).map(|number| rule(&format!("survive {number}"), &speech(number), "")).collect();
    let mut game = quest("@.", &format!("goals = 'survive 41'\n{rules}"), "");
    let mut pages = Vec::new();
    while game.outcome().is_none() {
        hold(&mut game, &[], 1);
        pages.extend(read(&mut game));
    }
    assert!(pages.iter().map(String::len).sum::<usize>() > 40_000);
    assert!(pages.into_iter().eq((1..=40).flat_map(lines).map(|line| format!("Wren: {line}"))));
}

#[test]
fn speech_comes_in_the_order_in_which_it_was_set_off() {
    let rules = rule("have 1 bell", "'say: Third'", "")
        + &rule("day", "'say: First', 'count bell', 'say: Second'", "");
    let mut game = quest("@.", &format!("goals = 'survive 9'\ncounters = 'bell'\n{rules}"), "");
    hold(&mut game, &[], 1);
    assert_eq!(read(&mut game), [": First", ": Second", ": Third"]);
}

#[test]
fn an_ending_has_its_own_pages_before_its_card() {
    let rules = rule("won", "'say: Hooray'", "") + &rule("the game is lost", "'say: Alas'", "");
    for (buttons, pages, outcome) in
        [(&[Right][..], &[": There", ": Hooray"][..], Won), (&[], &[": Alas"], Lost)]
    {
        let mut game =
            quest("@..o", &format!("goals = 'reach rock'\nthen = 'say: There'\ntime = 3\n{rules}"), "");
        assert_eq!(finish(&mut game, buttons), None);
        assert_eq!(read(&mut game), pages);
        assert_eq!(game.outcome(), Some(outcome));
    }
}

#[test]
fn a_pack_and_a_session_alone_show_the_same_words() {
    let scene = |words: &str| {
        text("@.", &format!("goals = 'survive 9'\n{}", rule("day", &format!("'say Wren: {words}'"), "")), "")
    };
    let [hello, other] = ["Привет", "Пока"].map(|words| {
        let mut game = session(&scene(words), 1);
        hold(&mut game, &[], 3);
        picture(&game)
    });
    let pack = packed(&[&scene("Привет")]);
    let mut rig = Rig::boot(&pack, Ram::new());
    rig.start(&["Your scenes", "test"]);
    assert!(rig.picture() == hello && hello != other);
}
