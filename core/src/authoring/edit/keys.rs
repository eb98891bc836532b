//! Reads and changes a scene's text by its keys.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, Value};

use crate::authoring::fields::{OWN_KEYS, parse, suggestion};
use crate::authoring::scene::{DEFAULT_WEIGHTS, REACTION_KEYS, RULE_KEYS, default_reaction};
use crate::authoring::{Error, Source};

/// A scene being changed at one key.
struct Cursor<'a> {
    source: &'a Source,
    document: DocumentMut,
    key: &'a str,
    parts: Vec<String>,
}

/// The item that a table has under a name in any letter case, or that a list has under a number.
pub(super) fn child<'a>(item: &'a Item, name: &str) -> Option<&'a Item> {
    match item.as_table_like() {
        Some(table) => table.iter().find(|(key, _)| key.to_lowercase() == name).map(|(_, item)| item),
        None => item.get(name.parse::<usize>().ok()?),
    }
}

/// A name that a table gives under a key, in lower case.
pub(super) fn word(table: &Item, key: &str) -> Option<String> {
    Some(child(table, key)?.as_str()?.trim().to_lowercase())
}

pub(in crate::authoring) fn get(source: &Source, key: &str) -> Option<String> {
    let cursor = Cursor::new(source, key).ok()?;
    let found = cursor.parts.iter().try_fold(cursor.document.as_item(), |item, part| child(item, part))?;
    Some(plain(&found.clone().into_value().ok()?).to_string())
}

/// The place among a scene's included files of the one that comes nearest to stating a key, unless the scene's own text
/// comes as near. A file that only has the same group, such as `species`, is no nearer.
pub(in crate::authoring) fn owner(source: &Source, key: &str) -> Option<usize> {
    let parts = Key::parse(key).ok().filter(|_| !source.included().is_empty())?;
    let parts: Vec<String> = parts.iter().map(|part| part.get().to_lowercase()).collect();
    let depth = |file: &Source| {
        let Ok(document) = parse(file.path(), file.text()) else { return 0 };
        let items = parts.iter().scan(document.as_item(), |item, part| {
            *item = child(item, part)?;
            Some(())
        });
        items.count()
    };
    let least = match parts.first()?.as_str() {
        own if OWN_KEYS.contains(&own) => return None,
        "player" => 1,
        _ => parts.len().min(2),
    };
    let (deepest, place) = source.included().iter().map(depth).zip(0..).max()?;
    (deepest >= least && deepest > depth(source)).then_some(place)
}

pub(in crate::authoring) fn line_of(source: &Source, key: &str) -> Option<u32> {
    let document = parse(source.path(), source.text()).ok()?;
    let (mut item, mut span) = (document.as_item(), None);
    for part in Key::parse(key).ok()? {
        let name = part.get().to_lowercase();
        let Some(inner) = child(item, &name) else { break };
        // A table of dotted keys has no place of its own, but its key has.
        let key = item
            .as_table_like()
            .and_then(|table| table.key(table.iter().find(|(key, _)| key.to_lowercase() == name)?.0));
        span = inner.span().or(key.and_then(Key::span)).or(span);
        item = inner;
    }
    Some(source.text()[..span?.start].matches('\n').count() as u32 + 1)
}

/// A value with no comments, and with the usual spaces and quotes.
fn plain(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, value)| (key, plain(value))).collect(),
        Value::String(text) => text.value().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        other => other.clone().decorated("", ""),
    }
}

pub(in crate::authoring) fn set(source: &Source, key: &str, value: &str) -> Result<String, Error> {
    let mut cursor = Cursor::new(source, key)?;
    let is_weight = is_factor(&cursor.path());
    let mut item = cursor.reach(cursor.parts.len())?;
    let mut value = value.trim().parse::<Value>().unwrap_or_else(|_| value.trim().into());
    // A factor is a bare weight until it has a curve, and then its weight is inside it.
    if is_weight && item.as_table_like().is_some_and(|table| !table.is_empty()) && !value.is_inline_table() {
        item = &mut item["weight"];
    }
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(cursor.document.to_string())
}

