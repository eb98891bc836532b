use std::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use rand_core::RngCore;
use tinyfauna_core::math::Random;
use tinyfauna_firmware::Button::Right;
use tinyfauna_firmware::storage::Ram;
use tinyfauna_firmware::{BuiltIn, Button, Buttons, Frame, Screen, draw_panic};

use crate::rig::{ERRAND, Rig, built_in, hold, packed, picture, session};

/// The plainest target: one pixel at a time.
#[derive(Default)]
struct Panel(Box<Frame>);

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new(240, 240)
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            self.0.pixels_mut()[(y * 240 + x) as usize] = color.into_storage();
        }
        Ok(())
    }
}

#[test]
fn random_presses_reach_every_screen_and_each_draws_whole_and_alike_on_any_target() {
    let pack = packed(&[ERRAND, &ERRAND.replace("errand", "狼と少女 🐺 a name that is far too long")]);
    let (mut random, mut seen) = (Random::new(1), Vec::new());
    for _ in 0..60 {
        let mut rig = Rig {
            machine: |input| input.with_bootloader(true).with_battery(9, true),
            ..Rig::boot(&pack, Ram::new())
        };
        for step in 0..120 {
            let roll = random.next_u32();
            let button = *Button::ALL
                .get(roll as usize % 12)
                .unwrap_or(&[Button::A, Button::Up][(roll >> 8) as usize % 2]);
            rig.hold(&[button], if roll >> 16 & 15 == 0 { 320 } else { 1 });
            rig.frame(Buttons::NONE);
            let is_new = !seen.contains(&rig.app.screen());
            seen.extend(is_new.then(|| rig.app.screen()));
            if is_new || step % 8 == 0 {
                let (mut dirty, mut panel) = (Box::<Frame>::default(), Panel::default());
                dirty.pixels_mut().fill(0xF81F);
                rig.app.render(&mut dirty);
                rig.app.draw(&mut panel).unwrap();
                assert!(dirty == panel.0, "{:?} of {:?}", rig.app.screen(), rig.app.session());
            }
        }
    }
    assert!(seen.len() == 12 && seen.contains(&Screen::Ended), "{seen:?}");
}

#[test]
fn every_scene_moves_and_draws_alike_on_any_target() {
    for scene in BuiltIn::ALL {
        let (mut game, mut before) = (built_in(scene.name(), 2), Box::<Frame>::default());
        for way in [Right, Button::Left].repeat(4) {
            hold(&mut game, &[way], 47);
            let mut panel = Panel::default();
            game.draw(&mut panel).unwrap();
            assert!(picture(&game) == panel.0 && panel.0 != before, "{} at {}", scene.name(), game.now());
            before = panel.0;
            crate::speech::read(&mut game);
        }
    }
}

#[test]
fn any_rectangle_of_the_world_matches_the_same_part_of_the_whole() {
    let game = built_in("meadow", 1);
    let mut whole = vec![0; 1024 * 1024];
    game.render_world((0, 0), 1024, &mut whole);
    for (left, top) in [(0, 0), (61, 800), (875, 70), (900, 100), (500, 333)] {
        let mut part = vec![0; 37 * 53];
        game.render_world((left as i32, top as i32), 37, &mut part);
        assert!(
            part.chunks(37)
                .zip(whole.chunks(1024).skip(top))
                .all(|(part, row)| *part == row[left..left + 37])
        );
    }
    game.render_world((i32::MIN, i32::MAX), 1024, &mut whole);
    assert!(whole.iter().all(|&pixel| pixel == whole[0]));
    game.render_world((0, 0), 0, &mut whole);
    game.render_world((0, 0), usize::MAX, &mut whole);
}

#[test]
fn footprints_show_and_then_fade_away() {
    let text = "version = 1\nmap.tiles = \"@.........\"\nplayer.prints = { spacing = 10, lifetime = 6 }";
    let (mut game, mut clean) = (session(text, 1), session(&text.replace("spacing = 10", "spacing = 0"), 1));
    let darkness = [(&[Right][..], 60), (&[], 90), (&[], 100)].map(|(buttons, ticks)| {
        hold(&mut game, buttons, ticks);
        hold(&mut clean, buttons, ticks);
        let (marked, clean) = (picture(&game), picture(&clean));
        marked.pixels().iter().zip(clean.pixels()).map(|(&a, &b)| u32::from(b - a)).sum::<u32>()
    });
    assert!(darkness[0] > darkness[1] && darkness[1] > 0 && darkness[2] == 0, "{darkness:?}");
}

#[test]
fn every_animal_has_a_look_of_its_own_that_faces_its_way_and_moves() {
    let mut seen: Vec<Vec<u16>> = Vec::new();
    let sprites = "player wolf boar deer rabbit fox sheep bear bird bee frog critter buck dog beaver \
                   magpie guard boss ghost";
    for sprite in sprites.split(' ') {
        let map = "map.tiles = \"\"\"\n.......\n.......\n.......\n...@...\n.......\n.......\n.......\"\"\"";
        let text = format!("version = 1\n{map}\nplayer = {{ sprite = \"{sprite}\", walk = 4, run = 4 }}");
        for buttons in [&[Right][..], &[Button::Left], &[Button::Up], &[Button::Down], &[Right, Button::A]] {
            let mut game = session(&text, 1);
            hold(&mut game, buttons, 16);
            // Outlines alone, around the animal, so that the ground makes no difference.
            let mut outlines: Vec<_> = (0..4)
                .map(|_| {
                    hold(&mut game, buttons, 4);
                    let (at, mut pixels) = (game.world().player(0).unwrap().position(), vec![0; 32 * 32]);
                    game.render_world((at.x.pixels() - 16, at.y.pixels() - 24), 32, &mut pixels);
                    pixels.iter().map(|&pixel| u16::from(pixel == 0x18C4)).collect::<Vec<_>>()
                })
                .collect();
            assert!(!seen.contains(&outlines.concat()), "{sprite} {buttons:?}");
            seen.push(outlines.concat());
            outlines.dedup();
            assert!(outlines.len() > 1, "{sprite} is stiff with {buttons:?}");
        }
    }
}

#[test]
fn the_panic_screen_shows_its_message_however_long() {
    let screen = |message: &str| {
        let mut frame = Box::<Frame>::default();
        draw_panic(&mut frame, &message);
        frame
    };
    assert!(screen("src/a.rs:1") != screen("src/a.rs:2"));
    assert!(screen(&"ж".repeat(5000)) == screen(&"ж".repeat(500)));
}
