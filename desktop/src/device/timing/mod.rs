//! How long a scene's frames would take on a board.
//!
//! The scene is run here for a while. Now and then its [`work`] is counted, and [`costs`] turns the counts
//! into a board's time. Nothing is timed, so a scene always gets the same figure.

mod advice;
mod costs;
mod work;

use anyhow::{Result, anyhow};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::TICKS_PER_SECOND;
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::{Buttons, Session};

use self::advice::Slowness;
use self::work::{Counter, Work};
use super::Board;
use crate::scene::DEFAULT_SEED;

/// The longest frame at which a game keeps its pace.
const FRAME_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// The run is long enough for those who breed to fill their room.
const TICKS: u32 = 120 * TICKS_PER_SECOND as u32;
/// A heavy scene's run ends early, once it would have taken an RP2040 this many cycles.
const MOST_CYCLES: f64 = 2e9;
/// The work is counted this often in the first seconds, while heaps break up, and then once a second.
const EARLY_INTERVAL: u32 = 5;
const EARLY_TICKS: u32 = 2 * TICKS_PER_SECOND as u32;

/// The work that a scene gives a board, at moments through a run in which no button is pressed.
#[derive(Debug)]
pub struct Timing {
    moments: Vec<Work>,
}

impl Timing {
    /// Runs a scene, with its own seed or the usual one.
    ///
    /// # Errors
    ///
    /// If the handheld would not start it.
    pub fn of(scene: Scene<'_>) -> Result<Self> {
        let (seed, memory) = (scene.seed().unwrap_or(DEFAULT_SEED), vec![0; scene.memory_words()]);
        let mut game = Session::new(scene, seed, memory).map_err(|error| anyhow!("{error}"))?;
        let counter = Counter::new(scene);
        let (mut moments, mut cycles) = (Vec::new(), 0.0);
        loop {
            let work = counter.count(game.world(), moments.len());
            let interval = if game.now() < EARLY_TICKS { EARLY_INTERVAL } else { TICKS_PER_SECOND.into() };
            cycles += costs::tick_cycles(&work) * f64::from(interval);
            moments.push(work);
            if game.now() >= TICKS || cycles > MOST_CYCLES {
                return Ok(Self { moments });
            }
            (0..interval).for_each(|_| game.tick(Buttons::NONE));
        }
    }

    /// The milliseconds of the worst frame on a board, at one tick a frame.
    pub fn frame_ms(&self, board: Board) -> f64 {
        costs::frame_ms(self.worst(board), board)
    }

    /// Whether a board holds 30 frames a second.
    fn keeps_pace(&self, board: Board) -> bool {
        self.frame_ms(board) <= FRAME_MS
    }

    fn worst(&self, board: Board) -> &Work {
        let slower = |a: &&Work, b: &&Work| costs::frame_ms(a, board).total_cmp(&costs::frame_ms(b, board));
        self.moments.iter().max_by(slower).expect("the first moment is always counted")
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
