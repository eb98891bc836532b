//! Where saves are kept: two sectors of NOR flash for settings and scores, and perhaps more for games under way.

mod games;
mod log;
mod nor;

use core::fmt;

pub use games::{GameId, SavedGames, Stream, WithGames};
pub use log::{GameLog, MappedFlash, MemoryFlash};
pub use nor::{Nor, NorError};

/// The bytes that are programmed at once.
pub const PAGE: usize = 256;
/// The bytes that are erased at once.
pub const SECTOR: usize = 4096;
/// The size of the save area.
pub const SIZE: usize = 2 * SECTOR;

/// A save area of [`SIZE`] bytes. Offsets count from its start.
///
/// Power may fail in the middle of any call, and the area may hold anything to begin with.
pub trait Storage {
    /// Fills `bytes` from `offset` on.
    ///
    /// # Errors
    ///
    /// If the device fails or the range is outside the area.
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError>;

    /// Sets every byte of sector 0 or 1 to `0xFF`.
    ///
    /// # Errors
    ///
    /// If the device fails or there is no such sector.
    fn erase(&mut self, sector: usize) -> Result<(), StorageError>;

    /// Writes an erased page. `offset` is a multiple of [`PAGE`].
    ///
    /// # Errors
    ///
    /// If the device fails or the page is outside the area.
    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError>;

    /// Where games are kept to be continued, on a machine that has room for them. [`WithGames`] adds that to any storage.
    fn games(&mut self) -> Option<&mut dyn SavedGames> {
        None
    }
}

/// The save area could not be read or written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StorageError;

impl StorageError {
    /// The error, for a [`Storage`] to return.
    pub const fn new() -> Self {
        Self
    }
}

impl fmt::Display for StorageError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the save area could not be read or written")
    }
}

impl core::error::Error for StorageError {}

/// A save area in memory. As in flash, programming only clears bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ram([u8; SIZE]);

impl Ram {
    /// An erased area.
    pub const fn new() -> Self {
        Self([0xFF; SIZE])
    }

    /// An area that starts with `bytes` and is erased after them. Any beyond [`SIZE`] are left out.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut ram = Self::new();
        ram.0.iter_mut().zip(bytes).for_each(|(to, &from)| *to = from);
        ram
    }

    /// The whole area.
    pub const fn bytes(&self) -> &[u8; SIZE] {
        &self.0
    }

    fn range(&mut self, offset: usize, len: usize) -> Result<&mut [u8], StorageError> {
        self.0.get_mut(offset..).and_then(|rest| rest.get_mut(..len)).ok_or(StorageError::new())
    }
}

impl Default for Ram {
    fn default() -> Self {
        Self::new()
    }
}

impl Storage for Ram {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        bytes.copy_from_slice(self.range(offset, bytes.len())?);
        Ok(())
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.range(sector.saturating_mul(SECTOR), SECTOR)?.fill(0xFF);
        Ok(())
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        self.range(offset, PAGE)?.iter_mut().zip(page).for_each(|(to, from)| *to &= from);
        Ok(())
    }
}
