//! Random scenes that are sound by construction, so that whatever an audit finds in one is the engine's fault.
//!
//! Every open tile can be reached, every need has a reaction whose target is in smell, and there is time to get there.

mod cast;
mod map;

use std::fmt::Write;

use tinyfauna_core::math::{Random, below};

/// How long a scene's input lasts: three minutes.
pub const TICKS: u32 = 5400;

/// A scene and a player's buttons, as the text of their files.
#[derive(Debug)]
pub struct SoundScene {
    /// TOML.
    pub scene: String,
    /// For `--input`.
    pub input: String,
}

/// The scene with a number.
pub fn sound_scene(number: u32) -> SoundScene {
    let mut dice = Dice(Random::new(number));
    let scene = format!("{}\n{}", map::draw(&mut dice), cast::draw(&mut dice));
    SoundScene { scene, input: input(&mut dice) }
}

struct Dice(Random);

impl Dice {
    /// From `least` to `most`, both included.
    fn between(&mut self, least: usize, most: usize) -> usize {
        least + usize::from(below(&mut self.0, (most - least + 1) as u16))
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.between(1, times) == 1
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() - 1)]
    }
}

/// A player who drops bait, and then walks, waits and now and then strikes.
fn input(dice: &mut Dice) -> String {
    const WAYS: [&str; 8] = ["up", "down", "left", "right", "up+left", "up+right", "down+left", "down+right"];
    let (mut text, mut ticks) = ("2 a+b\n8 -\n2 a+b\n150 -\n".to_owned(), 0);
    let is_rough = dice.one_in(2);
    while ticks < TICKS as usize {
        let (length, buttons) = match dice.between(0, 9) {
            0 if is_rough => (dice.between(2, 60), "x"),
            0..=3 => (dice.between(30, 600), "-"),
            _ => (dice.between(20, 120), dice.pick(&WAYS)),
        };
        ticks += length;
        writeln!(text, "{length} {buttons}").ok();
    }
    text
}
