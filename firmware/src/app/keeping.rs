//! Saving a game as it is left, and taking it up again.

use tinyfauna_core::world::FormatError;

use super::item::{Item, Origin};
use super::{App, Screen};
use crate::storage::{GameId, SavedGames};
use crate::{BuiltIn, Outcome, Session, Storage, StorageError};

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

impl Keeping {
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

    /// Finds out which of the scenes on the menus have a saved game.
    #[inline(never)]
    pub(super) fn list_saved_games(&mut self, storage: &mut dyn Storage) {
        self.keeping.listed = 0;
        if let Some(games) = storage.games() {
            games.list(&mut |id| self.keeping.listed |= self.save.places_of(id.scene));
        }
    }

    /// Puts the title's cursor on the first game that can be continued.
    pub(super) fn point_to_saved_game(&mut self) {
        let is_saved = |item| match item {
            Item::Scene(origin) => self.has_saved_game(origin),
            _ => item == Item::Pack && self.keeping.listed >> BuiltIn::GAMES != 0,
        };
        let place = self.items().position(is_saved);
        self.cursor = place.unwrap_or(0);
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
                self.list_saved_games(storage);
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
        self.list_saved_games(storage);
        Ok(())
    }

    #[inline(never)]
    fn fetch_game(&mut self, games: &mut dyn SavedGames) {
        let Some(session) = self.stage.session_mut() else { return };
        let (id, mut has_other) = (session.setup.game_id(), false);
        games.list(&mut |other| has_other |= other.scene == id.scene);
        let (title, body) = match games.read(id).map(|bytes| session.restore(bytes)) {
            Some(Ok(())) => {
                self.keeping.saved_at = Some(session.now());

                return;
            }
            None if !has_other => return,
            None => (
                "Old save",
                "Your saved game does not suit this version of the scene. It is kept for the version that it was made in.",
            ),
            Some(Err(FormatError::Newer { .. })) => {
                self.keeping.newer = Some(id);
                (
                    "Newer save",
                    "A newer tinyfauna saved this game. It is kept, so this version will not save a new one.",
                )
            }
            Some(Err(_)) => (
                "Damaged save",
                "Your saved game cannot be read. The next one that is saved will take its place.",
            ),
        };
        self.tell(title, body);
    }
}
