use tinyfauna_core::math::{Random, Score};
use tinyfauna_core::mind::{
    Curve, Encounter, Factor, Reaction, Scorer, Stance, Steepness, Stimuli, Stimulus, Temperament,
};
use tinyfauna_core::senses::Zone;

use crate::library::{fraction, score};

const fn linear(input: usize, percent: u8) -> Factor {
    Factor::new(input, Curve::LINEAR, Score::percent(percent))
}

const ATTACK: Reaction = Reaction::new(&[
    Factor::veto(Stimulus::Health.index(), Curve::logistic(Score::percent(30), Steepness::lit("16"))),
    linear(Stimulus::Hunger.index(), 100),
    linear(Stimulus::Aggression.index(), 100),
    Factor::new(Stimulus::Caution.index(), Curve::LINEAR.falling(), Score::ONE),
]);

fn feeling(levels: &[(Stimulus, f64)]) -> Stimuli {
    let mut stimuli = Stimuli::new();
    levels.iter().for_each(|&(stimulus, level)| stimuli[stimulus] = score(level));
    stimuli
}

/// The share of 2,000 encounters, each two seconds in the yellow zone, that end in an attack.
fn attacks(mut chance: impl FnMut(&mut Random) -> Score) -> f64 {
    let meet = |&seed: &u32| {
        let (mut encounter, mut random) = (Encounter::new(), Random::new(seed));
        let chance = chance(&mut random);
        (0..60).any(|_| encounter.update(Zone::Yellow, || chance, &mut random) == Stance::Attacking)
    };
    (0..2000).filter(meet).count() as f64 / 2000.0
}

#[test]
fn attacks_match_the_stated_probability_however_long_the_encounter() {
    for (chance, margin) in [(0.0, 0.0), (0.05, 0.015), (0.5, 0.035), (0.9, 0.02), (1.0, 0.0)] {
        assert!((attacks(|_| score(chance)) - chance).abs() <= margin, "{chance}");
    }
}

#[test]
fn a_fierce_animal_mostly_attacks_and_a_timid_one_hardly_ever_however_hungry() {
    let character = |ranges: [(f64, f64); 3], hunger| {
        let drives = [Stimulus::Hunger, Stimulus::Aggression, Stimulus::Caution].into_iter().zip(ranges);
        let temperament = drives.fold(Temperament::new(), |temperament, (stimulus, (least, most))| {
            temperament.with(stimulus, score(least), score(most))
        });
        let stimuli =
            feeling(&[(Stimulus::Hunger, hunger), (Stimulus::Aggression, 1.0), (Stimulus::Caution, 1.0)]);
        attacks(|random| ATTACK.score(stimuli.inputs(), &temperament.draw(random).weights()))
    };
    for hunger in [0.0, 0.5, 1.0] {
        assert!(character([(0.0, 0.2), (0.8, 1.0), (0.0, 0.1)], hunger) > 0.8);
        assert!(character([(0.0, 0.03), (0.0, 0.03), (0.9, 1.0)], hunger) < 0.05);
    }
}

#[test]
fn a_veto_stops_a_dying_animal_where_a_sum_would_not() {
    let stimuli = feeling(&[(Stimulus::Health, 0.1), (Stimulus::Hunger, 1.0), (Stimulus::Aggression, 1.0)]);
    assert!(fraction(ATTACK.score(stimuli.inputs(), &[])) < 0.1);
    assert_eq!(Reaction::new(&ATTACK.factors()[1..]).score(stimuli.inputs(), &[]), Score::ONE);
}

#[test]
fn mirrored_personalities_choose_differently() {
    const MIND: Scorer<&str> = Scorer::new(&[
        ("eat", Reaction::new(&[linear(0, 100), Factor::new(1, Curve::LINEAR.falling(), Score::ONE)])),
        ("hide", Reaction::new(&[Factor::new(0, Curve::LINEAR.falling(), Score::ONE), linear(1, 100)])),
    ]);
    let choose = |weights: [f64; 2]| MIND.decide(&[score(0.8); 2], &weights.map(score), None).winner();
    assert_eq!([choose([0.9, 0.1]), choose([0.1, 0.9])], [Some("eat"), Some("hide")]);
}

