//! Goes through every page and scene, and looks at each on screens of many sizes.

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use tinyfauna_core::authoring::Source;

use crate::Button::{self, A, B, Down, Right, Up, X, Y};
use crate::app::item::Origin;
use crate::draw::{Area, Canvas, proof};
use crate::painter::Paint;
use crate::storage::Ram;
use crate::{App, BOARD_WORDS, Input, Painter, Screen, ScreenSize, draw_panic_rows, pack};

/// The panels that people own, and then sizes at the edges of each layout.
const SIZES: [&str; 9] =
    ["128x128", "160x128", "240x135", "240x240", "320x240", "129x240", "239x177", "319x129", "277x240"];

/// A scene whose words are as long as they come.
const WORDY: &str = r#"
version = 1
name = "the long way round"
about = "A scene with a description that goes on for longer than any small screen has room for at once"
game = { mode = "meadow", day = 10 }
terrain.berries.symbol = "%"
terrain.home = { symbol = "H", solid = true }
map.tiles = "..@..%..H"
"#;

type Handheld<'a> = App<'a, Vec<u32>>;

fn sizes() -> impl Iterator<Item = ScreenSize> {
    SIZES.into_iter().map(|size| size.parse().unwrap())
}

struct Tour<'a> {
    app: Handheld<'a>,
    look: &'a mut dyn FnMut(&Handheld<'_>, &str),
}

impl Tour<'_> {
    fn hold(&mut self, buttons: &[Button], frames: u32) -> &mut Self {
        let input =
            Input::new(buttons.iter().copied().collect()).with_battery(80, true).with_bootloader(true);
        for _ in 0..frames {
            self.app.update(input, &mut Ram::new(), |_, _| {});
        }
        self
    }

    fn press(&mut self, button: Button) -> &mut Self {
        self.hold(&[button], 1).hold(&[], 1)
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        assert!((0..30).any(|_| self.press(Down).app.highlighted() == Some(label)), "there is no `{label}`");
        self.press(A)
    }

    fn look(&mut self) -> &mut Self {
        let scene = self.app.session().map_or("", |session| &session.setup.name);
        (self.look)(&self.app, &format!("{:?} {scene} at frame {}", self.app.screen, self.app.frame));
        self
    }
}

