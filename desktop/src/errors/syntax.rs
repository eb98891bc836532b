//! The parts of a TOML text, found even where it has errors.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// What a piece of the text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A name in a table's header.
    Table,
    Key,
    Text,
    /// Or `true` or `false`.
    Number,
    Comment,
    Punctuation,
    Space,
    /// The line break that ends a statement.
    End,
}

/// The whole text, piece by piece.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = (Range<usize>, Role)> {
    use TokenKind::*;
    // What a name would be here, or none where a value goes.
    let (mut naming, mut open) = (Some(Role::Key), Vec::new());
    toml_parser::Source::new(text).lex().map(move |token| {
        let role = match token.kind() {
            Comment => Role::Comment,
            // What an unclosed bracket holds ends at the next line that starts a header.
            Newline if open.is_empty() || is_header(&text[token.span().end()..]) => {
                open.clear();
                naming = Some(Role::Key);
                Role::End
            }
            Newline | Whitespace | Eof => Role::Space,
            Atom => naming.unwrap_or(Role::Number),
            Dot if naming.is_none() => Role::Number,
            LiteralString | BasicString | MlLiteralString | MlBasicString => naming.unwrap_or(Role::Text),
            mark => {
                naming = match mark {
                    LeftSquareBracket if open.is_empty() && naming.is_some() => Some(Role::Table),
                    LeftSquareBracket | LeftCurlyBracket => {
                        open.push(mark);
                        (mark == LeftCurlyBracket).then_some(Role::Key)
                    }
                    RightSquareBracket | RightCurlyBracket => {
                        let opener =
                            if mark == RightCurlyBracket { LeftCurlyBracket } else { LeftSquareBracket };
                        open.truncate(open.iter().rposition(|&one| one == opener).unwrap_or(open.len()));
                        None
                    }
                    Comma => (open.last() == Some(&LeftCurlyBracket)).then_some(Role::Key),
                    Dot => naming,
                    _ => None,
                };
                Role::Punctuation
            }
        };
        (token.span().start()..token.span().end(), role)
    })
}

/// Whether a text starts as a header does, and as no list can.
fn is_header(text: &str) -> bool {
    let name = text.strip_prefix("[[").or(text.strip_prefix('[')).unwrap_or_default();
    name.starts_with(char::is_alphabetic) && !name.starts_with("true") && !name.starts_with("false")
}

/// A table's header, or a key with its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statement {
    pub(crate) span: Range<usize>,
    pub(crate) is_header: bool,
    /// Each part of each key in it.
    pub(crate) keys: Vec<Range<usize>>,
    /// The brackets that are still open at its end, or the quotes of a text of several lines.
    open: Vec<Range<usize>>,
    /// The first bracket that was still open when one round it was closed.
    skipped: Option<Range<usize>>,
}

impl Statement {
    /// The bracket or the quotes that it opens and never closes.
    pub(crate) fn unclosed(&self) -> Option<Range<usize>> {
        self.skipped.as_ref().or(self.open.last()).cloned()
    }

    fn add(&mut self, text: &str, span: Range<usize>, role: Role) {
        self.span.end = span.end;
        match (role, &text[span.clone()]) {
            (Role::Table | Role::Key, _) => self.keys.push(span),
            (Role::Punctuation, "[" | "{") => self.open.push(span),
            (Role::Punctuation, closer @ ("]" | "}")) => {
                let opener = if closer == "]" { "[" } else { "{" };
                if let Some(place) = self.open.iter().rposition(|one| text[one.clone()] == *opener) {
                    self.skipped = self.skipped.take().or(self.open.get(place + 1).cloned());
                    self.open.truncate(place);
                }
            }
            (Role::Text, whole) => {
                let is_open =
                    |quotes: &&str| whole.strip_prefix(quotes).is_some_and(|rest| !rest.ends_with(quotes));
                self.open
                    .extend(["'''", "\"\"\""].into_iter().find(is_open).map(|_| span.start..span.start + 3));
            }
            _ => {}
        }
    }
}

/// The key and value of an inline table that has a byte in it, or the table in a list that starts at that byte. It has
/// the comma that parts it from the others.
pub(crate) fn pair_at(text: &str, statement: Range<usize>, at: usize) -> Option<Range<usize>> {
    // For each open bracket: whether it is a table's, and the bracket or comma that its present item follows.
    let mut open: Vec<(bool, Range<usize>)> = Vec::new();
    for (span, _) in pieces(&text[statement.clone()]).filter(|piece| piece.1 == Role::Punctuation) {
        let span = statement.start + span.start..statement.start + span.end;
        let mark = &text[span.clone()];
        if let ("," | "}" | "]", Some((is_table, before))) = (mark, open.last())
            && (*is_table || text[at..].starts_with('{'))
            && (before.end..span.start).contains(&at)
        {
            let is_last_of_several = mark != "," && &text[before.clone()] == ",";
            return Some(if mark == "," {
                before.end..span.end
            } else if is_last_of_several {
                before.start..span.start
            } else {
                before.end..span.start
            });
        }
        match mark {
            "{" | "[" => open.push((mark == "{", span)),
            "}" | "]" => drop(open.pop()),
            "," => open.last_mut().into_iter().for_each(|(_, before)| *before = span.clone()),
            _ => {}
        }
    }
    None
}

pub(crate) fn statements(text: &str) -> Vec<Statement> {
    let (mut all, mut present) = (Vec::new(), None::<Statement>);
    for (span, role) in pieces(text) {
        if role == Role::End {
            all.extend(present.take());
        } else if present.is_some() || !matches!(role, Role::Space | Role::Comment) {
            let is_header = text[span.clone()].starts_with('[');
            let new = || Statement { span: span.clone(), is_header, ..Statement::default() };
            present.get_or_insert_with(new).add(text, span.clone(), role);
        }
    }
    all.extend(present);
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "[a.b] # c\nd = { e = 1.5, 'f' = [\n  'g', true] }\nh = [1,\n[[i]]\n";

    #[test]
    fn each_piece_has_its_role() {
        let with = |wanted| {
            pieces(TEXT).filter(|piece| piece.1 == wanted).map(|piece| &TEXT[piece.0]).collect::<String>()
        };
        let roles = [Role::Table, Role::Key, Role::Text, Role::Number, Role::Comment];
        assert_eq!(roles.map(with), ["abi", "de'f'h", "'g'", "1.5true1", "# c"]);
    }

    #[test]
    fn a_statement_runs_to_its_last_bracket_or_else_to_the_next_header() {
        let found: Vec<_> =
            statements(TEXT).into_iter().map(|one| (&TEXT[one.span], one.is_header)).collect();
        let table = "d = { e = 1.5, 'f' = [\n  'g', true] }";
        assert_eq!(found, [("[a.b] # c", true), (table, false), ("h = [1,", false), ("[[i]]", true)]);
    }
}