pub(super) fn remove(source: &Source, key: &str) -> Result<String, Error> {
    let mut cursor = Cursor::new(source, key)?;
    // A default reaction has factors that the text does not show.
    let is_in_reaction = is_factor(&cursor.path());
    if get(source, key).is_none() && !is_in_reaction {
        return Ok(source.text().into());
    }
    let name = cursor.parts.last().cloned().unwrap_or_default();
    let owner = cursor.reach(cursor.parts.len() - 1)?;
    match (&mut *owner, name.parse::<usize>()) {
        (Item::ArrayOfTables(tables), Ok(index)) => drop(tables.remove(index)),
        (Item::Value(Value::Array(items)), Ok(index)) => {
            let gone = items.remove(index);
            if let (0, Some(first), Some(prefix)) = (index, items.get_mut(0), gone.decor().prefix()) {
                first.decor_mut().set_prefix(prefix.clone());
            }
        }
        _ => take_out(owner, |key| key == name),
    }
    if is_in_reaction {
        keep_if_empty(owner);
    }
    Ok(cursor.document.to_string())
}

/// A table of dotted keys would vanish with its last one, and its default would come back.
fn keep_if_empty(item: &mut Item) {
    if item.as_table_like().is_some_and(|table| table.is_empty() && table.is_dotted()) {
        *item = Item::Value(InlineTable::new().into());
    }
}

fn take_out(owner: &mut Item, is_unwanted: impl Fn(&str) -> bool) {
    if let Some(table) = owner.as_table_mut() {
        table.retain(|key, _| !is_unwanted(&key.to_lowercase()));
    } else if let Some(table) = owner.as_inline_table_mut() {
        table.retain(|key, _| !is_unwanted(&key.to_lowercase()));
        table.fmt();
    }
}

pub(super) fn add(source: &Source, key: &str, table: &str) -> Result<String, Error> {
    let mut cursor = Cursor::new(source, key)?;
    let table = cursor.inline_table(table)?;
    if cursor.path() == ["spawn"] {
        let spawns = cursor.reach(1)?;
        if spawns.as_table().is_some_and(Table::is_empty) {
            *spawns = ArrayOfTables::new().into();
        }
        match spawns {
            Item::ArrayOfTables(tables) => tables.push(table.into_table()),
            Item::Value(Value::Array(items)) => items.push(table),
            _ => return Err(cursor.refuse("it is not a list")),
        }
        return Ok(cursor.document.to_string());
    }
    if get(source, key).is_some() {
        return Err(cursor.refuse("it is there already"));
    }
    let name = cursor.parts.last().cloned().unwrap_or_default();
    match cursor.reach(cursor.parts.len() - 1)? {
        Item::Table(owner) => {
            owner.set_implicit(owner.is_implicit() || owner.is_empty());
            owner.insert(&name, table.into_table().into());
        }
        Item::Value(Value::InlineTable(owner)) => {
            owner.insert(name, table.into());
            owner.fmt();
        }
        _ => return Err(cursor.refuse("it is not in a table")),
    }
    Ok(cursor.document.to_string())
}

pub(super) fn curve(source: &Source, key: &str, shape: &str) -> Result<String, Error> {
    reshape(source, key, shape, false)
}

pub(super) fn veto(source: &Source, key: &str, is_veto: bool) -> Result<String, Error> {
    reshape(source, key, if is_veto { "{ veto = true }" } else { "{}" }, true)
}

/// Replaces either the keys that say how much a factor counts, or all its others.
fn reshape(source: &Source, key: &str, new: &str, is_about_weight: bool) -> Result<String, Error> {
    let mut cursor = Cursor::new(source, key)?;
    let (new, parts) = (cursor.inline_table(new)?, cursor.parts.clone());
    let path: Vec<&str> = parts.iter().map(String::as_str).collect();
    if !is_factor(&path) {
        return Err(cursor.refuse("that is not a factor"));
    }
    let factor = cursor.reach(path.len())?;
    unfold(factor, &path);
    take_out(factor, |key| ["weight", "veto"].contains(&key) == is_about_weight);
    if let Some(table) = factor.as_table_like_mut() {
        new.iter().for_each(|(key, value)| drop(table.insert(key, plain(value).into())));
    }
    factor.as_inline_table_mut().map(InlineTable::fmt);
    keep_if_empty(factor);
    Ok(cursor.document.to_string())
}

impl<'a> Cursor<'a> {
    fn new(source: &'a Source, key: &'a str) -> Result<Self, Error> {
        let document = parse(source.path(), source.text())?.into_mut();
        let parts = Key::parse(key).map_err(|_| refusal(source, key, "that is not a key"))?;
        Ok(Self {
            source,
            document,
            key,
            parts: parts.iter().map(|part| part.get().to_lowercase()).collect(),
        })
    }

    fn path(&self) -> Vec<&str> {
        self.parts.iter().map(String::as_str).collect()
    }

    fn refuse(&self, why: &str) -> Error {
        refusal(self.source, self.key, why)
    }

