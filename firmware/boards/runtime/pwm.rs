//! The backlight, the LED and the piezo.

use rp2040_hal::gpio::{DynFunction, DynPullType};
use rp2040_hal::pac;

use super::board::{Board, Led};
use super::{clock, pins};

/// A light's period in counts, which makes 1.9 kHz. Its duty is its level squared, as the eye sees it.
const LIGHT_PERIOD: u16 = 255 * 255;
/// Slows the piezo's counter so that 16 bits reach down to 30 Hz.
const PIEZO_DIVIDER: u8 = 64;

/// One of the two outputs of a PWM slice.
#[derive(Clone, Copy)]
struct Channel(u8);

impl Channel {
    fn start(self, divider: u8) {
        self.set(LIGHT_PERIOD, 0);
        // SAFETY: every divider from 1 up is valid.
        self.slice().div().write(|w| unsafe { w.int().bits(divider) });
        self.slice().csr().write(|w| w.en().set_bit());
        pins::connect(self.0, DynFunction::Pwm, DynPullType::Down);
    }

    fn slice(self) -> &'static pac::pwm::CH {
        // SAFETY: only this module touches the PWM block, and never from an interrupt.
        unsafe { &*pac::PWM::ptr() }.ch(usize::from(self.0 / 2 % 8))
    }

    fn set(self, period: u16, high: u16) {
        // SAFETY: both registers take any 16-bit count.
        unsafe {
            self.slice().top().write(|w| w.top().bits(period - 1));
            self.slice()
                .cc()
                .modify(|_, w| if self.0 & 1 == 0 { w.a().bits(high) } else { w.b().bits(high) });
        }
    }

    fn shine(self, level: u8) {
        self.set(LIGHT_PERIOD, u16::from(level) * u16::from(level));
    }
}

/// A board's lights and sound.
pub(super) struct Outputs(&'static Board);

impl Outputs {
    /// Starts dark and silent.
    pub(super) fn new(board: &'static Board) -> Self {
        let leds = match &board.led {
            Led::None => &[][..],
            Led::Single(pin) => core::slice::from_ref(pin),
            Led::Rgb(pins) => pins,
        };
        for &pin in leds.iter().chain([&board.backlight]) {
            Channel(pin).start(1);
        }
        if let Some(pin) = board.piezo {
            Channel(pin).start(PIEZO_DIVIDER);
        }
        Self(board)
    }

    pub(super) fn set_backlight(&self, level: u8) {
        Channel(self.0.backlight).shine(level);
    }

    /// A single LED shows the brightest of red, green and blue.
    pub(super) fn set_led(&self, colour: [u8; 3]) {
        match self.0.led {
            Led::None => {}
            Led::Single(pin) => Channel(pin).shine(colour.into_iter().max().unwrap_or(0)),
            Led::Rgb(pins) => pins.into_iter().zip(colour).for_each(|(pin, level)| Channel(pin).shine(level)),
        }
    }

    pub(super) fn set_tone(&self, hertz: Option<u16>) {
        let Some(piezo) = self.0.piezo.map(Channel) else { return };
        match hertz {
            Some(hertz) => {
                let period = clock::SYSTEM_HZ / u32::from(PIEZO_DIVIDER) / u32::from(hertz.max(30));
                piezo.set(period as u16, period as u16 / 2);
            }
            // New settings wait for the period's end, so a short one lets the next note start on time.
            None => piezo.set(2000, 0),
        }
    }
}
