//! Needs, steps, states, traits, days, items, memory and calls.
//!
//! A case here is run beside a twin that is restored from a snapshot in every tick, and must give the same events
//! and hash. The few that use a bare world are not.

mod calls;
mod hashing;
mod items;
mod memory;
mod needs;
mod reactions;
mod room;
mod states;
mod steps;
mod targets;

use tinyfauna_core::world::Failure;

use crate::world::sim::*;

/// For an animal that does nothing but what a case gives it to do.
const IDLE: &str = "roam = 'still'\nsenses.view = 360\nlife.stamina = 0\nlife.awake = 0\nlife.heal = 0";

/// A scene with the species `ant`, which is idle. `rest` begins with more keys of that species.
fn scene(map: &str, rest: &str) -> Compiled {
    compile(&format!("{map}\n"), &format!("[species.ant]\nIDLE\n{rest}").replace("IDLE", IDLE))
}

fn ant(map: &str, rest: &str) -> Sim {
    let compiled = scene(map, rest);
    Sim { spare: Some(Sim::of(&compiled, 99).world), ..Sim::of(&compiled, 1) }
}

/// An ant that goes through some steps once.
fn errand(map: &str, steps: &str, rest: &str) -> Sim {
    ant(map, &format!("reactions.errand = {{ do = [{steps}], every = 2000 }}\n{rest}"))
}

fn at(column: u16, row: u16) -> Vector {
    Tile::new(column, row).centre()
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: f64, margin: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= margin, "{value} is not within {margin} of {expected}");
}

impl Sim {
    /// The seconds until the next event of some name, which must come within a minute.
    #[track_caller]
    fn next(&mut self, name: &str) -> f64 {
        let before = self.count(name);
        let Some(ticks) = self.until(1800, |sim| sim.count(name) > before) else {
            panic!("no `{name}` after {:?}", &self.events[self.events.len().saturating_sub(8)..]);
        };
        f64::from(ticks) / 30.0
    }

    /// The step and the cause of the next failure.
    #[track_caller]
    fn next_failure(&mut self) -> (u8, Failure) {
        self.next("failed");
        let failure = |event: &Event| match *event {
            Event::Failed { step, why, .. } => Some((step, why)),
            _ => None,
        };
        self.events.iter().rev().find_map(failure).unwrap()
    }

    /// From the first creature to a place.
    fn gap_to(&self, place: Vector) -> f64 {
        distance(self.first().position(), place)
    }

    fn verb(&self) -> Option<&'static str> {
        self.first().step().map(|(_, verb)| &*verb.to_owned().leak())
    }

    fn state(&self) -> Option<usize> {
        self.first().state().map(|state| state.index())
    }

    fn hurt(&mut self, percent: u8, by: Option<CreatureId>) {
        self.world.damage(self.first().id(), Score::percent(percent), by).unwrap();
    }
}
