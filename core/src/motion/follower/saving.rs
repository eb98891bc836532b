//! A follower is saved as a pair: its journey, and all of its words. Any words are safe to load.

use core::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Follower, Way};
use crate::saving::Fill;

impl Serialize for Way {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Way {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(source).map(Self::from_bits)
    }
}

impl<W: AsRef<[u32]>> Serialize for Follower<W> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (&self.journey, self.words.as_ref()).serialize(out)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Follower<[u32; N]> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::new([0; N]).deserialize(source)
    }
}

/// A new follower in a `Vec` or a slice loads a saved one that had as many words.
impl<'de, W: AsMut<[u32]>> DeserializeSeed<'de> for Follower<W> {
    type Value = Self;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self, D::Error> {
        source.deserialize_tuple(2, Pair(self.words))
    }
}

struct Pair<W>(W);

impl<'de, W: AsMut<[u32]>> Visitor<'de> for Pair<W> {
    type Value = Follower<W>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a follower's journey and words")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut pair: A) -> Result<Self::Value, A::Error> {
        let journey = pair.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        pair.next_element_seed(Fill(self.0.as_mut()))?.ok_or_else(|| Error::invalid_length(1, &self))?;
        Ok(Follower { words: self.0, journey })
    }
}