#[test]
fn scores_match_the_values_that_other_libraries_publish() {
    let weighted =
        Reaction::new(const { &[linear(0, 90), linear(1, 10)] }).score(&[score(0.9), score(0.8)], &[]);
    assert!((fraction(weighted) - 0.89).abs() < 1e-4);

    let vetoes = [0, 1, 2, 3, 4].map(|input| Factor::veto(input, Curve::LINEAR));
    for (input, expected) in [(0.9, 0.972), (0.5, 0.7)] {
        let inputs = [input, 1.0, 1.0, 1.0, 1.0].map(score);
        assert!((fraction(Reaction::new(&vetoes).compensated().score(&inputs, &[])) - expected).abs() < 1e-4);
    }
}

#[test]
fn a_score_is_its_formula_and_its_explanation_recomputes_to_it() {
    let mut random = Random::new(1);
    for count in (1..64).cycle().take(5000) {
        let mut scores = || (0..count).map(|_| Score::random(&mut random)).collect::<Vec<_>>();
        let (inputs, personality, weights) = (scores(), scores(), scores());
        let factors =
            weights.iter().enumerate().map(|(input, &weight)| Factor::new(input, Curve::LINEAR, weight));
        let factors: Vec<_> = factors.chain([Factor::veto(0, Curve::LINEAR.falling())]).collect();
        let reaction = Reaction::new(&factors).with_scale(score(0.75));

        let (mut product, mut sum, mut total) = (0.75, 0.0, 0.0);
        let explained = reaction.explain(&inputs, &personality, |term| {
            let (input, output, weight) = (term.factor.input(), fraction(term.output), fraction(term.weight));
            if term.factor.is_veto() {
                product *= output;
            } else {
                assert_eq!((term.output, term.weight), (inputs[input], weights[input] * personality[input]));
                (sum, total) = (sum + weight * output, total + weight);
            }
        });
        assert_eq!(explained, reaction.score(&inputs, &personality));
        assert!(
            total < 0.01 || (fraction(explained) - product * sum / total).abs() < 1e-4,
            "{count} factors"
        );
    }
}

#[test]
fn commitment_lets_a_meal_and_a_rest_last_where_they_would_dither() {
    const MIND: Scorer<usize> =
        Scorer::new(&[(0, Reaction::new(&[linear(0, 100)])), (1, Reaction::new(&[linear(1, 100)]))]);
    let changes = |mind: Scorer<usize>| {
        let (mut needs, mut doing) = ([Score::ONE; 2], None);
        let changed = |_: &u32| {
            let chosen = mind.decide(&needs, &[], doing).winner();
            chosen.inspect(|&need| needs[need] -= Score::percent(1));
            std::mem::replace(&mut doing, chosen) != chosen
        };
        (0..150).filter(changed).count()
    };
    assert!(changes(MIND) <= 6 && changes(MIND.with_commitment(Score::ZERO)) > 70);
}

#[test]
fn young_inherit_their_parents_weights_with_a_small_unbiased_change() {
    let temperament = Temperament::new().with(Stimulus::Fear, Score::ZERO, Score::ONE);
    let (mut random, mut drift, mut changed) = (Random::new(1), 0.0, 0);
    for _ in 0..5000 {
        let parent = temperament.draw(&mut random);
        let child = temperament.inherit(parent, Score::percent(5), &mut random);
        let change = fraction(child.weight(Stimulus::Fear)) - fraction(parent.weight(Stimulus::Fear));
        assert!(change.abs() < 0.052 && child.weight(Stimulus::Hunger) == Score::ONE);
        (drift, changed) = (drift + change, changed + u32::from(change != 0.0));
    }
    assert!(changed > 4500 && f64::abs(drift / 5000.0) < 0.002);
}
