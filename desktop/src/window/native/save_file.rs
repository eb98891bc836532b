//! The handheld's flash as a file, which several windows share.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tinyfauna_firmware::storage::{self, PAGE, Ram};
use tinyfauna_firmware::{Storage, StorageError};

use crate::output::write_back;

/// The app reads its save and then adds to it. Other windows wait from the first read until [`SaveFile::close`].
pub(in crate::window) struct SaveFile {
    /// With none, the save lasts only as long as the window.
    path: Option<PathBuf>,
    flash: Ram,
    /// Once the file has been read: the lock on it, or why it must not be written.
    lock: Option<Result<File>>,
    /// Why a write has failed.
    error: Option<anyhow::Error>,
}

impl SaveFile {
    pub(in crate::window) fn new(path: Option<PathBuf>) -> Self {
        Self { path, flash: Ram::new(), lock: None, error: None }
    }

    /// Lets other windows have the file, and says if a write has failed since it was last closed.
    pub(in crate::window) fn close(&mut self) -> Result<()> {
        self.lock = None;
        self.error.take().map_or(Ok(()), Err)
    }

    fn open(&mut self) -> &mut Ram {
        if let (Some(path), None) = (&self.path, &self.lock) {
            // A save that cannot be locked can still be read, since a write replaces it whole.
            let lock = lock(path).with_context(|| format!("cannot write {}", path.display()));
            let bytes = read(path).with_context(|| format!("cannot read {}", path.display()));
            self.flash = Ram::from_bytes(bytes.as_deref().unwrap_or_default());
            self.lock = Some(bytes.and(lock));
        }
        &mut self.flash
    }

    fn write(&mut self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        self.lock.take_if(|lock| lock.is_err()).transpose()?;
        write_back(path, self.flash.bytes())
    }
}

/// The lock is on a file of its own, because each write puts a new file in the save's place.
fn lock(save: &Path) -> io::Result<File> {
    save.parent().map(fs::create_dir_all).transpose()?;
    let file = File::create(save.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.try_exists()? {
        File::open(path)?.take(storage::SIZE as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

impl Storage for SaveFile {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        self.open().read(offset, bytes)
    }

    /// The file is erased along with the write that follows.
    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.open().erase(sector)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        self.open().program(offset, page)?;
        self.write().map_err(|error| {
            self.error = Some(error);
            StorageError::new()
        })
    }
}
