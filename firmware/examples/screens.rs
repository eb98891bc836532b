//! Goes through the handheld's screens and saves them side by side, for `docs/playing.md`.
//!
//! `.ci/pictures` runs it, with the PNG file to write as its argument. A second one, such as `128x128`, is the
//! screen's size.

use std::error::Error;
use std::fs::File;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888, RgbColor};
use tinyfauna_firmware::Button::{self, A, B, Down, Right, Up, X, Y};
use tinyfauna_firmware::storage::{GameLog, MemoryFlash, Ram, WithGames};
use tinyfauna_firmware::{App, BOARD_WORDS, Input, ScreenSize};

const COLUMNS: usize = 3;
const GAP: usize = 8;

struct Tour {
    app: App<'static, Vec<u32>>,
    flash: WithGames<Ram, GameLog<MemoryFlash<Vec<u8>>>>,
    shots: Vec<Vec<u16>>,
}

impl Tour {
    fn hold(&mut self, buttons: &[Button], frames: u32) -> &mut Self {
        let input =
            Input::new(buttons.iter().copied().collect()).with_battery(80, false).with_bootloader(true);
        for _ in 0..frames {
            self.app.update(input, &mut self.flash, |_, _| {});
        }
        self
    }

    fn press(&mut self, button: Button) -> &mut Self {
        self.hold(&[button], 1).hold(&[], 1)
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        let is_found = (0..20).any(|_| self.press(Down).app.highlighted() == Some(label));
        assert!(is_found, "{:?} has no item `{label}`", self.app.screen());
        self.press(A)
    }

    fn shoot(&mut self) -> &mut Self {
        let mut frame = vec![0; self.app.screen_size().pixels()];
        self.app.painter().paint(0, &mut frame);
        self.shots.push(frame);
        self
    }

    /// Whistles, and praises a sit or scolds any other trick, until the first stage and its speech are over.
    fn teach_the_pup_to_sit(&mut self) {
        while let Some(game) = self.hold(&[], 2).app.session() {
            let pup = game.world().creatures().find(|animal| animal.learns());
            let trick = pup.and_then(|pup| pup.tricks().position(|trick| Some(trick) == pup.reaction()));
            let (button, wait) = match (game.page(), game.goal().map(|goal| goal.stage), trick) {
                (Some(_), ..) => (A, 0),
                (_, Some(1), Some(trick)) => (if trick == 0 { A } else { B }, 60),
                (_, Some(1), None) => (X, 45),
                _ => break,
            };
            self.press(button).hold(&[], wait);
        }
    }

    fn quit(&mut self) -> &mut Self {
        self.press(Y).choose("Quit")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let size = std::env::args().nth(2).map_or(Ok(ScreenSize::STANDARD), |size| size.parse())?;
    let mut flash = WithGames { saves: Ram::new(), games: GameLog(MemoryFlash(vec![0xFF; 256 << 10])) };
    let mut tour = Tour { app: App::new(vec![0; BOARD_WORDS], &[], &mut flash), flash, shots: Vec::new() };
    tour.app.set_screen_size(size);

    tour.hold(&[], 80).shoot();
    tour.choose("Meadow").press(A).hold(&[Up, Right], 130).hold(&[Right], 200).shoot();
    tour.press(Y).choose("Mind view").shoot().press(A).shoot().press(A).shoot().press(B).choose("Quit");
    tour.choose("Village").press(A).hold(&[], 2).press(A).hold(&[Up], 110).press(A).press(A).shoot();
    while tour.app.session().is_some_and(|game| game.page().is_some()) {
        tour.press(A);
    }
    tour.hold(&[Down], 40).hold(&[Right], 60).press(Y).shoot().choose("Quit").press(A).shoot().press(B);
    tour.choose("Pup").press(A).teach_the_pup_to_sit();
    tour.hold(&[], 200).hold(&[X], 3).hold(&[X, Up], 2).hold(&[X], 12).shoot().press(A).hold(&[], 6).shoot();
    tour.press(Y).choose("Mind view").press(Right).shoot().press(B).choose("Quit");
    tour.choose("Swarm").press(A).hold(&[], 150).hold(&[A], 14).shoot().quit();
    tour.choose("Life").press(A).press(X).press(X).press(X).hold(&[], 560).shoot().quit();
    tour.choose("Lessons").choose("zones").press(A).hold(&[], 150).shoot().quit().press(B);
    tour.choose("Options").choose("Self-test").press(Up).press(A).hold(&[], 130);
    let led = tour.app.update(Input::new(X.into()), &mut tour.flash, |_, _| {}).led();
    assert!(matches!(led, [0, 1..=255, 0]), "the self-test has not passed: run `.ci/pin`");
    tour.shoot();

    let (across, down) = (size.width(), size.height());
    let (width, height) =
        (COLUMNS * (across + GAP) - GAP, tour.shots.len().div_ceil(COLUMNS) * (down + GAP) - GAP);
    let mut sheet = vec![[0xFF; 3]; width * height];
    for (index, shot) in tour.shots.iter().enumerate() {
        let corner = index / COLUMNS * (down + GAP) * width + index % COLUMNS * (across + GAP);
        for (at, &pixel) in shot.iter().enumerate() {
            let color = Rgb888::from(Rgb565::from(RawU16::new(pixel)));
            sheet[corner + at / across * width + at % across] = [color.r(), color.g(), color.b()];
        }
    }
    let mut encoder = png::Encoder::new(File::create(path)?, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(sheet.as_flattened())?;
    Ok(writer.finish()?)
}
