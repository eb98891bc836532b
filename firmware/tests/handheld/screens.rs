//! Screens of other sizes. The crate's own tests go through the layout of every page.

use embedded_graphics::framebuffer::Framebuffer;
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::{LittleEndian, RawU16};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use tinyfauna_firmware::Button::{A, Down, Left, Right, Up, X, Y};
use tinyfauna_firmware::{BuiltIn, Painter, ScreenSize, ScreenSizeError};

use crate::rig::{Rig, built_in, hold, session};

fn pixels(painter: &Painter<'_>) -> Vec<u16> {
    let mut pixels = vec![0; painter.size().pixels()];
    painter.paint(0, &mut pixels);
    pixels
}

/// What something draws in the top left of the largest display.
fn drawn(subject: &impl Drawable<Color = Rgb565>, size: ScreenSize) -> Vec<u16> {
    let mut display = Framebuffer::<Rgb565, RawU16, LittleEndian, 320, 240, { 320 * 240 * 2 }>::new();
    subject.draw(&mut display).unwrap();
    let screen = Rectangle::new(Point::zero(), Size::new(size.width() as u32, size.height() as u32));
    screen.points().map(|point| display.pixel(point).unwrap().into_storage()).collect()
}

#[test]
fn a_size_is_read_only_within_its_limits() {
    assert_eq!("128x128".parse(), Ok(ScreenSize::MIN));
    assert_eq!("320X240".parse(), Ok(ScreenSize::MAX));
    for (text, error) in [
        ("127x128", ScreenSizeError::Width),
        ("321x240", ScreenSizeError::Width),
        ("65776x240", ScreenSizeError::Width),
        ("128x127", ScreenSizeError::Height),
        ("240x320", ScreenSizeError::Height),
        ("240", ScreenSizeError::Form),
        ("240x240x2", ScreenSizeError::Form),
        ("-240x240", ScreenSizeError::Form),
    ] {
        assert_eq!(text.parse::<ScreenSize>(), Err(error), "{text}");
    }
}

#[test]
fn the_size_changes_no_hash() {
    for scene in BuiltIn::ALL {
        let [small, standard, wide] = [ScreenSize::MIN, ScreenSize::STANDARD, ScreenSize::MAX].map(|size| {
            let mut rig = Rig::new();
            rig.app.set_screen_size(size);
            rig.app.play(built_in(scene.name(), 3));
            let hashes = [Left, A, Up, X, Down].map(|button| {
                rig.hold(&[button], 12);
                rig.game().hash()
            });
            assert_eq!(pixels(&rig.app.painter()).len(), size.pixels());
            hashes
        });
        assert!(small == standard && wide == standard, "{}", scene.name());
    }
}

#[test]
fn render_and_draw_follow_the_screens_size_on_an_app_and_on_its_session() {
    for size in [ScreenSize::MIN, ScreenSize::STANDARD, ScreenSize::MAX] {
        let mut rig = Rig::new();
        rig.app.set_screen_size(size);
        rig.start(&["Meadow"]);
        let (app, game) = (&rig.app, rig.game());
        let blank = || vec![0; size.pixels()];

        let (expected, mut rendered, mut rows) = (pixels(&app.painter()), blank(), blank());
        app.render(&mut rendered);
        app.render_rows(5, &mut rows[5 * size.width()..]);
        assert!(rendered == expected && drawn(app, size) == expected, "{size}");
        assert!(rows[5 * size.width()..] == expected[5 * size.width()..], "{size}");

        let expected = pixels(&game.painter(size));
        game.render(&mut rendered);
        assert!(rendered == expected && drawn(game, size) == expected, "{size}");
    }
}

#[test]
fn a_throng_too_large_to_note_is_the_same_in_strips() {
    let map = "..............\n".repeat(14);
    let text = format!(
        "version = 1\nmap.tiles = \"\"\"\n{map}\"\"\"\nlimits.population.sheep = 500\n\
         species.sheep.prints = {{ spacing = 4, lifetime = 5 }}\n[[spawn]]\nspecies = \"sheep\"\ncount = 500"
    );
    let mut game = session(&text, 1);
    hold(&mut game, &[], 40);
    assert!(game.world().creatures().count() == 500 && game.world().prints().count() > 800);
    let (painter, mut strips) = (game.painter(ScreenSize::STANDARD), vec![0; 240 * 240]);
    strips.chunks_mut(240 * 20).zip((0..).step_by(20)).for_each(|(strip, top)| painter.paint(top, strip));
    assert!(strips == pixels(&game.painter(ScreenSize::STANDARD)));
}

#[test]
fn the_ship_is_seen_in_each_corner_of_its_sky_on_the_smallest_screen() {
    for (way, side) in [(Left, 0..12), (Right, 116..128)] {
        let (mut game, still) = (built_in("swarm", 1), &mut built_in("swarm", 1));
        hold(&mut game, &[way, Down], 55);
        hold(still, &[], 55);
        let (moved, still) =
            (pixels(&game.painter(ScreenSize::MIN)), pixels(&still.painter(ScreenSize::MIN)));
        let ship = (110 * 128..128 * 128).filter(|&at| side.contains(&(at % 128)) && moved[at] != still[at]);
        assert!(ship.count() > 20, "{way:?}");
    }
}

#[test]
fn the_arrows_bring_every_corner_of_a_map_into_the_smallest_view() {
    // The first is no larger than the standard view, so its camera cannot move at all.
    for (columns, rows) in [(14, 12), (30, 30)] {
        let map = |corner: &str| {
            let row = ".".repeat(columns - 1);
            let tiles = format!("{row}.\n").repeat(rows - 1) + &row + corner;
            let mut game = session(
                &format!("version = 1\nterrain.water.symbol = \"~\"\nmap.tiles = \"\"\"\n{tiles}\"\"\""),
                1,
            );
            hold(&mut game, &[Right, Down], 60);
            pixels(&game.painter(ScreenSize::MIN))
        };
        assert!(map(".") != map("~"), "{columns}x{rows}");
    }
}

#[test]
fn the_mind_view_scrolls_to_its_last_row_on_the_smallest_screen() {
    let mut rig = Rig::new();
    rig.app.set_screen_size(ScreenSize::MIN);
    let scene = "version = 1\nmap.tiles = \"@....\"\nspecies.sheep.walk = 10\n[[spawn]]\nspecies = \"sheep\"";
    rig.app.play(session(scene, 1));
    rig.press(Y);
    rig.choose("Mind view");
    // Six stimuli in four rows.
    let mut views = Vec::from([(); 4].map(|()| {
        let view = pixels(&rig.app.painter());
        rig.press(Down);
        view
    }));
    views.dedup();
    assert_eq!(views.len(), 3);
}
