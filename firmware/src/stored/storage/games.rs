//! Games that have been left, to be continued.

use super::{PAGE, Storage, StorageError};

/// What a saved game is kept under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId {
    /// A hash of its scene's name.
    pub scene: u32,
    /// A hash of that scene's map, names, limits and rules. A game goes on only in a scene that has the same.
    pub edition: u32,
}

/// Gives a game's bytes, piece by piece, to the function that it is called with.
pub type Stream<'a> = &'a dyn Fn(&mut dyn FnMut(&[u8]));

/// A store of saved games, with one for each [`GameId`]. On a board it is a [`GameLog`](super::GameLog).
///
/// If power fails in the middle of a call, the game must be as it was before or as it would have been after.
pub trait SavedGames {
    /// Calls `each` with the id of every game.
    fn list(&mut self, each: &mut dyn FnMut(GameId));

    /// The bytes of a game, if there is one.
    fn read(&mut self, id: GameId) -> Option<&[u8]>;

    /// Keeps a game of `length` bytes, in place of any with the same id. `stream` gives the bytes piece by piece.
    ///
    /// # Errors
    ///
    /// If the device fails or has no room. The game that was there before is then still there.
    fn write(&mut self, id: GameId, length: usize, stream: Stream<'_>) -> Result<(), StorageError>;

    /// Forgets a game, if there is one.
    ///
    /// # Errors
    ///
    /// If the device fails.
    fn remove(&mut self, id: GameId) -> Result<(), StorageError>;
}

/// A [`Storage`] that also keeps games, so that an [`App`](crate::App) offers to continue them.
///
/// ```
/// use tinyfauna_firmware::storage::{GameLog, MemoryFlash, Ram, WithGames};
/// use tinyfauna_firmware::{App, BOARD_WORDS, Button, Buttons, Input};
///
/// let mut flash = WithGames { saves: Ram::new(), games: GameLog(MemoryFlash(vec![0xFF; 64 << 10])) };
/// let mut play = |presses: &[Button]| {
///     let mut app = App::new(vec![0; BOARD_WORDS], &[], &mut flash);
///     for buttons in presses.iter().flat_map(|&button| [button.into(), Buttons::NONE]) {
///         app.update(Input::new(buttons), &mut flash, |_, _| {});
///     }
///     app.session().map(|session| session.hash())
/// };
/// // The first game is started, played and paused. After a reboot, choosing it brings it back.
/// assert_eq!(play(&[Button::A, Button::A, Button::Right, Button::Y]), play(&[Button::A]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WithGames<S, G> {
    /// The settings and best scores.
    pub saves: S,
    /// The games.
    pub games: G,
}

impl<S: Storage, G: SavedGames> Storage for WithGames<S, G> {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        self.saves.read(offset, bytes)
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.saves.erase(sector)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        self.saves.program(offset, page)
    }

    fn games(&mut self) -> Option<&mut dyn SavedGames> {
        Some(&mut self.games)
    }
}
