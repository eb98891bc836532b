//! All the errors of a text, from a compiler that stops at the first.
//!
//! The statement at fault is blanked out and the text is compiled again. An error that may come only of what has been
//! blanked out is not reported.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use tinyfauna_core::authoring::Source;

use crate::report::Diagnostic;
use crate::window::syntax::{self, Role, Statement};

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
}

/// In the order of their lines, with one to a line.
pub(super) fn find(source: &Source, compile: impl Fn(&Source) -> Result<(), Diagnostic>) -> Vec<Mark> {
    let mut remains = Remains {
        source: source.clone(),
        statements: syntax::statements(source.text()),
        lost: Lost::default(),
    };
    let (mut marks, mut is_meaning_lost) = (Vec::new(), false);
    for _ in 0..(MOST_BYTES / source.text().len().max(1)).clamp(1, MOST_ROUNDS) {
        let Err(error) = compile(&remains.source) else { break };
        let mark = remains.cause_of(Mark::of(&error, &remains.source));
        let Some(place) = remains.statement_at(&mark) else {
            return if marks.is_empty() { vec![mark] } else { sorted(marks) };
        };
        let is_toml = remains.is_toml();
        if !is_toml || !remains.may_follow_from_loss(place, &mark, error.message()) {
            marks.push(mark.clone());
        }
        // There is no telling what a table that cannot be read would have given the rest.
        let statement = &remains.statements[place];
        is_meaning_lost |= !is_toml && (statement.is_header || statement.unclosed().is_some());
        remains.take_out(place, &mark);
        if is_meaning_lost && remains.is_toml() {
            break;
        }
    }
    sorted(marks)
}

fn sorted(mut marks: Vec<Mark>) -> Vec<Mark> {
    marks.sort_by_key(|mark| mark.line);
    marks.dedup_by_key(|mark| mark.line);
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
    /// Their values of one character, any of which may have given a tile of the map its meaning.
    symbols: BTreeSet<char>,
}

impl Remains {
    fn is_toml(&self) -> bool {
        toml_edit::Document::parse(self.source.text()).is_ok()
    }

    /// The parser stops where it can go no further, which may be well after the slip.
    fn cause_of(&self, mark: Mark) -> Mark {
        let text = self.source.text();
        if self.is_toml() {
            return mark;
        }
        let at = |span: Range<usize>, message| Mark {
            line: text[..span.start].matches('\n').count() + 1,
            span,
            message,
        };
        let left = (0..self.statements.len()).filter(|place| !self.lost.statements.contains(place));
        let mut so_far = left.filter(|&place| self.statements[place].span.start <= mark.span.start);
        if let Some(opener) = so_far.clone().find_map(|place| self.statements[place].unclosed())
            && opener.start <= mark.span.start
        {
            return at(opener.clone(), format!("this `{}` is never closed", &text[opener]));
        }
        let header = |place: usize| {
            let statement = Some(&self.statements[place]).filter(|statement| statement.is_header)?;
            Some((
                self.keys(place).map(|(_, name)| name).collect::<Vec<_>>(),
                text[statement.span.clone()].starts_with("[["),
            ))
        };
        if let Some((names, true)) = so_far.next_back().and_then(header)
            && let Some(single) = so_far.find(|&place| header(place) == Some((names.clone(), false)))
        {
            let message =
                format!("this needs two brackets on each side, as the later `[[{}]]` has", names.join("."));
            return at(self.statements[single].span.clone(), message);
        }
        mark
    }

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

