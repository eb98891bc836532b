//! Care wins each game, and playing blind does not.

use tinyfauna_firmware::Button::{A, Left, Right};
use tinyfauna_firmware::{BuiltIn, Buttons, Outcome};

use crate::herder::Herder;
use crate::players::gunner;
use crate::rig::{Game, built_in};
use crate::thief::Thief;
use crate::trainer::{Method, Trainer};
use crate::villager::{self, Job, Villager};

/// A game that is not over in twenty minutes counts as lost.
const LONGEST: u32 = 20 * 60 * 30;

/// How many of some seeds a player wins. It prints how each went.
fn wins<P: FnMut(&Game) -> Buttons>(name: &str, seeds: u32, mut player: impl FnMut(u32) -> P) -> usize {
    let won = (1..=seeds).filter(|&seed| {
        let (mut game, mut play) = (built_in(name, seed), player(seed));
        while game.outcome().is_none() && game.now() < LONGEST {
            let buttons = play(&game);
            game.tick(buttons);
        }
        let goal = game
            .goal()
            .map_or(String::new(), |goal| format!(", at {}/{} of `{}`", goal.done, goal.needed, goal.words));
        println!(
            "seed {seed}: {:?} after {} s with {} points{goal}",
            game.outcome(),
            game.now() / 30,
            game.score()
        );
        game.outcome() == Some(Outcome::Won)
    });
    let won = won.count();
    println!("{name}: won {won} of {seeds}");
    won
}

fn thief_wins(is_careful: bool) -> usize {
    wins("keep", 20, |_| {
        let mut thief = Thief::new(scene("keep"), is_careful);
        move |game: &Game| thief.buttons(game)
    })
}

fn herder_wins(is_careful: bool) -> usize {
    wins("shepherd", 20, |_| {
        let mut herder = Herder::new(scene("shepherd"), is_careful);
        move |game: &Game| herder.buttons(game)
    })
}

fn villager_wins(jobs: fn(u32) -> Vec<Job>) -> usize {
    wins("village", 20, |seed| {
        let mut villager = Villager::new(scene("village"), jobs(seed));
        move |game: &Game| villager.buttons(game)
    })
}

fn scene(name: &str) -> tinyfauna_core::world::Scene<'static> {
    BuiltIn::find(name).unwrap().scene().unwrap()
}

#[test]
fn a_thief_who_keeps_out_of_sight_mostly_gets_the_crown() {
    assert!(thief_wins(true) > 10);
}

#[test]
fn a_thief_who_heeds_no_guard_almost_never_does() {
    assert!(thief_wins(false) <= 1);
}

#[test]
fn a_shepherd_who_sends_the_dog_at_wolves_mostly_keeps_the_flock() {
    assert!(herder_wins(true) > 10);
}

#[test]
fn a_shepherd_who_heeds_no_wolf_almost_never_does() {
    assert!(herder_wins(false) <= 1);
}

#[test]
fn a_villager_who_listens_mostly_wins_whichever_task_comes_first() {
    assert!(villager_wins(villager::careful) > 14);
}

#[test]
fn a_villager_who_runs_at_each_task_almost_never_does() {
    assert!(villager_wins(|_| Vec::new()) <= 1);
}

#[test]
fn nor_does_one_who_does_the_tasks_and_then_only_rings_the_bell() {
    assert!(villager_wins(villager::noisy) <= 1);
}

#[test]
fn a_gunner_who_aims_and_dodges_mostly_beats_the_swarm() {
    assert!(wins("swarm", 20, |_| gunner) > 10);
}

#[test]
fn holding_fire_and_swinging_beats_the_swarm_less_than_once_in_twenty() {
    for ticks in [10, 20, 30, 45, 60, 90] {
        let swing = |game: &Game| {
            Buttons::from(A).with([Left, Right][((game.now() + ticks / 2) / ticks % 2) as usize])
        };
        let won = wins("swarm", 40, |_| swing);
        assert!(won < 2, "turning every {ticks} ticks won {won} of 40");
    }
}

fn trainer_wins(method: Method) -> usize {
    wins("pup", 20, |seed| {
        let mut trainer = Trainer::new(scene("pup"), method, seed);
        move |game: &Game| trainer.buttons(game)
    })
}

#[test]
fn a_consistent_trainer_teaches_the_pup_and_gets_to_grans() {
    assert!(trainer_wins(Method::Consistent) >= 18);
}

#[test]
fn a_trainer_who_praises_at_random_does_not_however_often_that_is() {
    for ticks in [15, 90, 300] {
        assert!(trainer_wins(Method::Random(ticks)) <= 2);
    }
}

#[test]
fn the_first_trick_takes_under_three_minutes_with_the_reading() {
    let seconds = |seed| {
        let (mut game, mut trainer) =
            (built_in("pup", seed), Trainer::new(scene("pup"), Method::Consistent, seed));
        while game.goal().unwrap().stage == 1 && game.now() < LONGEST {
            game.tick(trainer.buttons(&game));
        }
        game.now() / 30
    };
    let times: Vec<_> = (1..=20).map(seconds).collect();
    println!("{times:?}");
    assert!(times.iter().all(|&time| time < 150));
}
