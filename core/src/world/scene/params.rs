//! The numbers that describe a species. One table gives their keys, units, ranges and defaults to the
//! scene reader, the check of compiled scenes, the tuning sliders and the tick.
#![expect(clippy::inconsistent_digit_grouping, reason = "the underscore is the decimal point")]

use bytemuck::{Pod, Zeroable};

use super::units::{
    Bearing, Chasing, Cone, Count, Flag, Interval, Pixels, Reading, Roaming, Seconds, Share, Speed, TurnRate,
    Unit,
};
use crate::math::Length;
use crate::senses::Zones;

/// A parameter's key, with its range and default in hundredths of its unit.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only the scene reader names them"))]
pub(crate) struct Spec {
    pub(crate) param: Param,
    pub(crate) key: &'static str,
    pub(crate) unit: Unit,
    pub(crate) least: u32,
    pub(crate) most: u32,
    pub(crate) default: u32,
}

/// Makes [`Param`], [`SPECS`], and a method of [`Values`] that reads each in its unit's type.
macro_rules! params {
    ($($param:ident, $method:ident: $unit:ty = $key:literal, $least:literal..=$most:literal, $default:literal;)*) => {
        /// Compiled scenes store these by their place, so new ones go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Param {
            $($param,)*
        }

        pub(crate) const SPECS: [Spec; [$($key),*].len()] = [$(
            Spec { param: Param::$param, key: $key, unit: <$unit>::UNIT, least: $least, most: $most, default: $default },
        )*];

        impl Values {$(
            #[inline]
            pub(crate) fn $method(&self) -> <$unit as Reading>::Value {
                <$unit>::read(self.get(Param::$param))
            }
        )*}
    };
}

params! {
    Walk, walk: Speed = "walk", 0..=450_00, 24_00;
    Run, run: Speed = "run", 0..=450_00, 60_00;
    Sneak, sneak: Speed = "sneak", 0..=450_00, 20_00;
    Turn, turn: TurnRate = "turn", 10_00..=5400_00, 540_00;
    Radius, radius: Pixels = "radius", 1_00..=15_00, 4_00;
    Think, think: Interval = "think", 1_00..=8_00, 4_00;
    Facing, facing: Bearing = "facing", 0..=360_00, 0;
    Flies, flies: Flag = "flies", 0..=1_00, 0;
    Chase, chase: Chasing = "chase", 0..=2_00, 0;
    Roam, roam: Roaming = "roam", 0..=3_00, 0;
    Damage, damage: Share = "damage", 0..=1_00, 0;
    BiteEvery, bite_every: Seconds = "bite_every", 10..=8_00, 80;
    Toughness, toughness: Share = "toughness", 0..=1_00, 0;
    Commitment, commitment: Share = "commitment", 0..=1_00, 15;
    Stealth, stealth: Share = "stealth", 0..=1_00, 55;
    Bait, bait: Flag = "bait", 0..=1_00, 0;
    Green, green: Pixels = "zones.green", 0..=1024_00, 96_00;
    Yellow, yellow: Pixels = "zones.yellow", 0..=1024_00, 48_00;
    Red, red: Pixels = "zones.red", 0..=1024_00, 14_00;
    View, view: Cone = "senses.view", 0..=360_00, 270_00;
    Hearing, hearing: Pixels = "senses.hearing", 0..=1024_00, 48_00;
    Memory, memory: Seconds = "senses.memory", 30..=60_00, 4_00;
    Notice, notice: Seconds = "senses.notice", 0..=5_00, 40;
    Night, night: Share = "senses.night", 0..=1_00, 50;
    Nose, nose: Pixels = "senses.nose", 0..=64_00, 14_00;
    Smell, smell: Pixels = "senses.smell", 0..=256_00, 80_00;
    Range, range: Pixels = "home.range", 0..=4096_00, 0;
    Den, den: Flag = "home.den", 0..=1_00, 0;
    Guards, guards: Flag = "home.guards", 0..=1_00, 0;
    Hold, hold: Seconds = "wander.hold", 10..=60_00, 2_00;
    Pause, pause: Share = "wander.pause", 0..=1_00, 30;
    Look, look: Seconds = "wander.look", 0..=60_00, 1_10;
    Left, left: Share = "wander.left", 0..=1_00, 40;
    Right, right: Share = "wander.right", 0..=1_00, 40;
    Back, back: Share = "wander.back", 0..=1_00, 20;
    HerdRadius, herd_radius: Pixels = "herd.radius", 0..=256_00, 56_00;
    HerdSpacing, herd_spacing: Pixels = "herd.spacing", 0..=256_00, 20_00;
    Hunger, hunger: Seconds = "life.hunger", 0..=2000_00, 0;
    Starve, starve: Seconds = "life.starve", 0..=2000_00, 120_00;
    Stamina, stamina: Seconds = "life.stamina", 0..=2000_00, 20_00;
    Awake, awake: Seconds = "life.awake", 0..=2000_00, 180_00;
    Rest, rest: Seconds = "life.rest", 0..=2000_00, 10_00;
    Heal, heal: Seconds = "life.heal", 0..=2000_00, 60_00;
    Calm, calm: Seconds = "life.calm", 0..=2000_00, 6_00;
    Meal, meal: Seconds = "life.meal", 10..=60_00, 2_00;
    Graze, graze: Share = "life.graze", 0..=1_00, 30;
    Meat, meat: Share = "life.meat", 0..=1_00, 60;
    Appetite, appetite: Share = "life.appetite", 0..=1_00, 30;
    Lifespan, lifespan: Seconds = "life.lifespan", 0..=2000_00, 0;
    Mature, mature: Seconds = "life.mature", 0..=2000_00, 20_00;
    Breed, breed: Seconds = "life.breed", 0..=2000_00, 0;
    BirthCost, birth_cost: Share = "life.birth_cost", 0..=1_00, 30;
    Crowding, crowding: Count = "life.crowding", 0..=100_00, 0;
    Mutation, mutation: Share = "life.mutation", 0..=1_00, 5;
    PrintSpacing, print_spacing: Pixels = "prints.spacing", 0..=30_00, 0;
    PrintLifetime, print_lifetime: Seconds = "prints.lifetime", 10..=600_00, 15_00;
    PrintsKept, prints_kept: Count = "prints.keep", 0..=65535_00, 0;
    PatternRadius, pattern_radius: Pixels = "patterns.radius", 0..=1024_00, 50_00;
    PatternEvery, pattern_every: Seconds = "patterns.every", 0..=2000_00, 8_00;
    Dodge, dodge: Share = "patterns.dodge", 0..=1_00, 0;
    Sway, sway: Pixels = "formation.sway", 0..=256_00, 16_00;
    SwayPeriod, sway_period: Seconds = "formation.period", 0..=2000_00, 6_00;
    ShotSpeed, shot_speed: Speed = "shots.speed", 0..=450_00, 0;
    ShotDamage, shot_damage: Share = "shots.damage", 0..=1_00, 25;
    ShotEvery, shot_every: Seconds = "shots.every", 10..=8_00, 1_00;
    ShotRange, shot_range: Pixels = "shots.range", 1_00..=1024_00, 200_00;
    Carcass, carcass: Count = "life.carcass", 0..=100_00, 0;
    Individuals, individuals: Count = "memory.individuals", 0..=16_00, 0;
    Places, places: Count = "memory.places", 0..=16_00, 0;
    Lasts, lasts: Seconds = "memory.lasts", 1_00..=2000_00, 300_00;
    MealTrust, meal_trust: Share = "memory.meal", 0..=1_00, 12;
    WoundTrust, wound_trust: Share = "memory.wound", 0..=1_00, 40;
}

