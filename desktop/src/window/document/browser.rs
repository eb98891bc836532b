//! A document in a browser, where it has no file but can be stored whole.

use std::collections::BTreeMap;

use anyhow::Result;
use tinyfauna_core::authoring::Source;

use super::Document;
use crate::scene;
use crate::window::link::Work;
use crate::window::platform::Folder;

/// A file that the scene does not use yet is stored only up to this size, as a browser has little room.
const MAX_SPARE_BYTES: usize = 256 << 10;

impl Document {
    pub(in crate::window) fn with_folder(source: Source, folder: Folder) -> Result<Self> {
        Self::in_folder(source, false, folder)
    }

    pub(in crate::window) fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Takes other maps and sheets. If they spoil the scene, nothing changes.
    pub(in crate::window) fn set_folder(&mut self, folder: Folder) -> Result<()> {
        let old = std::mem::replace(&mut self.folder, folder);
        self.adopt(self.present.clone()).map(drop).inspect_err(|_| self.folder = old)
    }

    /// Notes that the present text has been downloaded.
    pub(in crate::window) fn mark_saved(&mut self) -> Result<()> {
        self.become_saved(Self::with_folder(self.edited.clone(), self.folder.clone())?);
        Ok(())
    }

    /// All of it but what can be undone.
    pub(in crate::window) fn to_work(&self, seed: u32) -> Work {
        let mut files = self.files_in_use();
        files.extend(self.spare_files().filter(|(_, bytes)| bytes.len() <= MAX_SPARE_BYTES).map(owned));
        Work {
            name: self.name().display().to_string(),
            text: self.present.text.clone(),
            draft: self.present.draft.clone(),
            saved: (self.unsaved_changes() > 0).then(|| self.saved.text().into()),
            files,
            seed,
            moment: None,
        }
    }

    /// The maps and sheets that the scene reads, and no others that have been dropped beside it.
    pub(in crate::window) fn files_in_use(&self) -> BTreeMap<String, Vec<u8>> {
        self.folder.iter().filter(|(name, _)| self.uses(name)).map(owned).collect()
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
