//! The published effects of conditioning and training, on a whole dog that is played through the buttons.

use tinyfauna_core::math::{Random, Score};
use tinyfauna_core::mind::{Outcome, Strength};
use tinyfauna_core::world::{Creature, CueId, Event, Lesson};
use tinyfauna_firmware::Button::{self, A, B, Down, Left, Right, Up, X};

use crate::rig::{Game, hold, session};

const SEEDS: std::ops::Range<u32> = 0..20;

/// The player faces a pen. A rings the bell, B lights the lamp, and X throws food.
fn pavlov(cues: &str, seed: u32) -> Game {
    let text = format!(
        r#"
        map.tiles = "@...d"
        calls = {{ bell.heeded_by = "dog", lamp.heeded_by = "dog" }}
        spawn = [{{ species = "dog", marker = "d" }}]
        game = {{ mode = "quest", goals = ["survive 3600 seconds"], a = "call bell", b = "call lamp", throws = 99, reload = 1 }}

        [species.dog]
        bait = true
        roam = "still"
        life = {{ awake = 0, meal = 0.5 }}
        learning = {{ cues = [{cues}], rate = 0.25 }}
        reactions.drool = {{ do = ["wait 1"], expects_food = {{ veto = true, points = [[0.5, 0], [0.6, 1]] }} }}
        "#
    );
    let mut game = session(&text, seed);
    hold(&mut game, &[Right], 2);
    game
}

fn dog(game: &Game) -> Creature<'_> {
    game.world().creatures().next().unwrap()
}

fn share(score: Score) -> f64 {
    f64::from(score.to_bits()) / 32768.0
}

fn press(game: &mut Game, buttons: &[Button], wait: u32) {
    hold(game, buttons, 1);
    hold(game, &[], wait);
}

/// Gives some cues, and perhaps food a second later. It says what they led the dog to expect.
fn trial(game: &mut Game, cues: &[Button], is_fed: bool) -> f64 {
    press(game, cues, 30);
    let expected = share(dog(game).expects(Outcome::Food));
    press(game, if is_fed { &[X] } else { &[] }, 270);
    expected
}

#[test]
fn a_bell_comes_to_predict_food_and_then_ceases_to_as_the_rule_has_it() {
    for seed in SEEDS {
        let (mut game, mut exact) = (pavlov("'bell', 'lamp'", seed), 0.0);
        for number in 0..24 {
            let expected = trial(&mut game, &[A], number < 12);
            assert!(
                (expected - exact).abs() < 0.002,
                "trial {number} of seed {seed}: {expected}, not {exact}"
            );
            exact += 0.25 * (f64::from(number < 12) - exact);
        }
    }
}

#[test]
fn a_reaction_reads_what_it_expects() {
    let mut game = pavlov("'bell', 'lamp'", 1);
    let drools = |game: &mut Game, cue| {
        press(game, &[cue], 5);
        let is_drooling = dog(game).step().is_some();
        hold(game, &[], 300);
        is_drooling
    };
    assert!(!drools(&mut game, A));
    (0..8).for_each(|_| _ = trial(&mut game, &[A], true));
    assert_eq!(
        [drools(&mut game, A), drools(&mut game, B), dog(&game).step().is_some()],
        [true, false, false]
    );
}

#[test]
fn a_bell_that_already_predicts_food_blocks_learning_about_a_lamp() {
    for seed in SEEDS {
        let lamp = |with_the_bell_alone| {
            let mut game = pavlov("'bell', 'lamp'", seed);
            (0..with_the_bell_alone).for_each(|_| _ = trial(&mut game, &[A], true));
            (0..8).for_each(|_| _ = trial(&mut game, &[A, B], true));
            trial(&mut game, &[B], false)
        };
        // The lamp gets half of what the bell had left to learn.
        let (blocked, control) = (lamp(12), lamp(0));
        assert!(
            (blocked - 0.75_f64.powi(12) / 2.0).abs() < 0.005 && (control - 0.498).abs() < 0.005,
            "{blocked} {control}"
        );
    }
}

#[test]
fn food_that_comes_as_often_without_the_bell_teaches_little_about_it() {
    let bell = |seed, unsignalled| {
        let (mut game, mut random, mut sum) = (pavlov("'bell', 'ground'", seed), Random::new(seed), 0);
        for number in 0..160 {
            let is_rung = Score::percent(25).happens(&mut random);
            let is_fed = Score::percent(if is_rung { 80 } else { unsignalled }).happens(&mut random);
            press(&mut game, if is_rung { &[A] } else { &[] }, 30);
            press(&mut game, if is_fed { &[X] } else { &[] }, 136);
            let strength =
                dog(&game).strength(Lesson::Expects { outcome: Outcome::Food, cue: CueId::new(0) });
            sum += if number < 80 { 0 } else { i32::from(strength.to_percent()) };
        }
        sum / 80
    };
    let mean = |unsignalled| SEEDS.map(|seed| bell(seed, unsignalled)).sum::<i32>() / 20;
    let (contingent, random) = (mean(0), mean(80));
    println!(
        "the bell's strength is {contingent}% when only it brings food, and {random}% when food comes anyway"
    );
    assert!(contingent > 65 && random.abs() < 15);
}

