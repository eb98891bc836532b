use std::f64::consts::TAU;

use rand_core::RngCore;
use tinyfauna_core::math::{Angle, Length, Random, Score, Vector, below};

pub(crate) fn vector(x: i32, y: i32) -> Vector {
    Vector::new(Length::from_bits(x), Length::from_bits(y))
}

pub(crate) fn parts(vector: Vector) -> (f64, f64) {
    (vector.x.to_bits().into(), vector.y.to_bits().into())
}

/// Vectors of every order of magnitude.
fn vectors(seed: u32) -> impl Iterator<Item = Vector> {
    let mut random = Random::new(seed);
    (0..300_000).map(move |_| {
        let shift = 1 + below(&mut random, 30);
        let mut part = || random.next_u32() as i32 >> shift >> (below(&mut random, 8) / 6 * 5);
        vector(part(), part())
    })
}

fn fraction(score: Score) -> f64 {
    f64::from(score.to_bits()) / 32768.0
}

#[test]
fn angle_and_length_are_as_accurate_as_documented() {
    for vector in vectors(1).filter(|&vector| vector != Vector::ZERO) {
        let ((x, y), (angle, length)) = (parts(vector), vector.to_polar());
        let turns = f64::from(angle.to_bits()) / 65536.0 - y.atan2(x) / TAU;
        assert!((turns - turns.round()).abs() * 360.0 <= 0.02, "{vector:?} has {angle:?}");
        let error = (f64::from(length.to_bits()) - x.hypot(y)).abs();
        assert!(error <= x.hypot(y) / 5000.0 + 0.5, "{vector:?} has {length:?}");
    }
}

#[test]
fn polar_matches_sine_and_cosine_at_every_angle() {
    for bits in 0..=u16::MAX {
        for length in [256, 100_000, -7_000_000] {
            let (x, y) = parts(Vector::polar(Angle::from_bits(bits), Length::from_bits(length)));
            let (length, (sin, cos)) = (f64::from(length), (f64::from(bits) / 65536.0 * TAU).sin_cos());
            let error = (x - length * cos).abs().max((y - length * sin).abs());
            assert!(error <= length.abs() / 5000.0 + 0.5, "{length} at {bits}");
        }
    }
}

#[test]
fn a_turned_or_mirrored_vector_gives_exactly_the_turned_or_mirrored_result() {
    let turned = |vector: Vector| Vector::new(-vector.y, vector.x);
    let mirrored = |vector: Vector| Vector::new(vector.x, -vector.y);
    for vector in vectors(2).filter(|&vector| vector != Vector::ZERO) {
        let (angle, length) = vector.to_polar();
        assert_eq!(turned(vector).to_polar(), (angle + Angle::QUARTER, length));
        assert_eq!(mirrored(vector).to_polar(), (-angle, length));
        assert_eq!(Vector::polar(angle + Angle::QUARTER, length), turned(Vector::polar(angle, length)));
        assert_eq!(Vector::polar(-angle, length), mirrored(Vector::polar(angle, length)));
        assert_eq!(-vector * Score::percent(37), -(vector * Score::percent(37)));
    }
}

#[test]
fn is_within_agrees_with_the_true_distance_at_any_scale() {
    for (a, b) in vectors(3).zip(vectors(4)) {
        let distance = (parts(a).0 - parts(b).0).hypot(parts(a).1 - parts(b).1);
        let radius = |bits: f64| Length::from_bits(bits as i32);
        if distance < 2e9 {
            assert!(a.is_within(b, radius(distance * 1.0005 + 1.0)), "{a:?} {b:?}");
        }
        assert!(!a.is_within(b, radius(distance * 0.9995 - 1.0)), "{a:?} {b:?}");
    }
}

#[test]
fn limited_shortens_only_what_is_too_long() {
    let limit = Length::from_pixels(5);
    for vector in vectors(5) {
        let (x, y) = parts(vector.limited(limit));
        if parts(vector).0.hypot(parts(vector).1) <= 1280.0 {
            assert_eq!(vector.limited(limit), vector);
        } else {
            assert!((x.hypot(y) - 1280.0).abs() <= 1.0, "{vector:?}");
        }
    }
}

#[test]
fn extreme_vectors_saturate() {
    let ends = [i32::MIN, i32::MIN + 1, -1, 0, 1, i32::MAX];
    for a in ends.into_iter().flat_map(|x| ends.map(|y| vector(x, y))) {
        assert!(a.length() >= a.x.abs().max(a.y.abs()));
        assert_eq!(a * Score::ONE, a);
        assert_eq!((a + a).x.to_bits(), a.x.to_bits().saturating_mul(2));
        assert!(a.is_within(a, Length::ZERO));
        assert!(a.limited(Length::from_pixels(1)).length() <= Length::from_bits(257));
    }
}

#[test]
fn scores_round_to_the_nearest_step() {
    let mut random = Random::new(6);
    for _ in 0..300_000 {
        let (a, b) = (Score::random(&mut random), Score::random(&mut random));
        assert!((fraction(a * b) - fraction(a) * fraction(b)).abs() <= 0.5 / 32768.0);
        let shift = below(&mut random, 32);
        let (part, whole) = (random.next_u32() >> shift, (random.next_u32() >> shift).max(1));
        let exact = (f64::from(part) / f64::from(whole)).min(1.0);
        assert!((fraction(Score::ratio(part, whole)) - exact).abs() <= 1.5 / 32768.0, "{part}/{whole}");
    }
}

#[test]
fn degrees_and_percentages_survive_a_round_trip() {
    assert!((-720..=720).all(|n| i32::from(Angle::from_degrees(n).degrees()) == n.rem_euclid(360)));
    assert!((0..=100).all(|n| Score::percent(n).to_percent() == n));
}

#[test]
fn turning_takes_the_short_way_at_no_more_than_the_rate() {
    let mut random = Random::new(7);
    for _ in 0..100_000 {
        let [from, to, rate] = [(); 3].map(|()| Angle::random(&mut random));
        let next = from.turned_towards(to, rate);
        assert_eq!(from.between(next), rate.min(from.between(to)));
        assert_eq!(from.between(next) + next.between(to), from.between(to));
    }
}

#[test]
fn draws_are_even_and_neighbouring_streams_are_unrelated() {
    let mut counts = [0.0; 100];
    for label in 0..10_000 {
        let [mut first, mut second] = [label, label + 1].map(|label| Random::new(0).stream(label));
        for _ in 0..10 {
            counts[usize::from(below(&mut first, 10) * 10 + below(&mut second, 10))] += 1.0;
        }
    }
    let chi_squared: f64 = counts.iter().map(|count| (count - 1000.0) * (count - 1000.0) / 1000.0).sum();
    // With 99 degrees of freedom, one in a thousand exceeds 148.
    assert!(chi_squared < 148.0, "{chi_squared}");
}
