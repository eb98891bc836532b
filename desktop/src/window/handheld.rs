//! The handheld: the firmware's own app, its save file, and its screen.

use std::path::PathBuf;

use anyhow::Result;
use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, Sense, TextureHandle, TextureOptions, Ui, Vec2};
use tinyfauna_firmware::storage::WithGames;
use tinyfauna_firmware::{App, BuiltIn, Buttons, Input, Screen, ScreenSize, Storage, StorageError};

use super::platform::{SaveFile, entropy};
use super::saved_runs::SavedRuns;
use super::theme;
use crate::device::Board;
use crate::picture::Picture;
use crate::scene::Game;

/// What came of one frame of the app.
#[derive(Debug, Default)]
pub(super) struct Update {
    /// The scene and seed of a run that was just started from the app's own menu.
    pub(super) started: Option<(BuiltIn, u32)>,
    /// The buttons of each tick that its game made.
    pub(super) ticks: Vec<Buttons>,
    /// The seed that the player asked to start again with.
    pub(super) restart: Option<u32>,
    /// Whether the player chose to continue a saved game, and its scene if that was from the app's own menu.
    pub(super) continued: Option<Option<BuiltIn>>,
}

pub(super) struct Handheld {
    app: Box<App<'static, Vec<u32>>>,
    storage: WithGames<SaveFile, SavedRuns>,
    /// Whether the game that it has been given is to be saved, which a recording or a trial is not.
    pub(super) keeps_game: bool,
    /// Why the save file could not be written, until that is reported.
    failure: Option<anyhow::Error>,
    picture: Picture,
    is_drawn: bool,
    texture: Option<TextureHandle>,
    is_uploaded: bool,
}

/// A seed that differs each time, and is short enough to read out.
pub(super) fn random_seed() -> u32 {
    entropy() % 100_000
}

impl Handheld {
    pub(super) fn new(save_file: Option<PathBuf>) -> Self {
        let mut storage =
            WithGames { games: SavedRuns::beside(save_file.as_deref()), saves: SaveFile::new(save_file) };
        let app = Box::new(App::new(vec![0; Board::Picosystem.world_words()], &[], &mut storage));
        let (failure, picture) = (storage.saves.close().err(), Picture::of(&app.painter()));
        Self {
            app,
            storage,
            keeps_game: false,
            failure,
            picture,
            is_drawn: false,
            texture: None,
            is_uploaded: false,
        }
    }

    pub(super) fn resize(&mut self, size: ScreenSize) {
        self.app.set_screen_size(size);
        self.is_drawn = false;
    }

    /// Puts a copy of `game` on the screen, to be played on from there. The last game's score is kept.
    pub(super) fn load(&mut self, game: &Game) {
        self.app.play(game.clone());
        self.failure = self.save().err();
        self.is_drawn = false;
    }

    /// The same, but a scene that has a saved game comes up with the question whether to continue that.
    pub(super) fn offer(&mut self, game: &Game) {
        self.app.offer(game.clone(), &mut self.storage);
        self.keeps_game = self.is_playing();
        self.is_drawn = false;
    }

    pub(super) const fn saved_runs(&mut self) -> &mut SavedRuns {
        &mut self.storage.games
    }

    /// Whether it shows a running game and not a menu.
    pub(super) fn is_playing(&self) -> bool {
        matches!(self.app.screen(), Screen::Playing | Screen::Ended)
    }

    /// Runs one frame of the app.
    pub(super) fn update(&mut self, buttons: Buttons) -> Update {
        let (mut ticks, mut new_seed) = (Vec::new(), None);
        let input = Input::new(buttons).with_entropy(random_seed());
        let was_asking = self.app.screen() == Screen::Intro;
        let has_games = self.keeps_game || self.app.session().is_none();
        let storage: &mut dyn Storage = if has_games { &mut self.storage } else { &mut self.storage.saves };
        let output = self.app.update(input, storage, |game, buttons| {
            if game.now() == 1 {
                new_seed = Some(game.seed());
            }
            ticks.push(buttons);
        });
        self.keeps_game |= was_asking && (self.is_playing() || output.restart().is_some());
        self.failure = self.storage.saves.close().err().or(self.failure.take());
        self.is_drawn = false;
        Update {
            started: self.app.built_in().zip(new_seed),
            ticks,
            restart: output.restart(),
            continued: output.continued().then(|| self.app.built_in()),
        }
    }

