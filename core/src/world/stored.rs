//! What compiled scenes and snapshots share: the envelope, lists of records, and errors.

use core::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::decode::{Decode, Fields};
pub(crate) use crate::envelope::Envelope;
pub use crate::envelope::FormatError;

pub(crate) fn require(holds: bool, part: &'static str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(FormatError::Nonsense(part)) }
}

/// Records, one after another in a string of bytes, which are decoded as they are asked for.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(bound = "")]
pub(crate) struct List<'a, T>(&'a [u8], PhantomData<T>);

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<'_, T> {}

impl<'a, T> Decode<'a> for List<'a, T> {
    fn decode(fields: &mut Fields<'a>) -> Self {
        Self(fields.next(), PhantomData)
    }
}

impl<'a, T: Decode<'a>> List<'a, T> {
    pub(crate) const EMPTY: Self = Self(&[], PhantomData);

    pub(crate) const fn bytes(self) -> &'a [u8] {
        self.0
    }

    #[cfg(feature = "authoring")]
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes, PhantomData)
    }

    /// Shows `check` each record, up to any that cannot be read, and counts them.
    pub(crate) fn check_each(
        self,
        most: usize,
        mut check: impl FnMut(&T) -> Result<(), FormatError>,
    ) -> Result<usize, FormatError> {
        let (fields, mut count) = (&mut Fields::untrusted(self.0), 0);
        while !fields.rest.is_empty() {
            let record = &fields.next();
            require(!fields.has_failed, UNREADABLE)?;
            require(count < most, "too long a list")?;
            check(record)?;
            count += 1;
        }
        Ok(count)
    }

    /// Its records, which have been checked.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = T> + use<'a, T> {
        core::iter::from_fn(move || self.pop())
    }

    #[inline(never)]
    pub(crate) fn nth(mut self, place: usize) -> Option<T> {
        (0..place).for_each(|_| _ = self.pop());
        self.pop()
    }

    #[inline(never)]
    pub(crate) fn count(mut self) -> usize {
        (0..).take_while(|_| self.pop().is_some()).count()
    }

    /// Takes the first of those off it.
    #[inline(never)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        if self.0.is_empty() {
            return None;
        }
        let fields = &mut Fields::of(self.0);
        let record = Some(fields.next());
        self.0 = fields.rest;
        record
    }
}

pub(crate) const UNREADABLE: &str = "an unreadable record";

/// Reads one of a snapshot's records off the front of some bytes. If it cannot, it leaves none.
#[inline(never)]
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, FormatError> {
    let (record, rest) =
        postcard::take_from_bytes(core::mem::take(bytes)).map_err(|_| FormatError::Nonsense(UNREADABLE))?;
    *bytes = rest;
    Ok(record)
}
