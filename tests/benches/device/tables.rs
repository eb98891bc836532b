//! A run's figures, as people read them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use tinyfauna_tests::device::{Function, PHASES, TICK, Work};

use crate::run::Run;

/// The flash cache holds this many bytes together.
const CACHE_LINE: u32 = 8;

pub(crate) fn phases(run: &Run) {
    println!("\n{}, {} frames: {}", run.name, run.costs.len(), run.activity);
    println!(
        "{:<10} {:>24} {:>13} {:>13} {:>13} {:>10}",
        "cycles", "for each creature-tick", "mean frame", "worst frame", "mean stalls", "cache hits"
    );
    for span in
        PHASES.map(|(phase, _)| phase).into_iter().chain(["tick", "world hash", "drawing", "painting"])
    {
        let (all, frames) = (run.work(span).sum::<Work>(), run.costs.len() as u64);
        let (each, mean, worst) = (run.per_creature_tick(span), all.cycles / frames, run.worst(span));
        let (stalls, hits) = (all.stalls() / frames, all.hit_rate());
        println!("{span:<10} {each:>24.0} {mean:>13} {worst:>13} {stalls:>13} {hits:>9.1}%");
    }
    let worst = run.cycles("tick").position(|cycles| cycles == run.worst("tick")).unwrap_or(0);
    println!("The worst tick is in frame {}.", worst + 1);
}

/// Each run's worst frame. Core 0's time is its update and its drawing; core 1's is its painting and sending.
pub(crate) fn frames(runs: &[&Run]) {
    println!(
        "\n{:<14} {:>16} {:>14} {:>8} {:>8} {:>8} {:>8} {:>13} {:>6}",
        "scene",
        "mean tick cycles",
        "worst frame ms",
        "update",
        "drawing",
        "core 0",
        "core 1",
        "not sketched",
        "stack"
    );
    for run in runs {
        let (name, worst, direct) = (&run.name, &run.worst_frame, run.direct_frames);
        let ticks = run.costs.last().and_then(|cost| cost.tick).unwrap_or(1);
        let mean = run.cycles("tick").sum::<u64>() / u64::from(ticks);
        let (frame, update, draw) = (worst.frame_ms(), worst.update.ms(), worst.draw_ms);
        let (first, second) = (update + draw, worst.painting.map_or(0.0, |_| worst.background_ms));
        println!(
            "{name:<14} {mean:>16} {frame:>14.1} {update:>8.1} {draw:>8.1} {first:>8.1} {second:>8.1} {direct:>13} {:>6}",
            run.stack_peak
        );
    }
}

/// Prints the size of the tick's code, and gives the bytes of it that `run` ran from flash.
///
/// It lists the `rows` functions that have the most of those.
pub(crate) fn code(run: &Run, rows: usize) -> Result<u32> {
    let symbols = &run.firmware.symbols;
    let reachable = symbols.reachable(TICK, |name| name.contains("panic") || name.ends_with("_fail"))?;
    let entries: BTreeSet<_> = reachable.iter().map(|function| function.range.start).collect();
    let is_ticks = |address| symbols.function_at(address).is_some_and(|f| entries.contains(&f.range.start));
    let addresses = run.profile.iter().map(|sample| sample.address);
    let lines: BTreeSet<_> = addresses.filter(|&at| is_ticks(at)).map(|at| at / CACHE_LINE).collect();

    let is_in_flash = |address: u32| address >> 28 == 1;
    let in_flash = lines.iter().filter(|&&line| is_in_flash(line * CACHE_LINE)).count() as u32 * CACHE_LINE;
    let in_ram = lines.len() as u32 * CACHE_LINE - in_flash;
    let all: usize = reachable.iter().map(|function| function.range.len()).sum();
    println!(
        "\nThe tick can reach {all} bytes of code. {} ran {in_ram} from RAM and {in_flash} from flash.",
        run.name
    );
    println!(
        "RAM: {} bytes of code and statics, and a stack peak of {}. Core 1's stack, a static, peaked at {}.",
        run.static_bytes, run.stack_peak, run.second_stack_peak
    );

    let ran = |function: &Function| {
        lines.range(function.range.start / CACHE_LINE..function.range.end.div_ceil(CACHE_LINE)).count() as u32
    };
    let mut cold: Vec<_> =
        reachable.into_iter().filter(|it| is_in_flash(it.range.start) && ran(it) > 0).collect();
    cold.sort_by_key(|function| Reverse(ran(function)));
    if rows > 0 {
        println!("\n{:>14}  of the tick's functions in flash", "bytes run");
    }
    for function in cold.into_iter().take(rows) {
        let (name, size) = (function.name.replace("tinyfauna_", ""), function.range.len());
        println!("{:>14}  {name} ({size} bytes)", ran(function) * CACHE_LINE);
    }
    Ok(in_flash)
}
