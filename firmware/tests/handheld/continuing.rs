//! Leaving a game, and taking it up again after the power has been off.

use tinyfauna_core::Envelope;
use tinyfauna_core::world::ItemId;
use tinyfauna_firmware::Button::{A, B, Right, Up, X, Y};
use tinyfauna_firmware::Screen;
use tinyfauna_firmware::storage::{GameId, GameLog, MemoryFlash, Ram, SavedGames, WithGames};

use crate::quests::{animals, text};
use crate::rig::{Rig, packed};
use crate::rules::rule;

type Flash = WithGames<Ram, GameLog<MemoryFlash<Vec<u8>>>>;

fn blank() -> Flash {
    WithGames { saves: Ram::new(), games: GameLog(MemoryFlash(vec![0xFF; 496 << 10])) }
}

fn ids(flash: &mut Flash) -> Vec<GameId> {
    let mut ids = Vec::new();
    flash.games.list(&mut |id| ids.push(id));
    ids
}

/// It saves at the grass, is won at the rock, and is lost after ten seconds.
fn walk(words: &str, hen: &str) -> String {
    let game =
        format!("goals = 'reach the rock: {words}'\ntime = 10\n{}", rule("reach the grass", "'save'", ""));
    text("@..,.....o.h", &game, &animals("hen", 'h', hen))
}

/// Plays the pack's scene for half a second, and pauses.
fn played(pack: &[u8], flash: Flash) -> Rig<'_, Flash> {
    let mut rig = Rig::boot(pack, flash);
    rig.start(&["Your scenes", "test"]);
    rig.hold(&[Right], 15);
    rig.press(Y);
    rig
}

fn chosen(pack: &[u8], flash: Flash) -> Rig<'_, Flash> {
    let mut rig = Rig::boot(pack, flash);
    rig.choose("Your scenes");
    rig.choose("test");
    rig
}

#[test]
fn every_game_goes_on_after_a_reboot_exactly_as_it_would_have() {
    let mut flash = blank();
    let games = ["Savanna", "Pup", "Village", "Shepherd", "Keep", "Life", "Swarm", "Meadow"];
    let expected = games.map(|name| {
        let mut rig = Rig::boot(&[], flash.clone());
        rig.start(&[name]);
        (0..9).for_each(|_| _ = rig.press(A));
        rig.hold(&[Up, A], 100);
        rig.press(Y);
        flash = rig.flash.clone();
        rig.press(A);
        rig.hold(&[Right], 100);
        rig.game().hash()
    });
    for (name, hash) in games.into_iter().zip(expected) {
        let mut rig = Rig::boot(&[], flash.clone());
        rig.choose(name);
        assert!(rig.press(A).continued(), "{name}");
        rig.hold(&[Right], 100);
        assert_eq!(rig.game().hash(), hash, "{name}");
    }
}

#[test]
fn the_title_opens_on_a_game_that_can_be_continued_and_a_lesson_is_not_one() {
    let mut rig = Rig::boot(&[], blank());
    for path in [&["Keep"][..], &["Lessons", "chase"]] {
        rig.start(path);
        rig.press(Y);
        rig.choose("Quit");
    }
    assert_eq!(ids(&mut rig.flash).len(), 1);
    assert_eq!(Rig::boot(&[], rig.flash).app.highlighted(), Some("Keep"));
}

#[test]
fn a_new_game_takes_the_saved_ones_place_only_when_it_is_saved_itself() {
    let pack = packed(&[&walk("Go", "")]);
    let flash = played(&pack, blank()).flash;
    let mut rig = chosen(&pack, flash.clone());
    assert_eq!(rig.game().now(), 16);
    rig.press(X);
    assert_eq!((rig.app.screen(), rig.game().now(), &rig.flash), (Screen::Playing, 1, &flash));
    rig.press(Y);
    assert_eq!(chosen(&pack, rig.flash).game().now(), 1);
}

#[test]
fn pausing_twice_at_one_tick_writes_once() {
    let pack = packed(&[&walk("Go", "")]);
    let mut rig = played(&pack, blank());
    let flash = rig.flash.clone();
    rig.frame(A.into());
    rig.frame(Y.into());
    rig.app.save(&mut rig.flash).unwrap();
    assert!(rig.app.screen() == Screen::Paused && rig.flash == flash);
}

