//! What tells one board from another. Pins are GPIO numbers.

/// An RP2040 with a 12 MHz crystal, a 240x240 ST7789 panel and eight buttons.
pub(crate) struct Board {
    pub(crate) panel_pins: PanelPins,
    pub(crate) panel: PanelSettings,
    /// Active high.
    pub(crate) backlight: u8,
    /// The panel's tearing signal, where it is wired.
    pub(crate) tearing: Option<u8>,
    pub(crate) buttons: ButtonPins,
    pub(crate) led: Led,
    /// It must not share a PWM slice with a light, as it changes the slice's frequency.
    pub(crate) piezo: Option<u8>,
    pub(crate) battery: Option<BatteryPins>,
}

/// `sck` and `mosi` choose the SPI controller. The emulator's tests patch this layout in an image.
#[repr(C)]
pub(crate) struct PanelPins {
    pub(crate) sck: u8,
    pub(crate) mosi: u8,
    pub(crate) cs: u8,
    pub(crate) dc: u8,
    pub(crate) reset: u8,
}

pub(crate) struct PanelSettings {
    /// Register 36: which way up the panel is.
    pub(crate) madctl: u8,
    /// Register B7.
    pub(crate) gate_control: u8,
    /// Register BB.
    pub(crate) vcom: u8,
    /// The first column and row. The panel's RAM is 240x320, so `madctl`'s MY bit needs 80 in one of them.
    pub(crate) offset: [u16; 2],
    /// From the end of reset to the first command.
    pub(crate) reset_wait_micros: u32,
}

impl PanelSettings {
    /// The controller's power-on values, and its datasheet's wait with a margin.
    pub(crate) const ST7789: Self =
        Self { madctl: 0x00, gate_control: 0x35, vcom: 0x20, offset: [0, 0], reset_wait_micros: 125_000 };
}

/// Each button shorts its pin to ground.
#[repr(C)]
pub(crate) struct ButtonPins {
    pub(crate) up: u8,
    pub(crate) down: u8,
    pub(crate) left: u8,
    pub(crate) right: u8,
    pub(crate) a: u8,
    pub(crate) b: u8,
    pub(crate) x: u8,
    pub(crate) y: u8,
}

/// Active high.
#[allow(dead_code, reason = "a board builds one variant")]
pub(crate) enum Led {
    None,
    Single(u8),
    Rgb([u8; 3]),
}

pub(crate) struct BatteryPins {
    /// An ADC pin, 26 to 29.
    pub(crate) level: u8,
    /// What the board divides the battery's voltage by.
    pub(crate) divider: u32,
    pub(crate) empty_mv: u32,
    pub(crate) full_mv: u32,
    /// Low while charging, and also while the charger has no power.
    pub(crate) charging: u8,
    /// High while plugged in. It is wired to VBUS, so driving it would short the USB supply.
    pub(crate) usb: u8,
}
