//! What an output holds, so that it never replaces a file that holds something else.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// How much of a file is read to tell its kind.
const HEAD_BYTES: u64 = 4096;

/// A kind of file that a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// As bytes or as a C header.
    CompiledScene,
    Csv,
    Firmware,
    Gif,
    JsonLines,
    Pack,
    /// A game for a browser.
    Page,
    Png,
    Recording,
}

impl Kind {
    /// Whether an output of this kind may replace the plain file at `path`.
    ///
    /// A file's first bytes decide. Where they are of no kind of ours, the ending of its name does.
    pub(super) fn may_replace(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let has_ending = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        Ok(match Self::of(&head) {
            Some(found) => found == self,
            None => head.is_empty() || self.ending().is_some_and(has_ending),
        })
    }

    fn of(head: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(head);
        Some(match head {
            [b'T', b'F', b'S', b'C', ..] => Self::CompiledScene,
            [b'T', b'F', b'R', b'C', ..] => Self::Recording,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            // A pack's magic is at the start of the first block's payload.
            [b'U', b'F', b'2', b'\n', ..] if head.get(32..36) == Some(b"TFPK") => Self::Pack,
            [b'U', b'F', b'2', b'\n', ..] => Self::Firmware,
            _ if text.starts_with("// A scene, written by `tinyfauna compile`") => Self::CompiledScene,
            _ if text.contains(r#"<meta name="generator" content="tinyfauna export">"#) => Self::Page,
            _ if text.starts_with("{\"tick\":") => Self::JsonLines,
            _ if text.starts_with("seed,") && text.contains(",outcome,score,") => Self::Csv,
            _ => return None,
        })
    }

    /// A compiled scene and a page have none, as a `.h`, a `.scene` or an `.html` may well be somebody's source.
    fn ending(self) -> Option<&'static str> {
        match self {
            Self::CompiledScene | Self::Page => None,
            Self::Csv => Some("csv"),
            Self::Firmware | Self::Pack => Some("uf2"),
            Self::Gif => Some("gif"),
            Self::JsonLines => Some("jsonl"),
            Self::Png => Some("png"),
            Self::Recording => Some("tfr"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::CompiledScene => "a compiled scene",
            Self::Csv => "a CSV file",
            Self::Firmware => "a firmware image",
            Self::Gif => "a GIF",
            Self::JsonLines => "a file of JSON Lines",
            Self::Pack => "a pack of scenes",
            Self::Page => "an exported game",
            Self::Png => "a PNG",
            Self::Recording => "a recording",
        })
    }
}
