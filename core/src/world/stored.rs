//! What compiled scenes and snapshots share: the envelope, lists of records, and errors.

use core::marker::PhantomData;

use serde::{Deserialize, Serialize};

pub(crate) use crate::envelope::Envelope;
pub use crate::envelope::FormatError;

pub(crate) fn require(holds: bool, part: &'static str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(FormatError::Nonsense(part)) }
}

/// Records, one after another in a string of bytes, which are decoded as they are asked for.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct List<'a, T>(#[serde(borrow)] &'a [u8], PhantomData<T>);

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<'_, T> {}

impl<'a, T: Deserialize<'a>> List<'a, T> {
    pub(crate) const EMPTY: Self = Self(&[], PhantomData);

    pub(crate) const fn bytes(self) -> &'a [u8] {
        self.0
    }

    #[cfg(feature = "authoring")]
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes, PhantomData)
    }

    /// Each record, ending after the first that cannot be read.
    pub(crate) fn checked(self) -> impl Iterator<Item = Result<T, FormatError>> + use<'a, T> {
        let mut rest = self.0;
        core::iter::from_fn(move || (!rest.is_empty()).then(|| take(&mut rest)))
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = T> + use<'a, T> {
        core::iter::from_fn(move || self.pop())
    }

    /// Takes the first record off it.
    pub(crate) fn pop(&mut self) -> Option<T> {
        if self.0.is_empty() { None } else { take(&mut self.0).ok() }
    }
}

/// Reads one record off the front of some bytes. If it cannot, it leaves none.
#[inline(never)]
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, FormatError> {
    let (record, rest) = postcard::take_from_bytes(core::mem::take(bytes))
        .map_err(|_| FormatError::Nonsense("an unreadable record"))?;
    *bytes = rest;
    Ok(record)
}
