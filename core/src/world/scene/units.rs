//! The units of a species' numbers: how each is written, stored and read by the tick.

use crate::math::{Angle, Length, Score, TICKS_PER_SECOND, Ticks};

/// What a designer writes, and so how it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// Pixels a second, as the bits of a `Length` a tick.
    Speed,
    Pixels,
    /// Degrees a second, as the bits of an `Angle` a tick.
    TurnRate,
    /// Degrees from side to side, as the bits of half that `Angle`.
    Cone,
    /// Whole degrees, plus one; zero for any.
    Bearing,
    /// Seconds, as ticks.
    Seconds,
    /// Ticks: a power of two.
    Interval,
    /// 0 to 1, as the bits of a `Score`.
    Share,
    Count,
    Flag,
    /// One of some words, as its place among them.
    Choice(&'static [&'static str]),
}

impl Unit {
    /// What is stored for one of the designer's units, as a fraction.
    pub(crate) const fn scale(self) -> (u32, u32) {
        const TICKS: u32 = TICKS_PER_SECOND as u32;
        match self {
            Self::Speed => (256, TICKS),
            Self::TurnRate => (65536, 360 * TICKS),
            Self::Cone => (32768, 360),
            Self::Seconds => (TICKS, 1),
            Self::Share => (32768, 1),
            _ => (1, 1),
        }
    }

    /// What is stored for a number of hundredths of the unit.
    pub(crate) const fn store(self, hundredths: u32) -> u16 {
        let (times, over) = self.scale();
        ((hundredths as u64 * times as u64 + 50 * over as u64) / (100 * over as u64)) as u16
    }
}

/// How a chaser closes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Chase {
    Smooth,
    Lead,
    Classic,
}

/// What a creature does when nothing presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Roam {
    Wander,
    Still,
    Formation,
    Patterns,
}

/// Ties a unit to the type that the tick reads its numbers as.
pub(crate) trait Reading {
    type Value;
    const UNIT: Unit;

    fn read(stored: u16) -> Self::Value;
}

macro_rules! readings {
    ($($name:ident: $value:ty = $unit:expr, $read:expr;)*) => {$(
        pub(crate) struct $name;

        impl Reading for $name {
            type Value = $value;
            const UNIT: Unit = $unit;

            #[inline]
            fn read(stored: u16) -> $value {
                $read(stored)
            }
        }
    )*};
}

readings! {
    Speed: Length = Unit::Speed, |bits: u16| Length::from_bits(bits.into());
    Pixels: Length = Unit::Pixels, |pixels: u16| Length::from_bits(i32::from(pixels) << 8);
    TurnRate: Angle = Unit::TurnRate, Angle::from_bits;
    Cone: Angle = Unit::Cone, Angle::from_bits;
    Bearing: Option<Angle> = Unit::Bearing,
        |stored: u16| stored.checked_sub(1).map(|degrees| Angle::from_degrees(degrees.into()));
    Seconds: Ticks = Unit::Seconds, Ticks::new;
    Interval: Ticks = Unit::Interval, Ticks::new;
    Share: Score = Unit::Share, Score::from_bits;
    Count: u16 = Unit::Count, u16::from;
    Flag: bool = Unit::Flag, |stored: u16| stored != 0;
    Chasing: Chase = Unit::Choice(<Chase as strum::VariantNames>::VARIANTS),
        |place: u16| Chase::from_repr(place.into()).unwrap_or(Chase::Smooth);
    Roaming: Roam = Unit::Choice(<Roam as strum::VariantNames>::VARIANTS),
        |place: u16| Roam::from_repr(place.into()).unwrap_or(Roam::Wander);
}
