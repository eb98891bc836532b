//! The numbers that describe a species. One table gives their keys, units, ranges and defaults to the
//! scene reader, the check of compiled scenes and the tuning sliders.

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Length, Score, TICKS_PER_SECOND};
use crate::senses::Zones;

/// Compiled scenes store these by their place, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Param {
    Walk, Run, Sneak, Turn, Radius, Think, Facing, Flies, Chase, Roam,
    Damage, BiteEvery, Toughness, Commitment, Stealth, Bait,
    Green, Yellow, Red,
    View, Hearing, Memory, Notice, Night, Nose, Smell,
    Range, Den, Guards,
    Hold, Pause, Look, Left, Right, Back,
    HerdRadius, HerdSpacing,
    Hunger, Starve, Stamina, Awake, Rest, Heal, Calm, Meal, Graze, Meat, Appetite,
    Lifespan, Mature, Breed, BirthCost, Crowding, Mutation,
    PrintSpacing, PrintLifetime, PrintsKept,
    PatternRadius, PatternEvery, Dodge, Sway, SwayPeriod,
    ShotSpeed, ShotDamage, ShotEvery, ShotRange,
}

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

/// A parameter's key, with its range and default in hundredths of its unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spec {
    pub(crate) param: Param,
    #[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only the scene reader names them"))]
    pub(crate) key: &'static str,
    pub(crate) unit: Unit,
    pub(crate) least: u32,
    pub(crate) most: u32,
    pub(crate) default: u32,
}

const fn spec(param: Param, key: &'static str, unit: Unit, least: u32, most: u32, default: u32) -> Spec {
    Spec { param, key, unit, least, most, default }
}

const fn share(param: Param, key: &'static str, default: u32) -> Spec {
    spec(param, key, Unit::Share, 0, 1_00, default)
}

const fn flag(param: Param, key: &'static str) -> Spec {
    spec(param, key, Unit::Flag, 0, 1_00, 0)
}

