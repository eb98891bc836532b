//! A stealth game. It owns the hero, the doors and the clock, and tinyfauna runs the guards and the dog.

mod draw;
mod game;
mod hero;
mod keys;
#[cfg(test)]
mod tests;

use game::{Fallible, Game, HERO};
use hero::STEP;
use macroquad::prelude::*;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::{Gait, Order};

fn window() -> Conf {
    Conf {
        window_title: "stealth".into(),
        window_width: 960,
        window_height: 576,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Fallible {
    let museum = Source::new("museum.toml", include_str!("../museum.toml")).compile()?;
    let (mut game, mut lag) = (Game::new(museum.scene())?, 0.0);
    while !is_key_pressed(KeyCode::Escape) {
        if let Err(error) = obey(&mut game) {
            game.news = error.to_string();
        }
        let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
        let across = held([KeyCode::D, KeyCode::Right]) - held([KeyCode::A, KeyCode::Left]);
        let down = held([KeyCode::S, KeyCode::Down]) - held([KeyCode::W, KeyCode::Up]);
        let gaits = [(KeyCode::LeftShift, Gait::Sprint), (KeyCode::C, Gait::Sneak)];
        let gait = gaits.into_iter().find(|&(key, _)| is_key_down(key)).map_or(Gait::Walk, |(_, gait)| gait);

        lag += if game.ending().is_none() { get_frame_time().min(0.25) } else { 0.0 };
        while lag >= STEP {
            game.step(vec2(across, down), gait)?;
            lag -= STEP;
        }
        draw::frame(&game, ((game.steps % 2) as f32 + lag / STEP) / 2.0);
        next_frame().await;
    }
    Ok(())
}

fn obey(game: &mut Game) -> Fallible {
    if is_mouse_button_pressed(MouseButton::Left) {
        game.send_dog(draw::camera(game).screen_to_world(mouse_position().into()).to_array().into())?;
    }
    for key in get_keys_pressed() {
        match key {
            KeyCode::E => game.use_door()?,
            KeyCode::F => game.world.order(game.dog, Order::Follow(HERO))?,
            KeyCode::G => game.world.order(game.dog, Order::Defend(HERO))?,
            KeyCode::H => game.world.order(game.dog, Order::Stay)?,
            KeyCode::B => game.bark()?,
            KeyCode::F5 => game.save()?,
            KeyCode::F9 => game.load()?,
            KeyCode::R => *game = Game::new(game.scene)?,
            _ => {}
        }
    }
    Ok(())
}
