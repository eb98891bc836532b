//! Saving a game as it is left, and taking it up again.

use tinyfauna_core::world::FormatError;

use super::item::Origin;
use super::{App, Screen};
use crate::storage::{GameId, SavedGames};
use crate::stored::Profile;
use crate::{BuiltIn, Outcome, Session, Storage, StorageError};

/// What the player is told of a saved game that cannot be continued.
const OTHER_EDITION: (&str, &str) = (
    "Old save",
    "Your saved game does not suit this version of the scene. It is kept for the version that it was made in.",
);
const NEWER: (&str, &str) =
    ("Newer save", "A newer tinyfauna saved this game. It is kept, so this version will not save a new one.");
const DAMAGED: (&str, &str) =
    ("Damaged save", "Your saved game cannot be read. The next one that is saved will take its place.");

/// What the storage is to do about the session's saved game, at the end of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    /// Bring the session to it, if there is one.
    Fetch,
    Keep,
    /// The game has ended. One that was lost can still be continued from where it was last saved.
    Settle,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Keeping {
    pub(super) errand: Option<Errand>,
    /// The set of scenes that have a saved game, by their places among those that have a best score.
    listed: u32,
    /// The session's tick when it was saved or fetched, if it has been.
    saved_at: Option<u32>,
    /// Whether there is a game to go back to from the card after this one.
    pub(super) has_checkpoint: bool,
    /// A game that a later release saved, which is left alone.
    newer: Option<GameId>,
}

/// The set of the scenes on the menus that have a saved game.
#[inline(never)]
fn list(profile: &Profile, storage: &mut dyn Storage) -> u32 {
    let mut listed = 0;
    storage.games().into_iter().for_each(|games| games.list(&mut |id| listed |= profile.places_of(id.scene)));
    listed
}

impl Keeping {
    pub(super) fn new(profile: &Profile, storage: &mut dyn Storage) -> Self {
        Self { listed: list(profile, storage), ..Self::default() }
    }

    /// The row of the title that leads to the first game that can be continued, or else the top.
    pub(super) const fn first_row(&self, shows_only_pack: bool) -> usize {
        let listed = if shows_only_pack { self.listed >> BuiltIn::GAMES } else { self.listed };
        match listed.trailing_zeros() as usize {
            _ if listed == 0 => 0,
            place if shows_only_pack || place < BuiltIn::GAMES => place,
            // The lessons come before the pack.
            _ => BuiltIn::GAMES + 1,
        }
    }

    /// Forgets all that was about the last session.
    pub(super) fn begin(&mut self) {
        *self = Self { listed: self.listed, newer: self.newer, ..Self::default() };
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> App<'_, M> {
    /// As [`play`](Self::play), but if its scene has a saved game, the player is first asked whether to continue that.
    ///
    /// [`Output::continued`](crate::Output::continued) or [`Output::restart`](crate::Output::restart) gives the answer.
    pub fn offer(&mut self, session: Session<M>, storage: &mut dyn Storage) {
        self.play(session);
        self.show(Screen::Intro);
        storage.games().into_iter().for_each(|games| self.fetch_game(games));
        if self.screen == Screen::Intro && !self.is_saved() {
            self.show(Screen::Playing);
        }
    }

    /// Whether the session is just as its saved game is.
    pub(super) fn is_saved(&self) -> bool {
        self.stage.session().is_some_and(|session| self.keeping.saved_at == Some(session.now()))
    }

    pub(super) fn has_saved_game(&self, origin: Origin) -> bool {
        origin.place().is_some_and(|place| self.keeping.listed >> place & 1 != 0)
    }

    /// Does the frame's errand, if there is one.
    #[inline(never)]
    pub(super) fn tend_saved_game(&mut self, storage: &mut dyn Storage) -> Result<(), StorageError> {
        let Some(errand) = self.keeping.errand.take() else { return Ok(()) };
        let (Some(games), Some(session)) = (storage.games(), self.stage.session()) else { return Ok(()) };
        let id = session.setup.game_id();
        match errand {
            Errand::Fetch => self.fetch_game(games),
            Errand::Keep => return self.keep_game(storage),
            Errand::Settle if self.keeping.newer == Some(id) => {}
            Errand::Settle if session.outcome() == Some(Outcome::Won) => {
                games.remove(id)?;
                self.keeping.listed = list(&self.save, storage);
            }
            Errand::Settle => self.keeping.has_checkpoint = games.read(id).is_some(),
        }
        Ok(())
    }

    /// Saves the game that is under way, unless it is a built-in lesson or has not moved since it was last saved.
    #[inline(never)]
    pub(super) fn keep_game(&mut self, storage: &mut dyn Storage) -> Result<(), StorageError> {
        let is_game = self.origin.is_none_or(|origin| origin.place().is_some());
        let is_due = |session: &&Session<M>| is_game && session.outcome().is_none() && session.now() > 0;
        let session = self
            .session()
            .filter(is_due)
            .filter(|session| !self.is_saved() && self.keeping.newer != Some(session.setup.game_id()));
        let Some((session, games)) = session.zip(storage.games()) else { return Ok(()) };
        let (id, now) = (session.setup.game_id(), session.now());
        games.write(id, session.snapshot_len(), &|out| session.stream_snapshot(out))?;
        self.keeping.saved_at = Some(now);
        self.keeping.listed = list(&self.save, storage);
        Ok(())
    }

    /// Brings the session to its saved game, or says why not.
    #[inline(never)]
    fn fetch_game(&mut self, games: &mut dyn SavedGames) {
        let Some(session) = self.stage.session_mut() else { return };
        let (id, seed, mut has_other) = (session.setup.game_id(), session.seed(), false);
        games.list(&mut |other| has_other |= other.scene == id.scene);
        let (title, body) = match games.read(id).map(|bytes| session.restore_in_place(bytes)) {
            Some(Ok(())) => return self.keeping.saved_at = Some(session.now()),
            None if !has_other => return,
            None => OTHER_EDITION,
            Some(Err(FormatError::Newer { .. })) => {
                self.keeping.newer = Some(id);
                NEWER
            }
            Some(Err(error)) => {
                // Only a game that passed its checksum can have been taken in part.
                if let (FormatError::Nonsense(_), Some(origin)) = (error, self.origin) {
                    self.start(origin, Some(seed), Screen::Intro);
                }
                DAMAGED
            }
        };
        self.tell(title, body);
    }
}
