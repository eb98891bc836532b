//! Changes one value of a scene's text.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use toml_edit::{Array, InlineTable, Item, Key, Table, Value};

use super::fields::{parse, suggestion};
use super::scene::{DEFAULT_WEIGHTS, default_reaction};
use super::{Error, Source};

pub(super) fn set(source: &Source, key: &str, value: &str) -> Result<String, Error> {
    let mut document = parse(source.path(), source.text())?.into_mut();
    let refuse = |why: String| Error::new(source.path(), format!("cannot set `{key}`: {why}"));
    let parts = Key::parse(key).map_err(|_| refuse("that is not a key".into()))?;
    let path: Vec<String> = parts.iter().map(|part| part.get().to_lowercase()).collect();
    let path: Vec<&str> = path.iter().map(String::as_str).collect();

    let mut item = document.as_item_mut();
    for (depth, &part) in path.iter().enumerate() {
        unfold(item, &path[..depth]);
        if item.is_array() || item.is_array_of_tables() {
            let found = part.parse::<usize>().ok().and_then(|index| item.get_mut(index));
            item = found.ok_or_else(|| refuse(format!("there is no item `{part}`; items count from 0")))?;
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

    let mut value = value.trim().parse::<Value>().unwrap_or_else(|_| value.trim().into());
    // A factor is a bare weight until it has a curve, and then its weight is inside it.
    if is_factor(&path) && item.is_table_like() && !value.is_inline_table() {
        item = &mut item["weight"];
    }
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(document.to_string())
}

fn is_factor(path: &[&str]) -> bool {
    matches!(path, ["species", _, "reactions", _, stimulus] if *stimulus != "scale")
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

/// Writes out a bare number in full where the key goes on into it.
fn unfold(item: &mut Item, path: &[&str]) {
    let Some(number) = item.as_value_mut().filter(|value| value.is_float() || value.is_integer()) else {
        return;
    };
    let bare = number.clone().decorated("", "");
    let mut full = match path {
        _ if is_factor(path) => Value::from(InlineTable::from_iter([("weight", bare.decorated(" ", ""))])),
        ["species", _, "personality" | "stimuli", _] => {
            Array::from_iter([bare.clone(), bare.decorated(" ", "")]).into()
        }
        _ => return,
    };
    *full.decor_mut() = number.decor().clone();
    *number = full;
}
