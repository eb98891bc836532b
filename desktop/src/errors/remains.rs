//! A text with its faults blanked out, and what has been lost with them.

use std::collections::BTreeSet;
use std::ops::Range;

use tinyfauna_core::authoring::Source;

use super::syntax::{self, Role, Statement};
use crate::report::Diagnostic;

/// Where an error is to be shown, and the place among the statements of the one that it is in.
pub(super) struct Fault {
    span: Range<usize>,
    message: String,
    statement: usize,
}

/// What has been blanked out of any of a scene's files.
#[derive(Default)]
pub(super) struct Lost {
    has_any: bool,
    /// Keys, any of which may be the name of something that the rest of the scene uses.
    names: BTreeSet<String>,
    /// Values of one character, any of which may have given a tile of the map its meaning.
    symbols: BTreeSet<char>,
}

impl Lost {
    pub(super) const fn is_empty(&self) -> bool {
        !self.has_any
    }
}

/// All that is not blanked out stays where it was.
pub(super) struct Remains {
    whole: String,
    source: Source,
    /// Those of the whole text.
    statements: Vec<Statement>,
    /// The places among them of those that are gone, and of those that have lost a key of an inline table.
    gone: BTreeSet<usize>,
    damaged: BTreeSet<usize>,
    /// Whether a table could not be read. There is no telling what that would have given the rest.
    has_lost_table: bool,
}

impl Remains {
    pub(super) fn new(source: &Source) -> Self {
        Self {
            whole: source.text().into(),
            source: source.clone(),
            statements: syntax::statements(source.text()),
            gone: BTreeSet::new(),
            damaged: BTreeSet::new(),
            has_lost_table: false,
        }
    }

    pub(super) const fn source(&self) -> &Source {
        &self.source
    }

    fn is_toml(&self) -> bool {
        toml_edit::Document::parse(self.source.text()).is_ok()
    }

    /// Whether only errors of syntax can be found in it, and none of those is left.
    pub(super) fn has_lost_meaning(&self) -> bool {
        self.has_lost_table && self.is_toml()
    }

    /// What is at fault for an error in this text, if that is a statement which is still there.
    pub(super) fn fault_of(&self, error: &Diagnostic) -> Option<Fault> {
        let span = error.place().1.filter(|span| *span != (0..0))?;
        let (span, message) = self.slip_before(span.start).unwrap_or((span, error.message().into()));
        // The end of a statement is where something that it lacks would be.
        let holds = |statement: &Statement| (statement.span.start..=statement.span.end).contains(&span.start);
        let statement = self.statements.iter().position(holds).filter(|place| !self.gone.contains(place))?;
        Some(Fault { span, message, statement })
    }

    /// An error as it is shown in the whole text.
    pub(super) fn shown(&self, fault: &Fault, error: &Diagnostic) -> Diagnostic {
        let shown = Diagnostic::new(error.place().0, &self.whole, Some(fault.span.clone()), &fault.message);
        error.advice().filter(|_| fault.message == error.message()).into_iter().fold(shown, Diagnostic::help)
    }

    /// The parser stops where it can go no further, which may be well after the slip.
    fn slip_before(&self, stop: usize) -> Option<(Range<usize>, String)> {
        let text = (!self.is_toml()).then_some(self.source.text())?;
        let left = (0..self.statements.len()).filter(|place| !self.gone.contains(place));
        let mut so_far = left.filter(|&place| self.statements[place].span.start <= stop);
        if let Some(opener) = so_far.clone().find_map(|place| self.statements[place].unclosed())
            && opener.start <= stop
        {
            return Some((opener.clone(), format!("this `{}` is never closed", &text[opener])));
        }
        let header = |place: usize| {
            let statement = Some(&self.statements[place]).filter(|statement| statement.is_header)?;
            Some((
                self.keys(place).map(|(_, name)| name).collect::<Vec<_>>(),
                text[statement.span.clone()].starts_with("[["),
            ))
        };
        let (names, _) = so_far.next_back().and_then(header).filter(|(_, is_double)| *is_double)?;
        let single = so_far.find(|&place| header(place) == Some((names.clone(), false)))?;
        let message =
            format!("this needs two brackets on each side, as the later `[[{}]]` has", names.join("."));
        Some((self.statements[single].span.clone(), message))
    }

    /// The statement itself, and with a header all those under it.
    fn extent(&self, place: usize) -> Range<usize> {
        let under = self.statements[place + 1..].iter().take_while(|statement| !statement.is_header).count();
        place..place + 1 + if self.statements[place].is_header { under } else { 0 }
    }

    fn keys(&self, place: usize) -> impl Iterator<Item = (&Range<usize>, String)> {
        let name = |key: &Range<usize>| self.whole[key.clone()].trim_matches(['"', '\'']).to_lowercase();
        self.statements[place].keys.iter().map(move |key| (key, name(key)))
    }

