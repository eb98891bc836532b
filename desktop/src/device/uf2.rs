//! The UF2 files that the RP2040's bootloader takes.

use anyhow::{Result, ensure};

const BLOCK: usize = 512;
const PAYLOAD: usize = 256;
const HEADER: usize = 32;
const MAGIC: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
const END_MAGIC: u32 = 0x0AB1_6F30;
const HAS_FAMILY: u32 = 0x2000;
const RP2040: u32 = 0xE48B_FF56;

/// Encodes bytes that go to `address`, the start of a sector.
///
/// They are one unbroken run, so only the last sector can be partly filled, as erratum E14 requires.
pub(super) fn encode(address: u32, bytes: &[u8]) -> Vec<u8> {
    let count = bytes.len().div_ceil(PAYLOAD) as u32;
    let mut file = Vec::with_capacity(count as usize * BLOCK);
    for (index, payload) in (0..).zip(bytes.chunks(PAYLOAD)) {
        let start = file.len();
        let target = address + index * PAYLOAD as u32;
        let header = [MAGIC[0], MAGIC[1], HAS_FAMILY, target, PAYLOAD as u32, index, count, RP2040];
        file.extend(header.into_iter().flat_map(u32::to_le_bytes));
        file.extend(payload);
        file.resize(start + HEADER + PAYLOAD, 0xFF);
        file.resize(start + BLOCK - 4, 0);
        file.extend(END_MAGIC.to_le_bytes());
    }
    file
}

pub(super) fn is_uf2(file: &[u8]) -> bool {
    file.starts_with(&MAGIC[0].to_le_bytes())
}

/// Each block's address and payload.
pub(super) fn decode(file: &[u8]) -> Result<Vec<(u32, &[u8])>> {
    let (blocks, rest) = file.as_chunks::<BLOCK>();
    ensure!(rest.is_empty(), "it ends in the middle of a block");
    let mut pieces = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let word = |at: usize| u32::from_le_bytes(block.as_chunks().0[at]);
        ensure!([word(0), word(1)] == MAGIC && word(127) == END_MAGIC, "block {index} is damaged");
        ensure!(word(2) == HAS_FAMILY && word(7) == RP2040, "it is not for the RP2040");
        ensure!(word(4) as usize == PAYLOAD && word(5) as usize == index, "block {index} is damaged");
        ensure!(word(6) as usize == blocks.len(), "it has {} of its {} blocks", blocks.len(), word(6));
        pieces.push((word(3), &block[HEADER..HEADER + PAYLOAD]));
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_last_page_is_padded_as_erased_flash() {
        let file = encode(0x1010_0000, &[7; 300]);
        let pieces = decode(&file).unwrap();
        assert_eq!(pieces[0], (0x1010_0000, &[7; 256][..]));
        assert_eq!(pieces[1], (0x1010_0100, &[&[7; 44][..], &[0xFF; 212]].concat()[..]));
    }

    #[test]
    fn a_file_that_was_cut_short_is_refused() {
        let file = encode(0x1000_0000, &[7; 1000]);
        assert_eq!(decode(&file[..1024]).unwrap_err().to_string(), "it has 2 of its 4 blocks");
        assert_eq!(decode(&file[..1000]).unwrap_err().to_string(), "it ends in the middle of a block");
    }
}
