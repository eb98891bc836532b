//! The handheld's flash in the browser's storage, which several tabs share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tinyfauna_firmware::storage::{PAGE, Ram};
use tinyfauna_firmware::{Storage, StorageError};

use super::browser;

pub(in crate::window) struct SaveFile {
    /// With none, the save lasts only as long as the page.
    name: Option<String>,
    flash: Ram,
    /// Whether the storage has been read since [`SaveFile::close`].
    is_open: bool,
    is_refused: bool,
}

impl SaveFile {
    pub(in crate::window) fn new(name: Option<PathBuf>) -> Self {
        let name = name.map(|name| name.display().to_string());
        Self { name, flash: Ram::new(), is_open: false, is_refused: false }
    }

    /// Says so, once, if the browser has refused a write.
    pub(in crate::window) fn close(&mut self) -> Result<()> {
        self.is_open = false;
        let is_news = self.is_refused && self.name.take().is_some();
        ensure!(
            !is_news,
            "This browser will not store best scores, so they last only until the page is closed."
        );
        Ok(())
    }

    fn open(&mut self) -> &mut Ram {
        if !std::mem::replace(&mut self.is_open, true)
            && let Some(text) = self.name.as_deref().and_then(browser::read_item)
        {
            self.flash = Ram::from_bytes(&BASE64_STANDARD.decode(text).unwrap_or_default());
        }
        &mut self.flash
    }
}

impl Storage for SaveFile {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        self.open().read(offset, bytes)
    }

    /// The storage is erased along with the write that follows.
    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.open().erase(sector)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        self.open().program(offset, page)?;
        let text = BASE64_STANDARD.encode(self.flash.bytes());
        self.is_refused = self.name.as_ref().is_some_and(|name| !browser::write_item(name, &text));
        Ok(())
    }
}
