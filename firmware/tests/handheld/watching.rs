//! A scene with no player.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_firmware::Button::{A, B, Left, X};

use crate::rig::{Game, Rig, hold, part, picture, restored, session};

const BLUE: u16 = 0x001F;
const RED: u16 = 0xF800;

/// A blue fox and a red sheep, which roam too far apart to be seen together.
fn plain() -> Game {
    let row = format!("{0}#{0}\n", ".".repeat(40));
    let text = format!(
        r##"map.tiles = """{}"""
        species.fox = {{ tint = "#0000ff", walk = 12 }}
        species.sheep = {{ tint = "#ff0000", walk = 12 }}
        spawn = [{{ species = "fox", at = [20, 30] }}, {{ species = "sheep", at = [60, 30] }}]"##,
        row.repeat(60)
    );
    session(&text, 1)
}

fn is_in_the_middle(game: &Game, color: u16) -> bool {
    part(&picture(game), 100..140, 80..120).contains(&color)
}

#[test]
fn the_view_follows_an_animal_and_a_passes_it_to_the_next_species() {
    let mut game = plain();
    for color in [BLUE, RED, BLUE] {
        for _ in 0..3 {
            hold(&mut game, &[], 50);
            assert!(is_in_the_middle(&game, color), "at {}", game.now());
        }
        hold(&mut game, &[A], 1);
    }
    let mut twin = restored(&game, plain());
    hold(&mut twin, &[], 60);
    assert!(is_in_the_middle(&twin, RED));
}

#[test]
fn the_arrows_free_the_view_and_a_takes_up_the_nearest_animal() {
    let mut game = plain();
    hold(&mut game, &[], 60);
    hold(&mut game, &[Left], 20);
    hold(&mut game, &[], 30);
    assert!(!is_in_the_middle(&game, BLUE));
    hold(&mut game, &[A], 40);
    assert!(is_in_the_middle(&game, BLUE));
}

#[test]
fn after_a_death_the_view_lingers_and_then_finds_another() {
    let mut game = plain();
    hold(&mut game, &[], 60);
    let fox = game.world().creatures().next().unwrap().id();
    game.world_mut().set_stimulus(fox, Stimulus::Health, Score::ZERO).unwrap();
    hold(&mut game, &[], 20);
    let ground = picture(&game);
    hold(&mut game, &[], 20);
    assert!(picture(&game) == ground);
    hold(&mut game, &[], 70);
    assert!(is_in_the_middle(&game, RED));
}

#[test]
fn x_and_b_change_its_speed() {
    let mut rig = Rig::new();
    rig.app.play(plain());
    let speeds = [X, X, B].map(|button| {
        rig.press(button);
        rig.ticks.clear();
        rig.hold(&[], 1);
        rig.ticks.len()
    });
    assert_eq!(speeds, [2, 4, 2]);
}
