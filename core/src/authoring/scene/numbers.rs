//! A species' numbers: from a designer's units to stored ones, and the defaults that follow from others.

use std::format;
use std::string::String;
use std::vec::Vec;

use crate::authoring::fields::{Field, Section, suggestion};
use crate::authoring::{Error, Tunable};
use crate::world::scene::params::{Param, SPECS, Spec, Values};
use crate::world::scene::units::{Roam, Unit};

/// The parameters that mean something for a player.
#[rustfmt::skip]
const PLAYERS: [Param; 24] = [
    Param::Sneak, Param::Stealth, Param::Walk, Param::Run, Param::Turn, Param::Radius, Param::Facing, Param::Flies,
    Param::Damage, Param::BiteEvery, Param::Toughness, Param::Red, Param::Hunger, Param::Starve, Param::Stamina,
    Param::Rest, Param::Heal, Param::Meat, Param::PrintSpacing, Param::PrintLifetime, Param::ShotSpeed,
    Param::ShotDamage, Param::ShotEvery, Param::ShotRange,
];

/// Each of these never falls from one to the next.
const ORDERED: [[Param; 3]; 2] =
    [[Param::Red, Param::Yellow, Param::Green], [Param::Sneak, Param::Walk, Param::Run]];

fn specs(is_player: bool) -> impl Iterator<Item = &'static Spec> {
    SPECS.iter().filter(move |spec| !is_player || PLAYERS.contains(&spec.param))
}

fn unit_name(unit: Unit) -> &'static str {
    match unit {
        Unit::Speed => "pixels a second",
        Unit::Pixels => "pixels",
        Unit::TurnRate => "degrees a second",
        Unit::Cone | Unit::Bearing => "degrees",
        Unit::Seconds => "seconds",
        Unit::Interval => "ticks",
        Unit::Share | Unit::Count | Unit::Flag | Unit::Choice(_) => "",
    }
}

fn stored(unit: Unit, number: f64) -> u16 {
    let (times, over) = unit.scale();
    match unit {
        Unit::Bearing => number as u16 % 360 + 1,
        _ => (number * f64::from(times) / f64::from(over)).round() as u16,
    }
}

/// A species' numbers in the designer's units, with the fields of those that the file gives.
#[derive(Clone)]
pub(super) struct Numbers<'a> {
    is_player: bool,
    numbers: [f64; SPECS.len()],
    fields: [Option<Field<'a>>; SPECS.len()],
}

impl<'a> Numbers<'a> {
    pub(super) fn new(is_player: bool) -> Self {
        let numbers = SPECS.map(|spec| f64::from(spec.default) / 100.0);
        Self { is_player, numbers, fields: [const { None }; SPECS.len()] }
    }

    /// The numbers that a state starts from. Those that must be in order make way for what the state gives.
    pub(super) fn inherited(&self) -> Self {
        let mut numbers = self.clone();
        ORDERED.as_flattened().iter().for_each(|&param| numbers.fields[param as usize] = None);
        numbers
    }

    /// Reads those that a table gives. It may also have `others` as keys, such as `patterns.use`.
    pub(super) fn read(&mut self, table: Option<&Field<'a>>, others: &[&str]) -> Result<Section<'a>, Error> {
        let Some(table) = table else { return Ok(Section::default()) };
        let keys: Vec<&str> =
            specs(self.is_player).map(|spec| spec.key).chain(others.iter().copied()).collect();
        let section = table.entries()?;
        for field in &section.fields {
            let inner: Vec<&str> = keys
                .iter()
                .filter_map(|key| key.strip_prefix(field.name.as_str())?.strip_prefix('.'))
                .collect();
            if !inner.is_empty() {
                for part in &field.table(&inner)?.fields {
                    self.take(&format!("{}.{}", field.name, part.name), part)?;
                }
            } else if keys.contains(&field.name.as_str()) {
                self.take(&field.name, field)?;
            } else {
                return Err(field.unknown_in(table).with_help(nearest_key(&field.name, &keys)));
            }
        }
        Ok(section)
    }

    fn take(&mut self, key: &str, field: &Field<'a>) -> Result<(), Error> {
        let Some(spec) = SPECS.iter().find(|spec| spec.key == key) else { return Ok(()) };
        let (least, most, unit) = (spec.least, spec.most, unit_name(spec.unit));
        let number = match spec.unit {
            Unit::Flag => u8::from(field.flag()?).into(),
            Unit::Choice(words) => field.one_of(&format!("kind of `{key}`"), words)? as f64,
            Unit::Pixels | Unit::Bearing | Unit::Interval | Unit::Count => {
                field.whole(least / 100..=most / 100, unit)?.into()
            }
            _ => field.number(f64::from(least) / 100.0..=f64::from(most) / 100.0, unit)?,
        };
        if spec.unit == Unit::Interval && !(number as u32).is_power_of_two() {
            return Err(field.error(format!("`{key}` must be 1, 2, 4 or 8 ticks")));
        }
        if number > 0.0 && stored(spec.unit, number) == 0 {
            return Err(field.error(format!("{number} is too small for `{key}`, and would count as 0")));
        }
        (self.numbers[spec.param as usize], self.fields[spec.param as usize]) = (number, Some(field.clone()));
        Ok(())
    }

    pub(super) fn get(&self, param: Param) -> f64 {
        self.numbers[param as usize]
    }

    pub(super) fn field(&self, param: Param) -> Option<&Field<'a>> {
        self.fields[param as usize].as_ref()
    }

