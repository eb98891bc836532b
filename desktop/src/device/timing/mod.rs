//! How long a scene's frames would take on a board.
//!
//! The scene is [rehearsed](rehearsal) here, the core counts the [`work`] of each tick, and [`costs`] turns the counts
//! into a board's time. Nothing is timed, so a scene always gets the same figure.

mod advice;
mod costs;
mod rehearsal;
mod work;

use anyhow::Result;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::TICKS_PER_SECOND;
use tinyfauna_core::world::Scene;

use self::advice::Slowness;
use self::work::Work;
use super::Board;

/// The longest frame at which a game keeps its pace.
const FRAME_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// The most work that a scene gives each board in a frame.
#[derive(Debug)]
pub struct Timing {
    /// In the order of the boards, each with its milliseconds.
    worst: Vec<(f64, Work)>,
}

impl Timing {
    /// Runs a scene, with its own seed or the usual one.
    ///
    /// # Errors
    ///
    /// If the handheld would not start it.
    pub fn of(scene: Scene<'_>) -> Result<Self> {
        let mut worst = vec![(0.0, Work::default()); Board::ALL.len()];
        rehearsal::rehearse(scene, &mut |work| {
            for (&board, worst) in Board::ALL.iter().zip(&mut worst) {
                let ms = costs::frame_ms(work, board);
                if ms > worst.0 {
                    *worst = (ms, work.clone());
                }
            }
        })?;
        Ok(Self { worst })
    }

    /// The milliseconds of the worst frame on a board, at one tick a frame.
    pub fn frame_ms(&self, board: Board) -> f64 {
        self.worst[board as usize].0
    }

    /// Whether a board holds 30 frames a second.
    fn keeps_pace(&self, board: Board) -> bool {
        self.frame_ms(board) <= FRAME_MS
    }

    fn worst(&self, board: Board) -> &Work {
        &self.worst[board as usize].1
    }
}

/// What to expect of a scene on those of some boards that it fits.
#[derive(Debug, Default)]
pub(crate) struct Forecast {
    frames: Vec<(Board, f64)>,
    pub(crate) slowness: Option<Slowness>,
}

impl Forecast {
    /// A scene that fits none of them is not run.
    pub(crate) fn new(source: &Source, scene: Scene<'_>, boards: &[Board]) -> Result<Self> {
        let boards: Vec<_> = boards.iter().copied().filter(|board| board.has_room(scene)).collect();
        if boards.is_empty() {
            return Ok(Self::default());
        }
        let timing = Timing::of(scene)?;
        let frames = boards.iter().map(|&board| (board, timing.frame_ms(board))).collect();
        Ok(Self { frames, slowness: timing.slowness(source, scene, &boards) })
    }

    /// The milliseconds of the worst frame on a board that the scene fits.
    pub(crate) fn frame_ms(&self, board: Board) -> Option<f64> {
        self.frames.iter().find(|&&(one, _)| one == board).map(|&(_, ms)| ms)
    }
}
