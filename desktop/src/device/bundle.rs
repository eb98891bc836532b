//! Every board's firmware in one file of the site. They have so much in common that all are little larger than one.

use anyhow::Result;

pub(crate) const FILE: &str = "firmware.lz";

/// UF2 files, in the order of [`Board::ALL`](super::Board::ALL), as postcard's wire format in lzip.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn pack(files: &[Vec<u8>]) -> Result<Vec<u8>> {
    use std::io::Write;

    let mut writer = lzma_rust2::LzipWriter::new(Vec::new(), lzma_rust2::LzipOptions::with_preset(6));
    writer.write_all(&postcard::to_stdvec(files)?)?;
    Ok(writer.finish()?)
}

/// One board's UF2 file.
#[cfg(target_family = "wasm")]
pub(crate) fn unpack(bundle: &[u8], board: super::Board) -> Result<Vec<u8>> {
    use std::io::Read;

    use anyhow::Context;

    let mut plain = Vec::new();
    lzma_rust2::LzipReader::new(bundle).read_to_end(&mut plain)?;
    let files: Vec<&[u8]> = postcard::from_bytes(&plain)?;
    let file = super::Board::ALL.iter().zip(files).find(|(one, _)| **one == board);
    Ok(file.context("it lacks this board")?.1.into())
}
