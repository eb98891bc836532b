//! Firmware for the TinyCircuits Thumby Color.
#![no_std]
#![no_main]

mod runtime;

use runtime::board::{BatteryPins, Board, ButtonPins, Led, PanelPins, PanelSettings, Sound};

static BOARD: Board = Board {
    world_kib: 384,
    panel_pins: PanelPins { sck: 18, mosi: 19, cs: 17, dc: 16, reset: 4 },
    panel: PanelSettings::GC9107,
    backlight: 7,
    tearing: None,
    // X is the right bumper, and Y, which pauses, is the menu button.
    buttons: ButtonPins { up: 1, down: 3, left: 0, right: 2, a: 21, b: 25, x: 22, y: 26 },
    led: Led::RgbLitLow([11, 10, 12]),
    sound: Sound::Speaker { signal: 23, enable: 20 },
    battery: Some(BatteryPins { level: 29, divider: 2, range_mv: [2900, 3700], charging: 24, usb: None }),
};
