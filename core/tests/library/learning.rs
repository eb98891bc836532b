//! Expectations and tricks, with no world.

use tinyfauna_core::math::{Random, Score};
use tinyfauna_core::mind::{Expectations, Feedback, Outcome, Stimulus, Strength, Temperament, Tricks};

fn number(strength: Strength) -> f64 {
    f64::from(strength.to_bits()) / 2048.0
}

#[test]
fn strengths_stay_within_two_hundredths_of_the_rule_in_floating_point() {
    let mut worst = 0.0_f64;
    for (percent, seed) in [2, 5, 25, 50].into_iter().flat_map(|rate| (0..20).map(move |seed| (rate, seed))) {
        let (mut random, rate) = (Random::new(seed), f64::from(percent) / 100.0);
        let (mut animal, mut exact) = (Expectations::<4>::new(Score::percent(percent)), [[0.0; 4]; 2]);
        for trial in 0..2000 {
            let present = [0; 4].map(|_| Score::percent(40).happens(&mut random));
            (0..4).filter(|&cue| present[cue]).for_each(|cue| animal.notice(cue));
            // Cue 0 brings food unless cue 1 is there too, until half way. Cue 2 brings harm more often than not.
            let chances = [
                if present[0] && !present[1] && trial < 1000 { 100 } else { 0 },
                if present[2] { 70 } else { 5 },
            ];
            for ((outcome, strengths), chance) in Outcome::ALL.into_iter().zip(&mut exact).zip(chances) {
                let came = Score::percent(chance).happens(&mut random);
                if came {
                    animal.experience(outcome);
                }
                let predicted: f64 = (0..4).filter(|&cue| present[cue]).map(|cue| strengths[cue]).sum();
                (0..4)
                    .filter(|&cue| present[cue])
                    .for_each(|cue| strengths[cue] += rate * (f64::from(came) - predicted));
            }
            animal.end_trial();
            for (outcome, strengths) in Outcome::ALL.into_iter().zip(exact) {
                worst = (0..4)
                    .map(|cue| (number(animal.strength(cue, outcome)) - strengths[cue]).abs())
                    .fold(worst, f64::max);
            }
        }
    }
    println!("the worst gap is {worst:.4}");
    assert!(worst < 0.02, "{worst}");
}

#[test]
fn a_trial_lasts_seven_steps_from_its_newest_cue_and_one_that_lasts_goes_on_into_the_next() {
    let mut animal = Expectations::<2>::new(Score::HALF).with_extinction(Score::ZERO);
    let steps = |animal: &mut Expectations<2>, count| (0..count).for_each(|_| animal.step());
    animal.notice(0);
    steps(&mut animal, 7);
    animal.experience(Outcome::Food);
    assert_eq!(animal.strength(0, Outcome::Food), Strength::ZERO);

    animal.notice(0);
    steps(&mut animal, 5);
    animal.notice(1);
    steps(&mut animal, 6);
    (0..3).for_each(|_| animal.experience(Outcome::Food));
    assert_eq!([0, 1].map(|cue| animal.strength(cue, Outcome::Food).to_percent()), [50, 50]);

    animal.notice(1);
    animal.notice(9);
    steps(&mut animal, 1);
    assert_eq!(animal.expects(Outcome::Food), Score::HALF);
}

/// Does a trick on a cue, and gives feedback so many steps after it.
fn practise(animal: &mut Tricks<3>, trick: usize, cue: usize, feedback: Option<Feedback>, delay: u32) {
    animal.begin(trick, Some(cue));
    animal.finish();
    (0..delay).for_each(|_| animal.step());
    feedback.into_iter().for_each(|feedback| _ = animal.take(feedback));
    (0..6).for_each(|_| animal.step());
}

fn taught(mut animal: Tricks<3>, feedback: Feedback, delay: u32) -> i16 {
    practise(&mut animal, 0, 0, Some(feedback), delay);
    animal.strength(0, Some(0)).to_percent()
}

#[test]
fn later_feedback_teaches_less_and_a_treat_teaches_twice_as_much() {
    let animal = Tricks::new(Score::percent(40));
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|delay| taught(animal, Feedback::Praise, delay)),
        [40, 36, 29, 17, 10, 5, 0]
    );
    assert_eq!([Feedback::Treat, Feedback::Scolding].map(|feedback| taught(animal, feedback, 0)), [79, -40]);
}

#[test]
fn a_greedy_animal_learns_faster_from_praise_and_a_timid_one_from_scolding() {
    let half =
        |stimulus| Temperament::new().with(stimulus, Score::HALF, Score::HALF).draw(&mut Random::new(1));
    let lessons = |stimulus| {
        let animal = Tricks::new(Score::percent(40)).with_personality(half(stimulus));
        [Feedback::Praise, Feedback::Scolding].map(|feedback| taught(animal, feedback, 0))
    };
    assert_eq!([lessons(Stimulus::Hunger), lessons(Stimulus::Fear)], [[21, -40], [40, -21]]);
}

#[test]
fn the_latest_trick_gets_most_of_the_credit_and_only_once() {
    let mut animal = Tricks::<3>::new(Score::percent(40));
    for trick in 0..2 {
        animal.begin(trick, Some(trick));
        animal.finish();
    }
    assert_eq!([0; 3].map(|_| animal.take(Feedback::Praise)), [Some(1); 3]);
    assert_eq!([0, 1].map(|trick| animal.strength(trick, Some(trick)).to_percent()), [10, 40]);
}

#[test]
fn a_trick_is_chosen_as_often_as_its_strength_says() {
    let (mut animal, mut random) = (Tricks::new(Score::percent(40)).with_guess(Score::ZERO), Random::new(1));
    practise(&mut animal, 1, 0, Some(Feedback::Praise), 0);
    let mut count = |cue, trick| (0..2000).filter(|_| animal.choose(Some(cue), &mut random) == trick).count();
    assert!((720..880).contains(&count(0, Some(1))));
    assert_eq!([count(0, Some(0)), count(1, None)], [0, 2000]);
}

#[test]
fn a_third_cue_takes_the_place_of_a_scolding_but_a_scolding_never_that_of_a_reward() {
    let mut animal = Tricks::new(Score::percent(40));
    for (cue, feedback) in
        [Feedback::Praise, Feedback::Scolding, Feedback::Praise, Feedback::Scolding].into_iter().enumerate()
    {
        practise(&mut animal, 0, cue, Some(feedback), 0);
    }
    assert_eq!([0, 1, 2, 3].map(|cue| animal.strength(0, Some(cue)).to_percent()), [40, 0, 40, 0]);
}

#[test]
fn each_cue_and_each_trick_takes_four_bytes() {
    assert_eq!(size_of::<Expectations<9>>() - size_of::<Expectations<1>>(), 8 * 4);
    assert_eq!(size_of::<Tricks<9>>() - size_of::<Tricks<1>>(), 8 * 4);
}
