//! Time, and sleeping until something is due.

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use rp2040_hal::pac;

pub(super) const SYSTEM_HZ: u32 = 125_000_000;

/// Starts an interrupt every millisecond, which samples the buttons and ends any sleep.
pub(super) fn start(mut systick: SYST) {
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(SYSTEM_HZ / 1000 - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
}

/// Microseconds since power-on. It wraps after 71 minutes.
pub(super) fn micros() -> u32 {
    // SAFETY: reading the raw counter changes nothing.
    unsafe { pac::TIMER::steal() }.timerawl().read().bits()
}

/// Whether `deadline`, which is within half an hour of now, has come.
pub(super) fn has_reached(deadline: u32) -> bool {
    micros().wrapping_sub(deadline).cast_signed() >= 0
}

/// Sleeps until `is_done`, asking again after every interrupt. With interrupts off, as in a panic, it spins.
pub(super) fn sleep_until(mut is_done: impl FnMut() -> bool) {
    while !is_done() {
        if cortex_m::register::primask::read().is_active() {
            // Unlike WFI, this does not sleep through an interrupt that came just after the check.
            cortex_m::asm::wfe();
        } else {
            cortex_m::asm::delay(1000);
        }
    }
}

/// Sleeps for at least `duration` microseconds.
pub(super) fn sleep(duration: u32) {
    let deadline = micros().wrapping_add(duration + 1);
    sleep_until(|| has_reached(deadline));
}
