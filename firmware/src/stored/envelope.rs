use crc::{CRC_32_ISO_HDLC, Crc};
use tinyfauna_core::world::FormatError;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The magic, a 16-bit version, two zero bytes and the body's 32-bit length, all little-endian.
const HEADER: usize = 12;

/// CRC-32, as in zip and PNG.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

/// Wraps a body in a header and a closing CRC-32 of both. Every version of a format has the same envelope.
pub(crate) struct Envelope {
    pub(crate) magic: [u8; 4],
    pub(crate) version: u16,
}

impl Envelope {
    /// The bytes that it adds to a body.
    pub(crate) const OVERHEAD: usize = HEADER + 4;

    /// Lets `write` fill in the body and say how long it is. Returns the whole length.
    pub(crate) fn seal(
        &self,
        out: &mut [u8],
        write: impl FnOnce(&mut [u8]) -> Result<usize, FormatError>,
    ) -> Result<usize, FormatError> {
        let room = out.len().checked_sub(Self::OVERHEAD).ok_or(FormatError::BufferTooSmall)?;
        let len = write(&mut out[HEADER..HEADER + room])?;
        out[..4].copy_from_slice(&self.magic);
        out[4..8].copy_from_slice(&u32::from(self.version).to_le_bytes());
        out[8..HEADER].copy_from_slice(&(len as u32).to_le_bytes());
        let (sealed, rest) = out.split_at_mut(HEADER + len);
        rest[..4].copy_from_slice(&checksum(sealed).to_le_bytes());
        Ok(len + Self::OVERHEAD)
    }

    /// The body. Anything after the envelope is ignored.
    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], FormatError> {
        if !bytes.starts_with(&self.magic) {
            return Err(FormatError::NotOurs);
        }
        let &[.., v0, v1, _, _, l0, l1, l2, l3] =
            bytes.first_chunk::<HEADER>().ok_or(FormatError::Damaged)?;
        let end = (u32::from_le_bytes([l0, l1, l2, l3]) as usize).saturating_add(HEADER);
        let (sealed, rest) = bytes.split_at_checked(end).ok_or(FormatError::Damaged)?;
        if rest.first_chunk() != Some(&checksum(sealed).to_le_bytes()) {
            return Err(FormatError::Damaged);
        }
        match u16::from_le_bytes([v0, v1]) {
            0 => Err(FormatError::Nonsense("there is no version 0")),
            version if version > self.version => Err(FormatError::Newer { version }),
            _ => Ok(&sealed[HEADER..]),
        }
    }
}
