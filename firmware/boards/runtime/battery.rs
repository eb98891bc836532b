//! The battery's level.

use rp2040_hal::adc::{Adc, AdcPin};
use rp2040_hal::gpio::{DynFunction, DynPullType};
use rp2040_hal::pac;

use super::board::BatteryPins;
use super::pins::{self, AnyPin};

const REFERENCE_MV: u32 = 3300;
const FULL_SCALE: u32 = 4096;
const SAMPLES: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Charge {
    pub(super) percent: u8,
    pub(super) is_charging: bool,
}

pub(super) struct Battery {
    pins: &'static BatteryPins,
    adc: Adc,
    level: AdcPin<AnyPin>,
}

impl Battery {
    pub(super) fn new(pins: &'static BatteryPins, adc: pac::ADC, resets: &mut pac::RESETS) -> Self {
        pins::input(pins.charging, DynPullType::Up);
        let Ok(level) = AdcPin::new(pins::connect(pins.level, DynFunction::Null, DynPullType::None)) else {
            panic!("GPIO {} has no ADC", pins.level)
        };
        Self { pins, adc: Adc::new(adc, resets), level }
    }

    /// The mean of several samples, or nothing if a conversion failed.
    pub(super) fn read(&mut self) -> Option<Charge> {
        let BatteryPins { divider, empty_mv, full_mv, charging, .. } = *self.pins;
        let mut sum = 0;
        for _ in 0..SAMPLES {
            sum += u32::from(self.adc.read(&mut self.level).ok()?);
        }
        let millivolts = sum / SAMPLES * REFERENCE_MV * divider / FULL_SCALE;
        let percent = (millivolts.clamp(empty_mv, full_mv) - empty_mv) * 100 / (full_mv - empty_mv);
        Some(Charge { percent: percent as u8, is_charging: pins::is_low(charging) })
    }
}
