//! What compiled scenes and snapshots share: the envelope, lists of records, and errors.

use core::fmt;
use core::marker::PhantomData;

use serde::{Deserialize, Serialize};

/// Why stored bytes were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FormatError {
    /// They are some other kind of data.
    NotOurs,
    /// A later release wrote them.
    Newer {
        /// The version of their format.
        version: u16,
    },
    /// They are cut short, or their checksum is wrong.
    Damaged,
    /// Their checksum is right, but this part makes no sense.
    Nonsense(&'static str),
    /// They are a snapshot of a different scene.
    OtherScene,
    /// There is not room to write them.
    BufferTooSmall,
}

impl fmt::Display for FormatError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOurs => out.write_str("this is some other kind of data"),
            Self::Newer { version } => write!(out, "format version {version} needs a newer tinyfauna"),
            Self::Damaged => out.write_str("the data is damaged or cut short"),
            Self::Nonsense(part) => write!(out, "the data makes no sense: {part}"),
            Self::OtherScene => out.write_str("this is a snapshot of a different scene"),
            Self::BufferTooSmall => out.write_str("the buffer is too small"),
        }
    }
}

impl core::error::Error for FormatError {}

pub(crate) fn require(holds: bool, part: &'static str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(FormatError::Nonsense(part)) }
}

static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Four bytes of magic, a version in two, a body, and a CRC-32 of all that. Numbers are little-endian.
pub(crate) struct Envelope {
    pub(crate) magic: [u8; 4],
    pub(crate) version: u16,
}

impl Envelope {
    pub(crate) const HEAD: usize = 6;
    pub(crate) const TAIL: usize = 4;

    /// The body and the checksum.
    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<(&'a [u8], u32), FormatError> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(FormatError::NotOurs)?;
        let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        let version = u16::from_le_bytes(*version);
        if version > self.version {
            return Err(FormatError::Newer { version });
        }
        let (body, checksum) = rest.split_last_chunk().ok_or(FormatError::Damaged)?;
        let checksum = u32::from_le_bytes(*checksum);
        if version == 0 || checksum != CRC.checksum(&bytes[..bytes.len() - Self::TAIL]) {
            return Err(FormatError::Damaged);
        }
        Ok((body, checksum))
    }

    /// A body in its envelope.
    #[cfg(feature = "authoring")]
    pub(crate) fn wrap(&self, body: &[u8]) -> std::vec::Vec<u8> {
        let mut bytes = [&[0; Self::HEAD], body, &[0; Self::TAIL]].concat();
        self.seal(&mut bytes);
        bytes
    }

    /// Fills in the head and the tail round a body.
    pub(crate) fn seal(&self, bytes: &mut [u8]) {
        let (sealed, checksum) = bytes.split_at_mut(bytes.len() - Self::TAIL);
        sealed[..4].copy_from_slice(&self.magic);
        sealed[4..Self::HEAD].copy_from_slice(&self.version.to_le_bytes());
        checksum.copy_from_slice(&CRC.checksum(sealed).to_le_bytes());
    }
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
    #[cfg(feature = "authoring")]
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes, PhantomData)
    }

    /// Each record, ending after the first that cannot be read.
    pub(crate) fn checked(self) -> impl Iterator<Item = Result<T, FormatError>> + use<'a, T> {
        let mut rest = self.0;
        core::iter::from_fn(move || (!rest.is_empty()).then(|| take(&mut rest)))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = T> + use<'a, T> {
        self.checked().map_while(Result::ok)
    }
}

/// Reads one record off the front of some bytes. If it cannot, it leaves none.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, FormatError> {
    let (record, rest) = postcard::take_from_bytes(core::mem::take(bytes))
        .map_err(|_| FormatError::Nonsense("an unreadable record"))?;
    *bytes = rest;
    Ok(record)
}
