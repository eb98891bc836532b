//! Runs the handheld app on any [`Board`](board::Board). A binary supplies `crate::BOARD`.

mod battery;
pub(crate) mod board;
mod buttons;
#[cfg_attr(feature = "rp2040", path = "rp2040/mod.rs")]
#[cfg_attr(feature = "rp2350", path = "rp2350/mod.rs")]
mod chip;
mod clock;
mod controllers;
mod fault;
mod flash;
mod main_loop;
mod panel;
mod pins;
mod pwm;
mod refresh;
mod screen;
mod speaker;
mod watchdog;

use defmt_rtt as _;

use board::Board;
use chip::hal::fugit::MicrosDurationU32;
use chip::hal::{self, Sio, Watchdog, gpio, pac};
use chip::second_core;
use clock::Alarm;

/// `tinyfauna flash` looks for this in an image, so as not to put it on the wrong board.
const BANNER: &str = concat!("tinyfauna firmware for ", env!("CARGO_BIN_NAME"), ",");

const CRYSTAL_HZ: u32 = 12_000_000;

/// Longer than a frame that erases both save sectors, at up to 400 ms each. It is fed between the erases for a saved game.
const WATCHDOG_MICROS: u32 = 2_000_000;

/// The board's settings stay data in the image, where tests can spoil them to prove the emulator strict.
fn board() -> &'static Board {
    core::hint::black_box(&crate::BOARD)
}

/// Samples what must not be missed, however long a frame takes.
fn on_millisecond() {
    Alarm::Millisecond.acknowledge();
    Alarm::Millisecond.set(clock::micros().wrapping_add(1000));
    buttons::sample();
    watchdog::on_millisecond();
    board().tearing.into_iter().for_each(refresh::sample);
    second_core::wake();
    if let Some(info) = second_core::panic() {
        fault::show(info);
    }
}

#[hal::entry]
fn main() -> ! {
    let Some(mut parts) = pac::Peripherals::take() else { unreachable!("the peripherals are taken once") };
    defmt::info!("{=str} {=str}", core::hint::black_box(BANNER), env!("CARGO_PKG_VERSION"));
    if parts.WATCHDOG.reason().read().timer().bit_is_set() {
        defmt::warn!("restarted by the watchdog, or by the bootloader");
    }

    let mut watchdog = Watchdog::new(parts.WATCHDOG);
    let resets = &mut parts.RESETS;
    let sources = (parts.XOSC, parts.PLL_SYS, parts.PLL_USB);
    chip::start_clocks(sources, parts.CLOCKS, resets, &mut watchdog).expect("the clocks did not start");
    watchdog.pause_on_debug(true);
    watchdog.start(MicrosDurationU32::from_ticks(WATCHDOG_MICROS));
    // SAFETY: this function never returns, and only shares it from here on.
    unsafe { watchdog::lend(&watchdog) };

    // These take their blocks out of reset. The drivers then reach them by pin number.
    gpio::Pins::new(parts.IO_BANK0, parts.PADS_BANK0, Sio::new(parts.SIO).gpio_bank0, resets);
    resets.reset().modify(|_, w| w.spi0().set_bit().spi1().set_bit().dma().set_bit().pwm().set_bit());
    resets.reset().modify(|_, w| w.spi0().clear_bit().spi1().clear_bit().dma().clear_bit().pwm().clear_bit());
    while {
        let done = resets.reset_done().read();
        !(done.spi0().bit() && done.spi1().bit() && done.dma().bit() && done.pwm().bit())
    } {}

    let battery = board().battery.as_ref().map(|pins| battery::Battery::new(pins, parts.ADC, resets));
    buttons::start(&board().buttons);
    Alarm::Millisecond.enable();
    cortex_m::interrupt::free(|_| on_millisecond());
    second_core::start();
    main_loop::run(board(), &watchdog, battery, &parts.ROSC)
}
