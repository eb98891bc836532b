//! A square wave made by a timer's alarm, for a speaker whose PWM output is taken.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::board::Sound;
use super::clock::{self, Alarm};
use super::pins;

/// Zero while it is silent.
static HALF_PERIOD_MICROS: AtomicU32 = AtomicU32::new(0);
static NEXT_EDGE: AtomicU32 = AtomicU32::new(0);

/// Starts silent. The amplifier is turned on once and left on, as in the maker's own firmware.
pub(super) fn start(signal: u8, enable: u8) {
    HALF_PERIOD_MICROS.store(0, Relaxed);
    pins::output(signal, false);
    pins::output(enable, true);
    Alarm::Speaker.enable();
}

pub(super) fn set_tone(hertz: Option<u16>) {
    let half_period = hertz.map_or(0, |hertz| 500_000 / u32::from(hertz.clamp(30, 10_000)));
    cortex_m::interrupt::free(|_| {
        let was_silent = HALF_PERIOD_MICROS.load(Relaxed) == 0;
        HALF_PERIOD_MICROS.store(half_period, Relaxed);
        if was_silent && hertz.is_some() {
            plan_edge(clock::micros(), half_period);
        }
    });
}

pub(super) fn on_alarm() {
    Alarm::Speaker.acknowledge();
    let Sound::Speaker { signal, .. } = super::board().sound else { return };
    let half_period = HALF_PERIOD_MICROS.load(Relaxed);
    if half_period == 0 {
        return pins::set(signal, false);
    }
    pins::toggle(signal);
    // Counting from when this edge was due keeps the pitch true, unless a flash write has held it up.
    let due = NEXT_EDGE.load(Relaxed);
    let is_late = clock::has_reached(due.wrapping_add(half_period / 2));
    plan_edge(if is_late { clock::micros() } else { due }, half_period);
}

fn plan_edge(last: u32, half_period: u32) {
    let next = last.wrapping_add(half_period);
    NEXT_EDGE.store(next, Relaxed);
    Alarm::Speaker.set(next);
}
