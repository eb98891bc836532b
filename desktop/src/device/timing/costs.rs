//! What work costs a board. The device benchmark prints each estimate beside the emulator's figure, and fails
//! when these numbers no longer fit the firmware.

use tinyfauna_core::work::{Task, Tasks};

use super::work::Work;
use crate::device::{Board, Chip};

/// Both chips' clock.
const CYCLES_A_MILLISECOND: f64 = 125_000.0;

/// An RP2040's cycles for a task, apart from waiting for flash.
const fn cycles(task: Task) -> f64 {
    match task {
        Task::Slot => 105.0,
        Task::Body => 160.0,
        Task::Move => 490.0,
        Task::Feel => 780.0,
        Task::Brush => 55.0,
        Task::Push => 560.0,
        Task::Course => 1800.0,
        Task::Steering => 1600.0,
        Task::Look => 860.0,
        Task::Square => 60.0,
        Task::Neighbour => 220.0,
        Task::Sighting => 100.0,
        Task::Thought => 3300.0,
        Task::Reaction => 1150.0,
        Task::Factor => 60.0,
        Task::Target => 2400.0,
        Task::Line => 135.0,
        Task::Ground => 25.0,
        Task::Item => 480.0,
        Task::Effect => 1950.0,
        Task::Hop => 570.0,
        Task::Search => 220.0,
        Task::Listing => 520.0,
        _ => 0.0,
    }
}

/// The words that a tick must fetch from flash: some always, and more as the square root of how often it does some tasks.
/// Those run code that is not in RAM, and each time more of that is in the cache already.
const TICK_MISSES: f64 = 180.0;
const MISSES: [(Task, f64); 6] = [
    (Task::Thought, 10.0),
    (Task::Factor, 20.0),
    (Task::Target, 500.0),
    (Task::Steering, 110.0),
    (Task::Effect, 125.0),
    (Task::Search, 50.0),
];

/// An RP2040's cycles to list what is on the screen, and to paint that: for the terrain and the text, and for each sprite.
const SKETCH: [f64; 2] = [170_000.0, 6700.0];
const PAINT: [f64; 2] = [800_000.0, 6500.0];
/// A sketch has room for about this many.
const MOST_SPRITES: f64 = 750.0;
/// Its cycles to sketch the pause menu or the mind view, which is the worst frame of a light scene.
const MENU: f64 = 1_000_000.0;

/// A pixel's time on the wire to the panel, which no frame can beat.
const PIXEL: f64 = 32.5;

/// How a chip compares with an RP2040.
struct Pace {
    /// The cycles that it takes for one of an RP2040's, in a tick and in drawing.
    ticking: f64,
    drawing: f64,
    /// Those that it waits for a word that is not in its flash cache. An RP2350's boot ROM leaves its flash slow.
    miss: f64,
    /// The words that it fetches from flash to draw a frame.
    drawing_misses: f64,
}

const fn pace(chip: Chip) -> Pace {
    match chip {
        Chip::Rp2040 => Pace { ticking: 1.0, drawing: 1.0, miss: 50.0, drawing_misses: 4000.0 },
        Chip::Rp2350 => Pace { ticking: 0.7, drawing: 1.1, miss: 108.0, drawing_misses: 6500.0 },
    }
}

/// An RP2040's cycles for some of a species' tasks.
pub(super) fn cycles_of(tasks: &Tasks, some: &[Task]) -> f64 {
    some.iter().map(|&task| f64::from(tasks[task]) * cycles(task)).sum()
}

/// An RP2040's cycles to list some sprites for painting.
pub(super) fn sprite_cycles(sprites: f64) -> f64 {
    sprites * SKETCH[1]
}

/// A chip's cycles for a tick.
pub(super) fn tick_cycles(work: &Work, chip: Chip) -> f64 {
    let busy: f64 = work.species.iter().map(|tasks| cycles_of(tasks, Task::ALL)).sum();
    let misses: f64 = MISSES.iter().map(|&(task, words)| words * work.total(task).sqrt()).sum();
    pace(chip).ticking * busy + pace(chip).miss * (TICK_MISSES + misses)
}

/// An RP2040's second core paints and sends a sketch during the next tick. Without that, one core does all in turn.
pub(super) fn frame_ms(work: &Work, board: Board) -> f64 {
    let tick = tick_cycles(work, board.chip());
    let Pace { drawing, miss, drawing_misses, .. } = pace(board.chip());
    let wire = PIXEL * board.screen().pixels() as f64;
    let [sketch, paint] = [SKETCH, PAINT].map(|[fixed, each]| drawing * (fixed + each * work.sprites));
    let sketch = sketch + miss * drawing_misses;
    let cycles = if board.chip() == Chip::Rp2040 && work.sprites <= MOST_SPRITES {
        (tick.max(paint).max(wire) + sketch).max(wire + MENU)
    } else {
        tick + wire.max(sketch + paint)
    };
    cycles / CYCLES_A_MILLISECOND
}
