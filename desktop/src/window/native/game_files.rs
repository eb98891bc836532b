//! Saved games as files, in a folder beside the handheld's save.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::output::write_back;

pub(in crate::window) struct GameFiles(PathBuf);

impl GameFiles {
    pub(in crate::window) fn beside(save_file: &Path) -> Self {
        Self(save_file.with_file_name("games"))
    }

    pub(in crate::window) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    pub(in crate::window) fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.join(name)).ok()
    }

    /// The new file takes the old one's place only once it is whole.
    pub(in crate::window) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.0)
            .with_context(|| format!("cannot make the folder {}", self.0.display()))?;
        write_back(&self.0.join(name), bytes)
    }

    pub(in crate::window) fn remove(&self, name: &str) -> Result<()> {
        let path = self.0.join(name);
        Ok(if path.exists() { fs::remove_file(path) } else { Ok(()) }?)
    }
}
