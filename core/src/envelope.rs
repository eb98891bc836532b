//! What every binary format is wrapped in, and why stored bytes may be refused.

use core::fmt;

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

/// Sixteen tables are several times as quick as one, and take 16 KiB, which a chip cannot spare.
type Crc = crc::Crc<u32, crc::Table<{ if usize::BITS < 64 { 1 } else { 16 } }>>;

static CRC: Crc = Crc::new(&crc::CRC_32_ISO_HDLC);

/// Gives a body, piece by piece, to the function that it is called with.
type Stream<'a> = &'a dyn Fn(&mut dyn FnMut(&[u8]));

/// Four bytes of magic, a version in two, a body, and a CRC-32 of all that. Numbers are little-endian.
///
/// Where other bytes may follow, as in flash, it is *measured*: two zero bytes and the body's 32-bit length
/// come before the body.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// What kind of data it holds.
    pub magic: [u8; 4],
    /// The version that is written, and the newest that is read.
    pub version: u16,
}

/// What was in an [`Envelope`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opened<'a> {
    /// The version that wrote it, from 1 to the envelope's own.
    pub version: u16,
    /// The data.
    pub body: &'a [u8],
    /// The closing CRC-32.
    pub checksum: u32,
}

impl Envelope {
    /// The bytes before the body.
    pub const HEAD: usize = 6;
    /// The bytes after it.
    pub const TAIL: usize = 4;
    const MEASURED_HEAD: usize = Self::HEAD + 6;
    /// The bytes that a measured envelope adds to a body.
    pub const MEASURED_OVERHEAD: usize = Self::MEASURED_HEAD + Self::TAIL;

    /// CRC-32, as in zip and PNG.
    pub fn checksum(bytes: &[u8]) -> u32 {
        CRC.checksum(bytes)
    }

    /// Opens bytes that are one whole envelope.
    pub fn read<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, FormatError> {
        let version = self.version(bytes)?;
        let (sealed, checksum) = verified(bytes)?;
        Ok(Opened { version, body: sealed.get(Self::HEAD..).ok_or(FormatError::Damaged)?, checksum })
    }

    /// The version of bytes whose checksum is trusted.
    pub(crate) fn version(&self, bytes: &[u8]) -> Result<u16, FormatError> {
        self.readable(self.stated_version(bytes)?)
    }

    /// The body and the checksum, for a reader to which every version is alike.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(&'a [u8], u32), FormatError> {
        self.read(bytes).map(|opened| (opened.body, opened.checksum))
    }

    /// Opens the measured envelope at the start of some bytes.
    pub fn read_measured<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, FormatError> {
        let version = self.stated_version(bytes)?;
        let &[.., a, b, c, d] = bytes.first_chunk::<{ Self::MEASURED_HEAD }>().ok_or(FormatError::Damaged)?;
        let len = (u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(Self::MEASURED_OVERHEAD);
        let (sealed, checksum) = verified(bytes.get(..len).ok_or(FormatError::Damaged)?)?;
        // A write to flash that was cut short leaves any version, so it counts only with a good checksum.
        Ok(Opened { version: self.readable(version)?, body: &sealed[Self::MEASURED_HEAD..], checksum })
    }

    /// A body in its envelope.
    #[cfg(feature = "authoring")]
    pub fn wrap(&self, body: &[u8]) -> std::vec::Vec<u8> {
        let mut bytes = [&[0; Self::HEAD], body, &[0; Self::TAIL]].concat();
        self.seal(&mut bytes);
        bytes
    }

    /// Fills in the head and the tail round a body. The bytes must have room for both.
    pub fn seal(&self, bytes: &mut [u8]) {
        let (sealed, checksum) = bytes.split_at_mut(bytes.len() - Self::TAIL);
        sealed[..4].copy_from_slice(&self.magic);
        sealed[4..Self::HEAD].copy_from_slice(&self.version.to_le_bytes());
        checksum.copy_from_slice(&Self::checksum(sealed).to_le_bytes());
    }

    /// Lets `write` fill in a measured envelope's body and say how long it is. Returns the whole length.
    pub fn seal_measured(
        &self,
        out: &mut [u8],
        write: impl FnOnce(&mut [u8]) -> Result<usize, FormatError>,
    ) -> Result<usize, FormatError> {
        let room = out.len().checked_sub(Self::MEASURED_OVERHEAD).ok_or(FormatError::BufferTooSmall)?;
        let len = write(&mut out[Self::MEASURED_HEAD..][..room])?;
        let [a, b, c, d] = (len as u32).to_le_bytes();
        out[Self::HEAD..Self::MEASURED_HEAD].copy_from_slice(&[0, 0, a, b, c, d]);
        self.seal(&mut out[..len + Self::MEASURED_OVERHEAD]);
        Ok(len + Self::MEASURED_OVERHEAD)
    }

    /// Gives `out` an envelope piece by piece, for a writer with no room to hold it whole. `write` passes the body on in
    /// the same way. With the body's length, it is a measured one.
    pub fn stream(&self, length: Option<usize>, out: &mut dyn FnMut(&[u8]), write: Stream<'_>) {
        let mut digest = CRC.digest();
        let mut pass_on = |bytes: &[u8]| {
            digest.update(bytes);
            out(bytes);
        };
        pass_on(&self.magic);
        pass_on(&self.version.to_le_bytes());
        if let Some(length) = length {
            pass_on(&[0, 0]);
            pass_on(&(length as u32).to_le_bytes());
        }
        write(&mut pass_on);
        out(&digest.finalize().to_le_bytes());
    }

    fn stated_version(&self, bytes: &[u8]) -> Result<u16, FormatError> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(FormatError::NotOurs)?;
        rest.first_chunk().map(|&version| u16::from_le_bytes(version)).ok_or(FormatError::Damaged)
    }

    fn readable(&self, version: u16) -> Result<u16, FormatError> {
        match version {
            0 => Err(FormatError::Damaged),
            _ if version > self.version => Err(FormatError::Newer { version }),
            _ => Ok(version),
        }
    }
}

