//! The app, with the buttons that wait for it and the pixels that it draws.

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888, RgbColor};
use tinyfauna_firmware::pack::Pack;
use tinyfauna_firmware::{App, BOARD_WORDS, Buttons, Debouncer, Input, ScreenSize};

use crate::page;

pub(super) struct Player {
    pub(super) app: App<'static, Vec<u32>>,
    /// Queues presses as a board does, so that a tap between two ticks is not lost.
    presses: Debouncer,
    /// Nothing here bounces, so each change is given a time well after the last.
    millis: u32,
    panel: Vec<u16>,
    rgba: Vec<[u8; 4]>,
}

impl Player {
    pub(super) fn new(pack: &'static [u8], size: ScreenSize) -> Self {
        let mut app = App::new(vec![0; memory_words(pack)], pack, &mut page::storage());
        app.set_screen_size(size);
        app.show_only_pack();
        Self { app, presses: Debouncer::new(), millis: 0, panel: vec![0; size.pixels()], rgba: Vec::new() }
    }

    pub(super) fn set_buttons(&mut self, buttons: Buttons) {
        self.millis = self.millis.wrapping_add(100);
        self.presses.sample(self.millis, buttons);
    }

    /// Moves on by a frame, and gives its tone.
    pub(super) fn update(&mut self, entropy: u32, last_frame_micros: u32) -> Option<u16> {
        let input =
            Input::new(self.presses.take()).with_entropy(entropy).with_frame_micros(last_frame_micros);
        self.app.update(input.without_backlight(), &mut page::storage(), |_, _| {}).tone()
    }

    /// The page may never be shown again, so the score and the game are stored now.
    pub(super) fn pause(&mut self) {
        self.app.pause();
        self.presses = Debouncer::new();
        self.app.save(&mut page::storage()).expect("the page itself tells of storage that fails");
    }

    pub(super) fn draw(&mut self) -> &[[u8; 4]] {
        self.app.render(&mut self.panel);
        self.rgba.clear();
        self.rgba.extend(self.panel.iter().map(|&pixel| {
            let colour = Rgb888::from(Rgb565::from(RawU16::new(pixel)));
            [colour.r(), colour.g(), colour.b(), u8::MAX]
        }));
        &self.rgba
    }
}

/// A page has as much memory as its largest scene needs. The app itself tells of a pack that it cannot open.
fn memory_words(pack: &[u8]) -> usize {
    let Ok(pack) = Pack::new(pack) else { return BOARD_WORDS };
    let scenes = (0..).map_while(|index| pack.get(index)).flatten();
    scenes.map(|scene| scene.memory_words()).fold(BOARD_WORDS, usize::max)
}
