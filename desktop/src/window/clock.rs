//! Turns wall-clock time into ticks, at a steady rate whatever the monitor's.

use std::time::Duration;

use tinyfauna_core::math::TICKS_PER_SECOND;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const REAL_TIME: usize = 2;

/// After a longer stall than this many seconds, the rest is skipped and not raced through.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Debug)]
pub(super) struct Clock {
    pub(super) paused: bool,
    speed: usize,
    last: Option<f64>,
    /// The part of a tick that has gone by since the last whole one.
    owed: f64,
}

impl Clock {
    pub(super) fn new() -> Self {
        // Starting mid-tick keeps a 60 Hz monitor's frames away from the ticks' edges.
        Self { paused: false, speed: REAL_TIME, last: None, owed: 0.25 }
    }

    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub(super) fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub(super) fn reset_speed(&mut self) {
        self.speed = REAL_TIME;
    }

    /// How many ticks are due at `now` seconds. Menus ask for real time, whatever the speed.
    pub(super) fn due(&mut self, now: f64, real_time: bool) -> u32 {
        let elapsed = self.last.replace(now).map_or(0.0, |last| (now - last).clamp(0.0, LONGEST_FRAME));
        if self.paused {
            self.last = None;
            return 0;
        }
        self.owed += elapsed * self.rate(real_time);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    pub(super) fn until_next_tick(&self, real_time: bool) -> Duration {
        Duration::from_secs_f64((1.0 - self.owed) / self.rate(real_time))
    }

    fn rate(&self, real_time: bool) -> f64 {
        f64::from(TICKS_PER_SECOND) * if real_time { 1.0 } else { self.speed() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in_ten_seconds(clock: &mut Clock, hertz: u32) -> u32 {
        (0..=hertz * 10).map(|frame| clock.due(f64::from(frame) / f64::from(hertz), false)).sum()
    }

    #[test]
    fn every_monitor_gets_thirty_ticks_a_second() {
        for hertz in [5, 24, 30, 60, 75, 144, 240] {
            assert_eq!(ticks_in_ten_seconds(&mut Clock::new(), hertz), 300, "{hertz} Hz");
        }
    }

    #[test]
    fn speed_scales_the_rate_and_stops_at_its_ends() {
        for (steps, ticks) in [(-9, 75), (1, 600), (9, 4800)] {
            let mut clock = Clock::new();
            clock.change_speed(steps);
            assert_eq!(ticks_in_ten_seconds(&mut clock, 60), ticks);
        }
    }

    #[test]
    fn a_stall_is_not_raced_through() {
        let mut clock = Clock::new();
        assert_eq!([0.0, 60.0].map(|now| clock.due(now, false)), [0, 7]);
    }
}
