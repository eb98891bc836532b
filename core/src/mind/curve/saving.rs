//! A curve is saved as what its constructor was given, and is made again by that constructor.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Curve, Shape, Steepness};
use crate::math::Score;
use crate::saving::checked;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Curve")]
struct Saved {
    shape: SavedShape,
    from: Score,
    to: Score,
}

#[derive(Serialize, Deserialize)]
enum SavedShape {
    Linear,
    Power(Steepness),
    Logistic(Score, Steepness),
    Logit(Steepness),
    Bell(Score, Score),
    /// How many of the points count, and the points.
    Points(u8, [(Score, Score); Curve::MAX_POINTS]),
}

impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let score = |index: usize| Score::from_bits(self.data[index]);
        let steepness = |index: usize| Steepness::from_bits(self.data[index]);
        let shape = match self.shape() {
            Shape::Linear => SavedShape::Linear,
            Shape::Power => SavedShape::Power(steepness(0)),
            Shape::Logistic => SavedShape::Logistic(score(0), steepness(1)),
            Shape::Logit => SavedShape::Logit(steepness(0)),
            Shape::Bell => SavedShape::Bell(score(0), score(1)),
            Shape::Points => SavedShape::Points(
                self.count,
                core::array::from_fn(|point| (score(2 * point), score(2 * point + 1))),
            ),
        };
        Saved { shape, from: self.from, to: self.to }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let Saved { shape, from, to } = Saved::deserialize(source)?;
        let curve = match shape {
            SavedShape::Linear => Self::LINEAR,
            SavedShape::Power(exponent) => Self::power(exponent),
            SavedShape::Logistic(midpoint, steepness) => Self::logistic(midpoint, steepness),
            SavedShape::Logit(steepness) => Self::logit(steepness),
            SavedShape::Bell(centre, width) => Self::bell(centre, width),
            SavedShape::Points(count, points) => checked(
                points.get(..count.into()).and_then(Self::points),
                "2 to 8 points from left to right",
            )?,
        };
        Ok(curve.between(from, to))
    }
}

impl Serialize for Steepness {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Steepness {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        u16::deserialize(source).map(Self::from_bits)
    }
}