    /// Writes the best scores and settings that the file lacks, with the score of a game that is under way.
    pub(super) fn save(&mut self) -> Result<()> {
        let saved = self.app.save(&mut self.storage.saves);
        self.close(saved)
    }

    /// The same, and has the app save that game too, if it is one to keep.
    pub(super) fn save_game(&mut self) -> Result<()> {
        let saved = if self.keeps_game { self.app.save(&mut self.storage) } else { Ok(()) };
        self.close(saved)
    }

    fn close(&mut self, saved: Result<(), StorageError>) -> Result<()> {
        // The file's own error says more than the app's.
        self.storage.saves.close()?;
        Ok(saved?)
    }

    /// Reports a failure to write the save file, once.
    pub(super) fn check_saved(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn screen(&mut self) -> &Picture {
        if !self.is_drawn {
            self.picture = Picture::of(&self.app.painter());
            (self.is_drawn, self.is_uploaded) = (true, false);
        }
        &self.picture
    }

    /// The size of the largest screen within `room` that gives every pixel the same whole size.
    pub(super) fn size_within(&self, room: Vec2, pixels_per_point: f32) -> Vec2 {
        let size = self.app.screen_size();
        let size = Vec2::new(size.width() as f32, size.height() as f32) / pixels_per_point;
        size * (room / size).min_elem().floor().max(1.0)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, size: Vec2) {
        self.screen();
        if !self.is_uploaded {
            let image =
                theme::image([self.picture.size.width(), self.picture.size.height()], &self.picture.pixels);
            theme::upload(ui.ctx(), &mut self.texture, image, TextureOptions::NEAREST);
            self.is_uploaded = true;
        }
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let rect = rect.translate(rect.min.round_to_pixels(ui.pixels_per_point()) - rect.min);
        if let Some(texture) = &self.texture {
            ui.painter().image(texture.id(), rect, theme::WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_is_there_in_the_next_window() {
        use tinyfauna_firmware::Button::{A, B, Up};
        let folder = tempfile::tempdir().unwrap();
        let options_after = |buttons: &[tinyfauna_firmware::Button]| {
            let mut handheld = Handheld::new(Some(folder.path().join("new/save.bin")));
            for &button in [Up, A].iter().chain(buttons) {
                handheld.update(button.into());
                handheld.update(Buttons::NONE);
            }
            handheld.save().unwrap();
            handheld.screen().clone()
        };
        let untouched = options_after(&[]);
        options_after(&[A, B]);
        assert!(options_after(&[]) != untouched);
        options_after(&[A, B]);
        assert!(options_after(&[]) == untouched);
    }

    #[test]
    fn the_screen_is_a_whole_multiple_of_the_panel_on_any_monitor() {
        let sides = [(500.0, 1.0), (479.0, 1.0), (500.0, 1.25), (500.0, 1.5), (100.0, 1.0)];
        let mut handheld = Handheld::new(None);
        let physical =
            sides.map(|(room, density)| handheld.size_within(Vec2::splat(room), density) * density);
        assert_eq!(physical, [480.0, 240.0, 480.0, 720.0, 240.0].map(Vec2::splat));
        handheld.resize(ScreenSize::new(160, 128).unwrap());
        assert_eq!(handheld.size_within(Vec2::new(500.0, 400.0), 1.0), Vec2::new(480.0, 384.0));
        assert_eq!(handheld.screen().pixels.len(), 160 * 128);
    }
}
