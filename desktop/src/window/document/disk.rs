//! A document's file: reading it again under unsaved changes, and writing it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use line_ending::LineEnding;
use tinyfauna_core::authoring::{Edit, Source, read_text};

use super::merge::{self, Values};
use super::{Document, key_of};
use crate::inputs;
use crate::output::{Output, is_stdout, resolved, write_back};
use crate::report::Diagnostic;

/// What to do with unsaved edits that are at odds with the file's own changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::window) enum OnConflict {
    /// Load nothing.
    Stop,
    /// Put them on top, each at the tile or key that it had.
    Apply,
    /// Drop all the edits.
    Discard,
}

/// How reading the file again went.
pub(in crate::window) enum Reload {
    /// With the edits that had to give way, because the file now changes or rules out their key.
    Done(Vec<String>),
    /// Nothing was loaded.
    Conflict,
}

impl Document {
    /// The scene's file, and its included files, map files and sprite sheets.
    pub(in crate::window) fn files(&self) -> Vec<PathBuf> {
        let maps = self.compiled.files().iter().map(PathBuf::as_path);
        self.file().into_iter().chain(maps).map(resolved).collect()
    }

    /// Reads the file again and puts the edits back on top. A broken file changes nothing.
    pub(in crate::window) fn reload(&mut self, on_conflict: OnConflict) -> Result<Reload> {
        let Some(file) = self.file() else { return Ok(Reload::Done(Vec::new())) };
        let found = Source::load(file).map_err(Diagnostic::from)?;
        let is_as_read = found.text() == self.saved.text() && self.saved_includes.iter().all(is_unchanged);
        // It may be one's own save of a text with errors.
        if is_as_read && on_conflict != OnConflict::Discard && self.was_saved_with_errors {
            return self.adopt(self.present.clone()).map(|_| Reload::Done(Vec::new()));
        }
        let mut new = Self::new(found, true)?;
        if on_conflict == OnConflict::Discard {
            *self = new;
            return Ok(Reload::Done(Vec::new()));
        }
        // The text is as it was after one's own save, and when only a map file or a sheet has changed.
        if is_as_read && self.adopt(self.present.clone()).is_ok() {
            self.saved_values = new.saved_values;
            return Ok(Reload::Done(Vec::new()));
        }
        if self.unsaved_changes() > 0 && (self.present.is_typed || self.present.draft.is_some()) {
            return self.merge_typing(new, on_conflict);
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
        let together = new.replay(&new.saved, wanted.clone());
        if !together.is_ok_and(|version| new.step_to(version).is_ok()) {
            wanted.retain(|edit| new.apply(edit.clone()).is_ok());
        }
        if on_conflict == OnConflict::Stop && !self.can_become(&new, &left) {
            return Ok(Reload::Conflict);
        }
        let mut dropped: Vec<_> =
            left.iter().filter(|edit| !wanted.contains(edit)).map(Edit::to_string).collect();
        if self.present.base != self.saved && self.unsaved_changes() > 0 {
            dropped.push("the undoing of changes that had been saved".into());
        }
        *self = new;
        Ok(Reload::Done(dropped))
    }

    /// Typing names no keys, so it is merged with the newer file line by line.
    fn merge_typing(&mut self, mut new: Self, on_conflict: OnConflict) -> Result<Reload> {
        let merged = diffy::merge(self.saved.text(), self.text(), new.saved.text());
        if merged.is_err() && on_conflict == OnConflict::Stop {
            return Ok(Reload::Conflict);
        }
        let (Ok(text) | Err(text)) = merged;
        let mut version = new.with_draft(&text);
        for (saved, ours) in self.changed_includes() {
            let theirs = read_text(saved.path()).map_err(Diagnostic::from)?;
            match diffy::merge(saved.text(), ours.text(), &theirs) {
                Ok(text) => version.source.hold(&ours.with_text(text)),
                Err(_) if on_conflict == OnConflict::Stop => return Ok(Reload::Conflict),
                Err(_) => version.source.hold(ours),
            }
        }
        new.step_to(version)?;
        *self = new;
        Ok(Reload::Done(Vec::new()))
    }

    /// Whether `merged`, which is a newer file with `edits` put on top, has each edit where it was meant and
    /// undoes nothing that the file has changed.
    fn can_become(&self, merged: &Self, edits: &[Edit]) -> bool {
        let [start, old, ours, theirs, merged] =
            [&self.present.base, &self.saved, &self.edited, &merged.saved, &merged.edited].map(Values::of);
        let are_placed_right =
            !edits.iter().any(merge::is_placed) || merge::maps_agree(&start, &theirs, &ours);
        are_placed_right && merge::keeps_their_changes(&old, &theirs, &merged)
    }

    /// Writes each edit into its file, in the encoding and line endings that the file has.
    pub(in crate::window) fn save(&mut self) -> Result<()> {
        let file = self.file().context("the scene has no file yet")?.to_owned();
        ensure_unchanged(&self.saved)?;
        self.save_includes()?;
        if self.text() != self.saved.text() || !file.exists() {
            rewrite(&file, self.text())?;
        }
        self.become_saved(Self::new(self.edited.clone(), true)?);
        Ok(())
    }

    fn save_includes(&mut self) -> Result<()> {
        self.changed_includes().try_for_each(|(saved, _)| ensure_unchanged(saved))?;
        for now in self.changed_includes().map(|(_, now)| now.clone()).collect::<Vec<_>>() {
            rewrite(now.path(), now.text())?;
            self.saved_includes.retain(|saved| saved.path() != now.path());
            self.saved_includes.push(now);
        }
        Ok(())
    }

    /// Writes the scene to another file, which is the document's from then on.
    ///
    /// The user has agreed to replace a file of the very name given, and not one with `.toml` added.
    pub(in crate::window) fn save_as(&mut self, chosen: &Path) -> Result<()> {
        ensure!(!chosen.as_os_str().is_empty() && !is_stdout(chosen), "the file needs a name");
        let file = if chosen.extension().is_none() { &chosen.with_extension("toml") } else { chosen };
        let is_map = self
            .compiled
            .files()
            .iter()
            .chain(self.compiled.images())
            .any(|map| inputs::are_one_file(map, file));
        ensure!(!is_map, "{} is part of the scene's map, art or included files", file.display());
        let mut source = Source::new(file, self.edited.text());
        self.changed_includes().for_each(|(_, now)| source.hold(now));
        let moved = Self::new(source, true).context(
            "its map, art or included files would not be found from there; save it beside the original",
        )?;
        self.save_includes()?;
        if file == chosen {
            write_back(file, self.text().as_bytes())?;
        } else {
            Output::create_new(file)?.finish_with(self.text().as_bytes())?;
        }
        inputs::protect(file);
        self.become_saved(moved);
        Ok(())
    }
}

/// Whether a file is as it was when it was read.
fn is_unchanged(saved: &Source) -> bool {
    read_text(saved.path()).is_ok_and(|found| found == saved.text())
}

fn ensure_unchanged(saved: &Source) -> Result<()> {
    let file = saved.path();
    ensure!(
        !file.exists() || is_unchanged(saved),
        "{} has just been changed by another program, so it is left as it is",
        file.display()
    );
    Ok(())
}

fn rewrite(file: &Path, text: &str) -> Result<()> {
    write_back(file, &encode_like(&fs::read(file).unwrap_or_default(), text))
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