/// How many parameters a scene with no `Lives` can use.
#[cfg(feature = "authoring")]
pub(crate) const PLAIN_PARAMS: usize = Param::Carcass as usize;

/// The least and the most that is stored for each parameter.
const BOUNDS: [(u16, u16); SPECS.len()] = {
    let mut bounds = [(0, 0); SPECS.len()];
    let mut index = 0;
    while index < SPECS.len() {
        let spec = &SPECS[index];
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
    /// Compiled scenes leave these out, so none may change.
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

    #[inline]
    pub(crate) fn get(&self, param: Param) -> u16 {
        self.0.as_flattened()[param as usize]
    }

    #[inline]
    pub(crate) fn has(&self, param: Param) -> bool {
        self.get(param) != 0
    }

    pub(crate) fn is_armed(&self) -> bool {
        self.has(Param::Damage) || self.has(Param::ShotSpeed)
    }

    /// How long one of its shots flies if it hits nothing. It must have shots.
    pub(crate) fn shot_ticks(&self) -> u16 {
        let [range, speed] =
            [self.shot_range(), self.shot_speed()].map(|length| length.to_bits().unsigned_abs());
        u16::try_from(range.div_ceil(speed)).unwrap_or(u16::MAX)
    }

    pub(crate) fn zones(&self) -> Zones {
        Zones::new(self.green(), self.yellow(), self.red())
    }

    /// Its speed when it sneaks, which is never more than a walk.
    pub(crate) fn creep(&self) -> Length {
        self.sneak().min(self.walk())
    }

    /// Half way between walking and running.
    pub(crate) fn trot(&self) -> Length {
        Length::from_bits((self.walk() + self.run()).to_bits() >> 1)
    }
}
