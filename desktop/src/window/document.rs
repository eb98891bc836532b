//! A scene's text, with its unsaved changes kept apart from it.
//!
//! Because they are apart, a file that an editor saves can be reloaded under them.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod mark;
#[cfg(not(target_family = "wasm"))]
mod merge;

use std::collections::VecDeque;
use std::mem::{discriminant, replace};
use std::path::Path;

use anyhow::Result;
use tinyfauna_core::authoring::{Compiled, Edit, Source, Tunable};

#[cfg(not(target_family = "wasm"))]
pub(super) use self::disk::{OnConflict, Reload};
pub(super) use self::mark::Mark;
use super::platform::Folder;
use crate::errors;
use crate::report::Diagnostic;
use crate::scene::{self, SceneFile};

/// How many steps can be undone.
const MOST_STEPS: usize = 200;

/// The scene at one point in its editing.
#[derive(Clone)]
struct Version {
    /// The texts that the edits start from. It is the saved one, until a saved change is undone or the text is typed in.
    base: Source,
    is_typed: bool,
    edits: Vec<Edit>,
    /// It has no error.
    source: Source,
    /// What has been typed since then, which has.
    draft: Option<String>,
}

impl Version {
    fn of(source: &Source) -> Self {
        Self { base: source.clone(), is_typed: false, edits: Vec::new(), source: source.clone(), draft: None }
    }

    fn shown(&self) -> &str {
        self.draft.as_deref().unwrap_or(self.source.text())
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.shown() != other.shown() || self.source.included() != other.source.included()
    }
}

