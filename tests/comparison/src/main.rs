//! The same decisions made by tinyfauna's scorer and by big-brain.
//!
//! Each of 1,000 agents has six needs that rise at their own rates, and six actions, each of which
//! lowers one need. Every tick, every action is scored from its need, the one under way gets a bonus,
//! and the highest is done. Both sides report what their agents did, to show that the work is alike.

mod allocations;
mod with_big_brain;
mod with_tinyfauna;

use std::process::ExitCode;
use std::time::Instant;

const AGENTS: usize = 1000;
const NEEDS: usize = 6;
const WARM_UP_TICKS: u32 = 100;

/// Needs are counted in these steps from 0 to 1, which both sides can hold exactly.
const FULL: u16 = 1 << 15;
const RELIEF: u16 = 384;
const COMMITMENT: u16 = FULL / 8;

fn first_level(agent: usize, need: usize) -> u16 {
    ((agent * 7919 + need * 104_729) % usize::from(FULL / 4)) as u16 + FULL / 4
}

/// An agent's six rises add up to [`RELIEF`], so its needs stay in balance.
fn rise(agent: usize, need: usize) -> u16 {
    [24, 40, 56, 72, 88, 104][(agent + need) % NEEDS]
}

trait Population {
    fn tick(&mut self);
    /// How many actions have been started, and how many agent-ticks were spent acting.
    fn totals(&self) -> (u64, u64);
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let ticks = arguments.get(1).map_or(Ok(2000), |ticks| ticks.parse::<u32>());
    let before = allocations::in_use();
    let (mut population, ticks): (Box<dyn Population>, _) =
        match (arguments.first().map(String::as_str), ticks) {
            (Some("tinyfauna"), Ok(ticks @ 1..)) => (Box::new(with_tinyfauna::Agents::new()), ticks),
            (Some("big-brain"), Ok(ticks @ 1..)) => (Box::new(with_big_brain::Agents::new()), ticks),
            _ => {
                eprintln!("usage: tinyfauna-comparison tinyfauna|big-brain [TICKS]");
                return ExitCode::from(2);
            }
        };
    (0..WARM_UP_TICKS).for_each(|_| population.tick());
    let (earlier, start) = (population.totals(), Instant::now());
    measured_ticks(&mut *population, ticks);
    let (time, later) = (start.elapsed(), population.totals());

    let agent_ticks = f64::from(ticks) * AGENTS as f64;
    println!(
        "{}: {:.1} ns an agent-tick, {} bytes an agent, acting {:.1}% of the time, a new action every {:.1} ticks",
        arguments[0],
        time.as_secs_f64() * 1e9 / agent_ticks,
        (allocations::in_use() - before) / AGENTS,
        100.0 * (later.1 - earlier.1) as f64 / agent_ticks,
        agent_ticks / (later.0 - earlier.0) as f64,
    );
    ExitCode::SUCCESS
}

/// Callgrind counts only what happens in here.
#[inline(never)]
fn measured_ticks(population: &mut dyn Population, ticks: u32) {
    (0..ticks).for_each(|_| population.tick());
}