const fn choice(param: Param, key: &'static str, words: &'static [&'static str]) -> Spec {
    spec(param, key, Unit::Choice(words), 0, (words.len() as u32 - 1) * 100, 0)
}

/// A long time, where zero means never.
const fn period(param: Param, key: &'static str, seconds: u32) -> Spec {
    spec(param, key, Unit::Seconds, 0, 2000 * 100, seconds * 100)
}

const fn pixels(param: Param, key: &'static str, most: u32, default: u32) -> Spec {
    spec(param, key, Unit::Pixels, 0, most * 100, default * 100)
}

const fn speed(param: Param, key: &'static str, default: u32) -> Spec {
    spec(param, key, Unit::Speed, 0, 450 * 100, default * 100)
}

#[expect(clippy::inconsistent_digit_grouping, reason = "the underscore is the decimal point")]
pub(crate) const SPECS: [Spec; 66] = [
    speed(Param::Walk, "walk", 24),
    speed(Param::Run, "run", 60),
    speed(Param::Sneak, "sneak", 20),
    spec(Param::Turn, "turn", Unit::TurnRate, 10_00, 5400_00, 540_00),
    spec(Param::Radius, "radius", Unit::Pixels, 1_00, 7_00, 4_00),
    spec(Param::Think, "think", Unit::Interval, 1_00, 8_00, 4_00),
    spec(Param::Facing, "facing", Unit::Bearing, 0, 360_00, 0),
    flag(Param::Flies, "flies"),
    choice(Param::Chase, "chase", &["smooth", "lead", "classic"]),
    choice(Param::Roam, "roam", &["wander", "still", "formation", "patterns"]),
    share(Param::Damage, "damage", 0),
    spec(Param::BiteEvery, "bite_every", Unit::Seconds, 10, 8_00, 80),
    share(Param::Toughness, "toughness", 0),
    share(Param::Commitment, "commitment", 15),
    share(Param::Stealth, "stealth", 55),
    flag(Param::Bait, "bait"),
    pixels(Param::Green, "zones.green", 1024, 96),
    pixels(Param::Yellow, "zones.yellow", 1024, 48),
    pixels(Param::Red, "zones.red", 1024, 14),
    spec(Param::View, "senses.view", Unit::Cone, 0, 360_00, 270_00),
    pixels(Param::Hearing, "senses.hearing", 1024, 48),
    spec(Param::Memory, "senses.memory", Unit::Seconds, 30, 60_00, 4_00),
    spec(Param::Notice, "senses.notice", Unit::Seconds, 0, 5_00, 40),
    share(Param::Night, "senses.night", 50),
    pixels(Param::Nose, "senses.nose", 64, 14),
    pixels(Param::Smell, "senses.smell", 256, 80),
    pixels(Param::Range, "home.range", 4096, 0),
    flag(Param::Den, "home.den"),
    flag(Param::Guards, "home.guards"),
    spec(Param::Hold, "wander.hold", Unit::Seconds, 10, 60_00, 2_00),
    share(Param::Pause, "wander.pause", 30),
    spec(Param::Look, "wander.look", Unit::Seconds, 0, 60_00, 1_10),
    share(Param::Left, "wander.left", 40),
    share(Param::Right, "wander.right", 40),
    share(Param::Back, "wander.back", 20),
    pixels(Param::HerdRadius, "herd.radius", 256, 56),
    pixels(Param::HerdSpacing, "herd.spacing", 256, 20),
    period(Param::Hunger, "life.hunger", 0),
    period(Param::Starve, "life.starve", 120),
    period(Param::Stamina, "life.stamina", 20),
    period(Param::Awake, "life.awake", 180),
    period(Param::Rest, "life.rest", 10),
    period(Param::Heal, "life.heal", 60),
    period(Param::Calm, "life.calm", 6),
    spec(Param::Meal, "life.meal", Unit::Seconds, 10, 60_00, 2_00),
    share(Param::Graze, "life.graze", 30),
    share(Param::Meat, "life.meat", 60),
    share(Param::Appetite, "life.appetite", 30),
    period(Param::Lifespan, "life.lifespan", 0),
    period(Param::Mature, "life.mature", 20),
    period(Param::Breed, "life.breed", 0),
    share(Param::BirthCost, "life.birth_cost", 30),
    spec(Param::Crowding, "life.crowding", Unit::Count, 0, 100_00, 0),
    share(Param::Mutation, "life.mutation", 5),
    pixels(Param::PrintSpacing, "prints.spacing", 30, 0),
    spec(Param::PrintLifetime, "prints.lifetime", Unit::Seconds, 10, 600_00, 15_00),
    spec(Param::PrintsKept, "prints.keep", Unit::Count, 0, 65535_00, 0),
    pixels(Param::PatternRadius, "patterns.radius", 1024, 50),
    period(Param::PatternEvery, "patterns.every", 8),
    share(Param::Dodge, "patterns.dodge", 0),
    pixels(Param::Sway, "formation.sway", 256, 16),
    period(Param::SwayPeriod, "formation.period", 6),
    speed(Param::ShotSpeed, "shots.speed", 0),
    share(Param::ShotDamage, "shots.damage", 25),
    spec(Param::ShotEvery, "shots.every", Unit::Seconds, 10, 8_00, 1_00),
    spec(Param::ShotRange, "shots.range", Unit::Pixels, 1_00, 1024_00, 200_00),
];

/// The values of [`Param::Chase`], after smooth.
pub(crate) const LEADS: u16 = 1;
pub(crate) const CLASSIC: u16 = 2;
/// The values of [`Param::Roam`], after wandering.
pub(crate) const STILL: u16 = 1;
pub(crate) const FORMATION: u16 = 2;
pub(crate) const PATTERNS: u16 = 3;

/// The least and the most that is stored for each parameter.
const BOUNDS: [(u16, u16); SPECS.len()] = {
    let (mut bounds, mut index) = ([(0, 0); SPECS.len()], 0);
    while index < SPECS.len() {
        let spec = &SPECS[index];
        assert!(spec.param as usize == index);
        bounds[index] = (spec.unit.store(spec.least), spec.unit.store(spec.most));
        index += 1;
    }
    bounds
};

/// A value for every parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Values([[u16; 6]; SPECS.len() / 6]);

impl Values {
    pub(crate) const DEFAULT: Self = {
        let (mut values, mut index) = (Self([[0; 6]; SPECS.len() / 6]), 0);
        while index < SPECS.len() {
            values.0.as_flattened_mut()[index] = SPECS[index].unit.store(SPECS[index].default);
            index += 1;
        }
        values
    };

    /// Sets a parameter by its number, unless there is no such one or the value is out of its range.
    pub(crate) fn set(&mut self, number: usize, value: u16) -> bool {
        let fits = BOUNDS.get(number).is_some_and(|&(least, most)| (least..=most).contains(&value))
            && (number != Param::Think as usize || value.is_power_of_two());
        if fits {
            self.0.as_flattened_mut()[number] = value;
        }
        fits
    }

    #[inline(always)]
    pub(crate) fn get(&self, param: Param) -> u16 {
        self.0.as_flattened()[param as usize]
    }

    #[inline(always)]
    pub(crate) fn has(&self, param: Param) -> bool {
        self.get(param) != 0
    }

    #[inline(always)]
    pub(crate) fn share(&self, param: Param) -> Score {
        Score::from_bits(self.get(param))
    }

    #[inline(always)]
    pub(crate) fn pixels(&self, param: Param) -> Length {
        Length::from_bits(i32::from(self.get(param)) << 8)
    }

    #[inline(always)]
    pub(crate) fn speed(&self, param: Param) -> Length {
        Length::from_bits(self.get(param).into())
    }

    #[inline(always)]
    pub(crate) fn angle(&self, param: Param) -> Angle {
        Angle::from_bits(self.get(param))
    }

    pub(crate) fn is_armed(&self) -> bool {
        self.has(Param::Damage) || self.has(Param::ShotSpeed)
    }

    pub(crate) fn facing(&self) -> Option<Angle> {
        self.get(Param::Facing).checked_sub(1).map(|degrees| Angle::from_degrees(degrees.into()))
    }

    pub(crate) fn zones(&self) -> Zones {
        Zones::new(self.pixels(Param::Green), self.pixels(Param::Yellow), self.pixels(Param::Red))
    }
}
