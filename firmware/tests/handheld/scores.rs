//! Best scores, however a game is left and however many there are.

use tinyfauna_firmware::Button::{A, B, Right, Y};
use tinyfauna_firmware::storage::Ram;
use tinyfauna_firmware::{BuiltIn, Buttons, Frame, Screen};

use crate::herder::Herder;
use crate::players::{Forager, gunner};
use crate::rig::{ERRAND, Game, Rig, built_in, packed, session};
use crate::thief::Thief;

fn errand(name: &str) -> String {
    ERRAND.replace("\"errand\"", &format!("\"{name}\""))
}

/// Sixteen scenes whose names are as long as can be, and differ only at the end.
fn full_pack(series: char) -> (Vec<String>, Vec<u8>) {
    let names: Vec<_> = (10..26).map(|number| format!("{}{series}{number}", "x".repeat(61))).collect();
    let texts: Vec<_> = names.iter().map(|name| errand(name)).collect();
    (names, packed(&texts.iter().map(String::as_str).collect::<Vec<_>>()))
}

/// What a handheld shows, when it is switched on, for the last item of a path of menus. That has any best score.
fn listing(pack: &[u8], flash: &Ram, path: &[&str]) -> Box<Frame> {
    let mut rig = Rig::boot(pack, flash.clone());
    path.iter().for_each(|label| _ = rig.choose(label));
    rig.press(B);
    rig.picture()
}

fn win_all(pack: &[u8], names: &[String], flash: Ram) -> Ram {
    let mut rig = Rig::boot(pack, flash);
    rig.choose("Your scenes");
    for name in names {
        rig.start(&[name]);
        rig.hold(&[Right], 200);
        assert_eq!(rig.app.screen(), Screen::Ended);
        rig.choose("Quit");
    }
    rig.flash
}

/// Plays each of the title's games until it has a score, and quits.
fn score_in_built_in_games() -> Ram {
    let scene = |name| BuiltIn::find(name).unwrap().scene().unwrap();
    let mut forager = Forager::new(scene("meadow"), true);
    let (mut thief, mut herder) = (Thief::new(scene("keep"), true), Herder::new(scene("shepherd"), true));
    type Player<'a> = &'a mut dyn FnMut(&Game) -> Buttons;
    let players: [(&str, Player<'_>); 5] = [
        ("meadow", &mut |game| forager.buttons(game)),
        ("swarm", &mut gunner),
        ("life", &mut |_| Buttons::NONE),
        ("keep", &mut |game| thief.buttons(game)),
        ("shepherd", &mut |game| herder.buttons(game)),
    ];
    let mut rig = Rig::new();
    for (name, player) in players {
        rig.app.play(built_in(name, 1));
        while rig.game().score() == 0 {
            assert_eq!(rig.app.screen(), Screen::Playing, "{name}");
            rig.frame(player(rig.game()));
        }
        rig.press(Y);
        rig.choose("Quit");
    }
    rig.flash
}

#[test]
fn every_built_in_game_and_every_game_of_several_full_packs_keeps_its_score() {
    let packs: Vec<_> = ('a'..='g').map(full_pack).collect();
    let mut flash = score_in_built_in_games();
    let titles = |flash: &Ram| ["Meadow", "Shepherd"].map(|game| listing(&[], flash, &[game]));
    let built_in_bests = titles(&flash);
    assert!(built_in_bests != titles(&Ram::new()));
    // A win that is no better than the best writes nothing.
    let has_every_score =
        |flash: &Ram, (names, pack): &(Vec<String>, Vec<u8>)| win_all(pack, names, flash.clone()) == *flash;
    for (names, pack) in &packs[..5] {
        flash = win_all(pack, names, flash);
    }
    assert!(packs[..5].iter().all(|pack| has_every_score(&flash, pack)));

    // Past a hundred, the packs that were replaced longest ago make room.
    for (names, pack) in &packs[5..] {
        flash = win_all(pack, names, flash);
    }
    assert!(
        !has_every_score(&flash, &packs[0]) && packs[2..].iter().all(|pack| has_every_score(&flash, pack))
    );
    assert!(titles(&flash) == built_in_bests);
}

#[test]
fn a_score_outlasts_power_off_in_the_pause_menu() {
    let mut rig = Rig::new();
    rig.start(&["Life"]);
    rig.hold(&[], 100);
    rig.press(Y);
    let paused = listing(&[], &rig.flash, &["Life"]);
    rig.choose("Quit");
    assert!(paused == listing(&[], &rig.flash, &["Life"]) && paused != listing(&[], &Ram::new(), &["Life"]));
}

#[test]
fn a_guest_that_is_replaced_or_taken_out_in_mid_game_keeps_its_score_for_the_pack() {
    let pack = packed(&[ERRAND]);
    let path = ["Your scenes", "errand"];
    let endings: [fn(&mut Rig<'_>); 3] = [
        |rig| rig.app.play(session(&errand("other"), 1)),
        |rig| assert!(rig.app.take_session().is_some()),
        |rig| rig.app.save(&mut rig.flash).unwrap(),
    ];
    for ending in endings {
        let mut rig = Rig::new();
        rig.app.play(session(ERRAND, 1));
        rig.hold(&[Right], 40);
        assert_eq!((rig.game().score(), rig.game().outcome()), (100, None));
        ending(&mut rig);
        rig.hold(&[], 1);
        assert!(listing(&pack, &rig.flash, &path) != listing(&pack, &Ram::new(), &path));
    }
}

#[test]
fn a_built_in_scene_in_a_pack_shows_its_score_there() {
    let scene = BuiltIn::find("life").unwrap().scene().unwrap();
    let mut pack = vec![0; tinyfauna_firmware::pack::len(&[scene])];
    tinyfauna_firmware::pack::write(&[scene], &mut pack).unwrap();
    let (mut rig, path) = (Rig::boot(&pack, Ram::new()), ["Your scenes", "life"]);
    rig.start(&path);
    rig.hold(&[], 100);
    rig.press(Y);
    rig.choose("Quit");
    assert!(listing(&pack, &rig.flash, &path) != listing(&pack, &Ram::new(), &path));
}

#[test]
fn two_handhelds_on_one_save_keep_each_others_settings() {
    let (mut first, mut second, mut alone) = (Rig::new(), Rig::new(), Rig::new());
    let change = |rig: &mut Rig<'_>, setting| {
        rig.choose("Options");
        rig.choose(setting);
        rig.press(B);
    };
    change(&mut first, "Sound");
    second.flash = first.flash;
    change(&mut second, "Brightness");
    change(&mut alone, "Sound");
    change(&mut alone, "Brightness");
    let outputs = [second.flash, alone.flash, Ram::new()].map(|flash| Rig::boot(&[], flash).press(A));
    assert!(outputs[0] == outputs[1] && outputs[0] != outputs[2]);
}
