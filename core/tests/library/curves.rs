use tinyfauna_core::math::Score;
use tinyfauna_core::mind::{Curve, Steepness};

use crate::library::{fraction, score};

fn values(curve: Curve) -> impl Iterator<Item = Score> + Clone {
    (0..=1 << 15).map(move |bits| curve.at(Score::from_bits(bits)))
}

#[track_caller]
fn assert_close(curve: Curve, formula: impl Fn(f64) -> f64) {
    for (bits, y) in (0..).zip(values(curve)) {
        let x = f64::from(bits) / 32768.0;
        assert!(
            (fraction(y) - formula(x)).abs() <= 1.0 / 256.0,
            "{curve:?} at {x}: {y:?}, not {}",
            formula(x)
        );
    }
}

#[track_caller]
fn assert_rises_as(curve: Curve, formula: impl Fn(f64) -> f64) {
    assert_close(curve, formula);
    assert!(values(curve).is_sorted(), "{curve:?}");
    assert_eq!([curve.at(Score::ZERO), curve.at(Score::ONE)], [Score::ZERO, Score::ONE], "{curve:?}");
}

#[test]
fn linear_and_power_curves_match_their_formulas() {
    assert_rises_as(Curve::LINEAR, |x| x);
    for k in [0.125, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 7.25, 16.0] {
        assert_rises_as(Curve::power(Steepness::lit(&k.to_string())), |x| x.powf(k));
    }
}

#[test]
fn logistic_curves_match_their_formula() {
    for k in [2.0, 4.5, 10.0, 25.0, 40.0] {
        for midpoint in [0.0, 0.125, 0.5, 0.75, 1.0] {
            let s = |x: f64| 1.0 / (1.0 + (-k * (x - midpoint)).exp());
            let curve = Curve::logistic(score(midpoint), Steepness::lit(&k.to_string()));
            assert_rises_as(curve, |x| (s(x) - s(0.0)) / (s(1.0) - s(0.0)));
        }
    }
}

#[test]
fn logit_curves_match_their_formula() {
    for k in [2.0, 5.0, 10.5, 20.0] {
        assert_rises_as(Curve::logit(Steepness::lit(&k.to_string())), |x| {
            (0.5 + (x / (1.0 - x)).ln() / k).clamp(0.0, 1.0)
        });
    }
}

#[test]
fn bells_match_their_formula() {
    for (centre, width) in [(0.5, 0.5), (0.0, 1.0), (0.75, 0.125), (1.0, 1.0 / 256.0)] {
        let curve = Curve::bell(score(centre), score(width));
        assert_close(curve, |x| (90.0 * ((x - centre) / width).abs().min(1.0)).to_radians().cos().powi(2));
        assert_eq!(curve.at(score(centre)), Score::ONE);
    }
}

#[test]
fn points_are_joined_by_straight_lines() {
    let points = [(0.25, 0.5), (0.5, 1.0), (0.75, 0.0)].map(|(x, y)| (score(x), score(y)));
    let formula = |x: f64| if x < 0.5 { (2.0 * x).max(0.5) } else { (3.0 - 4.0 * x).max(0.0) };
    assert_close(Curve::points(&points).unwrap(), formula);
    assert_eq!([Curve::points(&points[..1]), Curve::points(&[points[1], points[0]])], [None; 2]);
}

#[test]
fn a_curve_can_fall_between_other_ends() {
    let curve = Curve::power(Steepness::lit("2")).between(score(0.25), score(0.75)).falling();
    assert_close(curve, |x| 0.75 - 0.5 * x * x);
    assert!(values(curve).is_sorted_by(|a, b| a >= b));
    assert_eq!([curve.at(Score::ZERO), curve.at(Score::ONE)], [score(0.75), score(0.25)]);
}
