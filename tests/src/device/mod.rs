//! The shipped firmware on emulated boards. The emulator itself is the Node program in `tests/emulator`.

mod emulator;
mod firmware;
mod node;
mod process;
mod symbols;
mod twin;
mod work;

pub use emulator::{Charger, Emulator, Engine, Report, Sample, Setup, Stop};
pub use firmware::Firmware;
pub use node::node;
pub use symbols::{Function, Symbols, is_slow_arithmetic};
pub use tinyfauna::device::{Board, Chip};
pub use twin::{Cost, GAME_BYTES, Twin, wandering_player};
pub use work::{MISS_CYCLES, Work};

/// Both chips' clock.
pub const CYCLES_A_MILLISECOND: f64 = 125_000.0;
/// The function at the root of the core's tick.
pub const TICK: &str = "tinyfauna_core::world::tick::run";
/// The tick's phases, and their functions.
pub const PHASES: [(&str, &str); 5] = [
    ("think", "tinyfauna_core::world::tick::think"),
    ("move", "tinyfauna_core::world::tick::move_all"),
    ("apply", "tinyfauna_core::world::tick::apply"),
    ("paths", "tinyfauna_core::world::tick::find_paths"),
    ("index", "tinyfauna_core::world::tick::index"),
];
