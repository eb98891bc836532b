//! The part of the save that the app has at hand: the settings, and the best scores that it can show.

use tinyfauna_core::world::FormatError;

use super::pack::MAX_SCENES;
use super::save::{Save, Settings};
use super::storage::{Storage, StorageError};
use crate::BuiltIn;

/// The scenes that are on no menu: the one being played, and the one before, whose score may not be stored yet.
const GUESTS: usize = 2;
/// The games on the title, and a full pack.
const MAX_LISTED: usize = BuiltIn::GAMES + MAX_SCENES;

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) settings: Settings,
    /// The settings as they were last loaded or stored. Only a change to them is stored.
    stored_settings: Settings,
    /// Scenes' keys with their best scores: the guests, and then those on the menus.
    scores: heapless::Vec<(u32, u32), { GUESTS + MAX_LISTED }, u8>,
    /// Whether any of those scores has yet to be stored or looked up.
    is_behind: bool,
}

impl Profile {
    /// The defaults, with no score for any of the keys that are `on_menus`.
    pub(crate) fn new(on_menus: impl Iterator<Item = u32>) -> Self {
        let scores = [0; GUESTS].into_iter().chain(on_menus).map(|key| (key, 0)).collect();
        Self { settings: Settings::default(), stored_settings: Settings::default(), scores, is_behind: false }
    }

    /// Reads the settings and the scores. The error is a save from newer firmware.
    #[inline(never)]
    pub(crate) fn load(&mut self, storage: &mut dyn Storage) -> Result<(), FormatError> {
        let loaded = Save::load(storage);
        let save = loaded.as_ref().map_err(|error| *error)?;
        (self.settings, self.stored_settings) = (save.settings, save.settings);
        self.catch_up(save);
        Ok(())
    }

    /// Adds what has changed to the save as it is now, which another window may have written, and takes up any better
    /// scores from there. A save from newer firmware is left alone.
    #[inline(never)]
    pub(crate) fn store(&mut self, storage: &mut dyn Storage) -> Result<(), StorageError> {
        let (now, before) = (self.settings, self.stored_settings);
        if now == before && !self.is_behind {
            return Ok(());
        }
        if let Ok(save) = &mut Save::load(storage) {
            let theirs = save.settings;
            save.settings = Settings {
                sound: merged(before.sound, now.sound, theirs.sound),
                brightness: merged(before.brightness, now.brightness, theirs.brightness),
                frame_time: merged(before.frame_time, now.frame_time, theirs.frame_time),
            };
            let mut has_changed = save.settings != theirs;
            for &(key, score) in &self.scores {
                has_changed |= save.offer(key, score, |key| self.has(key));
            }
            self.catch_up(save);
            if has_changed {
                save.store(storage)?;
            }
        }
        (self.stored_settings, self.is_behind) = (now, false);
        Ok(())
    }

    fn catch_up(&mut self, save: &Save) {
        self.scores.iter_mut().for_each(|(key, best)| *best = save.best(*key).max(*best));
    }

    fn has(&self, key: u32) -> bool {
        self.scores.iter().any(|entry| entry.0 == key)
    }

    /// The best score of the scene in some place among those on the menus.
    pub(crate) fn listed(&self, place: usize) -> u32 {
        self.scores.get(GUESTS + place).map_or(0, |entry| entry.1)
    }

    /// The set of places, among the scenes on the menus, of those with a key.
    pub(crate) fn places_of(&self, key: u32) -> u32 {
        (0..).zip(&self.scores[GUESTS..]).map(|(place, entry)| u32::from(entry.0 == key) << place).sum()
    }

    pub(crate) fn best(&self, key: u32) -> u32 {
        self.scores.iter().find(|entry| entry.0 == key).map_or(0, |entry| entry.1)
    }

    /// Makes a place for the score of a scene that is about to be played.
    pub(crate) fn admit(&mut self, key: u32) {
        if !self.has(key) {
            self.scores[1] = (key, 0);
            self.is_behind = true;
        }
        if self.scores[1].0 == key {
            self.scores.swap(0, 1);
        }
    }

    /// Keeps a score if it is the best yet, and says whether it was.
    pub(crate) fn offer(&mut self, key: u32, score: u32) -> bool {
        let is_best = score > self.best(key);
        if is_best {
            self.scores.iter_mut().filter(|entry| entry.0 == key).for_each(|entry| entry.1 = score);
            self.is_behind = true;
        }
        is_best
    }
}

/// Our value of a setting if we have changed it, and otherwise theirs.
fn merged<T: PartialEq>(before: T, ours: T, theirs: T) -> T {
    if ours == before { theirs } else { ours }
}
