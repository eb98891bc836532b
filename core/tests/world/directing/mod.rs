//! A game that owns a body, gives orders, and has animals of other shapes.
//!
//! Each case is run beside a twin that is restored from a snapshot in every tick.

mod driving;
mod orders;
mod telling;
mod wide;

use crate::world::sim::*;

fn twinned(map: &str, rest: &str) -> Sim {
    let compiled = compile(map, rest);
    Sim { spare: Some(Sim::of(&compiled, 99).world), ..Sim::of(&compiled, 1) }
}

fn at(column: u16, row: u16) -> Vector {
    Tile::new(column, row).centre()
}
