//! Runs the handheld app on any RP2040 [`Board`](board::Board). A binary supplies `crate::BOARD`.

mod battery;
pub(crate) mod board;
mod buttons;
mod clock;
mod fault;
mod flash;
mod main_loop;
mod panel;
mod pins;
mod pwm;

use defmt_rtt as _;
use rp2040_hal::fugit::MicrosDurationU32;
use rp2040_hal::{Sio, Timer, Watchdog, clocks, gpio, pac};

use board::Board;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// `tinyfauna flash` looks for this in an image, so as not to put it on the wrong board.
const BANNER: &str = concat!("tinyfauna firmware for ", env!("CARGO_BIN_NAME"), ",");

const CRYSTAL_HZ: u32 = 12_000_000;

/// Longer than a frame that erases both save sectors, at up to 400 ms each.
const WATCHDOG_MICROS: u32 = 2_000_000;

/// The board's settings stay data in the image, where tests can spoil them to prove the emulator strict.
fn board() -> &'static Board {
    core::hint::black_box(&crate::BOARD)
}

#[rp2040_hal::entry]
fn main() -> ! {
    let (Some(mut chip), Some(core)) = (pac::Peripherals::take(), pac::CorePeripherals::take()) else {
        unreachable!("the peripherals are taken once")
    };
    defmt::info!("{=str} {=str}", core::hint::black_box(BANNER), env!("CARGO_PKG_VERSION"));
    if chip.WATCHDOG.reason().read().timer().bit_is_set() {
        defmt::warn!("restarted by the watchdog, or by the bootloader");
    }

    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let resets = &mut chip.RESETS;
    let (xosc, system, usb) = (chip.XOSC, chip.PLL_SYS, chip.PLL_USB);
    let Ok(clocks) =
        clocks::init_clocks_and_plls(CRYSTAL_HZ, xosc, chip.CLOCKS, system, usb, resets, &mut watchdog)
    else {
        panic!("the clocks did not start")
    };
    watchdog.pause_on_debug(true);
    watchdog.start(MicrosDurationU32::from_ticks(WATCHDOG_MICROS));

    // These take their blocks out of reset. The drivers then reach them by pin number.
    Timer::new(chip.TIMER, resets, &clocks);
    gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    resets.reset().modify(|_, w| w.spi0().set_bit().spi1().set_bit().dma().set_bit().pwm().set_bit());
    resets.reset().modify(|_, w| w.spi0().clear_bit().spi1().clear_bit().dma().clear_bit().pwm().clear_bit());
    while {
        let done = resets.reset_done().read();
        !(done.spi0().bit() && done.spi1().bit() && done.dma().bit() && done.pwm().bit())
    } {}

    let battery = board().battery.as_ref().map(|pins| battery::Battery::new(pins, chip.ADC, resets));
    buttons::start(&board().buttons);
    clock::start(core.SYST);
    main_loop::run(board(), &watchdog, battery, &chip.ROSC)
}
