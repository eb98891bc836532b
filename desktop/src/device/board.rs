//! The boards that there is firmware for.

use std::fmt;

/// A supported board. Its name is also that of its binary in the firmware crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Board {
    /// Pimoroni PicoSystem
    Picosystem,
    /// Raspberry Pi Pico on a Waveshare Pico-LCD-1.3
    PicoLcd,
}

impl Board {
    /// Every board.
    pub const ALL: &[Self] = &[Self::Picosystem, Self::PicoLcd];

    /// The name that `--board` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Picosystem => "picosystem",
            Self::PicoLcd => "pico-lcd",
        }
    }

    pub(super) fn how_to_enter_bootloader(self) -> &'static str {
        match self {
            Self::Picosystem => "plug it in and switch it off, then hold X and switch it on",
            Self::PicoLcd => "unplug it, then hold BOOTSEL and plug it in",
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
