//! What the page does for the player.

use tinyfauna_firmware::storage::Stream;
use tinyfauna_firmware::storage::{self, GameId, PAGE, Ram, SavedGames, WithGames};
use tinyfauna_firmware::{Storage, StorageError};

// Each takes a run of this module's memory, touches nothing else, and keeps no hold on it.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_pack(into: *mut u8, len: usize);
    fn read_save(into: *mut u8, len: usize);
    fn write_save(bytes: *const u8, len: usize);
    /// Gives the length of a list of each game's scene and edition, and writes as much of it as there is room for.
    fn list_games(into: *mut u8, len: usize) -> usize;
    /// The same for one game. One that is not there has no length.
    fn read_game(into: *mut u8, len: usize, scene: u32, edition: u32) -> usize;
    /// No bytes remove it.
    fn write_game(bytes: *const u8, len: usize, scene: u32, edition: u32);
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

/// The browser's storage. Make one for each call of the app, as another tab may have written since.
pub(super) fn storage() -> impl Storage {
    WithGames { saves: Saves(None), games: Games(Vec::new()) }
}

/// The save area, once it has been read.
struct Saves(Option<Box<Ram>>);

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

/// The saved game that was last read.
struct Games(Vec<u8>);

/// All the bytes from one of the page's functions that say how many they have.
fn fetch(read: impl Fn(*mut u8, usize) -> usize) -> Vec<u8> {
    let mut bytes = vec![0; read([].as_mut_ptr(), 0)];
    read(bytes.as_mut_ptr(), bytes.len());
    bytes
}

impl SavedGames for Games {
    fn list(&mut self, each: &mut dyn FnMut(GameId)) {
        // SAFETY: the page writes only the bytes that it is given.
        let list = fetch(|into, len| unsafe { list_games(into, len) });
        for &[scene, edition] in list.as_chunks().0.as_chunks().0 {
            each(GameId { scene: u32::from_le_bytes(scene), edition: u32::from_le_bytes(edition) });
        }
    }

    fn read(&mut self, id: GameId) -> Option<&[u8]> {
        // SAFETY: the page writes only the bytes that it is given.
        self.0 = fetch(|into, len| unsafe { read_game(into, len, id.scene, id.edition) });
        Some(&self.0[..]).filter(|bytes| !bytes.is_empty())
    }

    /// The page itself tells of storage that fails.
    fn write(&mut self, id: GameId, _: usize, stream: Stream<'_>) -> Result<(), StorageError> {
        let mut bytes = Vec::new();
        stream(&mut |piece| bytes.extend(piece));
        // SAFETY: the page only reads these bytes.
        unsafe { write_game(bytes.as_ptr(), bytes.len(), id.scene, id.edition) };
        Ok(())
    }

    fn remove(&mut self, id: GameId) -> Result<(), StorageError> {
        self.write(id, 0, &|_| {})
    }
}
