//! Shows a panic or a hard fault on the screen, since most owners have no debug probe.

use core::panic::PanicInfo;
use core::sync::atomic::{AtomicU8, Ordering};

use cortex_m::peripheral::SCB;
use cortex_m_rt::{ExceptionFrame, exception};
use rp2040_hal::{Watchdog, pac};

use super::panel::Panel;
use super::pwm::Outputs;
use super::{buttons, clock, main_loop};

/// How long the buttons are ignored, so that a player in mid-game does not dismiss the screen unread.
const READING_MICROS: u32 = 1_000_000;
const BOUNCE_MICROS: u32 = 50_000;

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    static DEPTH: AtomicU8 = AtomicU8::new(0);

    cortex_m::interrupt::disable();
    // SAFETY: interrupts are off and the main loop never resumes, so everything it owned is free.
    let (watchdog, frame) = unsafe { (Watchdog::new(pac::WATCHDOG::steal()), main_loop::steal_frame()) };
    watchdog.disable();
    let depth = DEPTH.load(Ordering::Relaxed);
    DEPTH.store(depth.saturating_add(1), Ordering::Relaxed);
    match depth {
        0 => defmt::error!("{}", defmt::Display2Format(info)),
        // The logger may be what panicked.
        1 => {}
        // So may the screen. The log has the cause.
        _ => loop {
            cortex_m::asm::wfi();
        },
    }

    let outputs = Outputs::new(super::board());
    let mut panel = Panel::new(super::board(), frame);
    tinyfauna_firmware::draw_panic(panel.frame(), info);
    panel.send();
    panel.finish();
    outputs.set_backlight(200);
    outputs.set_led([120, 0, 0]);

    clock::sleep(READING_MICROS);
    wait_for_release();
    clock::sleep_until(|| !buttons::read().is_empty());
    // The boot ROM looks at a button after every reset, and on a PicoSystem that is X.
    wait_for_release();
    SCB::sys_reset()
}

/// Returns once every button is up and has stopped bouncing.
fn wait_for_release() {
    while !buttons::read().is_empty() {
        clock::sleep_until(|| buttons::read().is_empty());
        clock::sleep(BOUNCE_MICROS);
    }
}

#[exception]
unsafe fn HardFault(state: &ExceptionFrame) -> ! {
    panic!("hard fault at {:#010x}", state.pc())
}