    /// The keys of those that are given in a field that `counts`.
    pub(super) fn given(&self, counts: impl Fn(&&Field<'a>) -> bool) -> impl Iterator<Item = &'static str> {
        SPECS.iter().filter(move |spec| self.field(spec.param).filter(&counts).is_some()).map(|spec| spec.key)
    }

    /// Changes a default.
    pub(super) fn assume(&mut self, param: Param, number: f64) {
        if self.field(param).is_none() {
            self.numbers[param as usize] = number;
        }
    }

    /// Fits the defaults to what is given, then checks what must agree.
    pub(super) fn settle(&mut self) -> Result<(), Error> {
        ORDERED.into_iter().try_for_each(|params| self.in_order(params))?;

        if let Some(guards) =
            self.field(Param::Guards).filter(|_| self.get(Param::Guards) > self.get(Param::Range))
        {
            return Err(guards.error("there is no range to guard").with_help("add `range`, in pixels"));
        }
        let swing = core::f64::consts::TAU * self.get(Param::Sway) / self.get(Param::SwayPeriod);
        if let Some(roam) =
            self.field(Param::Roam).filter(|_| self.get(Param::Roam) == f64::from(Roam::Formation as u8))
            && swing.is_finite()
            && swing > 0.8 * self.get(Param::Run)
        {
            let message =
                format!("the formation sways at up to {swing:.0} pixels a second, too fast to keep up with");
            let help = "lower `formation.sway`, or raise `formation.period` or `run`";
            return Err(self.field(Param::Sway).unwrap_or(roam).error(message).with_help(help));
        }
        Ok(())
    }

    /// Moves defaults so that these never fall from one to the next, and refuses given values that do.
    fn in_order(&mut self, params: [Param; 3]) -> Result<(), Error> {
        for (low, high) in [(0, 1), (0, 2), (1, 2)].map(|(low, high)| (params[low], params[high])) {
            let (under, over) = (self.get(low), self.get(high));
            match (self.field(low), self.field(high)) {
                (Some(field), Some(_)) if under > over => {
                    let (key, other) = (SPECS[low as usize].key, SPECS[high as usize].key);
                    let message = format!("`{key}` is {under}, which is more than `{other}`");
                    return Err(field.error(message).with_help(format!("it must be at most {over}")));
                }
                (Some(_), None) => self.assume(high, under.max(over)),
                _ => self.assume(low, under.min(over)),
            }
        }
        // The middle one may have moved since the first was set by it.
        self.assume(params[0], self.get(params[0]).min(self.get(params[1])));
        Ok(())
    }

    pub(super) fn values(&self) -> Values {
        let mut values = Values::DEFAULT;
        for spec in SPECS.iter().filter(|spec| spec.unit != Unit::Bearing || self.field(spec.param).is_some())
        {
            values.set(spec.param as usize, stored(spec.unit, self.get(spec.param)));
        }
        values
    }

    /// Those that a slider suits, but for the groups in `unused`.
    pub(super) fn tunables<'s>(
        &'s self,
        key: &'s str,
        species: &'s str,
        unused: &'s [&str],
    ) -> impl Iterator<Item = Tunable> + 's {
        let suits = |spec: &&Spec| {
            !matches!(spec.unit, Unit::Flag | Unit::Choice(_) | Unit::Bearing | Unit::Interval)
                && spec.param != Param::PrintsKept
                && !unused.iter().any(|group| spec.key.starts_with(group))
        };
        specs(self.is_player).filter(suits).map(move |spec| Tunable {
            key: format!("{key}.{}", spec.key),
            species: species.into(),
            value: self.get(spec.param),
            range: f64::from(spec.least) / 100.0..=f64::from(spec.most) / 100.0,
            unit: unit_name(spec.unit),
            is_whole: matches!(spec.unit, Unit::Pixels | Unit::Count),
        })
    }
}

/// A key that belongs in a group is offered with its group's name.
fn nearest_key(word: &str, keys: &[&str]) -> String {
    if matches!(word, "speed") {
        return "speeds are `walk` and `run`".into();
    }
    if let Some(key) = keys.iter().find(|key| key.split_once('.').is_some_and(|(_, inner)| inner == word)) {
        return format!("did you mean `{key}`?");
    }
    let mut outer: Vec<&str> = keys.iter().map(|key| key.split('.').next().unwrap_or(key)).collect();
    outer.sort_unstable();
    outer.dedup();
    suggestion(word, &outer)
}
