//! A scene's text, with the sliders' unsaved changes kept apart from it.
//!
//! Because they are apart, a file that an editor saves can be reloaded under them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tinyfauna_core::authoring::{Compiled, Source, Tunable};

use crate::inputs;
use crate::output::{Output, is_stdout, resolved, write_back};
use crate::report::Diagnostic;
use crate::scene::{self, SceneFile};

type Edits = BTreeMap<String, f64>;

pub(super) struct Document {
    /// Built-in scenes and recordings have no file until they are saved.
    has_file: bool,
    /// The text as it is saved, and its numbers.
    saved: Source,
    saved_values: Vec<Tunable>,
    edits: Edits,
    /// The text with the edits in it.
    edited: Source,
    compiled: Compiled,
}

fn apply(saved: &Source, edits: &Edits) -> Result<(Source, Compiled), Diagnostic> {
    let mut edited = saved.clone();
    for (key, value) in edits {
        edited.set(key, &value.to_string())?;
    }
    scene::compile(&edited).map(|compiled| (edited, compiled))
}

fn value_of(tunables: &[Tunable], key: &str) -> Option<f64> {
    tunables.iter().find(|tunable| tunable.key() == key).map(Tunable::value)
}

impl Document {
    pub(super) fn new(saved: Source, has_file: bool) -> Result<Self> {
        let (edited, compiled) = apply(&saved, &Edits::new())?;
        let saved_values = compiled.tunables().to_vec();
        Ok(Self { has_file, saved, saved_values, edits: Edits::new(), edited, compiled })
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.has_file.then(|| self.saved.path())
    }

    /// The file's name as it was given, or the built-in scene's.
    pub(super) fn name(&self) -> &Path {
        self.saved.path()
    }

    /// The scene's file and its map files.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let maps = self.compiled.files().iter().map(PathBuf::as_path);
        self.file().into_iter().chain(maps).map(resolved).collect()
    }

    pub(super) fn scene(&self) -> Result<SceneFile> {
        SceneFile::from_compiled(&self.edited, &self.compiled)
    }

    /// The text with the edits in it.
    pub(super) fn text(&self) -> &str {
        self.edited.text()
    }

    pub(super) fn tunables(&self) -> &[Tunable] {
        self.compiled.tunables()
    }

    pub(super) fn unsaved_changes(&self) -> usize {
        self.edits.len()
    }

    /// The unsaved value of a key, if it has one.
    pub(super) fn edit(&self, key: &str) -> Option<f64> {
        self.edits.get(key).copied()
    }

    pub(super) fn saved_value(&self, key: &str) -> Option<f64> {
        value_of(&self.saved_values, key)
    }

    /// Changes a number. A value that the scene would refuse changes nothing.
    pub(super) fn set(&mut self, key: &str, value: f64) -> Result<()> {
        let mut edits = self.edits.clone();
        edits.remove(key);
        // A slider that is put back is no change, unless its default follows another key that has moved.
        let is_put_back = self.saved_value(key) == Some(value)
            && apply(&self.saved, &edits).is_ok_and(|(_, new)| value_of(new.tunables(), key) == Some(value));
        if !is_put_back {
            edits.insert(key.into(), value);
        }
        self.adopt(edits)
    }

    /// Takes back the change to one key, or to all.
    pub(super) fn revert(&mut self, key: Option<&str>) -> Result<()> {
        let mut edits = self.edits.clone();
        edits.retain(|edited, _| key.is_some_and(|key| key != edited));
        self.adopt(edits)
    }

    fn adopt(&mut self, edits: Edits) -> Result<()> {
        (self.edited, self.compiled) = apply(&self.saved, &edits)?;
        self.edits = edits;
        Ok(())
    }

    /// Reads the file again and puts the edits back on top. A broken file changes nothing.
    ///
    /// It returns the edits that had to give way, because the file now changes or rules out their key.
    pub(super) fn reload(&mut self) -> Result<Vec<String>> {
        let Some(file) = self.file() else { return Ok(Vec::new()) };
        let mut new = Self::new(Source::load(file).map_err(Diagnostic::from)?, true)?;
        let mut left = self.edits.clone();
        left.retain(|key, value| new.saved_value(key) != Some(*value));
        let mut wanted = left.clone();
        wanted.retain(|key, _| new.saved_value(key) == self.saved_value(key));
        // Edits that hold only together, such as two zones that both grew, are tried together first.
        if new.adopt(wanted.clone()).is_err() {
            wanted.retain(|key, value| new.set(key, *value).is_ok());
        }
        left.retain(|key, _| !wanted.contains_key(key));
        *self = new;
        Ok(left.iter().map(|(key, value)| format!("{key} = {value}")).collect())
    }

    /// Writes the edits into the file, in the encoding and line endings that it has.
    pub(super) fn save(&mut self) -> Result<()> {
        let file = self.file().context("the scene has no file yet")?;
        let model = fs::read(file).unwrap_or_default();
        write_back(file, &encode_like(&model, self.edited.text()))?;
        *self = Self::new(self.edited.clone(), true)?;
        Ok(())
    }

    /// Writes the scene to a new file, which is the document's from then on.
    pub(super) fn save_as(&mut self, file: &Path) -> Result<()> {
        ensure!(!file.as_os_str().is_empty() && !is_stdout(file), "the file needs a name");
        let moved = Self::new(Source::new(file, self.edited.text()), true)
            .context("its map would not be found from there; save it beside the original")?;
        Output::create_new(file)?.finish_with(self.edited.text().as_bytes())?;
        inputs::protect(file);
        *self = moved;
        Ok(())
    }
}

/// `text` with the byte-order mark, the encoding and the line endings of the file `model`.
fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let has_returns = model.contains(&b'\r');
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.into() };
    let wide = || [0xFEFF].into_iter().chain(text.encode_utf16());
    match model {
        [0xFF, 0xFE, ..] => wide().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => wide().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => format!("\u{FEFF}{text}").into(),
        _ => text.into(),
    }
}
