//! Each behaviour used alone, as a game with its own entities would use it.

mod chase;
mod curves;
mod decisions;
mod evade;
mod following;
mod learning;
mod manual;
mod patterns;
mod routes;
mod saving;
mod senses;
mod trails;
mod wander;

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Length, Score, Vector};

/// A square of open ground, this many tiles a side.
struct Room(u16);

/// Room enough that nobody who starts in the [`MIDDLE`] meets a wall.
const PLAIN: Room = Room(1000);
const MIDDLE: Vector = Vector::from_pixels(8000, 8000);

impl Grid for Room {
    fn size(&self) -> (u16, u16) {
        (self.0, self.0)
    }

    fn is_open(&self, _: Tile) -> bool {
        true
    }
}

fn pixels(pixels: f64) -> Length {
    Length::from_bits((pixels * 256.0).round() as i32)
}

fn parts(vector: Vector) -> (f64, f64) {
    (f64::from(vector.x.to_bits()) / 256.0, f64::from(vector.y.to_bits()) / 256.0)
}

fn distance(from: Vector, to: Vector) -> f64 {
    let (x, y) = parts(to - from);
    x.hypot(y)
}

fn tile(x: u16, y: u16) -> Vector {
    Tile::new(x, y).centre()
}

fn score(fraction: f64) -> Score {
    Score::from_bits((fraction * 32768.0).round() as u16)
}

fn fraction(score: Score) -> f64 {
    f64::from(score.to_bits()) / 32768.0
}