pub(super) struct Document {
    /// Built-in scenes and recordings have no file until they are saved.
    has_file: bool,
    folder: Folder,
    /// The text as it is saved, and its numbers.
    saved: Source,
    saved_values: Vec<Tunable>,
    /// Each file that it has included, as that is saved.
    saved_includes: Vec<Source>,
    was_saved_with_errors: bool,
    present: Version,
    /// The present version's text, and what it compiles to.
    edited: Source,
    compiled: Compiled,
    /// Those of `compiled`, which take too long to find in every frame.
    warnings: Vec<Diagnostic>,
    /// Those of the draft.
    errors: Vec<Mark>,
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
        Self::in_folder(saved, has_file, Folder::default())
    }

    fn in_folder(saved: Source, has_file: bool, folder: Folder) -> Result<Self> {
        let saved = saved.with_includes(&folder.files()).map_err(Diagnostic::from)?;
        let compiled = scene::compile_with(&saved, &folder.files())?;
        Ok(Self {
            has_file,
            folder,
            errors: Vec::new(),
            warnings: scene::warnings(&saved, &compiled),
            saved_values: compiled.tunables().to_vec(),
            saved_includes: saved.included().to_vec(),
            was_saved_with_errors: false,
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

    pub(super) fn scene(&self) -> Result<SceneFile> {
        SceneFile::from_compiled(&self.edited, &self.compiled)
    }

    /// The text with the edits in it, and whatever has been typed.
    pub(super) fn text(&self) -> &str {
        self.present.shown()
    }

    /// What is wrong with the text. While there is anything, the scene is that of the last text with no error.
    pub(super) fn errors(&self) -> &[Mark] {
        &self.errors
    }

    /// Refuses what would take the last good text for the present one.
    pub(super) fn ensure_no_errors(&self) -> Result<(), Diagnostic> {
        let Some(first) = self.errors.first() else { return Ok(()) };
        let message = format!("the text has an error on line {}", first.line);
        Err(Diagnostic::new(&self.name().display().to_string(), "", None, message)
            .help("mend it in Text, or undo"))
    }

    /// Takes a whole new text, with or without errors.
    pub(super) fn type_text(&mut self, text: &str) -> Result<()> {
        self.step_to(self.with_draft(text))
    }

    /// The present version, with a text typed over it that has yet to be checked.
    fn with_draft(&self, text: &str) -> Version {
        Version { draft: Some(Source::new(self.name(), text).text().into()), ..self.present.clone() }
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
        let is_saved = self.text() == self.saved.text() && self.changed_includes().next().is_none();
        if is_saved { 0 } else { self.present.edits.len().max(1) }
    }

    /// The included files that have unsaved changes, each as it is saved and as it is now.
    pub(super) fn changed_includes(&self) -> impl Iterator<Item = (&Source, &Source)> {
        let saved = |now: &Source| self.saved_includes.iter().find(|saved| saved.path() == now.path());
        self.edited
            .included()
            .iter()
            .filter_map(move |now| Some((saved(now).filter(|&saved| saved != now)?, now)))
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
        self.ensure_no_errors()?;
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
        self.ensure_no_errors()?;
        let (mut source, mut version) = (self.edited.clone(), self.present.clone());
        source.apply(&edit).map_err(Diagnostic::from)?;
        version.source = source;
        append(&mut version.edits, edit, self.is_in_gesture);
        self.step_to(version)
    }

    /// Takes back the change to one key, or to all.
    pub(super) fn revert(&mut self, key: Option<&str>) -> Result<()> {
        if let Some(key) = key {
            self.ensure_no_errors()?;
            return self.step_to(self.without(key)?);
        }
        // A text may have been saved with errors in it.
        let saved = self.saved.clone();
        self.step_to(Version::of(&saved)).or_else(|_| self.type_text(saved.text()))
    }

    fn without(&self, key: &str) -> Result<Version, Diagnostic> {
        let others = self.present.edits.iter().filter(|edit| key_of(edit) != Some(key));
        self.replay(&self.present.base, others.cloned().collect())
    }

    fn replay(&self, base: &Source, edits: Vec<Edit>) -> Result<Version, Diagnostic> {
        let mut source = base.with_includes(&self.folder.files())?;
        edits.iter().try_for_each(|edit| source.apply(edit))?;
        Ok(Version { base: base.clone(), is_typed: self.present.is_typed, edits, ..Version::of(&source) })
    }

    fn compile(&self, version: &Version) -> Result<(Source, Compiled), Diagnostic> {
        let source = version.source.with_includes(&self.folder.files())?;
        scene::compile_with(&source, &self.folder.files()).map(|compiled| (source, compiled))
    }

    /// Makes a version the present one, and gives back the one that was.
    fn adopt(&mut self, mut version: Version) -> Result<Version> {
        let draft = version.draft.as_ref().map(|draft| version.source.with_text(draft));
        let find = |draft: &Source| Mark::of_all(&errors::find(draft, &self.folder.files()).found, draft);
        let errors = draft.as_ref().map(find).unwrap_or_default();
        if let Some(draft) = draft.filter(|_| errors.is_empty()) {
            version = Version { is_typed: true, ..Version::of(&draft) };
        }
        (self.edited, self.compiled) = self.compile(&version)?;
        self.errors = errors;
        version.source = self.edited.clone();
        for path in self.edited.included().iter().map(Source::path) {
            if self.saved_includes.iter().all(|saved| saved.path() != path) {
                let saved = Source::load_from(&self.folder.files(), path).map_err(Diagnostic::from)?;
                self.saved_includes.push(Source::new(path, saved.text()));
            }
        }
        self.warnings = scene::warnings(&self.edited, &self.compiled);
        Ok(replace(&mut self.present, version))
    }

    /// Goes on to a version, as a step that can be undone.
    fn step_to(&mut self, version: Version) -> Result<()> {
        if version.differs_from(&self.present) {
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

    /// Becomes `saved`, a new document of the last good text, now that the present text has been saved.
    ///
    /// What was done before can still be undone.
    fn become_saved(&mut self, saved: Self) {
        let old = replace(self, saved);
        self.saved = self.saved.with_text(old.text());
        self.was_saved_with_errors = old.present.draft.is_some();
        self.present.draft = old.present.draft;
        self.errors = old.errors;
        self.past = old.past;
        self.undone = old.undone;
    }
}
