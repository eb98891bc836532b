//! The loop that every board runs: tick while the last frame is sent, draw, send, sleep.

use core::mem::MaybeUninit;

use rp2040_hal::{Watchdog, pac, rom_data};
use tinyfauna_core::Hasher;
use tinyfauna_firmware::{App, BOARD_WORDS, Buttons, Frame, Input, Output, Session};

use super::battery::{Battery, Charge};
use super::board::Board;
use super::panel::Panel;
use super::pwm::Outputs;
use super::{buttons, clock, flash};

type Memory = &'static mut [u32];

const FRAMES_A_SECOND: u32 = 30;
const FRAME_MICROS: u32 = 1_000_000 / FRAMES_A_SECOND;

// The first two would overflow the stack on their way to anywhere else.
static mut FRAME: Frame = Frame::new();
static mut WORLD: [u32; BOARD_WORDS] = [0; BOARD_WORDS];
static mut APP: MaybeUninit<App<'static, Memory>> = MaybeUninit::uninit();

/// # Safety
///
/// Whoever had the frame before must never use it again.
pub(super) unsafe fn steal_frame() -> &'static mut Frame {
    let frame = &raw mut FRAME;
    // SAFETY: the caller's promise.
    unsafe { &mut *frame }
}

/// Out of line, so that the stack it takes is given back.
///
/// # Safety
///
/// It may be called only once.
#[inline(never)]
unsafe fn make_app() -> &'static mut App<'static, Memory> {
    let (app, world) = (&raw mut APP, &raw mut WORLD);
    // SAFETY: nothing else names these statics.
    unsafe { (*app).write(App::new(&mut *world, flash::pack(), &mut flash::Saves)) }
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
    fn read(&mut self) -> Input {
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
    // SAFETY: this function is entered once and never returns.
    let (frame, app) = unsafe { (steal_frame(), make_app()) };
    let outputs = Outputs::new(board);
    let mut panel = Panel::new(board, frame);
    let mut senses =
        Senses { battery, oscillator, frames: 0, buttons: Buttons::NONE, charge: None, entropy: None };

    let (mut due, mut work, mut has_picture) = (clock::micros(), 0, false);
    loop {
        watchdog.feed();
        let start = clock::micros();
        let output = update(app, senses.read().with_frame_micros(work));
        outputs.set_tone(output.tone());
        outputs.set_led(output.led());

        let frame = panel.frame();
        if output.bootloader() {
            defmt::info!("entering the bootloader");
            watchdog.disable();
            rom_data::reset_to_usb_boot(0, 0);
        }
        // Until a whole frame has been sent, the panel holds noise.
        outputs.set_backlight(if has_picture { output.backlight() } else { 0 });
        draw(app, frame);
        work = clock::micros().wrapping_sub(start);

        // Time lost to a late frame is not made up, as the game would lurch.
        due = due.wrapping_add(FRAME_MICROS);
        if clock::has_reached(due) {
            due = clock::micros();
        }
        panel.wait_for_refresh(due);
        panel.send();
        has_picture = true;
        clock::sleep_until(|| clock::has_reached(due));
    }
}

// The next three stay out of line because the emulator finds and times them by name.

#[inline(never)]
fn update(app: &mut App<'static, Memory>, input: Input) -> Output {
    app.update(input, &mut flash::Saves, |session, _| log_tick(session))
}

#[inline(never)]
fn log_tick(session: &Session<Memory>) {
    if session.now() == 1 {
        defmt::info!("seed {=u32}", session.seed());
    }
    defmt::info!("tick {=u32} hash {=u32:08x}", session.now(), session.hash());
}

#[inline(never)]
fn draw(app: &App<'static, Memory>, frame: &mut Frame) {
    app.render(frame);
}
