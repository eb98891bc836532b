//! What the `serde` feature needs beyond its derives: arrays of any length, and checks on what is loaded.

use core::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The value if it is sound, or else an error that says what was expected.
pub(crate) fn checked<T, E: Error>(value: Option<T>, expected: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::custom(format_args!("expected {expected}")))
}

/// Loads a list into a slice, which it must fill exactly.
pub(crate) struct Fill<'a, T>(pub(crate) &'a mut [T]);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Fill<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Fill<'_, T> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a list of {}", self.0.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for index in 0..self.0.len() {
            self.0[index] = list.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        match list.next_element::<T>()? {
            Some(_) => Err(Error::invalid_length(self.0.len() + 1, &self)),
            None => Ok(()),
        }
    }
}

/// For `#[serde(with)]`. The length is stored, so that a change of capacity is an error.
pub(crate) mod array {
    use bytemuck::Zeroable;
    use serde::de::DeserializeSeed;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<T: Serialize, S: Serializer>(items: &[T], out: S) -> Result<S::Ok, S::Error> {
        items.serialize(out)
    }

    pub(crate) fn deserialize<'de, T, D, const N: usize>(source: D) -> Result<[T; N], D::Error>
    where
        T: Deserialize<'de> + Zeroable + Copy,
        D: Deserializer<'de>,
    {
        let mut items = [T::zeroed(); N];
        super::Fill(&mut items).deserialize(source)?;
        Ok(items)
    }
}
