//! The boards that there is firmware for.

use std::fmt;

use tinyfauna_core::world::Scene;
use tinyfauna_firmware::{ScreenSize, pack};

use super::Chip;

/// A supported board. Its name is also that of its binary in the firmware crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Board {
    /// Pimoroni PicoSystem
    Picosystem,
    /// Raspberry Pi Pico on a Waveshare Pico-LCD-1.3
    PicoLcd,
    /// Raspberry Pi Pico 2 on a Waveshare Pico-LCD-1.3
    Pico2Lcd,
    /// TinyCircuits Thumby Color
    ThumbyColor,
}

impl Board {
    /// Every board.
    pub const ALL: &[Self] = &[Self::Picosystem, Self::PicoLcd, Self::Pico2Lcd, Self::ThumbyColor];

    /// The name that `--board` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Picosystem => "picosystem",
            Self::PicoLcd => "pico-lcd",
            Self::Pico2Lcd => "pico2-lcd",
            Self::ThumbyColor => "thumby-color",
        }
    }

    /// What its firmware is called as a file.
    pub(crate) fn firmware_file(self) -> String {
        format!("tinyfauna-{self}.uf2")
    }

    /// Its microcontroller.
    pub fn chip(self) -> Chip {
        match self {
            Self::Picosystem | Self::PicoLcd => Chip::Rp2040,
            Self::Pico2Lcd | Self::ThumbyColor => Chip::Rp2350,
        }
    }

    /// The size of its panel.
    pub fn screen(self) -> ScreenSize {
        match self {
            Self::Picosystem | Self::PicoLcd | Self::Pico2Lcd => ScreenSize::STANDARD,
            Self::ThumbyColor => ScreenSize::MIN,
        }
    }

    /// The 32-bit words that its firmware has for a world.
    pub fn world_words(self) -> usize {
        let kib = match self {
            Self::Picosystem | Self::PicoLcd => 140,
            Self::Pico2Lcd | Self::ThumbyColor => 384,
        };
        kib * 256
    }

    pub(crate) fn has_room(self, scene: Scene<'_>) -> bool {
        pack::fits(scene, self.world_words()).is_ok()
    }

    /// The 32-bit words for a world that every board has.
    pub fn least_world_words() -> usize {
        Self::ALL.iter().map(|board| board.world_words()).min().expect("there are boards")
    }

    pub(crate) fn how_to_enter_bootloader(self) -> &'static str {
        match self {
            Self::Picosystem => "plug it in and switch it off, then hold X and switch it on",
            Self::PicoLcd | Self::Pico2Lcd => "unplug it, then hold BOOTSEL and plug it in",
            Self::ThumbyColor => "plug it in and switch it off, then hold down on the pad and switch it on",
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
