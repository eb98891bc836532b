//! The microcontrollers that boards are built on.

use std::fmt;

/// A board's microcontroller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chip {
    /// A Cortex-M0+ with 264 KiB of RAM.
    Rp2040,
    /// A Cortex-M33 with 520 KiB of RAM.
    Rp2350,
}

impl Chip {
    pub(super) const ALL: [Self; 2] = [Self::Rp2040, Self::Rp2350];

    /// The firmware crate's feature for it.
    pub(super) fn feature(self) -> &'static str {
        match self {
            Self::Rp2040 => "rp2040",
            Self::Rp2350 => "rp2350",
        }
    }

    pub(super) fn rust_target(self) -> &'static str {
        match self {
            Self::Rp2040 => "thumbv6m-none-eabi",
            Self::Rp2350 => "thumbv8m.main-none-eabihf",
        }
    }

    /// The name of its bootloader's drive, which is also the `Board-ID` in that drive's `INFO_UF2.TXT`.
    pub(crate) fn drive(self) -> &'static str {
        match self {
            Self::Rp2040 => "RPI-RP2",
            Self::Rp2350 => "RP2350",
        }
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.feature().to_uppercase())
    }
}