/// All but the closing checksum, and that checksum, if it is right.
fn verified(bytes: &[u8]) -> Result<(&[u8], u32), FormatError> {
    let (sealed, &checksum) = bytes.split_last_chunk().ok_or(FormatError::Damaged)?;
    let checksum = u32::from_le_bytes(checksum);
    if checksum == Envelope::checksum(sealed) { Ok((sealed, checksum)) } else { Err(FormatError::Damaged) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: Envelope = Envelope { magic: *b"TEST", version: 1 };
    const NEW: Envelope = Envelope { version: 2, ..OLD };

    fn page(envelope: Envelope) -> [u8; 32] {
        let mut page = [0xFF; 32];
        let write = |body: &mut [u8]| {
            body[..3].copy_from_slice(b"fox");
            Ok(3)
        };
        assert_eq!(envelope.seal_measured(&mut page, write), Ok(19));
        page
    }

    #[test]
    fn a_reader_learns_which_version_it_opened_and_refuses_a_newer_one() {
        let (mut old, mut new) = (*b"......fox....", *b"......fox....");
        OLD.seal(&mut old);
        NEW.seal(&mut new);
        let (old_page, new_page) = (page(OLD), page(NEW));
        let opened =
            [NEW.read(&old), NEW.read(&new), NEW.read_measured(&old_page), NEW.read_measured(&new_page)];
        let opened = opened.map(Result::unwrap);
        assert_eq!(opened.map(|one| one.version), [1, 2, 1, 2]);
        assert_eq!(opened.map(|one| one.body), [b"fox"; 4]);
        assert_eq!(OLD.read(&new), Err(FormatError::Newer { version: 2 }));
        assert_eq!(OLD.read_measured(&new_page), Err(FormatError::Newer { version: 2 }));
    }

    #[test]
    fn a_streamed_envelope_has_the_bytes_of_a_sealed_one() {
        let streamed = |length| {
            let mut bytes = std::vec::Vec::new();
            OLD.stream(length, &mut |piece| bytes.extend(piece), &|out| b"fox".chunks(2).for_each(out));
            bytes
        };
        let mut plain = *b"......fox....";
        OLD.seal(&mut plain);
        assert_eq!((&streamed(None)[..], &streamed(Some(3))[..]), (&plain[..], &page(OLD)[..19]));
    }

    #[test]
    fn a_half_written_page_is_damaged_and_not_newer() {
        let mut torn = page(OLD);
        torn[5] = 0xFF;
        assert_eq!(OLD.read_measured(&torn), Err(FormatError::Damaged));
    }
}
