use std::format;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use super::Error;

/// The largest text file that is read, in bytes.
pub const MAX_FILE_SIZE: usize = 16 << 20;

/// Reads a text file as editors save it: UTF-8 or UTF-16, with any byte-order mark and line ending.
///
/// The result has no byte-order mark, and its lines end in `\n`.
///
/// # Errors
///
/// If the file cannot be read, is larger than [`MAX_FILE_SIZE`], or is in another encoding.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let path = path.as_ref();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(path, format!("cannot read the file: {error}")))?;
    if bytes.len() > MAX_FILE_SIZE {
        return Err(too_large(path));
    }
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]).into_owned()
        }),
    };
    let text =
        text.and_then(|text| text.find('\0').map_or(Ok(()), |at| Err(text[..at].into())).map(|()| text));
    text.map(|text| tidy(&text)).map_err(|before: String| {
        Error::new(path, "this is not UTF-8 text")
            .at_line(super::error::line_of(&before, before.len()))
            .with_help("save the file with the UTF-8 encoding")
    })
}

pub(super) fn too_large(path: &Path) -> Error {
    Error::new(path, format!("the file is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20))
}

/// Drops a byte-order mark and makes every line end in `\n`.
pub(super) fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The text, or as much of it as came before the fault.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(text),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}
