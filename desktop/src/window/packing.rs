//! What the window stores, as bytes: postcard's wire format, deflated, in an envelope.

use std::io::Read;

use anyhow::{Result, anyhow, ensure};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tinyfauna_core::Envelope;
use tinyfauna_core::world::FormatError;

/// The most that bytes may unpack to. It is above what the limits on scenes, their files and runs allow.
const MAX_UNPACKED: u64 = 32 << 20;

pub(super) fn pack(format: Envelope, value: &impl Serialize) -> Result<Vec<u8>> {
    let (plain, mut packed) = (postcard::to_stdvec(value)?, Vec::new());
    DeflateEncoder::new(&plain[..], Compression::default()).read_to_end(&mut packed)?;
    Ok(format.wrap(&packed))
}

pub(super) fn unpack<T: DeserializeOwned>(format: Envelope, bytes: &[u8]) -> Result<T> {
    let damaged = || anyhow!("it is damaged");
    let opened = format.read(bytes).map_err(|error| match error {
        FormatError::Newer { .. } => anyhow!("it was made by a newer tinyfauna than this one"),
        _ => damaged(),
    })?;
    let mut plain = Vec::new();
    DeflateDecoder::new(opened.body).take(MAX_UNPACKED + 1).read_to_end(&mut plain).map_err(|_| damaged())?;
    ensure!(
        plain.len() as u64 <= MAX_UNPACKED,
        "it unpacks to more than the limit of {} MiB",
        MAX_UNPACKED >> 20
    );
    postcard::from_bytes(&plain).map_err(|_| damaged())
}