/// Calls `look` at every kind of page, with a name for it.
fn tour(look: &mut dyn FnMut(&Handheld<'_>, &str)) {
    let compiled = Source::new("wordy.toml", WORDY).compile().unwrap();
    let mut bytes = vec![0; pack::len(&[compiled.scene()])];
    pack::write(&[compiled.scene()], &mut bytes).unwrap();

    let mut tour = Tour { app: App::new(vec![0; BOARD_WORDS], &[], &mut Ram::new()), look };
    tour.hold(&[], 40).look().choose("Your scenes").look().press(A);
    tour.choose("Options").look().choose("Bootloader").look().press(B);
    tour.choose("Self-test").press(Up).look().hold(&[], 130);
    Button::ALL.iter().for_each(|&button| _ = tour.press(button));
    tour.look();

    tour.app = App::new(vec![0; BOARD_WORDS], &bytes, &mut Ram::new());
    (tour.app.seeds.chosen, tour.app.seeds.last) = (Some(u32::MAX), Some(u32::MAX));
    tour.choose("Seed").look().press(B).look().choose("Lessons").look().press(B);
    tour.choose("Your scenes").look().press(A).look().press(A).hold(&[Right], 150).look();
    assert_eq!(tour.app.screen, Screen::Ended);
    tour.choose("Mind view").look().press(B).choose("Quit").look();

    for index in 0..tour.app.built_ins {
        tour.app.start(Origin::BuiltIn(index), Some(1), Screen::Intro);
        assert_eq!(tour.app.screen, Screen::Intro, "{}", &*tour.app.message.body);
        tour.look().press(A).hold(&[], 10).look().press(X).hold(&[Up, Right], 60).hold(&[A], 130).look();
        if tour.app.screen == Screen::Playing {
            tour.press(Y).look().choose("Mind view").look().press(A).look().press(A).press(Down).look();
        }
    }
}

fn whole(painter: &Painter<'_>, before: u16) -> Vec<u16> {
    let mut pixels = vec![before; painter.size().pixels()];
    painter.paint(0, &mut pixels);
    pixels
}

/// Fails if any of the text that was drawn since the last look is off the screen or under other text.
fn proofread(size: ScreenSize, page: &str) -> Vec<(String, Area)> {
    let written = proof::take();
    for (index, (text, area)) in written.iter().enumerate() {
        assert_eq!(area.within(Area::of(size)), *area, "`{text}` is off the screen in {page} at {size}");
        for (other, place) in &written[..index] {
            assert!(area.within(*place).is_empty(), "`{text}` is over `{other}` in {page} at {size}");
        }
    }
    written
}

#[test]
fn every_page_fills_every_screen_alike_in_strips_and_cuts_no_text() {
    let mut screens = Vec::new();
    tour(&mut |app, page| {
        screens.extend((!screens.contains(&app.screen)).then_some(app.screen));
        for (size, rows) in sizes().zip([1, 5, 16, 24, 7, 40, 13, 9, 31]) {
            let beat = app.frame * 37;
            proof::take();
            let pixels = whole(&Painter::new(app, size, beat), 0xF81F);
            for (text, _) in proofread(size, page) {
                assert!(!Area::of(size).is_small() || !text.contains('…'), "`{text}` in {page} at {size}");
            }

            // They start as another colour, so a pixel that is not painted differs too.
            let (painter, mut strips) = (Painter::new(app, size, beat), vec![0x07E1; size.pixels()]);
            for (index, strip) in strips.chunks_mut(rows * size.width()).enumerate().rev() {
                painter.paint(index * rows, strip);
            }
            let wrong = pixels.iter().zip(&strips).position(|(a, b)| a != b);
            assert_eq!(wrong.map(|at| (at % size.width(), at / size.width())), None, "{page} at {size}");
        }
    });
    assert_eq!(screens.len(), 12, "{screens:?}");
}

#[test]
fn a_sketch_of_every_page_paints_what_the_page_does() {
    let mut memory = vec![0xDEAD_BEEF; 8000];
    tour(&mut |app, page| {
        for (size, rows) in sizes().zip([1, 5, 16, 8, 7, 40]) {
            let (beat, art) = (app.frame * 37, app.stage.session().map_or(&[][..], |one| app.art_of(one)));
            let words = if size == ScreenSize::STANDARD { 5280 } else { memory.len() };
            let Some(sketch) =
                Canvas::sketch((size, beat), &mut memory[..words], art, |canvas| app.paint(canvas))
            else {
                let may_shrink =
                    Area::of(size).is_small() && matches!(app.screen, Screen::Playing | Screen::Ended);
                assert!(may_shrink, "there is no sketch of {page} at {size}");
                continue;
            };
            let mut strips = vec![0x07E1; size.pixels()];
            for (index, strip) in strips.chunks_mut(rows * size.width()).enumerate().rev() {
                sketch.paint(index * rows, strip);
            }
            let wrong =
                whole(&Painter::new(app, size, beat), 0xF81F).iter().zip(&strips).position(|(a, b)| a != b);
            assert_eq!(wrong.map(|at| (at % size.width(), at / size.width())), None, "{page} at {size}");
        }
        proof::take();
    });
}

#[test]
fn the_smallest_screen_shows_all_of_a_long_text_in_time() {
    let mut checked = 0;
    tour(&mut |app, page| {
        let words = match (app.screen, app.session()) {
            (Screen::Message, _) => String::from(&*app.message.body),
            (Screen::Pack, _) => String::from(app.describe(Origin::Pack(0)).1) + " the long way round",
            (Screen::Seed, _) => String::from("use random last back 4294967295"),
            (Screen::Playing, Some(session)) if session.rules.shows_hint() && session.now() < 20 => {
                String::from(&*session.setup.hint)
            }
            _ => return,
        };
        let mut seen = String::new();
        for beat in (0..900).step_by(30) {
            proof::take();
            whole(&Painter::new(app, ScreenSize::MIN, beat), 0);
            seen.extend(proofread(ScreenSize::MIN, page).into_iter().map(|(text, _)| text + " "));
        }
        for word in words.split_whitespace() {
            assert!(seen.split(' ').any(|shown| shown == word), "`{word}` is never shown in {page}");
            checked += 1;
        }
    });
    assert!(checked > 150, "{checked}");
}

#[test]
fn the_frame_time_is_clear_of_a_small_screens_other_text() {
    let mut app = App::new(vec![0; BOARD_WORDS], &[], &mut Ram::new());
    app.save.settings.frame_time = true;
    app.show(Screen::Options);
    app.update(Input::default().with_frame_micros(123_456), &mut Ram::new(), |_, _| {});
    for size in sizes().filter(|&size| Area::of(size).is_small()) {
        proof::take();
        whole(&Painter::new(&app, size, 0), 0);
        assert!(proofread(size, "the options").iter().any(|(text, _)| text.starts_with("123.4")), "{size}");
    }
}

#[test]
fn a_panic_is_told_whole_on_every_screen() {
    let message = "panicked at core/src/world/movement/separation.rs:123:45:\nindex out of bounds: the len is 256 \
                   but the index is 4294967295, which takes some explaining on a screen as small as this";
    for size in sizes() {
        let [mut whole, mut strips] = [0xF81F, 0].map(|before| vec![before; size.pixels()]);
        proof::take();
        draw_panic_rows(size, 0, &mut whole, &message);
        let shown: String = proofread(size, "the panic").into_iter().map(|(text, _)| text).collect();
        let letters = |text: &str| text.split_whitespace().collect::<String>();
        assert!(letters(&shown).contains(&letters(message)), "{shown} at {size}");
        for (index, strip) in strips.chunks_mut(11 * size.width()).enumerate() {
            draw_panic_rows(size, 11 * index, strip, &message);
        }
        assert!(whole == strips, "{size}");
    }
}
