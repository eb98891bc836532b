//! A document in a browser, where it has no file but can be stored whole.

use std::collections::BTreeMap;

use anyhow::Result;
use tinyfauna_core::authoring::Source;

use super::{Document, Version};
use crate::scene;
use crate::window::link::Work;
use crate::window::platform::Folder;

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
        Work {
            name: self.name().display().to_string(),
            text: self.present.text.clone(),
            draft: self.present.draft.clone(),
            saved: (self.unsaved_changes() > 0).then(|| self.saved.text().into()),
            files: self.folder.iter().map(|(name, bytes)| (name.into(), bytes.into())).collect(),
            seed,
            moment: None,
        }
    }

    /// The maps and sheets that the scene reads, and no others that have been dropped beside it.
    pub(in crate::window) fn files_in_use(&self) -> BTreeMap<String, Vec<u8>> {
        let used = self.compiled.files().iter().filter_map(|path| self.folder.find(path));
        used.map(|(name, bytes)| (name.into(), bytes.into())).collect()
    }

    pub(in crate::window) fn from_work(work: Work) -> Result<Self> {
        let folder = Folder::default().with(work.files)?;
        let mut document = Self::with_folder(Source::new(&work.name, work.text), folder)?;
        if work.draft.is_some() {
            let draft = work.draft.map(|draft| Source::new(&work.name, draft).text().into());
            document.adopt(Version { draft, ..document.present.clone() })?;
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
