//! What the page does for the player.

use tinyfauna_firmware::storage::{self, PAGE, Ram};
use tinyfauna_firmware::{Storage, StorageError};

// Each takes a run of this module's memory, touches nothing else, and keeps no hold on it.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_pack(into: *mut u8, len: usize);
    fn read_save(into: *mut u8, len: usize);
    fn write_save(bytes: *const u8, len: usize);
    fn show_pixels(rgba: *const u8, len: usize);
    fn show_crash(text: *const u8, len: usize);
}

pub(super) fn pack(len: usize) -> Vec<u8> {
    let mut pack = vec![0; len];
    // SAFETY: the page writes only the bytes that it is given.
    unsafe { read_pack(pack.as_mut_ptr(), len) };
    pack
}

pub(super) fn show(pixels: &[[u8; 4]]) {
    let bytes = pixels.as_flattened();
    // SAFETY: the page only reads these bytes.
    unsafe { show_pixels(bytes.as_ptr(), bytes.len()) };
}

pub(super) fn report_crash(message: &str) {
    // SAFETY: the page only reads these bytes.
    unsafe { show_crash(message.as_ptr(), message.len()) };
}

/// The browser's storage as a save area. Make one for each call of the app, as another tab may have written since.
#[derive(Default)]
pub(super) struct Saves(Option<Box<Ram>>);

impl Saves {
    fn open(&mut self) -> &mut Ram {
        self.0.get_or_insert_with(|| {
            let mut bytes = [0xFF; storage::SIZE];
            // SAFETY: the page writes only the bytes that it is given.
            unsafe { read_save(bytes.as_mut_ptr(), bytes.len()) };
            Box::new(Ram::from_bytes(&bytes))
        })
    }
}

impl Storage for Saves {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        self.open().read(offset, bytes)
    }

    /// The page is told along with the write that follows.
    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.open().erase(sector)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        let area = self.open();
        area.program(offset, page)?;
        // SAFETY: the page only reads these bytes.
        unsafe { write_save(area.bytes().as_ptr(), storage::SIZE) };
        Ok(())
    }
}
