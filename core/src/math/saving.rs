//! Fixed-point numbers are saved as their bits.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Angle, Length, Score};
use crate::saving::checked;

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        i32::deserialize(source).map(Self::from_bits)
    }
}

impl Serialize for Angle {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Angle {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        u16::deserialize(source).map(Self::from_bits)
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let bits = u16::deserialize(source)?;
        checked((bits <= Self::ONE.to_bits()).then(|| Self::from_bits(bits)), "a score of at most 32768")
    }
}
