#[cfg(feature = "serde")]
mod saving;

use bytemuck::{Pod, Zeroable};
use fixed::types::U6F10;

use crate::math::Score;
use crate::math::tables::{HALVING, LOGARITHM, RECIPROCAL, SINE, UNIT, normalising_shift, scale, shifted};

/// An exponent or a steepness of a [`Curve`], below 64 in steps of 1/1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Steepness(U6F10);

impl Steepness {
    /// A constant from its digits, such as `"2.5"`.
    ///
    /// # Panics
    ///
    /// If they are not a number below 64. In a `const`, that is an error when compiling.
    pub const fn lit(digits: &str) -> Self {
        Self(U6F10::lit(digits))
    }

    /// A number of 1,024ths.
    pub const fn from_bits(bits: u16) -> Self {
        Self(U6F10::from_bits(bits))
    }

    /// The number of 1,024ths.
    pub const fn to_bits(self) -> u16 {
        self.0.to_bits()
    }
}

/// A response curve: what a stimulus is worth. Each is within 1/256 of its formula.
///
/// All but [`bell`](Self::bell) and [`points`](Self::points) rise steadily from exactly 0 to exactly 1,
/// until turned [`falling`](Self::falling) or put [`between`](Self::between) other ends.
///
/// ```
/// use tinyfauna_core::math::Score;
/// use tinyfauna_core::mind::{Curve, Steepness};
///
/// const STARVING: Curve = Curve::power(Steepness::lit("2"));
/// assert_eq!(STARVING.at(Score::HALF).to_percent(), 25);
/// assert_eq!(STARVING.falling().at(Score::HALF).to_percent(), 75);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Curve {
    shape: u8,
    count: u8,
    pub(crate) from: Score,
    pub(crate) to: Score,
    /// The shape's parameters, then what is worked out from them; or `count` pairs of points.
    data: [u16; 2 * Curve::MAX_POINTS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Linear,
    Power,
    Logistic,
    Logit,
    Bell,
    Points,
}

impl Curve {
    /// The most points that a curve can be drawn through.
    pub const MAX_POINTS: usize = 8;

    /// y = x
    pub const LINEAR: Self = Self::of(Shape::Linear, [0; 4]);

    /// y = xᵏ. The exponent is kept within 0.125 to 16.
    pub const fn power(exponent: Steepness) -> Self {
        Self::of(Shape::Power, [within(exponent.to_bits(), 128, 16 << 10), 0, 0, 0])
    }

    /// An S: 1 / (1 + e^(−k(x − midpoint))), stretched to reach both ends. The steepness is kept within 2
    /// to 40.
    pub const fn logistic(midpoint: Score, steepness: Steepness) -> Self {
        let (midpoint, steepness) = (midpoint.to_bits(), within(steepness.to_bits(), 2 << 10, 40 << 10));
        let (low, high) = (sigmoid(0, midpoint, steepness), sigmoid(UNIT, midpoint, steepness));
        let stretch = (UNIT << 14).div_ceil(high - low);
        Self::of(Shape::Logistic, [midpoint, steepness, low as u16, stretch as u16])
    }

    /// An S on its side: ½ + ln(x / (1 − x)) / k, cut off at 0 and 1. The steepness is kept within 2 to 20.
    pub const fn logit(steepness: Steepness) -> Self {
        const LN_2: u32 = 22_713;
        let steepness = within(steepness.to_bits(), 2 << 10, 20 << 10);
        Self::of(Shape::Logit, [steepness, 0, ((LN_2 << 10) / steepness as u32) as u16, 0])
    }

    /// A hump: cos²(90° × (x − centre) / width), which is 1 at the centre and 0 from `width` away.
    pub const fn bell(centre: Score, width: Score) -> Self {
        Self::of(Shape::Bell, [centre.to_bits(), within(width.to_bits(), 1, u16::MAX), 0, 0])
    }

    /// Straight lines through (x, y) points, level before the first and after the last.
    ///
    /// It gives `None` unless there are 2 to [`MAX_POINTS`](Self::MAX_POINTS) and x rises along them.
    pub const fn points(points: &[(Score, Score)]) -> Option<Self> {
        if points.len() < 2 || points.len() > Self::MAX_POINTS {
            return None;
        }
        let mut curve = Self { count: points.len() as u8, ..Self::of(Shape::Points, [0; 4]) };
        let mut index = 0;
        while index < points.len() {
            let (x, y) = points[index];
            if index > 0 && x.to_bits() <= points[index - 1].0.to_bits() {
                return None;
            }
            (curve.data[2 * index], curve.data[2 * index + 1]) = (x.to_bits(), y.to_bits());
            index += 1;
        }
        Some(curve)
    }

