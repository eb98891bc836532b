//! The backlight, the LED and the sound.

use super::hal::gpio::{DynFunction, DynPullType};
use super::hal::pac;

use super::board::{Board, Led, Sound};
use super::{clock, pins, speaker};

/// A light's period in counts, which makes 1.9 kHz. Its duty is its level squared, as the eye sees it.
const LIGHT_PERIOD: u16 = 255 * 255;
/// Slows the piezo's counter so that 16 bits reach down to 30 Hz.
const PIEZO_DIVIDER: u8 = 64;

/// One of the two outputs of a PWM slice.
#[derive(Clone, Copy)]
struct Channel(u8);

impl Channel {
    /// Connects the pin, at whatever level the channel has been set to.
    fn start(self, divider: u8) {
        // SAFETY: every divider from 1 up is valid.
        self.slice().div().write(|w| unsafe { w.int().bits(divider) });
        self.slice().csr().write(|w| w.en().set_bit());
        pins::connect(self.0, DynFunction::Pwm, DynPullType::None);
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

    fn shine_when_low(self, level: u8) {
        self.set(LIGHT_PERIOD, LIGHT_PERIOD - u16::from(level) * u16::from(level));
    }

    fn sound(self, hertz: Option<u16>) {
        match hertz {
            Some(hertz) => {
                let period = clock::SYSTEM_HZ / u32::from(PIEZO_DIVIDER) / u32::from(hertz.max(30));
                self.set(period as u16, period as u16 / 2);
            }
            // New settings wait for the period's end, so a short one lets the next note start on time.
            None => self.set(2000, 0),
        }
    }
}

/// A board's lights and sound.
pub(super) struct Outputs(&'static Board);

impl Outputs {
    /// Starts dark and silent.
    pub(super) fn new(board: &'static Board) -> Self {
        let outputs = Self(board);
        outputs.set_backlight(0);
        outputs.set_led([0; 3]);
        let leds = match &board.led {
            Led::None => &[][..],
            Led::Single(pin) => core::slice::from_ref(pin),
            Led::Rgb(pins) | Led::RgbLitLow(pins) => pins,
        };
        for &pin in leds.iter().chain([&board.backlight]) {
            Channel(pin).start(1);
        }
        match board.sound {
            Sound::None => {}
            Sound::Piezo(pin) => {
                Channel(pin).sound(None);
                Channel(pin).start(PIEZO_DIVIDER);
            }
            Sound::Speaker { signal, enable } => speaker::start(signal, enable),
        }
        outputs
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
            Led::RgbLitLow(pins) => {
                pins.into_iter().zip(colour).for_each(|(pin, level)| Channel(pin).shine_when_low(level));
            }
        }
    }

    pub(super) fn set_tone(&self, hertz: Option<u16>) {
        match self.0.sound {
            Sound::None => {}
            Sound::Piezo(pin) => Channel(pin).sound(hertz),
            Sound::Speaker { .. } => speaker::set_tone(hertz),
        }
    }
}
