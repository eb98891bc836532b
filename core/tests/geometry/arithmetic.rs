//! What a game programmer types first.

use std::f32::consts::{FRAC_PI_2, PI};

use tinyfauna_core::math::{Angle, Length, Score, Vector};

const LEAST: Length = Length::from_bits(i32::MIN);

#[test]
fn lengths_and_vectors_scale_by_whole_numbers_and_add_up() {
    let mut length = Length::from(10);
    length += Length::from_tiles(1);
    length -= 2.into();
    length *= 3;
    length /= 2;
    length *= Score::HALF;
    assert_eq!([length, 2 * length].into_iter().sum::<Length>(), Length::from_pixels(54));

    let mut vector = Vector::from((3, -4));
    vector *= 6;
    vector /= -2;
    vector *= Score::HALF;
    assert_eq!([vector, 3 * vector].into_iter().sum::<Vector>().pixels(), (-18, 24));
}

#[test]
fn scaling_saturates_even_when_dividing_by_zero() {
    let one = Length::from_pixels(1);
    assert_eq!([one * i32::MAX, one / 0, LEAST / -1], [Length::MAX; 3]);
    assert_eq!([-one / 0, Length::ZERO / 0, one * i32::MIN], [-Length::MAX, Length::ZERO, LEAST]);
}

#[test]
fn rounding_is_the_same_on_both_sides_of_zero() {
    for (bits, pixels) in [(127, 0), (128, 1), (384, 2), (i32::MAX, 1 << 23)] {
        let vector = Vector::new(Length::from_bits(bits), Length::from_bits(-bits));
        assert_eq!(vector.rounded_pixels(), (pixels, -pixels));
        assert_eq!((vector / 7).x, -(vector / 7).y);
    }
    assert!((0..=u16::MAX).all(|speed| Length::per_second(speed).pixels_per_second() == i32::from(speed)));
}

#[test]
fn floats_convert_to_the_nearest_value_and_back() {
    for bits in (-(1 << 24)..1 << 24).step_by(997) {
        assert_eq!(Length::from_f32(Length::from_bits(bits).into()).to_bits(), bits);
    }
    for bits in 0..=u16::MAX {
        assert_eq!(Angle::from_radians(Angle::from_bits(bits).to_radians()).to_bits(), bits);
        assert_eq!(Score::from_f32(Score::from_bits(bits).to_f32()), Score::from_bits(bits));
    }
    assert_eq!(<[f32; 2]>::from(Vector::from((0.999, -0.001))), [1.0, 0.0]);
    assert_eq!(<(f32, f32)>::from(Vector::from([-0.999, 0.003])), (-1.0, 1.0 / 256.0));
    assert_eq!([-FRAC_PI_2, 5.0 * PI].map(Angle::from_radians), [-Angle::QUARTER, Angle::HALF]);
}

#[test]
fn floats_that_are_out_of_range_saturate() {
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    assert_eq!(wild.map(Length::from_f32), [Length::ZERO, Length::MAX, LEAST]);
    assert_eq!(wild.map(Score::from_f32), [Score::ZERO, Score::ONE, Score::ZERO]);
    assert_eq!(wild.map(Angle::from_radians), [Angle::ZERO; 3]);
}

#[test]
fn a_lerp_is_exact_at_both_ends_however_far_apart() {
    let (from, to) = (Vector::new(LEAST, Length::MAX), Vector::new(Length::MAX, LEAST));
    assert_eq!([Score::ZERO, Score::ONE].map(|share| from.lerp(to, share)), [from, to]);
    assert_eq!(Vector::from((8, 8)).lerp((16, -8).into(), Score::percent(25)).pixels(), (10, 4));
}

#[test]
fn vectors_measure_turn_and_step() {
    let (here, there) = (Vector::from((10, 10)), Vector::from((40, 50)));
    let offset = there - here;
    assert_eq!((here.distance(there).rounded_pixels(), here.angle_to(there).degrees()), (50, 53));
    assert_eq!(offset.with_length(5.into()).rounded_pixels(), (3, 4));
    assert_eq!(Vector::ZERO.with_length(5.into()), Vector::ZERO);
    assert_eq!(offset.rotated(Angle::QUARTER), Vector::from((-40, 30)));
    assert_eq!(offset.rotated(Angle::from_degrees(-53)).rounded_pixels(), (50, 0));
    assert_eq!(here.moved_towards(there, 10.into()).rounded_pixels(), (16, 18));
    assert_eq!(here.moved_towards(there, 60.into()), there);
    assert_eq!((here.dot(there) >> 16, here.cross(there) >> 16), (900, 100));
    assert_eq!(Vector::new(LEAST, LEAST).dot(Vector::new(LEAST, LEAST)), i64::MAX);
}