    /// The same shape upside down.
    #[must_use]
    pub const fn falling(self) -> Self {
        self.between(self.to, self.from)
    }

    /// The same shape, giving `from` where it gave 0 and `to` where it gave 1.
    #[must_use]
    pub const fn between(self, from: Score, to: Score) -> Self {
        Self { from, to, ..self }
    }

    /// The value at an input.
    #[inline]
    pub fn at(&self, input: Score) -> Score {
        let x = input.bits().min(UNIT);
        let y = if self.shape == Shape::Linear as u8 { x } else { self.bend(x).min(UNIT) };
        Score::clamped(blend(self.from.bits(), self.to.bits(), y))
    }

    fn bend(&self, x: u32) -> u32 {
        let [first, second, third, fourth, ..] = self.data;
        match self.shape() {
            Shape::Linear => x,
            Shape::Power | Shape::Logit if x == 0 || x == UNIT => x,
            Shape::Power => halved(((halvings(x) >> 2) * u32::from(first)) >> 8),
            Shape::Logistic => {
                (sigmoid(x, first, second).saturating_sub(third.into()) * u32::from(fourth)) >> 14
            }
            Shape::Logit => {
                let (below, above) = (halvings(x), halvings(UNIT - x));
                let rise = scale(below.abs_diff(above), third.into());
                if above > below { UNIT / 2 + rise } else { (UNIT / 2).saturating_sub(rise) }
            }
            Shape::Bell => {
                let cosine =
                    SINE.at(Score::ratio(x.abs_diff(first.into()), second.into()).complement().bits());
                scale(cosine, cosine)
            }
            Shape::Points => {
                let mut before = (0, u32::from(second));
                for point in self.data.chunks_exact(2).take(self.count.into()) {
                    let after = (u32::from(point[0]), u32::from(point[1]));
                    if x < after.0 {
                        return blend(
                            before.1,
                            after.1,
                            Score::ratio(x - before.0, after.0 - before.0).bits(),
                        );
                    }
                    before = after;
                }
                before.1
            }
        }
    }

    const fn of(shape: Shape, [first, second, third, fourth]: [u16; 4]) -> Self {
        let mut data = [0; 2 * Self::MAX_POINTS];
        (data[0], data[1], data[2], data[3]) = (first, second, third, fourth);
        Self { shape: shape as u8, count: 0, from: Score::ZERO, to: Score::ONE, data }
    }

    pub(crate) const fn shape(&self) -> Shape {
        match self.shape {
            0 => Shape::Linear,
            1 => Shape::Power,
            2 => Shape::Logistic,
            3 => Shape::Logit,
            4 => Shape::Bell,
            _ => Shape::Points,
        }
    }

    /// The bits of the arguments that it was made from.
    pub(crate) fn parameters(&self) -> &[u16] {
        &self.data[..match self.shape() {
            Shape::Linear => 0,
            Shape::Power | Shape::Logit => 1,
            Shape::Logistic | Shape::Bell => 2,
            Shape::Points => 2 * usize::from(self.count),
        }]
    }
}

const fn within(value: u16, least: u16, most: u16) -> u16 {
    if value < least {
        least
    } else if value > most {
        most
    } else {
        value
    }
}

#[inline]
fn blend(from: u32, to: u32, share: u32) -> u32 {
    (from * (UNIT - share) + to * share + UNIT / 2) >> 15
}

/// −log₂ x, for x above zero.
const fn halvings(x: u32) -> u32 {
    let shift = normalising_shift(x);
    shift as u32 * UNIT - LOGARITHM.at(shifted(x, shift) - UNIT)
}

/// 2⁻ˣ
const fn halved(x: u32) -> u32 {
    if x >> 15 > 15 { 0 } else { HALVING.at(x & (UNIT - 1)) >> (x >> 15) }
}

const fn sigmoid(x: u32, midpoint: u16, steepness: u16) -> u32 {
    /// log₂ e, less one.
    const LOG2_E: u32 = 14_506;
    let exponent = (x.abs_diff(midpoint as u32) * steepness as u32) >> 10;
    let upper = RECIPROCAL.at(halved(exponent + scale(exponent, LOG2_E)));
    if x >= midpoint as u32 { upper } else { UNIT - upper }
}
