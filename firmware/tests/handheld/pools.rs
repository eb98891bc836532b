//! Whole games in which animals fill the world's room for calls, shots and items.

use tinyfauna_core::world::{Event, SpeciesId};
use tinyfauna_firmware::Button::{A, B, Down, Left, Right, X};
use tinyfauna_firmware::{BuiltIn, Button, Outcome};

use crate::rig::{Game, built_in, hold, session};

/// Holds each set of buttons for some ticks, and counts the events of a name that happen to one species.
fn count(game: &mut Game, script: &[(u32, &[Button])], species: SpeciesId, name: &str) -> usize {
    let members = game.world().creatures().filter(|one| one.species() == species);
    let members: Vec<_> = members.map(|one| one.id()).collect();
    let mut count = 0;
    for &(ticks, buttons) in script {
        for _ in 0..ticks {
            game.tick_with(buttons.iter().copied().collect(), |event: Event| {
                count += usize::from(event.name() == name && members.contains(&event.creature()));
            });
        }
    }
    count
}

/// The first species of a scene.
const PET: SpeciesId = SpeciesId::new(1);

#[test]
fn a_pet_answers_each_call_of_a_player_who_stands_still() {
    for name in ["heard", "finished"] {
        let mut game = session(include_str!("../cases/repeat_call.toml"), 1);
        assert_eq!(count(&mut game, &[(1, &[A][..]), (300, &[])].repeat(4), PET, name), 4, "{name}");
    }
}

fn shepherds_dog() -> SpeciesId {
    BuiltIn::find("shepherd").unwrap().scene().unwrap().find_species("dog").unwrap()
}

#[test]
fn the_shepherds_dog_answers_every_whistle() {
    let (mut game, dog) = (built_in("shepherd", 1), shepherds_dog());
    hold(&mut game, &[], 90);
    let scene = BuiltIn::find("shepherd").unwrap().scene().unwrap();
    let mut reactions = scene.species().nth(dog.index()).unwrap().own_reactions();
    let (come, _) = reactions.find(|&(_, name)| name == "come").unwrap();
    let id = game.world().creatures().find(|one| one.species() == dog).unwrap().id();
    let mut answers = 0;
    for tick in 0..360 {
        game.tick_with([B].into_iter().filter(|_| tick % 120 == 0).collect(), |event| {
            if let Event::Began { creature, reaction, .. } = event {
                answers += usize::from(creature == id && reaction == come);
            }
        });
    }
    assert_eq!(answers, 3);
}

#[test]
fn the_shepherds_dog_can_be_sent_again_while_it_barks() {
    let (mut game, dog) = (built_in("shepherd", 1), shepherds_dog());
    hold(&mut game, &[X], 1);
    while count(&mut game, &[(1, &[])], dog, "called") == 0 {
        assert!(game.now() < 300);
    }
    assert_eq!(count(&mut game, &[(5, &[]), (1, &[X]), (150, &[])], dog, "called"), 3);
}

#[test]
fn a_stolen_key_outlasts_any_number_of_logs() {
    let text = include_str!("../cases/key_vanishes.toml");
    for limits in ["", "[limits]\nitems = 2", "[limits]\nitems = 1"] {
        let mut game = session(&format!("{text}\n{limits}"), 1);
        for (ticks, buttons) in [(2400, &[][..]), (30, &[Down]), (150, &[Right]), (150, &[Left])] {
            hold(&mut game, buttons, ticks);
        }
        assert_eq!(game.outcome(), Some(Outcome::Won), "{limits}");
    }
}

#[test]
fn turrets_leave_the_player_room_to_shoot() {
    let text = include_str!("../cases/no_shot_left.toml");
    for limits in ["", "[limits]\nshots = 1"] {
        let mut game = session(&format!("{text}\n{limits}"), 1);
        hold(&mut game, &[], 150);
        hold(&mut game, &[A], 150);
        assert_eq!(game.outcome(), Some(Outcome::Won), "{limits}");
    }
}

#[test]
fn geese_never_drown_the_players_call() {
    let text = include_str!("../cases/no_call_left.toml");
    let heeds_the_geese = text.replace(r#"["goose"],range=32"#, r#"["goose","dog"],range=2000"#);
    assert_ne!(heeds_the_geese, text);
    for text in [text, &heeds_the_geese, &format!("{text}\n[limits]\ncalls = 0")] {
        for wait in 100..108 {
            let script = [(wait, &[][..]), (1, &[A]), (60, &[])];
            assert_eq!(count(&mut session(text, 1), &script, PET, "finished"), 1, "after {wait} ticks");
        }
    }
}
