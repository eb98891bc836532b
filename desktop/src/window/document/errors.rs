//! All the errors of a text, from a compiler that stops at the first.
//!
//! The statement at fault is blanked out and the text is compiled again. An error that may come only of what has been
//! blanked out is not reported.

use std::collections::BTreeSet;
use std::ops::Range;

use tinyfauna_core::authoring::Source;

use crate::report::Diagnostic;
use crate::window::syntax::{self, Statement};

/// The most times that a text is compiled, and the most bytes in all those times.
const MOST_ROUNDS: usize = 32;
const MOST_BYTES: usize = 2 << 20;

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
    /// A fault in a map file is marked where the scene names its map.
    pub(in crate::window) fn of(found: &Diagnostic, source: &Source) -> Self {
        let (file, span) = found.place();
        if file == source.path().display().to_string() {
            let (line, span) = (found.line().unwrap_or(1), span.unwrap_or_default());
            return Self { line, span, message: found.without_place() };
        }
        let place = found.line().map_or(file.into(), |line| format!("{file}, line {line}"));
        let line = source.line_of("map.file").map_or(1, |line| line as usize);
        Self { line, span: 0..0, message: format!("{place}: {}", found.without_place()) }
    }
}

/// In the order of their lines.
pub(super) fn find(source: &Source, compile: impl Fn(&Source) -> Result<(), Diagnostic>) -> Vec<Mark> {
    let mut remains = Remains {
        source: source.clone(),
        statements: syntax::statements(source.text()),
        lost: Lost::default(),
    };
    let mut marks = Vec::new();
    for _ in 0..(MOST_BYTES / source.text().len().max(1)).clamp(1, MOST_ROUNDS) {
        let Err(error) = compile(&remains.source) else { break };
        let mark = Mark::of(&error, &remains.source);
        let Some(place) = remains.statement_at(&mark) else {
            return if marks.is_empty() { vec![mark] } else { sorted(marks) };
        };
        if !remains.may_follow_from_loss(place, &mark, error.message()) {
            marks.push(mark.clone());
        }
        remains.blank(place, &mark);
    }
    sorted(marks)
}

fn sorted(mut marks: Vec<Mark>) -> Vec<Mark> {
    marks.sort_by_key(|mark| mark.line);
    marks
}

/// A text with some statements blanked out. All else stays where it was.
struct Remains {
    source: Source,
    /// Those of the whole text.
    statements: Vec<Statement>,
    lost: Lost,
}

#[derive(Default)]
struct Lost {
    /// Their places among the statements.
    statements: BTreeSet<usize>,
    /// Their keys, any of which may be the name of something that the rest of the text uses.
    names: BTreeSet<String>,
}

impl Remains {
    fn statement_at(&self, mark: &Mark) -> Option<usize> {
        // The end of a statement is where something that it lacks would be.
        let holds =
            |statement: &Statement| (statement.span.start..=statement.span.end).contains(&mark.span.start);
        let place = self.statements.iter().position(holds).filter(|_| mark.span != (0..0));
        place.filter(|place| !self.lost.statements.contains(place))
    }

    /// The statement itself, and with a header all those under it.
    fn extent(&self, place: usize) -> Range<usize> {
        let under = self.statements[place + 1..].iter().take_while(|statement| !statement.is_header).count();
        place..place + 1 + if self.statements[place].is_header { under } else { 0 }
    }

    fn keys(&self, place: usize) -> impl Iterator<Item = (&Range<usize>, String)> {
        let name =
            |key: &Range<usize>| self.source.text()[key.clone()].trim_matches(['"', '\'']).to_lowercase();
        self.statements[place].keys.iter().map(move |key| (key, name(key)))
    }

    /// Whether it is about a table that has lost a key, or uses a name that has been lost.
    fn may_follow_from_loss(&self, place: usize, mark: &Mark, message: &str) -> bool {
        if self.extent(place).any(|place| self.lost.statements.contains(&place)) {
            return true;
        }
        let written = self.source.text()[mark.span.clone()].to_lowercase();
        let quoted = message.split('`').skip(1).step_by(2);
        let mut words = quoted
            .chain([written.as_str()])
            .flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '_'));
        // A message about a value names its key and its table, which are still there.
        let header = self.statements[..=place].iter().rposition(|statement| statement.is_header);
        let own = header.into_iter().chain([place]).flat_map(|place| self.keys(place));
        let own: Vec<String> = own.filter(|(span, _)| **span != mark.span).map(|(_, name)| name).collect();
        words.any(|word| self.lost.names.contains(word) && !own.iter().any(|key| key == word))
    }

    fn blank(&mut self, place: usize, mark: &Mark) {
        let mut text = self.source.text().to_owned();
        for place in self.extent(place) {
            // A key that is itself at fault has named nothing.
            let names: Vec<_> =
                self.keys(place).filter(|(span, _)| **span != mark.span).map(|(_, name)| name).collect();
            self.lost.names.extend(names);
            self.lost.statements.insert(place);
            let span = self.statements[place].span.clone();
            let blanks: String =
                text[span.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            text.replace_range(span, &blanks);
        }
        self.source = Source::new(self.source.path(), text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene;

    /// The lines of the errors in a text, which follows a first line with a map.
    fn lines(text: &str) -> Vec<usize> {
        let source = Source::new("pen.toml", format!("map.tiles = '@....'\n{text}"));
        find(&source, |source| scene::compile(source).map(drop)).iter().map(|mark| mark.line).collect()
    }

    #[test]
    fn errors_of_syntax_of_keys_of_values_and_of_the_game_are_all_found() {
        let text = "seed = = 3\n[species.wolf]\nrnu = 60\nwalk = 99999\n[species.deer]\nrnu = 1\nwalk = 99999\n\
                    fears = ['wlof']\n[game]\nmode = 'qest'\n";
        assert_eq!(lines(text), [2, 4, 5, 7, 8, 9, 11]);
    }

    #[test]
    fn what_follows_from_one_mistake_is_not_a_second() {
        assert_eq!(lines("[species.wolf]\n[[spawn]]\nspecies = 'wlof'\ncount = 2\n"), [4]);
        assert_eq!(lines("species.fox = { rnu = 3 }\nspecies.hen.fears = ['fox']\n"), [2]);
        assert_eq!(lines("[species.fox\nrun = 60\n[[spawn]]\nspecies = 'fox'\n"), [2]);
        assert_eq!(lines("[species.fox]\nzones.green = 99999\nzones.yellow = 400\n"), [3]);
    }

    #[test]
    fn every_cut_of_a_scene_is_marked_within_its_text_or_is_sound() {
        let whole = tinyfauna_firmware::BuiltIn::find("alarm").unwrap().source();
        for end in (0..whole.len()).step_by(13).filter(|&end| whole.is_char_boundary(end)) {
            let source = Source::new("alarm", format!("{}é", &whole[..end]));
            let marks = find(&source, |source| scene::compile(source).map(drop));
            assert_eq!(marks.is_empty(), scene::compile(&source).is_ok(), "{end}");
            assert!(marks.iter().all(|mark| source.text().get(mark.span.clone()).is_some()), "{end}");
        }
    }
}
