//! Repairs the lengths and checksums of a mutated file, so that its nonsense reaches the code behind them.

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The handheld's formats have a magic, a version and the body's length before the body.
const SIZED_HEAD: usize = 12;

/// Reseals a stored file of any of our formats, and those inside it.
pub(super) fn reseal(file: &mut [u8]) {
    let Some((sealed, checksum)) = file.split_last_chunk_mut::<4>() else { return };
    match sealed.first_chunk::<4>().copied() {
        Some(magic) if [*b"TFGS", *b"TFPK", *b"TFSV"].contains(&magic) && sealed.len() >= SIZED_HEAD => {
            let (head, body) = sealed.split_at_mut(SIZED_HEAD);
            head[8..].copy_from_slice(&(body.len() as u32).to_le_bytes());
            match find(body, b"TFSN").first() {
                Some(&start) => reseal(&mut body[start..]),
                None => reseal_parts(body, b"TFSC", |before| Some(u32::from_le_bytes(*before.last_chunk()?))),
            }
        }
        Some(magic) if magic == *b"TFRC" => {
            reseal_parts(sealed, b"TFSC", varint_at_end);
            reseal_parts(sealed, b"TFGS", varint_at_end);
        }
        _ => {}
    }
    *checksum = CRC.checksum(sealed).to_le_bytes();
}

pub(super) fn find(bytes: &[u8], magic: &[u8; 4]) -> Vec<usize> {
    bytes.array_windows().enumerate().filter(|(_, found)| *found == magic).map(|(start, _)| start).collect()
}

fn reseal_parts(bytes: &mut [u8], magic: &[u8; 4], length: fn(&[u8]) -> Option<u32>) {
    for start in find(bytes, magic) {
        let (before, rest) = bytes.split_at_mut(start);
        if let Some(part) = length(before).and_then(|length| rest.get_mut(..length as usize)) {
            reseal(part);
        }
    }
}

/// A length of two bytes, as postcard writes those from 128 to 16,383.
fn varint_at_end(before: &[u8]) -> Option<u32> {
    before.last_chunk().map(|&[low, high]| u32::from(low & 0x7F) | u32::from(high) << 7)
}
