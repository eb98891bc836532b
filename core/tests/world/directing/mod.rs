//! A game that owns a body, gives orders, rules on blows, and has animals of other shapes.
//!
//! Each case is run beside a twin that is restored from a snapshot in every tick.

mod combat;
mod companions;
mod driving;
mod orders;
mod tags;
mod telling;
mod wide;
mod windups;

use tinyfauna_core::math::Angle;
use tinyfauna_core::world::{Ending, Failure, Order, StateId, TerrainId};

use crate::world::sim::*;

fn twinned(map: &str, rest: &str) -> Sim {
    let compiled = compile(map, rest);
    Sim { spare: Some(Sim::of(&compiled, 99).world), ..Sim::of(&compiled, 1) }
}

fn at(column: u16, row: u16) -> Vector {
    Tile::new(column, row).centre()
}

impl Sim {
    fn tell(&mut self, order: Order) {
        self.world.order(self.first().id(), order).unwrap();
    }

    fn endings(&self) -> Vec<Ending> {
        let ending = |event: &Event| match *event {
            Event::OrderEnded { ending, .. } => Some(ending),
            _ => None,
        };
        self.events.iter().filter_map(ending).collect()
    }

    #[track_caller]
    fn ticks_to_end(&mut self, ending: Ending) -> u32 {
        let before = self.endings().len();
        let ticks = self.until(1200, |sim| sim.endings().len() > before).expect("the order never ended");
        assert_eq!(self.endings()[before..], [ending]);
        ticks
    }
}
