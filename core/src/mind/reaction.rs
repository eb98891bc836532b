use bytemuck::{Pod, Zeroable};

use super::Curve;
use crate::math::Score;

/// One input's part in a [`Reaction`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Factor {
    input: u16,
    vetoes: u16,
    weight: Score,
    curve: Curve,
}

impl Factor {
    /// The input with this index, through a curve, as a part of the weighted mean.
    pub const fn new(input: usize, curve: Curve, weight: Score) -> Self {
        let input = if input > u16::MAX as usize { u16::MAX } else { input as u16 };
        Self { input, vetoes: 0, weight, curve }
    }

    /// The input with this index, through a curve, as a multiplier of the whole score.
    pub const fn veto(input: usize, curve: Curve) -> Self {
        Self { vetoes: 1, ..Self::new(input, curve, Score::ONE) }
    }

    /// The index of its input.
    pub const fn input(&self) -> usize {
        self.input as usize
    }

    /// Its curve.
    pub const fn curve(&self) -> Curve {
        self.curve
    }

    /// Its weight before personality.
    pub const fn weight(&self) -> Score {
        self.weight
    }

    /// Whether it multiplies the score.
    pub const fn is_veto(&self) -> bool {
        self.vetoes != 0
    }
}

/// What one [`Factor`] gave to a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term<'a> {
    /// The factor.
    pub factor: &'a Factor,
    /// The input's value.
    pub input: Score,
    /// The curve's value there, after any compensation.
    pub output: Score,
    /// The factor's weight times the personality's; one for a veto.
    pub weight: Score,
}

/// How much a creature wants to do something: scale × vetoes × Σ wᵢ·curveᵢ(inputᵢ) / Σ wᵢ.
///
/// Each wᵢ is a factor's weight times the creature's own weight for that input. With nothing to average,
/// the mean is one; if all the weights are zero, it is zero.
///
/// ```
/// use tinyfauna_core::math::Score;
/// use tinyfauna_core::mind::{Curve, Factor, Reaction};
///
/// const THIRST: usize = 0;
/// const HEAT: usize = 1;
/// const DRINK: Reaction = Reaction::new(&[
///     Factor::new(THIRST, Curve::LINEAR, Score::percent(90)),
///     Factor::new(HEAT, Curve::LINEAR, Score::percent(10)),
/// ]);
/// assert_eq!(DRINK.score(&[Score::percent(90), Score::percent(80)], &[]).to_percent(), 89);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reaction<'a> {
    factors: &'a [Factor],
    scale: Score,
    compensation: Score,
}

impl<'a> Reaction<'a> {
    /// A reaction from its factors, of which up to 63 may be weighted.
    pub const fn new(factors: &'a [Factor]) -> Self {
        Self { factors, scale: Score::ONE, compensation: Score::ZERO }
    }

    /// Sets the most that it can score.
    #[must_use]
    pub const fn with_scale(self, scale: Score) -> Self {
        Self { scale, ..self }
    }

    /// Makes up for the way a product of n vetoes shrinks: each s becomes s + s(1 − s)(1 − 1/n) before
    /// they are multiplied.
    #[must_use]
    pub const fn compensated(self) -> Self {
        let (mut vetoes, mut index) = (0, 0);
        while index < self.factors.len() {
            vetoes += self.factors[index].is_veto() as u32;
            index += 1;
        }
        Self { compensation: Score::ratio(1, vetoes).complement(), ..self }
    }

    /// Its factors.
    pub const fn factors(&self) -> &'a [Factor] {
        self.factors
    }

    /// The most that it can score.
    pub const fn scale(&self) -> Score {
        self.scale
    }

    /// The score. A missing input counts as zero, and a missing personality weight as one.
    pub fn score(&self, inputs: &[Score], personality: &[Score]) -> Score {
        self.explain(inputs, personality, |_| {})
    }

    /// The score, with each term that went into it.
    #[inline]
    pub fn explain(&self, inputs: &[Score], personality: &[Score], on_term: impl FnMut(Term<'a>)) -> Score {
        let get = |list: &[Score], input: usize, missing: Score| list.get(input).copied().unwrap_or(missing);
        self.weigh(|input| (get(inputs, input, Score::ZERO), get(personality, input, Score::ONE)), on_term)
    }

    /// The same, with a function that gives an input's value and the creature's own weight for it.
    #[inline]
    pub(crate) fn weigh(
        &self,
        read: impl Fn(usize) -> (Score, Score),
        mut on_term: impl FnMut(Term<'a>),
    ) -> Score {
        let (mut score, mut sum, mut weights, mut averages) = (self.scale, 0u32, 0u32, false);
        for factor in self.factors {
            let (input, own_weight) = read(factor.input());
            let (mut output, mut weight) = (factor.curve.at(input), factor.weight);
            if factor.is_veto() {
                if self.compensation != Score::ZERO {
                    output = output + output * output.complement() * self.compensation;
                }
                score = score * output;
            } else {
                weight = weight * own_weight;
                sum = sum.saturating_add((weight.bits() * output.bits()) >> 4);
                weights = weights.saturating_add(weight.bits());
                averages = true;
            }
            on_term(Term { factor, input, output, weight });
        }
        match (averages, sum) {
            (false, _) => score,
            (true, 0) => Score::ZERO,
            (true, _) => score * mean(sum, weights),
        }
    }
}

/// The mean from a sum that has dropped four bits to fit, and its weights, which are not all zero.
#[inline]
fn mean(sum: u32, weights: u32) -> Score {
    let (whole, rest) = if sum < 1 << 27 { (0, sum) } else { (sum / weights, sum % weights) };
    Score::clamped((whole << 4).saturating_add((rest << 4).saturating_add(weights / 2) / weights))
}
