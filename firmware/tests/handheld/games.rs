//! `swarm`, `life` and the lessons.

use tinyfauna_core::math::{Angle, Score};
use tinyfauna_core::world::{Action, SpeciesId};
use tinyfauna_firmware::Button::{A, Down, Left, Right, Up, Y};
use tinyfauna_firmware::{BOARD_WORDS, BuiltIn, Outcome, check, pack};

use crate::players::gunner;
use crate::rig::{Game, built_in, hold, picture, session};

fn is_alive(game: &Game) -> bool {
    game.world().player(0).unwrap().health() > Score::ZERO
}

#[test]
fn every_built_in_scene_is_valid_and_fits_the_boards() {
    let names: Vec<_> = BuiltIn::ALL.iter().map(|scene| scene.name()).collect();
    assert_eq!(
        names[..9],
        ["meadow", "swarm", "life", "keep", "shepherd", "village", "pup", "savanna", "chase"]
    );
    for built_in in BuiltIn::ALL {
        let scene = built_in.scene().unwrap();
        assert_eq!(check(scene), Ok(()), "{}", built_in.name());
        assert_eq!(
            pack::fits(scene, BOARD_WORDS).is_ok(),
            built_in.name() != "throng",
            "{}",
            built_in.name()
        );
        assert_eq!(crate::rig::compile(built_in.source()).bytes(), built_in.bytes());
    }
}

#[test]
fn a_wave_flies_in_and_takes_up_its_formation() {
    let mut game = built_in("swarm", 1);
    hold(&mut game, &[], 50);
    assert_eq!(game.world().creatures().count(), 0);
    hold(&mut game, &[], 170);
    let in_formation = game.world().creatures().filter(|ship| ship.action() == Action::Formation).count();
    assert_eq!(game.world().creatures().count(), 12);
    assert!(in_formation >= 6, "{in_formation} are in formation");
}

#[test]
fn the_players_shots_go_straight_up_however_it_moves() {
    let mut game = built_in("swarm", 1);
    hold(&mut game, &[Left, Down, A], 15);
    assert!(game.world().shots().count() >= 2);
    assert!(game.world().shots().all(|shot| shot.heading() == -Angle::QUARTER));
    hold(&mut game, &[Up], 40);
    assert!(game.world().player(0).unwrap().position().y.pixels() > 150);
}

#[test]
fn a_player_who_sits_still_loses_three_lives_and_then_the_game() {
    let (mut game, mut deaths) = (built_in("swarm", 1), 0);
    while game.outcome().is_none() && game.now() < 20_000 {
        let was_alive = is_alive(&game);
        hold(&mut game, &[], 1);
        deaths += u32::from(was_alive && !is_alive(&game));
    }
    assert_eq!((game.outcome(), deaths), (Some(Outcome::Lost), 3));
}

#[test]
fn swarm_can_be_won_by_a_player_who_dodges() {
    let results: Vec<_> = (1..=20)
        .map(|seed| {
            let mut game = built_in("swarm", seed);
            while game.outcome().is_none() {
                assert!(game.now() < 30_000, "seed {seed} never ends");
                game.tick(gunner(&game));
            }
            (game.outcome() == Some(Outcome::Won), game.score(), game.now() / 30)
        })
        .collect();
    println!("won, score, seconds: {results:?}");
    // Six waves of ships, each wave's bonus, and at least one life.
    let full_score = 60 * 50 + 42 * 100 + 30 * 150 + 6 * 500 + 1000;
    assert!(results.iter().any(|result| result.0));
    assert!(results.iter().all(|&(won, score, _)| won == (score >= full_score)));
}

pub(crate) const POND: &str = r#"
version = 1
name = "pond"
game.mode = "life"
map.tiles = """
.........
.........
........."""
species.frog = { life = { lifespan = 10 } }
spawn = [{ species = "frog", count = 2 }]
"#;

#[test]
fn lifes_cursor_steps_stays_on_the_map_and_drops_food() {
    let mut game = session(POND, 1);
    let bait_tile =
        |game: &Game| game.world().baits().last().map(|at| (at.x.pixels() / 16, at.y.pixels() / 16));
    hold(&mut game, &[Right], 3);
    hold(&mut game, &[A], 1);
    assert_eq!(bait_tile(&game), Some((5, 1)));
    hold(&mut game, &[Left, Up], 20);
    hold(&mut game, &[A], 1);
    assert_eq!(bait_tile(&game), Some((0, 0)));
}

#[test]
fn life_scores_the_seconds_until_a_species_dies_out() {
    let mut game = session(POND, 1);
    while game.world().population(SpeciesId::new(1)) > 0 {
        assert_eq!(game.outcome(), None);
        hold(&mut game, &[], 1);
    }
    let seconds = (game.now() - 1) / 30;
    hold(&mut game, &[], 100);
    assert_eq!((game.outcome(), game.score()), (Some(Outcome::Lost), seconds));
}

#[test]
fn life_counts_and_graphs_any_number_of_species_in_turn() {
    let start = |last: u32| {
        let kinds = (1..=20).map(|kind| {
            let count = if kind == 20 { last } else { 1 };
            format!("[species.s{kind}]\nroam = 'still'\n[[spawn]]\nspecies = 's{kind}'\nat = [0, 0]\ncount = {count}\n")
        });
        session(
            &format!("game.mode = 'life'\nmap.tiles = '{}'\n{}", ".".repeat(60), kinds.collect::<String>()),
            1,
        )
    };
    let (mut few, mut more) = (start(1), start(2));
    let differs = (0..21).map(|_| {
        [&mut few, &mut more].into_iter().for_each(|game| hold(game, &[], 256));
        let [few, more] = [&few, &more].map(|game| crate::rig::part(&picture(game), 0..46, 192..240));
        few != more
    });
    assert_eq!(differs.filter(|&differs| differs).count(), 3);
    assert_eq!((few.outcome(), few.score()), (None, 21 * 256 / 30));
    assert!(picture(&crate::rig::restored(&few, start(1))) == picture(&few));
}

#[test]
fn a_lessons_player_comes_back_after_dying() {
    let text = r#"
        version = 1
        map.tiles = "@..w"
        species.wolf = { attacks = ["player"], damage = 1, senses.view = 360 }
        spawn = [{ species = "wolf", marker = "w" }]"#;
    let mut game = session(text, 1);
    while is_alive(&game) {
        assert!(game.now() < 300);
        hold(&mut game, &[], 1);
    }
    let lay = (1..100).find(|_| {
        hold(&mut game, &[], 1);
        is_alive(&game)
    });
    assert_eq!((lay, game.outcome()), (Some(60), None));
}

#[test]
fn the_arrows_pan_a_lesson_that_has_no_player() {
    let text = format!("version = 1\nmap.tiles = \"{}\"", "T..,o".repeat(8));
    let (mut still, mut panned) = (session(&text, 1), session(&text, 1));
    hold(&mut still, &[], 5);
    hold(&mut panned, &[Right], 5);
    assert!(picture(&still) != picture(&panned));
    assert_eq!(still.world().hash(), panned.world().hash());
    assert_ne!(still.hash(), panned.hash());
}

#[test]
fn a_session_ignores_the_pause_button() {
    let (mut plain, mut paused) = (built_in("meadow", 1), built_in("meadow", 1));
    hold(&mut plain, &[], 5);
    hold(&mut paused, &[Y], 5);
    assert_eq!(plain.hash(), paused.hash());
}
