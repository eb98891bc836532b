//! The battery's level.

use super::hal::adc::{Adc, AdcPin};
use super::hal::gpio::DynPullType;
use super::hal::pac;

use super::board::BatteryPins;
use super::pins::{self, AnyPin};

const REFERENCE_MV: u32 = 3300;
const FULL_SCALE: u32 = 4096;
const SAMPLES: u32 = 16;
/// Near full charge the charger works in pulses, so each counts for this many readings.
const HOLD_READINGS: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Charge {
    pub(super) percent: u8,
    pub(super) is_charging: bool,
}

pub(super) struct Battery {
    pins: &'static BatteryPins,
    adc: Adc,
    level: AdcPin<AnyPin>,
    /// Readings since the charger was last at work, unless it has been unplugged since.
    rested_for: Option<u8>,
}

impl Battery {
    pub(super) fn new(pins: &'static BatteryPins, adc: pac::ADC, resets: &mut pac::RESETS) -> Self {
        pins::input(pins.charging, DynPullType::Up);
        if let Some(usb) = pins.usb {
            pins::input(usb, DynPullType::Down);
        }
        // What the line did before it had its pull-up is not the charger's work.
        pins::take_fall(pins.charging);
        // An RP2350's pad with no function stays isolated, and keeps the pull-down that it had at power-on.
        // That would load the divider.
        let Ok(level) = AdcPin::new(pins::input(pins.level, DynPullType::None)) else {
            panic!("GPIO {} has no ADC", pins.level)
        };
        Self { pins, adc: Adc::new(adc, resets), level, rested_for: None }
    }

    /// The mean of several samples, or nothing if a conversion failed. Call it once a second.
    pub(super) fn read(&mut self) -> Option<Charge> {
        let BatteryPins { divider, range_mv: [empty_mv, full_mv], .. } = *self.pins;
        let mut sum = 0;
        for _ in 0..SAMPLES {
            sum += u32::from(self.adc.read(&mut self.level).ok()?);
        }
        let millivolts = sum / SAMPLES * REFERENCE_MV * divider / FULL_SCALE;
        let percent = (millivolts.clamp(empty_mv, full_mv) - empty_mv) * 100 / (full_mv - empty_mv);
        Some(Charge { percent: percent as u8, is_charging: self.is_charging() })
    }

    fn is_charging(&mut self) -> bool {
        let has_worked = pins::take_fall(self.pins.charging) | pins::is_low(self.pins.charging);
        self.rested_for = if self.pins.usb.is_some_and(pins::is_low) {
            None
        } else if has_worked {
            Some(0)
        } else {
            self.rested_for.map(|readings| readings.saturating_add(1))
        };
        self.rested_for.is_some_and(|readings| readings < HOLD_READINGS)
    }
}