    /// Whether an error may be no mistake of the user's, but come of what has been taken out. One that `is_local` is
    /// known to be within one value.
    pub(super) fn may_follow_from_loss(&self, fault: &Fault, is_local: bool, lost: &Lost) -> bool {
        let (place, message) = (fault.statement, &fault.message);
        let is_of_game = is_local;
        let is_local = is_local || message.starts_with("unknown");
        let written = &self.whole[fault.span.clone()];
        let has_table_lost = self.extent(place).any(|one| self.gone.contains(&one));
        let is_about_value =
            is_local || message.contains(" is out of range for ") || message.contains(", not ");
        let has_key_lost = !is_about_value && self.extent(place).any(|one| self.damaged.contains(&one));
        // Whether a setting makes sense as a whole, as a game's goal may not, can rest on any other.
        let is_about_setting = fault.span.start == self.statements[place].span.start && !is_local;
        // A call's listeners may have been in a species' `learning`, and a reaction is only known by its steps.
        let lacks_lost_key = message.starts_with("nobody heeds") && lost.has_any
            || message.ends_with("in `reactions`") && lost.names.contains("do");
        let is_of_lost_mode = is_of_game && lost.names.contains("mode");
        let is_lost_symbol = written.parse().is_ok_and(|tile| lost.symbols.contains(&tile));
        // A message about a value names its key and its table, which are still there.
        let header = self.statements[..=place].iter().rposition(|statement| statement.is_header);
        let own: Vec<String> =
            header.into_iter().chain([place]).flat_map(|place| self.keys(place)).map(|key| key.1).collect();
        let words = |part: &str| -> Vec<String> {
            part.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_lowercase).collect()
        };
        let quoted = message.split('`').skip(1).step_by(2).chain([written]).flat_map(words);
        let unknown = message.starts_with("unknown").then(|| words(written));
        let mut others = quoted.filter(|word| !own.contains(word)).chain(unknown.into_iter().flatten());
        self.is_toml()
            && (has_table_lost
                || has_key_lost
                || lacks_lost_key
                || is_lost_symbol
                || is_of_lost_mode
                || is_about_setting && lost.has_any
                || others.any(|word| lost.names.contains(&word)))
    }

    /// Takes out as little as is sure to leave the rest sound: a tile, a key of an inline table, an item of a list, or
    /// the statement.
    pub(super) fn take_out(&mut self, fault: &Fault, lost: &mut Lost) {
        let (place, is_toml) = (fault.statement, self.is_toml());
        let (text, statement) = (self.source.text(), &self.statements[place]);
        let (whole, is_unclosed) = (statement.span.clone(), statement.unclosed().is_some());
        self.has_lost_table |= !is_toml && (statement.is_header || is_unclosed);
        let start = text[..fault.span.start].rfind('\n').map_or(0, |before| before + 1);
        let line = start..start + text[start..].lines().next().map_or(0, str::len);
        let is_inner = whole.start < line.start && line.end < whole.end && !is_unclosed;
        let is_picture =
            text[whole.clone()].lines().next().is_some_and(|first| first.trim_end().ends_with("'''"));
        let item = text[line.clone()].trim();
        let is_table = item.starts_with('{') && item.trim_end_matches(',').ends_with('}');
        let pair = syntax::pair_at(text, whole, fault.span.start)
            .filter(|pair| is_toml && !text[pair.clone()].trim().is_empty());
        if is_inner && is_picture && fault.span.len() == 1 && &text[fault.span.clone()] != "." {
            self.overwrite(fault.span.clone(), '.');
        } else if let Some(pair) = pair {
            self.damaged.insert(place);
            self.lose(place, pair, fault, lost);
        } else if is_inner
            && !is_picture
            && (is_table || item.starts_with(['"', '\'']) && item.ends_with(','))
        {
            lost.has_any = true;
            self.overwrite(line, ' ');
        } else {
            for place in self.extent(place) {
                self.gone.insert(place);
                self.lose(place, self.statements[place].span.clone(), fault, lost);
            }
        }
    }

    /// Blanks out some of a statement.
    fn lose(&mut self, place: usize, part: Range<usize>, fault: &Fault, lost: &mut Lost) {
        // A key that is itself at fault has named nothing, but a table's name stands for the table in its errors.
        let is_name = |span: &Range<usize>| *span != fault.span || self.statements[place].is_header;
        lost.names.extend(
            self.keys(place).filter(|(span, _)| part.contains(&span.start) && is_name(span)).map(|key| key.1),
        );
        let written = &self.whole[self.statements[place].span.clone()];
        let texts =
            syntax::pieces(written).filter(|(_, role)| *role == Role::Text).map(|(span, _)| &written[span]);
        lost.symbols
            .extend(texts.filter(|text| text.chars().count() == 3).filter_map(|text| text.chars().nth(1)));
        lost.has_any = true;
        self.overwrite(part, ' ');
    }

    fn overwrite(&mut self, span: Range<usize>, with: char) {
        let mut text = self.source.text().to_owned();
        let filling: String =
            text[span.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { with }).collect();
        text.replace_range(span, &filling);
        self.source = self.source.with_text(text);
    }
}
