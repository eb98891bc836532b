//! The loop that every board runs: tick, start the frame on its way to the panel, sleep.

use super::hal::{Watchdog, pac};
use tinyfauna_core::Hasher;
use tinyfauna_firmware::{App, Buttons, Input, Output, Session};

use super::battery::{Battery, Charge};
use super::board::Board;
use super::panel::SCREEN;
use super::pwm::Outputs;
use super::screen::{BoardApp, Screen};
use super::watchdog::{allow, fed_during, renew};
use super::{buttons, chip, clock, flash};

type Memory = &'static mut [u32];

const FRAMES_A_SECOND: u32 = 30;
const FRAME_MICROS: u32 = 1_000_000 / FRAMES_A_SECOND;
/// A wait for the panel's scan can put the loop this far behind for a while, at no cost to its pace.
const SLACK_MICROS: u32 = FRAME_MICROS / 2;

// The world would overflow the stack on its way to anywhere else.
static mut WORLD: [u32; crate::BOARD.world_kib * 256] = [0; _];

/// Out of line, so that the stack it takes is given back.
///
/// # Safety
///
/// It may be called only once.
#[inline(never)]
unsafe fn make_app() -> BoardApp {
    let world = &raw mut WORLD;
    // SAFETY: nothing else names this static.
    App::new(unsafe { &mut *world }, flash::pack(), &mut flash::storage())
}

/// What the app is told besides the buttons. Changes are logged, so that a log is enough to repeat a run.
struct Senses<'a> {
    battery: Option<Battery>,
    oscillator: &'a pac::ROSC,
    frames: u32,
    buttons: Buttons,
    charge: Option<Charge>,
    entropy: Option<u32>,
}

impl Senses<'_> {
    /// `work` is the last frame's, in microseconds.
    fn read(&mut self, work: u32) -> Input {
        let (hits, accesses) = flash::take_cache_counts();
        if defmt_rtt::in_blocking_mode() {
            log_load(work, hits, accesses);
        }
        let buttons = buttons::take();
        if buttons != self.buttons {
            self.buttons = buttons;
            defmt::info!("frame {=u32} buttons {=u8:02x}", self.frames, buttons.bits());
        }
        if self.entropy.is_none() && !buttons.is_empty() {
            let entropy = *self.entropy.insert(gather_entropy(self.oscillator));
            defmt::info!("entropy {=u32:08x}", entropy);
        }
        if self.frames.is_multiple_of(FRAMES_A_SECOND)
            && let Some(charge) = self.battery.as_mut().and_then(Battery::read)
            && self.charge.replace(charge) != Some(charge)
        {
            defmt::info!("battery {=u8} charging {=bool}", charge.percent, charge.is_charging);
        }
        self.frames = self.frames.wrapping_add(1);

        let input = Input::new(buttons).with_bootloader(true).with_entropy(self.entropy.unwrap_or(0));
        let input = input.with_frame_micros(work).with_cache(hits, accesses);
        self.charge.map_or(input, |charge| input.with_battery(charge.percent, charge.is_charging))
    }
}

/// The ring oscillator's bits lean one way, so many are mixed, with the time of the first press.
fn gather_entropy(oscillator: &pac::ROSC) -> u32 {
    let mut hasher = Hasher::new();
    hasher.write(clock::micros());
    for _ in 0..128 {
        hasher.write(oscillator.randombit().read().bits() & 1);
        cortex_m::asm::delay(50);
    }
    hasher.finish()
}

pub(super) fn run(
    board: &'static Board,
    watchdog: &Watchdog,
    battery: Option<Battery>,
    oscillator: &pac::ROSC,
) -> ! {
    let outputs = Outputs::new(board);
    // The app stays in this frame. On its way to a static, it would take its size in stack as well.
    // SAFETY: this function is entered once and never returns.
    let (app, mut screen) = unsafe { (&mut make_app(), Screen::new(board)) };
    app.set_screen_size(SCREEN);
    app.set_watchdog(allow);
    let mut senses =
        Senses { battery, oscillator, frames: 0, buttons: Buttons::NONE, charge: None, entropy: None };

    let (mut due, mut work, mut has_picture) = (clock::micros(), 0, false);
    loop {
        watchdog.feed();
        let start = clock::micros();
        let output = fed_during(|| update(app, senses.read(work)));
        outputs.set_tone(output.tone());
        outputs.set_led(output.led());

        let updating = clock::since(start);
        screen.finish();
        // Core 1 paints one frame during the update of the next.
        let overlapped = updating.max(chip::second_core::take_micros());
        if output.bootloader() {
            defmt::info!("entering the bootloader");
            watchdog.disable();
            chip::enter_bootloader();
        }
        // Until a whole frame has been sent, the panel holds noise.
        outputs.set_backlight(if has_picture { output.backlight() } else { 0 });
        let start = clock::micros();
        let waited = draw(app, &mut screen);
        (work, has_picture) = (overlapped + clock::since(start) - waited, true);

        // More lost time than the slack is not made up, as the game would lurch.
        due = due.wrapping_add(FRAME_MICROS);
        if clock::has_reached(due.wrapping_add(SLACK_MICROS)) {
            due = clock::micros();
        }
        clock::sleep_until(|| clock::has_reached(due));
    }
}

// The rest stay out of line because the emulator finds and times them by name.

#[inline(never)]
fn update(app: &mut BoardApp, input: Input) -> Output {
    app.update(input, &mut flash::storage(), |session, _| {
        renew();
        if session.now() == 1 {
            defmt::info!("seed {=u32}", session.seed());
        }
        // A hash costs a sixth of a tick. A reader shows itself by asking the log to block, which it never does.
        if defmt_rtt::in_blocking_mode() {
            log_hash(session);
        }
    })
}

#[inline(never)]
fn log_hash(session: &Session<Memory>) {
    defmt::info!("tick {=u32} hash {=u32:08x}", session.now(), session.hash());
}

#[inline(never)]
fn log_load(work: u32, hits: u32, accesses: u32) {
    defmt::info!("work {=u32} hits {=u32} of {=u32}", work, hits, accesses);
}

#[inline(never)]
fn draw(app: &BoardApp, screen: &mut Screen) -> u32 {
    screen.show(app)
}
