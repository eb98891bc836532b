use crate::Buttons;

/// What the machine tells the [`App`](crate::App) each frame.
///
/// ```
/// use tinyfauna_firmware::{Button, Input};
///
/// let input = Input::new(Button::A.into()).with_battery(80, false).with_entropy(0x5EED);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub(super) buttons: Buttons,
    pub(super) entropy: u32,
    pub(super) battery: Option<Battery>,
    pub(super) frame_micros: u32,
    /// The flash cache's hits in each thousand accesses.
    pub(super) cache_hits: Option<u16>,
    pub(super) bootloader: bool,
    pub(super) lacks_backlight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Battery {
    pub(super) percent: u8,
    pub(super) is_charging: bool,
}

impl Battery {
    pub(super) fn is_low(self) -> bool {
        self.percent < 15 && !self.is_charging
    }
}

impl Input {
    /// The buttons that are down, on a machine with no battery and no bootloader.
    pub const fn new(buttons: Buttons) -> Self {
        Self {
            buttons,
            entropy: 0,
            battery: None,
            frame_micros: 0,
            cache_hits: None,
            bootloader: false,
            lacks_backlight: false,
        }
    }

    /// Random bits, from which seeds are drawn. They are read once, in the frame of the first press.
    #[must_use]
    pub const fn with_entropy(self, entropy: u32) -> Self {
        Self { entropy, ..self }
    }

    /// The battery's charge, from 0 to 100.
    #[must_use]
    pub const fn with_battery(self, percent: u8, is_charging: bool) -> Self {
        Self {
            battery: Some(Battery { percent: if percent > 100 { 100 } else { percent }, is_charging }),
            ..self
        }
    }

    /// How long the last frame's work took, for the frame-time overlay.
    #[must_use]
    pub const fn with_frame_micros(self, frame_micros: u32) -> Self {
        Self { frame_micros, ..self }
    }

    /// The flash cache's hits and accesses in the last frame, for the frame-time overlay.
    #[must_use]
    pub const fn with_cache(self, hits: u32, accesses: u32) -> Self {
        let hits = if hits > accesses { accesses } else { hits };
        // Ten spare bits make room to multiply by a thousand.
        let shift = 10_u32.saturating_sub(accesses.leading_zeros());
        let cache_hits = match ((hits >> shift) * 1000).checked_div(accesses >> shift) {
            Some(share) => Some(share as u16),
            None => None,
        };
        Self { cache_hits, ..self }
    }

    /// Whether the machine acts on [`Output::bootloader`], and so whether the menu offers it.
    #[must_use]
    pub const fn with_bootloader(self, bootloader: bool) -> Self {
        Self { bootloader, ..self }
    }

    /// For a machine that ignores [`Output::backlight`], whose menu then offers no brightness.
    #[must_use]
    pub const fn without_backlight(self) -> Self {
        Self { lacks_backlight: true, ..self }
    }
}

/// What the [`App`](crate::App) asks of the machine for a frame. A machine ignores what it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub(super) tone: Option<u16>,
    pub(super) led: [u8; 3],
    pub(super) backlight: u8,
    pub(super) bootloader: bool,
    pub(super) restart: Option<u32>,
    pub(super) continued: bool,
}

impl Output {
    /// The pitch to hold for this frame, in hertz.
    pub const fn tone(self) -> Option<u16> {
        self.tone
    }

    /// The LED's red, green and blue.
    pub const fn led(self) -> [u8; 3] {
        self.led
    }

    /// The backlight's level, which drops when no button has been pressed for a while.
    pub const fn backlight(self) -> u8 {
        self.backlight
    }

    /// Whether to restart into the bootloader now.
    pub const fn bootloader(self) -> bool {
        self.bootloader
    }

    /// A seed, when the player has asked to start again in a session that came through
    /// [`App::play`](crate::App::play). Only the caller has that scene, so it makes the new session.
    pub const fn restart(self) -> Option<u32> {
        self.restart
    }

    /// Whether the player has just chosen to go on with a saved game, which the session has been brought to.
    pub const fn continued(self) -> bool {
        self.continued
    }
}
