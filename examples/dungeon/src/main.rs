//! An action game of three levels. It owns the armour and the stairs, and tinyfauna runs the dog and the monsters.

mod armour;
mod draw;
mod game;
#[cfg(test)]
mod tests;

use game::{Dungeon, Fallible, load_levels};
use macroquad::prelude::*;
use tinyfauna_core::world::Input;

const TICK: f32 = 1.0 / 30.0;

fn window() -> Conf {
    Conf {
        window_title: "dungeon".into(),
        window_width: 960,
        window_height: 560,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Fallible {
    let levels = load_levels()?;
    // `dungeon crypt` starts at that level.
    let first = levels.iter().position(|level| std::env::args().any(|name| name == level.scene().name()));
    let levels = &levels[first.unwrap_or(0)..];
    let (mut game, mut lag, mut swings) = (Dungeon::new(levels)?, 0.0, false);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Dungeon::new(levels)?;
        }
        let held = |keys: [KeyCode; 2]| i8::from(keys.into_iter().any(is_key_down));
        let across = held([KeyCode::D, KeyCode::Right]) - held([KeyCode::A, KeyCode::Left]);
        let down = held([KeyCode::S, KeyCode::Down]) - held([KeyCode::W, KeyCode::Up]);
        // A tap between two ticks still counts.
        swings |= is_key_down(KeyCode::Space);

        lag += get_frame_time().min(0.25);
        while lag >= TICK && !game.is_over {
            game.tick(Input::new().towards(across, down).with_attack(std::mem::take(&mut swings)).aimed())?;
            lag -= TICK;
        }
        draw::frame(&game, (lag / TICK).min(1.0));
        next_frame().await;
    }
    Ok(())
}
