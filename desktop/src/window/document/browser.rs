//! A document in a browser, where it has no file but can be stored whole.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use tinyfauna_core::authoring::Source;

use super::{Document, Version};
use crate::scene;
use crate::window::link::Work;
use crate::window::platform::Folder;

/// A file that the scene does not use yet is stored only up to this size, as a browser has little room.
const MAX_SPARE_BYTES: usize = 256 << 10;

impl Document {
    pub(in crate::window) fn with_folder(source: Source, folder: Folder) -> Result<Self> {
        Self::in_folder(source, false, folder)
    }

    /// Its other files, with the changes to those that it includes.
    pub(in crate::window) fn folder(&self) -> Folder {
        let named =
            |(_, now): (_, &Source)| Some((self.folder.find(now.path())?.0.into(), now.text().into()));
        self.folder
            .clone()
            .with(self.changed_includes().filter_map(named))
            .unwrap_or_else(|_| self.folder.clone())
    }

    /// The files that its text includes or tries to, and those that they do.
    pub(in crate::window) fn includes(&self) -> Vec<PathBuf> {
        let texts = self
            .folder
            .iter()
            .filter_map(|(name, bytes)| Some(Source::new(name, str::from_utf8(bytes).ok()?)));
        let is_scene =
            |file: &Source| file.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        texts
            .filter(is_scene)
            .chain([Source::new(self.name(), self.text())])
            .flat_map(|file| file.includes())
            .collect()
    }

    /// Takes other maps, sheets and included files. If they spoil the scene, nothing changes.
    pub(in crate::window) fn set_folder(&mut self, folder: Folder) -> Result<()> {
        let old = std::mem::replace(&mut self.folder, folder);
        let saved_includes = std::mem::take(&mut self.saved_includes);
        let mut version = self.present.clone();
        if !version.source.included().is_empty() {
            version = Version {
                draft: version.draft,
                ..Version::of(&Source::new(self.name(), version.source.text()))
            };
        }
        self.adopt(version).map(drop).inspect_err(|_| {
            self.folder = old;
            self.saved_includes = saved_includes;
        })
    }

    /// Notes that the present text has been downloaded.
    pub(in crate::window) fn mark_saved(&mut self) -> Result<()> {
        self.become_saved(Self::with_folder(self.edited.clone(), self.folder())?);
        Ok(())
    }

    /// All of it but what can be undone.
    pub(in crate::window) fn to_work(&self, seed: u32) -> Work {
        let mut files = self.files_in_use();
        files.extend(self.spare_files().filter(|(_, bytes)| bytes.len() <= MAX_SPARE_BYTES).map(owned));
        Work {
            name: self.name().display().to_string(),
            text: self.present.source.text().into(),
            draft: self.present.draft.clone(),
            saved: (self.unsaved_changes() > 0).then(|| self.saved.text().into()),
            files,
            seed,
            moment: None,
        }
    }

    /// The other files that the scene reads, and no others that have been dropped beside it.
    pub(in crate::window) fn files_in_use(&self) -> BTreeMap<String, Vec<u8>> {
        self.folder().iter().filter(|(name, _)| self.uses(name)).map(owned).collect()
    }

    /// Those others.
    pub(in crate::window) fn spare_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.folder.iter().filter(|(name, _)| !self.uses(name))
    }

    fn uses(&self, name: &str) -> bool {
        self.compiled.files().iter().filter_map(|path| self.folder.find(path)).any(|(used, _)| used == name)
    }

    /// Opens a text that has errors, over an empty field.
    pub(in crate::window) fn to_be_mended(source: &Source, folder: Folder) -> Result<Self> {
        let mut document = Self::with_folder(Source::new(source.path(), scene::BLANK), folder)?;
        document.adopt(document.with_draft(source.text()))?;
        document.saved = source.clone();
        Ok(document)
    }

    pub(in crate::window) fn from_work(work: Work) -> Result<Self> {
        let folder = Folder::default().with(work.files)?;
        let mut document = Self::with_folder(Source::new(&work.name, work.text), folder)?;
        if let Some(draft) = &work.draft {
            document.adopt(document.with_draft(draft))?;
        }
        document.saved = Source::new(&work.name, work.saved.as_deref().unwrap_or(document.text()));
        if work.saved.is_some()
            && let Ok(saved) = scene::compile_with(&document.saved, &document.folder.files())
        {
            document.saved_values = saved.tunables().to_vec();
        }
        Ok(document)
    }
}

fn owned((name, bytes): (&str, &[u8])) -> (String, Vec<u8>) {
    (name.into(), bytes.into())
}
