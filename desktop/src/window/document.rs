//! A scene's text, with its unsaved changes kept apart from it.
//!
//! Because they are apart, a file that an editor saves can be reloaded under them.

mod merge;

use std::collections::VecDeque;
use std::fs;
use std::mem::{discriminant, replace};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use line_ending::LineEnding;
use tinyfauna_core::authoring::{Compiled, Edit, Source, Tunable};

use self::merge::Values;
use crate::inputs;
use crate::output::{Output, is_stdout, resolved, write_back};
use crate::report::Diagnostic;
use crate::scene::{self, SceneFile};

/// How many steps can be undone.
const MOST_STEPS: usize = 200;

/// The scene at one point in its editing.
#[derive(Clone)]
struct Version {
    /// The text that the edits start from. It is the saved one, until a saved change is undone.
    base: String,
    edits: Vec<Edit>,
    text: String,
}

impl Version {
    fn of(source: &Source) -> Self {
        Self { base: source.text().into(), edits: Vec::new(), text: source.text().into() }
    }
}

/// What to do with unsaved edits that are at odds with the file's own changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OnConflict {
    /// Load nothing.
    Stop,
    /// Put them on top, each at the tile or key that it had.
    Apply,
    /// Drop all the edits.
    Discard,
}

/// How reading the file again went.
pub(super) enum Reload {
    /// With the edits that had to give way, because the file now changes or rules out their key.
    Done(Vec<String>),
    /// Nothing was loaded.
    Conflict,
}

pub(super) struct Document {
    /// Built-in scenes and recordings have no file until they are saved.
    has_file: bool,
    /// The text as it is saved, and its numbers.
    saved: Source,
    saved_values: Vec<Tunable>,
    present: Version,
    /// The present version's text, and what it compiles to.
    edited: Source,
    compiled: Compiled,
    /// Those of `compiled`, which take too long to find in every frame.
    warnings: Vec<Diagnostic>,
    past: VecDeque<Version>,
    undone: Vec<Version>,
    /// Whether the last change came from a drag that is still going on.
    is_in_gesture: bool,
}

fn value_of(tunables: &[Tunable], key: &str) -> Option<f64> {
    tunables.iter().find(|tunable| tunable.key() == key).map(Tunable::value)
}

/// The key that an edit gives a value, if it does.
fn key_of(edit: &Edit) -> Option<&str> {
    match edit {
        Edit::Set(key, _) | Edit::Curve(key, _) | Edit::Veto(key, _) => Some(key),
        _ => None,
    }
}

/// Adds an edit to a list, in place of those that it makes pointless.
fn append(edits: &mut Vec<Edit>, edit: Edit, is_in_gesture: bool) {
    match (edits.last_mut(), &edit) {
        (Some(Edit::Paint(tiles, _)), Edit::Paint(more, _)) if is_in_gesture => return tiles.extend(more),
        (Some(Edit::SetOf(_, old, _)), Edit::SetOf(_, new, _)) if is_in_gesture && old == new => {
            drop(edits.pop())
        }
        _ if key_of(&edit).is_some() => {
            edits.retain(|old| (discriminant(old), key_of(old)) != (discriminant(&edit), key_of(&edit)));
        }
        _ => {}
    }
    edits.push(edit);
}

impl Document {
    pub(super) fn new(saved: Source, has_file: bool) -> Result<Self> {
        let compiled = scene::compile(&saved)?;
        Ok(Self {
            has_file,
            warnings: scene::warnings(&saved, &compiled),
            saved_values: compiled.tunables().to_vec(),
            present: Version::of(&saved),
            edited: saved.clone(),
            saved,
            compiled,
            past: VecDeque::new(),
            undone: Vec::new(),
            is_in_gesture: false,
        })
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.has_file.then(|| self.saved.path())
    }

    /// The file's name as it was given, or the built-in scene's.
    pub(super) fn name(&self) -> &Path {
        self.saved.path()
    }

    /// The scene's file, its map files and its sprite sheets.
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

    pub(super) fn source(&self) -> &Source {
        &self.edited
    }

    pub(super) fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(super) fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    /// The file that its map comes from, unless the map is drawn in the text.
    pub(super) fn map_file(&self) -> Option<&Path> {
        self.compiled.map_file()
    }

