//! Saved games in the browser's storage.

use std::path::Path;

use anyhow::{Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::browser;

/// What the names of its items start with.
pub(in crate::window) struct GameFiles(String);

impl GameFiles {
    pub(in crate::window) fn beside(save_file: &Path) -> Self {
        Self(format!("{}/", save_file.with_file_name("games").display()))
    }

    pub(in crate::window) fn names(&self) -> Vec<String> {
        browser::list_items(&self.0)
    }

    pub(in crate::window) fn read(&self, name: &str) -> Option<Vec<u8>> {
        browser::read_item(&self.item(name)).map(|text| BASE64_STANDARD.decode(text).unwrap_or_default())
    }

    pub(in crate::window) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let is_stored = browser::write_item(&self.item(name), &BASE64_STANDARD.encode(bytes));
        ensure!(is_stored, "this browser will not store it");
        Ok(())
    }

    pub(in crate::window) fn remove(&self, name: &str) -> Result<()> {
        ensure!(browser::remove_item(&self.item(name)), "this browser will not remove it");
        Ok(())
    }

    fn item(&self, name: &str) -> String {
        format!("{}{name}", self.0)
    }
}
