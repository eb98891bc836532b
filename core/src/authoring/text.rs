use std::format;
use std::path::Path;
use std::string::String;

use super::{Disk, Error, Files};

/// The largest text file that is read, in bytes.
pub const MAX_FILE_SIZE: usize = 16 << 20;

/// Reads a text file as editors save it: UTF-8, or UTF-16 with a byte-order mark, with any line ending.
///
/// The result has no byte-order mark, and its lines end in `\n`.
///
/// # Errors
///
/// If the file cannot be read, is larger than [`MAX_FILE_SIZE`], or is in another encoding.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    read_text_from(&Disk, path.as_ref())
}

pub(super) fn read_text_from(files: &dyn Files, path: &Path) -> Result<String, Error> {
    let bytes = files
        .read(path, MAX_FILE_SIZE + 1)
        .map_err(|error| Error::new(path, format!("cannot read the file: {error}")))?;
    if bytes.len() > MAX_FILE_SIZE {
        return Err(too_large(path));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = tidy(&text);
    // UTF-16 with no byte-order mark can pass for UTF-8, but is full of zeros.
    match text.find(|letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER) {
        None => Ok(text),
        Some(at) => Err(Error::new(path, "this is not UTF-8 text")
            .at_line(super::error::line_of(&text, at))
            .with_help("save the file with the UTF-8 encoding")),
    }
}

pub(super) fn too_large(path: &Path) -> Error {
    Error::new(path, format!("the file is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20))
}

/// Drops a byte-order mark and makes every line end in `\n`.
pub(super) fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}