    /// Whether an error may be no mistake of the user's, but come of what has been taken out.
    fn may_follow_from_loss(&self, place: usize, mark: &Mark, message: &str) -> bool {
        let written = &self.source.text()[mark.span.clone()];
        let has_table_lost = self.extent(place).any(|one| self.lost.statements.contains(&one));
        // Whether a setting makes sense as a whole, as a game's goal may not, can rest on any other.
        let is_about_setting =
            mark.span.start == self.statements[place].span.start && !message.starts_with("unknown");
        let is_lost_symbol = written.parse().is_ok_and(|tile| self.lost.symbols.contains(&tile));
        // A message about a value names its key and its table, which are still there.
        let header = self.statements[..=place].iter().rposition(|statement| statement.is_header);
        let own: Vec<String> =
            header.into_iter().chain([place]).flat_map(|place| self.keys(place)).map(|key| key.1).collect();
        let quoted = message.split('`').skip(1).step_by(2).filter(|word| !own.iter().any(|key| key == word));
        let mut words =
            quoted.chain([written]).flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '_'));
        has_table_lost
            || is_lost_symbol
            || is_about_setting && !self.lost.statements.is_empty()
            || words.any(|word| self.lost.names.contains(&word.to_lowercase()))
    }

    /// Takes out as little as is sure to leave the rest sound: a tile, an item of a list, or the statement.
    fn take_out(&mut self, place: usize, mark: &Mark) {
        let (text, whole) = (self.source.text(), self.statements[place].span.clone());
        let start = text[..mark.span.start].rfind('\n').map_or(0, |before| before + 1);
        let line = start..start + text[start..].lines().next().map_or(0, str::len);
        let is_inner =
            whole.start < line.start && line.end < whole.end && self.statements[place].unclosed().is_none();
        let is_picture =
            text[whole.clone()].lines().next().is_some_and(|first| first.trim_end().ends_with("'''"));
        let item = text[line.clone()].trim();
        let is_table = item.starts_with('{') && item.trim_end_matches(',').ends_with('}');
        if is_inner && is_picture && mark.span.len() == 1 && &text[mark.span.clone()] != "." {
            self.overwrite(mark.span.clone(), '.');
        } else if is_inner
            && !is_picture
            && (is_table || item.starts_with(['"', '\'']) && item.ends_with(','))
        {
            self.overwrite(line, ' ');
        } else {
            self.extent(place).for_each(|place| self.lose(place, mark));
        }
    }

    fn lose(&mut self, place: usize, mark: &Mark) {
        // A key that is itself at fault has named nothing, but a table's name stands for the table in its errors.
        let is_name = |span: &Range<usize>| *span != mark.span || self.statements[place].is_header;
        let names: Vec<_> =
            self.keys(place).filter(|(span, _)| is_name(span)).map(|(_, name)| name).collect();
        self.lost.names.extend(names);
        let written = &self.source.text()[self.statements[place].span.clone()];
        let texts =
            syntax::pieces(written).filter(|(_, role)| *role == Role::Text).map(|(span, _)| &written[span]);
        self.lost
            .symbols
            .extend(texts.filter(|text| text.chars().count() == 3).filter_map(|text| text.chars().nth(1)));
        self.lost.statements.insert(place);
        self.overwrite(self.statements[place].span.clone(), ' ');
    }

    fn overwrite(&mut self, span: Range<usize>, with: char) {
        let mut text = self.source.text().to_owned();
        let filling: String =
            text[span.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { with }).collect();
        text.replace_range(span, &filling);
        self.source = self.source.with_text(text);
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

    fn lines_of_whole(text: &str) -> Vec<usize> {
        let marks = find(&Source::new("pen.toml", text), |source| scene::compile(source).map(drop));
        marks.iter().map(|mark| mark.line).collect()
    }

    #[test]
    fn each_faulty_item_of_a_list_and_row_of_a_map_is_marked() {
        let spawns = "species.fox = {}\nspawn = [\n{ species = 'fax' },\n{ species = 'fox' },\n{ species = 'fox', cuont = 1 }\n]";
        assert_eq!(lines(spawns), [4, 6]);
        assert_eq!(lines_of_whole("map.tiles = '''\n@.Q.\n....\n.Z..\n'''"), [2, 4]);
    }

    #[test]
    fn one_bracket_too_few_anywhere_in_a_scene_is_marked_on_its_own_line_alone() {
        let whole = tinyfauna_firmware::BuiltIn::find("meadow").unwrap().source();
        let closers = syntax::pieces(whole).filter(|(span, _)| matches!(&whole[span.clone()], "]" | "}"));
        for (span, _) in closers {
            let start = whole[..span.start].rfind('\n').unwrap() + 1;
            let line = whole[..start].matches('\n').count() + 1;
            let found = lines_of_whole(&[&whole[..span.start], &whole[span.end..]].concat());
            let closes_earlier_line = whole[start..span.start].trim().is_empty();
            assert!(found == [line] || closes_earlier_line && found.len() == 1, "{line}: {found:?}");
        }
        assert_eq!(lines("species.fox = {}\n[spawn]\nspecies = 'fox'\n[[spawn]]\nspecies = 'fox'\n"), [3]);
        assert_eq!(lines_of_whole("name = 'a'\nmap.tiles = '''\n@..\n''\n[species.fox]\n"), [2]);
    }

    #[test]
    fn one_wrong_key_name_or_number_anywhere_in_a_scene_gives_one_mark() {
        let whole = tinyfauna_firmware::BuiltIn::find("meadow").unwrap().source();
        for (span, role) in syntax::pieces(whole) {
            let (at, slip) = match role {
                Role::Key | Role::Text if (4..60).contains(&span.len()) => (span.start + 2, "q"),
                Role::Number => (span.end, "99999"),
                _ => continue,
            };
            let found = lines_of_whole(&[&whole[..at], slip, &whole[at..]].concat());
            // A name that is misspelt where it is given is unknown wherever it is used.
            let line = whole[..at].matches('\n').count() + 1;
            assert!(found.len() < 2 || !found.contains(&line), "{line}: {found:?}");
        }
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
