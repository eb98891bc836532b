//! Whether unsaved edits can go on top of what another program has saved, with neither spoiling the other.

use std::collections::BTreeMap;

use tinyfauna_core::authoring::{Edit, Source};
use toml_edit::{DocumentMut, Value};

const TILES: [&str; 2] = ["map", "tiles"];

/// Every value of a scene, under the keys and indices that lead to it. Those of an included file are under its path.
pub(super) struct Values(BTreeMap<Vec<String>, String>);

impl Values {
    pub(super) fn of(source: &Source) -> Self {
        let included = source
            .included()
            .iter()
            .map(|file| (vec![String::new(), file.path().display().to_string()], file));
        let mut values = Self(BTreeMap::new());
        for (path, file) in included.chain([(Vec::new(), source)]) {
            let root = file.text().parse::<DocumentMut>().unwrap_or_default().into_table();
            values.add(path, &root.into_inline_table().into());
        }
        values
    }

    fn add(&mut self, path: Vec<String>, value: &Value) {
        let inner = |key: String| [&path[..], &[key]].concat();
        let text = match value {
            Value::InlineTable(table) => {
                table.iter().for_each(|(key, value)| self.add(inner(key.to_lowercase()), value));
                "{}".into()
            }
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(index, item)| self.add(inner(index.to_string()), item));
                "[]".into()
            }
            Value::String(text) => text.value().clone(),
            other => other.clone().decorated("", "").to_string(),
        };
        self.0.insert(path, text);
    }

    /// The rows of the map, if it is drawn in the text.
    fn rows(&self) -> Vec<&str> {
        self.0
            .get(&TILES.map(String::from)[..])
            .map_or(Vec::new(), |tiles| tiles.split_whitespace().collect())
    }
}

/// Whether an edit names a tile, and so depends on what the map looked like.
pub(super) fn is_placed(edit: &Edit) -> bool {
    match edit {
        Edit::Paint(..) | Edit::Resize(..) | Edit::Move(..) | Edit::Node(..) => true,
        Edit::Unpin(pin) | Edit::SetOf(pin, ..) => pin.tile().is_some(),
        Edit::Add(key, _) => key == "spawn",
        _ => false,
    }
}

/// Whether their map has everything where it was, and differs only in rows that we have left alone.
pub(super) fn maps_agree(old: &Values, theirs: &Values, ours: &Values) -> bool {
    let (old, theirs, ours) = (old.rows(), theirs.rows(), ours.rows());
    let is_apart = |(y, row): (usize, &&str)| {
        let has_moved = old.contains(row) || row.chars().count() != old[y].chars().count();
        *row == old[y] || !has_moved && ours.get(y) == Some(&old[y])
    };
    old.len() == theirs.len() && theirs.iter().enumerate().all(is_apart)
}

/// Whether every value that they have changed, added or removed is still as they left it. The map is left
/// to [`maps_agree`].
pub(super) fn keeps_their_changes(old: &Values, theirs: &Values, merged: &Values) -> bool {
    let mut paths = old.0.keys().chain(theirs.0.keys()).filter(|path| **path != TILES);
    paths.all(|path| theirs.0.get(path) == old.0.get(path) || theirs.0.get(path) == merged.0.get(path))
}