    pub(super) fn unsaved_changes(&self) -> usize {
        if self.text() == self.saved.text() { 0 } else { self.present.edits.len().max(1) }
    }

    /// Whether a slider's key has an unsaved value.
    pub(super) fn is_edited(&self, key: &str) -> bool {
        self.present.edits.iter().any(|edit| key_of(edit) == Some(key))
    }

    pub(super) fn saved_value(&self, key: &str) -> Option<f64> {
        value_of(&self.saved_values, key)
    }

    /// Changes a number. A value that the scene would refuse changes nothing.
    pub(super) fn set(&mut self, key: &str, value: f64) -> Result<()> {
        // A slider that is put back is no change, unless its default follows another key that has moved.
        if self.saved_value(key) == Some(value)
            && let Ok(without) = self.without(key)
            && self.compile(&without).is_ok_and(|(_, new)| value_of(new.tunables(), key) == Some(value))
        {
            return self.step_to(without);
        }
        self.apply(Edit::Set(key.into(), value.to_string()))
    }

    /// Makes a change. One that the scene would refuse changes nothing.
    pub(super) fn apply(&mut self, edit: Edit) -> Result<()> {
        let (mut source, mut version) = (self.edited.clone(), self.present.clone());
        source.apply(&edit).map_err(Diagnostic::from)?;
        version.text = source.text().into();
        append(&mut version.edits, edit, self.is_in_gesture);
        self.step_to(version)
    }

    /// Takes back the change to one key, or to all.
    pub(super) fn revert(&mut self, key: Option<&str>) -> Result<()> {
        self.step_to(key.map_or_else(|| Ok(Version::of(&self.saved)), |key| self.without(key))?)
    }

    fn without(&self, key: &str) -> Result<Version, Diagnostic> {
        let others = self.present.edits.iter().filter(|edit| key_of(edit) != Some(key));
        self.replay(&self.present.base, others.cloned().collect())
    }

    fn replay(&self, base: &str, edits: Vec<Edit>) -> Result<Version, Diagnostic> {
        let mut source = Source::new(self.name(), base);
        edits.iter().try_for_each(|edit| source.apply(edit))?;
        Ok(Version { base: base.into(), edits, text: source.text().into() })
    }

    fn compile(&self, version: &Version) -> Result<(Source, Compiled), Diagnostic> {
        let source = Source::new(self.name(), &version.text);
        scene::compile(&source).map(|compiled| (source, compiled))
    }

    /// Makes a version the present one, and gives back the one that was.
    fn adopt(&mut self, version: Version) -> Result<Version> {
        (self.edited, self.compiled) = self.compile(&version)?;
        self.warnings = scene::warnings(&self.edited, &self.compiled);
        Ok(replace(&mut self.present, version))
    }

    /// Goes on to a version, as a step that can be undone.
    fn step_to(&mut self, version: Version) -> Result<()> {
        if version.text != self.present.text {
            let old = self.adopt(version)?;
            if !replace(&mut self.is_in_gesture, true) {
                self.past.push_back(old);
                self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            }
            self.undone.clear();
        }
        Ok(())
    }

