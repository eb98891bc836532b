use core::fmt;
use core::ops::Range;
use std::boxed::Box;
use std::path::{Path, PathBuf};
use std::string::String;

/// Why a scene or map file was refused, and where.
///
/// It displays as `file:line: message`, with any help on a second line.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    file: PathBuf,
    message: String,
    help: Option<String>,
    line: Option<u32>,
    excerpt: Option<(String, Range<usize>)>,
}

impl Error {
    pub(crate) fn new(file: impl AsRef<Path>, message: impl Into<String>) -> Self {
        let (file, message) = (file.as_ref().to_path_buf(), message.into());
        Self(Box::new(Details { file, message, help: None, line: None, excerpt: None }))
    }

    pub(crate) fn at_line(mut self, line: u32) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Points at a range of bytes in the file's text, which also gives the line.
    pub(crate) fn at_span(mut self, text: &str, span: Range<usize>) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let line = line_of(text, span.start);
        self.0.excerpt = Some((text.into(), span));
        self.at_line(line)
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Puts what it is about before the message.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.message = std::format!("{subject}: {}", self.0.message);
        self
    }

    /// The file at fault.
    pub fn file(&self) -> &Path {
        &self.0.file
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to put it right: a suggestion, or the allowed range.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The file's text, where there is a [`span`](Self::span) to show in it.
    pub fn source_text(&self) -> Option<&str> {
        self.0.excerpt.as_ref().map(|(text, _)| text.as_str())
    }

    /// The bytes at fault in [`source_text`](Self::source_text).
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.excerpt.as_ref().map(|(_, span)| span.clone())
    }
}

/// The line, counted from 1, that holds a byte offset.
pub(super) fn line_of(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}

/// A name from outside, such as a file's, with nothing in it that a terminal would obey.
pub(super) fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", printable(&self.file().to_string_lossy()))?;
        if let Some(line) = self.line() {
            write!(out, ":{line}")?;
        }
        write!(out, ": {}", printable(self.message()))?;
        self.help().map_or(Ok(()), |help| write!(out, "\n  help: {}", printable(help)))
    }
}

/// The same as `Display`, since `?` and `expect` in a build script show this form.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl core::error::Error for Error {}
