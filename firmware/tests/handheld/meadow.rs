use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Action, Event};
use tinyfauna_firmware::Button::{A, B, Left, Right, X};
use tinyfauna_firmware::{BuiltIn, Buttons, Outcome};

use crate::players::Forager;
use crate::rig::{ERRAND, Game, built_in, hold, picture, session};

fn wins_in_twenty_seeds(is_careful: bool) -> usize {
    let scene = BuiltIn::find("meadow").unwrap().scene().unwrap();
    let mut trails_found = 0;
    let wins = (1..=20).filter(|&seed| {
        let (mut game, mut player) = (built_in("meadow", seed), Forager::new(scene, is_careful));
        while game.outcome().is_none() {
            let me = game.world().player(0).unwrap().id();
            game.tick_with(player.buttons(&game), |event| {
                trails_found += u32::from(matches!(event, Event::FoundTrail { owner, .. } if owner == me));
            });
        }
        let health = game.world().player(0).unwrap().health();
        println!(
            "seed {seed}: {:?} after {} s, score {}, health {}",
            game.outcome(),
            game.now() / 30,
            game.score(),
            health.to_percent()
        );
        let has_won = game.outcome() == Some(Outcome::Won);
        assert!(is_careful || has_won || health == Score::ZERO, "seed {seed}: the script got stuck");
        has_won
    });
    let wins = wins.count();
    println!("wolves took up its trail {trails_found} times");
    assert!(trails_found > 0);
    wins
}

#[test]
fn a_careful_player_wins_most_games() {
    let wins = wins_in_twenty_seeds(true);
    println!("the careful player won {wins} of 20");
    assert!(wins > 10, "won {wins} of 20");
}

#[test]
fn a_player_who_walks_straight_at_the_goal_is_caught_in_most_games() {
    let wins = wins_in_twenty_seeds(false);
    println!("the straight player won {wins} of 20");
    assert!(wins < 10, "won {wins} of 20");
}

#[test]
fn the_animals_hunt_graze_and_sleep_without_the_player() {
    let (mut game, mut kills, mut seen) = (built_in("meadow", 3), 0, Vec::new());
    assert!(game.world().size() >= (64, 64));
    for _ in 0..6000 {
        game.tick_with(Buttons::NONE, |event| kills += u32::from(matches!(event, Event::Died { .. })));
        seen.extend(game.world().creatures().map(|animal| animal.action()));
        seen.sort_by_key(|action| action.index());
        seen.dedup();
    }
    assert!(kills >= 2);
    for action in [Action::Attack, Action::Flee, Action::Eat, Action::Rest] {
        assert!(seen.contains(&action), "{action:?}");
    }
}

#[test]
fn gathering_and_getting_home_wins_with_points_for_time_and_health() {
    let mut game = session(ERRAND, 1);
    while game.score() == 0 {
        hold(&mut game, &[Right], 1);
    }
    assert_eq!((game.score(), game.outcome()), (100, None));
    while game.outcome().is_none() {
        hold(&mut game, &[Right], 1);
    }
    assert_eq!(game.outcome(), Some(Outcome::Won));
    assert_eq!(game.score(), 100 + 3 * ((300 - game.now()) / 30 + 100));
}

#[test]
fn home_does_not_count_without_the_food_and_night_ends_the_game() {
    let mut game = session(&ERRAND.replace("..@..%..H", "H.@......%"), 1);
    let day = picture(&game);
    hold(&mut game, &[Left], 299);
    assert_eq!(game.outcome(), None);
    hold(&mut game, &[Left], 1);
    assert_eq!(game.outcome(), Some(Outcome::Lost));
    assert!(game.world().light() < Score::percent(60));
    let green = |pixels: &[u16]| pixels.iter().map(|pixel| u32::from(pixel >> 5 & 63)).sum::<u32>();
    assert!(green(picture(&game).pixels()) < green(day.pixels()));
}

#[test]
fn the_world_ticks_on_after_the_end_and_the_result_stands() {
    let mut game = session(ERRAND, 1);
    hold(&mut game, &[Right], 200);
    let result = (game.outcome(), game.score());
    hold(&mut game, &[Left], 400);
    assert_eq!((game.now(), (game.outcome(), game.score())), (600, result));
    assert_eq!(result.0, Some(Outcome::Won));
}

#[test]
fn sprinting_beats_walking_and_walking_beats_sneaking() {
    let reached = |buttons: &[_]| {
        let mut game = built_in("meadow", 1);
        hold(&mut game, buttons, 20);
        game.world().player(0).unwrap().position().x
    };
    assert!(reached(&[Right, A]) > reached(&[Right]) && reached(&[Right]) > reached(&[Right, B]));
}

#[test]
fn each_press_throws_one_bait_ahead_until_they_run_out() {
    let baits = |game: &Game| game.world().baits().count();
    let mut game = session(ERRAND, 1);
    hold(&mut game, &[Right], 5);
    hold(&mut game, &[X], 10);
    assert_eq!(baits(&game), 1);
    let ahead = game.world().baits().next().unwrap() - game.world().player(0).unwrap().position();
    assert!((60..=68).contains(&ahead.x.pixels()), "{ahead:?}");
    for _ in 0..3 {
        hold(&mut game, &[], 1);
        hold(&mut game, &[X], 1);
    }
    assert_eq!(baits(&game), 2);
}

#[test]
fn bait_falls_short_of_a_wall() {
    let mut game = session(&ERRAND.replace("..@..%..H", "@.#..%..H"), 1);
    hold(&mut game, &[Right], 5);
    hold(&mut game, &[X], 1);
    assert!(game.world().baits().next().unwrap().x.pixels() < 32);
}

#[test]
fn a_wolf_shows_its_windup_and_misses_a_player_who_sprints_off() {
    let source = BuiltIn::find("meadow").unwrap().source();
    let wolf =
        source.split("[species.wolf]").nth(1).unwrap().lines().skip_while(|line| !line.starts_with("walk"));
    let wolf: Vec<_> = wolf.take_while(|line| !line.starts_with("senses")).collect();
    let pen = format!(
        "map.tiles = '..w..@..........'\nspawn = [{{ species = 'wolf', marker = 'w' }}]\n[species.wolf]\nattacks = ['player']\nsenses.view = 360\n{}",
        wolf.join("\n")
    );
    let mut game = session(&pen, 1);
    // The sign flashes with rays of the palette's yellow.
    let flashes = |game: &Game| picture(game).pixels().iter().filter(|&&pixel| pixel == 0xFEC9).count();

    while game.world().creatures().next().unwrap().windup_left().is_none() {
        assert!(game.now() < 300);

        hold(&mut game, &[], 1);
    }
    let (mut yellows, mut has_missed) = (Vec::new(), false);
    for _ in 0..9 {
        yellows.push(flashes(&game));
        game.tick_with(Buttons::from_iter([Right, A]), |event| {
            has_missed |= matches!(event, Event::Missed { .. })
        });
    }
    let changes = yellows.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 10).count();
    assert!(changes >= 3 && has_missed, "{yellows:?}");
    assert_eq!(game.world().player(0).unwrap().health(), Score::ONE);
}