#[test]
fn a_lost_game_goes_back_to_where_a_rule_saved_it_and_a_won_one_is_forgotten() {
    let pack = packed(&[&walk("Go", "")]);
    let mut rig = Rig::boot(&pack, blank());
    rig.start(&["Your scenes", "test"]);
    rig.hold(&[Right], 50);
    rig.hold(&[], 300);
    assert_eq!((rig.app.screen(), rig.app.highlighted()), (Screen::Ended, Some("Continue")));
    rig.start(&["Continue"]);
    assert_eq!((rig.game().outcome(), rig.game().now() / 10), (None, 2));
    rig.hold(&[Right], 150);
    assert_eq!((rig.app.highlighted(), ids(&mut rig.flash)), (Some("New seed"), vec![]));
}

#[test]
fn a_save_outlasts_new_words_and_tuning() {
    let (old, new) = (packed(&[&walk("Go", "")]), packed(&[&walk("Walk on", "run = 99")]));
    let rig = chosen(&new, played(&old, blank()).flash);
    assert_eq!((rig.app.screen(), rig.game().now()), (Screen::Intro, 16));
}

#[test]
fn a_save_that_no_longer_suits_is_told_of_and_kept_beside_the_new_one() {
    let scene = walk("Go", "");
    let old = packed(&[&scene]);
    for edited in [
        scene.replace(".o.", "..o"),
        scene.replace("'save'", "'save', 'score 1'"),
        scene.clone() + "count = 2",
    ] {
        let new = packed(&[&edited]);
        let mut rig = chosen(&new, played(&old, blank()).flash);
        assert_eq!(rig.app.screen(), Screen::Message);
        for button in [B, A, Right, Y] {
            rig.press(button);
        }
        assert_eq!([&old, &new].map(|pack| chosen(pack, rig.flash.clone()).game().now()), [16, 3]);
    }
}

#[test]
fn a_newer_programs_save_is_never_written_over_and_a_damaged_one_is() {
    let pack = packed(&[&walk("Go", "")]);
    let mut newer = [0; 32];
    Envelope { magic: *b"TFGS", version: 99 }.seal_measured(&mut newer, |_| Ok(16)).unwrap();
    for (bytes, is_kept) in [(newer, true), ([7; 32], false)] {
        let mut flash = played(&pack, blank()).flash;
        let id = ids(&mut flash)[0];
        flash.games.write(id, bytes.len(), &|out| out(&bytes)).unwrap();
        let mut rig = chosen(&pack, flash);
        assert_eq!(rig.app.screen(), Screen::Message);
        for button in [A, A, Y] {
            rig.press(button);
        }
        assert_eq!((rig.app.screen(), rig.flash.games.read(id) == Some(&bytes)), (Screen::Paused, is_kept));
    }
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_plays_on() {
    let pack = packed(&[&walk("Go", "")]);
    let mut rig = played(&pack, WithGames { games: GameLog(MemoryFlash(Vec::new())), ..blank() });
    assert_eq!(rig.app.screen(), Screen::Message);
    rig.press(A);
    rig.choose("Resume");
    assert_eq!(rig.game().now(), 17);
}

#[test]
fn a_stored_game_of_the_village_is_continued_in_its_night() {
    let (pack, mut flash) = (packed(&[include_str!("../fixtures/v3-village.toml")]), blank());
    let stored = include_bytes!("../fixtures/v3-village.games");
    flash.games.0.0[..stored.len()].copy_from_slice(stored);
    let mut rig = Rig::boot(&pack, flash);
    rig.choose("Your scenes");
    rig.choose("village");
    let (game, goal) = (rig.game(), rig.game().goal().unwrap());
    let carried: Vec<_> = (2..5).map(|kind| game.carried(ItemId::new(kind))).collect();
    assert_eq!((game.now(), goal.stage, goal.done, game.score()), (16040, 7, 100, 3200));
    assert_eq!((carried, game.world().creatures().count()), (vec![2, 1, 0], 26));
    assert!(rig.press(A).continued());
    rig.hold(&[], 300);
    assert_eq!(rig.game().goal().unwrap().done, 110);
}