    fn inline_table(&self, text: &str) -> Result<InlineTable, Error> {
        match text.parse() {
            Ok(Value::InlineTable(table)) => Ok(table),
            _ => Err(self.refuse(&format!("`{text}` is not an inline table"))),
        }
    }

    /// The item at the first few parts of the key. What is missing on the way is written out.
    fn reach(&mut self, length: usize) -> Result<&mut Item, Error> {
        let refuse = |why: String| refusal(self.source, self.key, &why);
        let path: Vec<&str> = self.parts.iter().map(String::as_str).take(length).collect();
        let mut item = self.document.as_item_mut();
        for (depth, &part) in path.iter().enumerate() {
            unfold(item, &path[..depth]);
            if item.is_array() || item.is_array_of_tables() {
                let found = part.parse::<usize>().ok().and_then(|index| item.get_mut(index));
                item =
                    found.ok_or_else(|| refuse(format!("there is no item `{part}`; items count from 0")))?;
                continue;
            }
            let is_inline = item.is_inline_table();
            let gains = item
                .as_inline_table_mut()
                .filter(|table| table.iter().all(|(name, _)| name.to_lowercase() != part));
            // The space before the closing brace would otherwise end up before a comma.
            if let Some((_, last)) = gains.and_then(|table| table.iter_mut().last()) {
                last.decor_mut().set_suffix("");
            }
            let table = item
                .as_table_like_mut()
                .ok_or_else(|| refuse(format!("`{}` has no `{part}`", path[..depth].join("."))))?;
            let names: Vec<String> = table.iter().map(|(name, _)| name.into()).collect();
            let name = names.iter().find(|name| name.to_lowercase() == part);
            if name.is_none() && matches!(path[..depth], ["species" | "routes" | "patterns"]) {
                return Err(refuse(format!("there is no `{part}`")).with_help(suggestion(part, &names)));
            }
            let fresh = || stand_in(&path[..=depth], is_inline);
            item = table.entry(name.map_or(part, String::as_str)).or_insert_with(fresh);
        }
        Ok(item)
    }
}

fn refusal(source: &Source, key: &str, why: &str) -> Error {
    Error::new(source.path(), format!("cannot set `{key}`: {why}"))
}

fn is_factor(path: &[&str]) -> bool {
    matches!(path, ["species", .., "reactions" | "reflexes", _, key] if !REACTION_KEYS.contains(key))
}

/// What a missing part of a key starts as: its default, or an empty table.
fn stand_in(path: &[&str], is_inline: bool) -> Item {
    match path {
        ["species", _, "reactions", name] => Item::Value(
            default_reaction(name).and_then(|text| text.parse().ok()).unwrap_or(InlineTable::new().into()),
        ),
        ["species", _, "personality", _] => Value::from(Array::from_iter(DEFAULT_WEIGHTS)).into(),
        _ if is_inline => Value::from(InlineTable::new()).into(),
        _ => {
            let mut table = Table::new();
            table.set_dotted(path.len() > 1);
            table.into()
        }
    }
}

/// A built-in reaction that states only its steps has its default table, which any factor would replace.
fn write_out_default(reaction: &mut Item, name: &str) {
    let default = default_reaction(name).and_then(|text| text.parse::<Value>().ok());
    let (Some(table), Some(Value::InlineTable(default))) = (reaction.as_table_like_mut(), default) else {
        return;
    };
    let is_about_steps =
        |key: &str| key != "scale" && (REACTION_KEYS.contains(&key) || RULE_KEYS.contains(&key));
    if !table.is_empty() && table.iter().all(|(key, _)| is_about_steps(&key.to_lowercase())) {
        default.iter().for_each(|(key, value)| drop(table.insert(key, plain(value).into())));
        reaction.as_inline_table_mut().map(InlineTable::fmt);
    }
}

/// Writes out in full what stands for more, where the key goes on into it.
fn unfold(item: &mut Item, path: &[&str]) {
    if let ["species", .., "reactions", name] = path {
        write_out_default(item, name);
    }
    let Some(number) = item.as_value_mut().filter(|value| value.is_float() || value.is_integer()) else {
        return;
    };
    let bare = number.clone().decorated("", "");
    let mut full = match path {
        _ if is_factor(path) => Value::from(InlineTable::from_iter([("weight", bare.decorated(" ", ""))])),
        ["species", _, "personality" | "stimuli" | "traits", _] => {
            Array::from_iter([bare.clone(), bare.decorated(" ", "")]).into()
        }
        _ => return,
    };
    *full.decor_mut() = number.decor().clone();
    *number = full;
}