    pub(super) fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let Some(earlier) = self.past.back().cloned() else { return Ok(()) };
        let later = self.adopt(earlier)?;
        self.past.pop_back();
        self.undone.push(later);
        self.end_gesture();
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        let Some(later) = self.undone.last().cloned() else { return Ok(()) };
        let earlier = self.adopt(later)?;
        self.undone.pop();
        self.past.push_back(earlier);
        Ok(())
    }

    /// Reads the file again and puts the edits back on top. A broken file changes nothing.
    pub(super) fn reload(&mut self, on_conflict: OnConflict) -> Result<Reload> {
        let Some(file) = self.file() else { return Ok(Reload::Done(Vec::new())) };
        let mut new = Self::new(Source::load(file).map_err(Diagnostic::from)?, true)?;
        if on_conflict == OnConflict::Discard {
            *self = new;
            return Ok(Reload::Done(Vec::new()));
        }
        // The text is as it was after one's own save, and when only a map file or a sheet has changed.
        if new.saved == self.saved && self.adopt(self.present.clone()).is_ok() {
            self.saved_values = new.saved_values;
            return Ok(Reload::Done(Vec::new()));
        }
        // Edits that have cancelled out are no changes.
        let mut left = if self.unsaved_changes() > 0 { self.present.edits.clone() } else { Vec::new() };
        left.retain(|edit| !matches!(edit, Edit::Set(key, value) if value.parse().is_ok_and(|value| new.saved_value(key) == Some(value))));
        let is_untouched = |key: &str| match self.saved_value(key) {
            Some(value) => new.saved_value(key) == Some(value),
            None => new.saved.get(key) == self.saved.get(key),
        };
        let mut wanted = left.clone();
        wanted.retain(|edit| key_of(edit).is_none_or(is_untouched));
        // Edits that hold only together, such as two zones that both grew, are tried together first.
        let together = new.replay(new.saved.text(), wanted.clone());
        if !together.is_ok_and(|version| new.step_to(version).is_ok()) {
            wanted.retain(|edit| new.apply(edit.clone()).is_ok());
        }
        if on_conflict == OnConflict::Stop && !self.can_become(&new, &left) {
            return Ok(Reload::Conflict);
        }
        let mut dropped: Vec<_> =
            left.iter().filter(|edit| !wanted.contains(edit)).map(Edit::to_string).collect();
        if self.present.base != self.saved.text() && self.unsaved_changes() > 0 {
            dropped.push("the undoing of changes that had been saved".into());
        }
        *self = new;
        Ok(Reload::Done(dropped))
    }

    /// Whether `merged`, which is a newer file with `edits` put on top, has each edit where it was meant and
    /// undoes nothing that the file has changed.
    fn can_become(&self, merged: &Self, edits: &[Edit]) -> bool {
        let start = Source::new(self.name(), &self.present.base);
        let [start, old, ours, theirs, merged] =
            [&start, &self.saved, &self.edited, &merged.saved, &merged.edited].map(Values::of);
        let are_placed_right =
            !edits.iter().any(merge::is_placed) || merge::maps_agree(&start, &theirs, &ours);
        are_placed_right && merge::keeps_their_changes(&old, &theirs, &merged)
    }

    /// Writes the edits into the file, in the encoding and line endings that it has.
    pub(super) fn save(&mut self) -> Result<()> {
        let file = self.file().context("the scene has no file yet")?;
        let is_as_read = !file.exists() || Source::load(file).is_ok_and(|found| found == self.saved);
        ensure!(
            is_as_read,
            "{} has just been changed by another program, so it is left as it is",
            file.display()
        );
        if self.unsaved_changes() > 0 || !file.exists() {
            let model = fs::read(file).unwrap_or_default();
            write_back(file, &encode_like(&model, self.edited.text()))?;
        }
        self.become_saved(Self::new(self.edited.clone(), true)?);
        Ok(())
    }

    /// Writes the scene to another file, which is the document's from then on.
    ///
    /// The user has agreed to replace a file of the very name given, and not one with `.toml` added.
    pub(super) fn save_as(&mut self, chosen: &Path) -> Result<()> {
        ensure!(!chosen.as_os_str().is_empty() && !is_stdout(chosen), "the file needs a name");
        let file = if chosen.extension().is_none() { &chosen.with_extension("toml") } else { chosen };
        let is_map = self
            .compiled
            .files()
            .iter()
            .chain(self.compiled.images())
            .any(|map| inputs::are_one_file(map, file));
        ensure!(!is_map, "{} is part of the scene's map or art", file.display());
        let moved = Self::new(Source::new(file, self.edited.text()), true)
            .context("its map or art would not be found from there; save it beside the original")?;
        if file == chosen {
            write_back(file, self.text().as_bytes())?;
        } else {
            Output::create_new(file)?.finish_with(self.text().as_bytes())?;
        }
        inputs::protect(file);
        self.become_saved(moved);
        Ok(())
    }

    /// What was done before a save can still be undone.
    fn become_saved(&mut self, saved: Self) {
        let Self { past, undone, .. } = replace(self, saved);
        (self.past, self.undone) = (past, undone);
    }
}

/// `text` with the byte-order mark, the encoding and the line endings of the file `model`.
fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (old, encoding, _) = UTF_8.decode(model);
    // The added line break decides for a file that has none.
    let text = LineEnding::from(format!("{old}\n").as_str()).denormalize(text);
    let mark = &model[..Encoding::for_bom(model).map_or(0, |(_, length)| length)];
    // encoding_rs reads UTF-16, but does not write it.
    let bytes: Vec<u8> = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    };
    [mark, &bytes].concat()
}