/// A praises, B scolds, and X has a whistle and a clap.
fn yard(keys: &str, seed: u32) -> Game {
    let text = format!(
        r#"
        map.tiles = "@...d"
        calls = {{ whistle = {{}}, clap = {{}}, good = {{}}, no = {{}} }}
        spawn = [{{ species = "dog", marker = "d" }}]

        [game]
        mode = "quest"
        goals = ["survive 3600 seconds"]
        a = "call good"
        b = "call no"
        x = ["call whistle", "call clap"]

        [species.dog]
        life.awake = 0
        learning = {{ cues = ["whistle", "clap"], tricks = ["sit", "beg", "spin"], praise = "good", scold = "no", guess = 0.8 }}
        reactions.sit = {{ do = ["wait 1"], scale = 0 }}
        reactions.beg = {{ do = ["wait 1"], scale = 0 }}
        {keys}
        "#
    );
    session(&text, seed)
}

const SPIN: &str = "reactions.spin = { do = ['wait 1'], scale = 0 }";

/// Gives a cue, and says which trick the dog begins.
fn ask(game: &mut Game, cue: Button) -> Option<usize> {
    press(game, &[X, cue], 10);
    dog(game).tricks().position(|trick| Some(trick) == dog(game).reaction())
}

/// Praises one trick so many ticks after the cue, and lets any other pass.
fn drill(game: &mut Game, cue: Button, wanted: usize, delay: u32) {
    let is_right = ask(game, cue) == Some(wanted);
    hold(game, &[], delay);
    press(game, if is_right { &[A] } else { &[] }, 200);
}

fn strength(game: &Game, trick: usize, cue: Option<u8>) -> Strength {
    dog(game).strength(Lesson::Trick {
        reaction: dog(game).tricks().nth(trick).unwrap(),
        cue: cue.map(CueId::new),
    })
}

#[test]
fn two_cues_come_to_mean_two_tricks_and_one_that_is_no_longer_rewarded_fades() {
    let mut right = 0;
    for seed in SEEDS {
        let mut game = yard(SPIN, seed);
        for _ in 0..40 {
            drill(&mut game, Up, 0, 0);
            drill(&mut game, Right, 1, 0);
        }
        for (cue, trick) in [(Up, 0), (Right, 1)] {
            right += u32::from(ask(&mut game, cue) == Some(trick));
            press(&mut game, &[A], 200);
        }
        (0..60).for_each(|_| drill(&mut game, Up, usize::MAX, 0));
        assert!(
            strength(&game, 0, Some(0)) < Strength::percent(30)
                && strength(&game, 1, Some(1)) > Strength::percent(85),
            "{seed}"
        );
    }
    assert!(right >= 39, "{right}");
}

#[test]
fn a_late_reward_teaches_less_and_personality_sets_the_pace() {
    let taught = |keys: &str, delay| {
        let one = |seed| {
            let mut game = yard(&format!("{SPIN}\n{keys}"), seed);
            (0..12).for_each(|_| drill(&mut game, Up, 0, delay));
            i32::from(strength(&game, 0, Some(0)).to_percent())
        };
        SEEDS.map(one).sum::<i32>() / 20
    };
    let [prompt, late, too_late] = [0, 100, 200].map(|delay| taught("personality.hunger = 1", delay));
    let dull = taught("personality.hunger = 0.3", 0);
    println!("prompt {prompt}%, late {late}%, too late {too_late}%, and by a dull dog {dull}%");
    assert!(prompt > late + 20 && late > 10 && too_late == 0 && prompt > dull + 20);
}

#[test]
fn scolding_puts_it_off_what_it_does_of_its_own_accord() {
    let spins = |scolds: bool| {
        let (mut game, mut count) =
            (yard("reactions.spin = { do = ['wait 1'], scale = 0.6, every = 5 }", 1), 0);
        while game.now() < 3600 {
            let mut has_begun = false;
            game.tick_with(Default::default(), |event| has_begun |= matches!(event, Event::Began { .. }));
            count += u32::from(has_begun);
            if has_begun && scolds {
                press(&mut game, &[B], 5);
            }
        }
        count
    };
    assert!(spins(false) > 15 && spins(true) < 5, "{} {}", spins(false), spins(true));
}

#[test]
fn a_button_with_a_menu_holds_the_player_still_and_an_arrow_with_no_choice_does_nothing() {
    let (mut game, mut cues) = (yard(SPIN, 1), Vec::new());
    let start = game.world().player(0).unwrap().position();
    for held in [[X, X], [X, Right], [X, Right], [X, Left], [X, Down], [X, Up]] {
        for _ in 0..10 {
            game.tick_with(held.into_iter().collect(), |event| {
                if let Event::Cued { cue, .. } = event {
                    cues.push(cue.index())
                }
            });
        }
    }
    assert_eq!((cues, game.world().player(0).unwrap().position()), (vec![1, 0], start));
}
