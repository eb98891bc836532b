//! Where a text is underlined.

use std::ops::Range;
use std::path::Path;

use tinyfauna_core::authoring::Source;

use crate::report::Diagnostic;

/// An error or a warning, at its place in the scene's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::window) struct Mark {
    /// Counted from 1. It is the first for what has no place of its own.
    pub(in crate::window) line: usize,
    /// The bytes at fault. There may be none.
    pub(in crate::window) span: Range<usize>,
    pub(in crate::window) message: String,
}

impl Mark {
    /// A fault in an included file or a map file is marked where the scene names that.
    pub(in crate::window) fn of(found: &Diagnostic, source: &Source) -> Self {
        let (file, span) = found.place();
        if file == source.path().display().to_string() {
            let (line, span) = (found.line().unwrap_or(1), span.unwrap_or_default());
            return Self { line, span, message: found.without_place() };
        }
        let place = found.line().map_or(file.into(), |line| format!("{file}, line {line}"));
        let is_text = Path::new(file).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let own = Source::new(source.path(), source.text());
        let named = own
            .line_of("map.file")
            .filter(|_| !is_text && own.get("map.file").is_some())
            .or(own.line_of("include"));
        let line = named.map_or(1, |line| line as usize);
        Self { line, span: 0..0, message: format!("{place}: {}", found.without_place()) }
    }

    /// In the order of their lines, with one to a line.
    pub(super) fn of_all(found: &[Diagnostic], source: &Source) -> Vec<Self> {
        let mut marks: Vec<Self> = found.iter().map(|one| Self::of(one, source)).collect();
        marks.sort_by_key(|mark| mark.line);
        marks.dedup_by_key(|mark| mark.line);
        marks
    }
}
