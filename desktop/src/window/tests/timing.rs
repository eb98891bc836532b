//! A benchmark of the window on long runs. It is among the tests because only they can work the window, and it fails on no time.

use std::fs;
use std::time::Instant;

use eframe::egui::Key;
use tinyfauna_firmware::{BuiltIn, Buttons};

use super::Bench;

const MINUTE: u32 = 1800;

fn milliseconds(job: impl FnOnce()) -> f64 {
    let begun = Instant::now();
    job();
    begun.elapsed().as_secs_f64() * 1e3
}

#[test]
#[ignore = "a benchmark"]
fn rewinding_and_reloading_a_long_run() {
    for (name, minutes) in [("savanna", 60), ("throng", 10)] {
        let (text, ticks) = (BuiltIn::find(name).unwrap().source(), minutes * MINUTE);
        let mut bench = Bench::file(text);
        bench.press(Key::Space);
        let stage = &mut bench.window.state_mut().stage;
        let play =
            milliseconds(|| (stage.timeline().now()..ticks).for_each(|_| stage.play(Buttons::NONE).unwrap()));
        let places = (1..=100).map(|hundredths| ticks / 100 * hundredths - hundredths);
        let rewinds: Vec<_> = places.map(|tick| milliseconds(|| stage.seek(tick).unwrap())).collect();
        let (mean, worst) = (rewinds.iter().sum::<f64>() / 100.0, rewinds.into_iter().fold(0.0, f64::max));
        bench.window.run_steps(5);
        let frame = milliseconds(|| bench.window.run_steps(10)) / 10.0;

        let patched = format!("{text}\n[species.newt]\n");
        fs::write(bench.path("pen.toml"), &patched).unwrap();
        bench.wait_until(|bench| bench.stage().rerun_progress().is_some());
        let reload = milliseconds(|| bench.wait_until(|bench| bench.stage().rerun_progress().is_none()));
        assert_eq!(bench.game().hash(), bench.hash_of(&patched));
        println!(
            "{name}, {minutes} minutes, in ms: play {play:.0}, rewind {mean:.1} (at worst {worst:.1}), \
             a frame {frame:.1}, reload {reload:.0}"
        );
    }
}
