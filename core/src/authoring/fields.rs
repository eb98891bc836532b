//! Reads TOML strictly. Names match in any letter case, and every refusal points at its place.

use core::ops::{Range, RangeInclusive};
use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use toml_edit::{Document, Item, TableLike, Value};
use toml_parser::lexer::TokenKind;

use super::Error;

/// The largest scene file, in bytes. The largest map takes half of it.
pub const MAX_SCENE_SIZE: usize = 2 << 20;
/// The most keys, values and marks between them. Parsed, each can take most of a kilobyte.
const MAX_TOKENS: usize = 200_000;

/// The keys that say which scene a file is, and so are not taken from an included one.
pub(super) const OWN_KEYS: [&str; 5] = ["name", "about", "formerly", "include", "version"];
/// A table with one of these keys is a whole curve, map or sheet, and takes nothing from an included one.
const WHOLE_TABLES: [&str; 3] = ["curve", "tiles", "file"];

pub(super) fn parse<'a>(path: &Path, text: &'a str) -> Result<Document<&'a str>, Error> {
    if text.len() > MAX_SCENE_SIZE {
        let message = format!("the scene is larger than the limit of {} MiB", MAX_SCENE_SIZE >> 20);
        return Err(Error::new(path, message).with_help("a large map can be a file of its own"));
    }
    let is_blank = |kind| matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment);
    let mut tokens = toml_parser::Source::new(text).lex().filter(|token| !is_blank(token.kind()));
    if let Some(token) = tokens.nth(MAX_TOKENS) {
        let message = format!("the scene has more than the limit of {MAX_TOKENS} keys, values and marks");
        return Err(Error::new(path, message).at_span(text, token.span().start()..token.span().end()));
    }
    Document::parse(text).map_err(|error| {
        let message = format!("this is not valid TOML: {}", error.message().trim().replace('\n', "; "));
        let error = Error::new(path, message).at_span(text, error.span().unwrap_or_default());
        // Text pasted from a web page or a word processor has these, and they look right.
        let line = text.lines().nth(error.line().unwrap_or(1) as usize - 1).unwrap_or_default();
        match line.chars().find(|&mark| !mark.is_ascii() && (mark.is_whitespace() || "“”‘’".contains(mark)))
        {
            Some(mark) if mark.is_whitespace() => {
                error.with_help("this line has a non-breaking or other special space; type a plain one")
            }
            Some(mark) => error.with_help(format!("`{mark}` is a curly quote; type a straight one")),
            None => error,
        }
    })
}

/// The nearest of some names, or else all of them.
pub fn suggestion(word: &str, names: &[impl AsRef<str>]) -> String {
    let word: String = word.chars().take(40).collect();
    // Jaro-Winkler misses one slip in a short word, such as `rnu`.
    let slip = |name: &str| if word.len() > 2 && strsim::osa_distance(&word, name) == 1 { 0.85 } else { 0.0 };
    let likeness =
        names.iter().map(AsRef::as_ref).map(|name| (strsim::jaro_winkler(&word, name).max(slip(name)), name));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.8 => format!("did you mean `{name}`?"),
        Some(_) => {
            let listed: Vec<String> =
                names.iter().take(48).map(|name| format!("`{}`", name.as_ref())).collect();
            format!("expected one of {}", listed.join(", "))
        }
        None => "there are none".into(),
    }
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Table(&'a dyn TableLike),
    Tables(&'a toml_edit::ArrayOfTables),
    Value(&'a Value),
}

/// A value, with where it came from.
#[derive(Clone)]
pub(super) struct Field<'a> {
    file: (&'a Path, &'a str),
    /// The lines of the scene's other files that are counted before this one's.
    lines_before: u32,
    node: Node<'a>,
    /// The same table in an included file, whose keys this one starts from.
    under: Option<Rc<Self>>,
    /// Its key in lower case; an item of an array has the array's.
    pub(super) name: String,
    key_span: Range<usize>,
    pub(super) span: Range<usize>,
}

/// A table's fields, in order.
#[derive(Clone, Default)]
pub(super) struct Section<'a> {
    pub(super) fields: Vec<Field<'a>>,
}

impl<'a> Section<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == key)
    }

    /// Reads a field if it is there.
    pub(super) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Field<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }

    /// The fields of a table in this one, whatever their names; none if it is not there.
    pub(super) fn entries(&self, key: &str) -> Result<Self, Error> {
        self.read(key, Field::entries).map(Option::unwrap_or_default)
    }
}

impl<'a> Field<'a> {
    pub(super) fn root(path: &'a Path, document: &'a Document<&'a str>, lines_before: u32) -> Self {
        let node = Node::Table(document.as_table());
        Self {
            file: (path, document.raw()),
            lines_before,
            node,
            under: None,
            name: "the scene".into(),
            key_span: 0..0,
            span: 0..0,
        }
    }

    /// A file's root, on top of that of a file that it starts from.
    pub(super) fn over(self, under: Self) -> Self {
        Self { under: Some(Rc::new(under)), ..self }
    }

    const fn is_root(&self) -> bool {
        self.key_span.end == 0
    }

    /// Whether it adds to what an included file gives under the same key, and does not take its place.
    fn adds_to(&self, included: &Self, is_in_root: bool) -> bool {
        let is_whole = |own: Section<'_>| {
            WHOLE_TABLES.iter().any(|key| own.get(key).is_some_and(|field| !field.is_table()))
        };
        is_in_root && self.name == "spawn"
            || self.is_table() && included.is_table() && !self.entries().is_ok_and(is_whole)
    }

    /// The same place with another value, which is not from the file.
    pub(super) fn with_value(&self, name: &str, value: &'a Value) -> Self {
        Self { node: Node::Value(value), name: name.into(), under: None, ..self.clone() }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(self.span.clone(), message)
    }

    pub(super) fn key_error(&self, message: impl Into<String>) -> Error {
        self.error_at(self.key_span.clone(), message)
    }

    pub(super) fn error_at(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::new(self.file.0, message).at_span(self.file.1, span)
    }

    /// Whether another is written in the same place.
    pub(super) fn is(&self, other: &Field<'_>) -> bool {
        self.span == other.span && self.file.0 == other.file.0
    }

    /// Its text as it is written.
    pub(super) fn written(&self) -> &'a str {
        self.file.1.get(self.span.clone()).unwrap_or_default()
    }

    /// Its line, where those of included files are counted on from the scene's own.
    pub(super) fn line(&self) -> u32 {
        self.lines_before + super::error::line_of(self.file.1, self.span.start)
    }

    /// A file that it names, which is looked for beside the file that it is in.
    pub(super) fn path(&self) -> Result<PathBuf, Error> {
        // A scene saved on Windows names its folders with backslashes.
        Ok(self.file.0.with_file_name(self.text()?.trim().replace('\\', "/")))
    }

    pub(super) fn mismatch(&self, expected: &str) -> Error {
        let found = match self.node {
            Node::Table(_) | Node::Value(Value::InlineTable(_)) => "a table",
            Node::Tables(_) | Node::Value(Value::Array(_)) => "a list",
            Node::Value(Value::String(_)) => "text",
            Node::Value(Value::Integer(_) | Value::Float(_)) => "a number",
            Node::Value(Value::Boolean(_)) => "true or false",
            Node::Value(Value::Datetime(_)) => "a date",
        };
        self.error(format!("`{}` must be {expected}, not {found}", self.name))
    }

    pub(super) fn value(&self) -> Option<&'a Value> {
        if let Node::Value(value) = self.node { Some(value) } else { None }
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.node, Node::Tables(_) | Node::Value(Value::Array(_)))
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.node, Node::Table(_) | Node::Value(Value::InlineTable(_)))
    }

    /// A table whose keys are names of the designer's choosing.
    pub(super) fn entries(&self) -> Result<Section<'a>, Error> {
        self.entries_named(str::to_lowercase)
    }

    /// A table whose keys keep their letter case.
    pub(super) fn exact_entries(&self) -> Result<Section<'a>, Error> {
        self.entries_named(|key| key.into())
    }

    fn entries_named(&self, name: fn(&str) -> String) -> Result<Section<'a>, Error> {
        let table: &dyn TableLike = match self.node {
            Node::Table(table) => table,
            Node::Value(Value::InlineTable(table)) => table,
            _ => return Err(self.mismatch("a table")),
        };
        let (mut fields, mut names) = (Vec::new(), BTreeSet::new());
        for (key, item) in table.iter() {
            let key_span = table.key(key).and_then(|key| key.span()).unwrap_or(self.span.clone());
            let (node, span) = match item {
                Item::Value(value) => (Node::Value(value), value.span()),
                Item::Table(table) => (Node::Table(table), None),
                Item::ArrayOfTables(tables) => (Node::Tables(tables), None),
                Item::None => continue,
            };
            let span = span.unwrap_or(key_span.clone());
            let (file, lines_before) = (self.file, self.lines_before);
            let field =
                Self { file, lines_before, node, under: None, name: name(key.trim()), key_span, span };
            if !names.insert(field.name.clone()) {
                return Err(
                    field.key_error(format!("`{key}` is given twice; letter case does not tell names apart"))
                );
            }
            fields.push(field);
        }
        match &self.under {
            Some(under) => Ok(self.merged(under.entries_named(name)?, fields)),
            None => Ok(Section { fields }),
        }
    }

    /// Its own fields, on top of those of the same table in an included file.
    fn merged(&self, mut section: Section<'a>, own: Vec<Self>) -> Section<'a> {
        section.fields.retain(|field| !(self.is_root() && OWN_KEYS.contains(&field.name.as_str())));
        let places: BTreeMap<String, usize> =
            section.fields.iter().map(|field| field.name.clone()).zip(0..).collect();
        for field in own {
            match places.get(&field.name).map(|&place| &mut section.fields[place]) {
                Some(included) if field.adds_to(included, self.is_root()) => {
                    *included = field.over(included.clone())
                }
                Some(included) => *included = field,
                None => section.fields.push(field),
            }
        }
        section
    }

    /// A table that may only have these keys.
    pub(super) fn table(&self, keys: &[impl AsRef<str>]) -> Result<Section<'a>, Error> {
        let section = self.entries()?;
        match section.fields.iter().find(|field| keys.iter().all(|key| key.as_ref() != field.name)) {
            Some(stray) => Err(stray.unknown_in(self).with_help(suggestion(&stray.name, keys))),
            None => Ok(section),
        }
    }

    pub(super) fn unknown_in(&self, table: &Self) -> Error {
        let place = if table.span.is_empty() { table.name.clone() } else { format!("`{}`", table.name) };
        self.key_error(format!("unknown key `{}` in {place}", self.name))
    }

    /// A list's items. Anything else counts as a list of one.
    pub(super) fn items(&self) -> Vec<Self> {
        let item = |node, span: Option<Range<usize>>| {
            let span = span.unwrap_or(self.span.clone());
            Self { node, under: None, key_span: span.clone(), span, ..self.clone() }
        };
        let included = self.under.as_ref().filter(|_| self.name == "spawn").map(|under| under.items());
        let own = match self.node {
            Node::Tables(tables) => {
                tables.iter().map(|table| item(Node::Table(table), table.span())).collect()
            }
            Node::Value(Value::Array(values)) => {
                values.iter().map(|value| item(Node::Value(value), value.span())).collect()
            }
            _ if included.is_some() => std::vec![Self { under: None, ..self.clone() }],
            _ => std::vec![self.clone()],
        };
        included.into_iter().flatten().chain(own).collect()
    }

    /// A list of exactly `N` items, which `shape` describes.
    pub(super) fn tuple<const N: usize>(&self, shape: &str) -> Result<[Self; N], Error> {
        self.items().try_into().map_err(|_| self.error(format!("`{}` must be {shape}", self.name)))
    }

    pub(super) fn text(&self) -> Result<&'a str, Error> {
        self.value().and_then(Value::as_str).ok_or_else(|| self.mismatch("text in quotes"))
    }

    /// Text that names something, in lower case.
    pub(super) fn word(&self) -> Result<String, Error> {
        Ok(self.text()?.trim().to_lowercase())
    }

    /// The place among some names of the one that it gives.
    pub(super) fn one_of(&self, what: &str, names: &[impl AsRef<str>]) -> Result<usize, Error> {
        let word = self.word()?;
        let unknown = || self.error(format!("unknown {what} `{word}`")).with_help(suggestion(&word, names));
        names.iter().position(|name| name.as_ref() == word).ok_or_else(unknown)
    }

    pub(super) fn symbol(&self) -> Result<char, Error> {
        let mut characters = self.text()?.trim().chars();
        let symbol = characters.next().filter(|_| characters.next().is_none());
        symbol.ok_or_else(|| self.error(format!("`{}` must be one character, and not a space", self.name)))
    }

    pub(super) fn flag(&self) -> Result<bool, Error> {
        self.value().and_then(Value::as_bool).ok_or_else(|| self.mismatch("true or false"))
    }

    pub(super) fn number(&self, range: RangeInclusive<f64>, unit: &str) -> Result<f64, Error> {
        let number = match self.value() {
            Some(Value::Integer(number)) => *number.value() as f64,
            Some(Value::Float(number)) => *number.value(),
            _ => return Err(self.mismatch("a number")),
        };
        if range.contains(&number) {
            return Ok(number);
        }
        let help = format!("it must be from {} to {} {unit}", range.start(), range.end());
        Err(self
            .error(format!("{:.24} is out of range for `{}`", self.written(), self.name))
            .with_help(help.trim_end()))
    }

    pub(super) fn share(&self) -> Result<f64, Error> {
        self.number(0.0..=1.0, "")
    }

    pub(super) fn whole(&self, range: RangeInclusive<u32>, unit: &str) -> Result<u32, Error> {
        let number = self.number((*range.start()).into()..=(*range.end()).into(), unit)?;
        if number.fract() == 0.0 {
            Ok(number as u32)
        } else {
            Err(self.error(format!("`{}` must be a whole number", self.name)))
        }
    }
}

/// Finds the [lines](Field::line) of many fields, without going over their file for each.
#[derive(Default)]
pub(super) struct Lines<'a>(BTreeMap<&'a Path, Vec<usize>>);

impl<'a> Lines<'a> {
    pub(super) fn of(&mut self, field: &Field<'a>) -> u32 {
        let (path, text) = field.file;
        let ends = self
            .0
            .entry(path)
            .or_insert_with(|| text.match_indices('\n').map(|(offset, _)| offset).collect());
        field.lines_before + ends.partition_point(|&end| end < field.span.start) as u32 + 1
    }
}
