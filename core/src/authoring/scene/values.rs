//! The sorts of value that many tables have, and lists of records.

use std::format;
use std::string::String;
use std::vec::Vec;

use serde::Serialize;

use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::math::{Score, TICKS_PER_SECOND};
use crate::world::decode::Decode;
use crate::world::stored::List;

pub(super) fn label<'a>(field: &Field<'a>) -> Result<&'a str, Error> {
    let text = field.text()?.trim();
    check_name(text).map(|()| text).map_err(|why| field.error(why))
}

pub(super) fn check_name(name: &str) -> Result<(), String> {
    if (1..=64).contains(&name.chars().count()) && !name.contains(char::is_control) {
        Ok(())
    } else {
        Err("a name must be 1 to 64 characters on one line".into())
    }
}

pub(super) fn tint(field: &Field<'_>) -> Result<[u8; 3], Error> {
    let text = field.text()?.trim();
    let digits = text
        .strip_prefix('#')
        .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let [_, red, green, blue] = digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or_else(|| {
            field.error(format!("`{text:.24}` is not a colour")).with_help("write one as \"#c08040\"")
        })?
        .to_be_bytes();
    Ok([red, green, blue])
}

/// A time, in ticks.
pub(super) fn seconds(field: &Field<'_>, least: f64) -> Result<u16, Error> {
    let seconds = field.number(least..=2000.0, "seconds")?;
    match (seconds * f64::from(TICKS_PER_SECOND)).round() as u16 {
        0 if seconds > 0.0 => {
            Err(field.error(format!("{seconds} is too small for `{}`, and would count as 0", field.name)))
        }
        ticks => Ok(ticks),
    }
}

/// The least and the most of each of some things.
pub(super) type Spread = Vec<[f64; 2]>;

/// A number, or `[least, most]`, within a range.
pub(super) fn ends(field: &Field<'_>, floor: f64, ceiling: f64, unit: &str) -> Result<[f64; 2], Error> {
    let [low, high] = if field.is_list() {
        field.tuple("a number or [least, most]")?
    } else {
        [field.clone(), field.clone()]
    };
    let least = low.number(floor..=ceiling, unit)?;
    Ok([least, high.number(least..=ceiling, unit)?])
}

/// A table with a share or a `[least, most]` for any of some names, in place of those in `spread`.
pub(super) fn spread(
    section: &Section<'_>,
    key: &str,
    names: &[impl AsRef<str>],
    mut spread: Spread,
) -> Result<Spread, Error> {
    let table = section.read(key, |table| table.table(names))?.unwrap_or_default();
    for (name, range) in names.iter().map(AsRef::as_ref).zip(&mut spread) {
        let floor = if (key, name) == ("stimuli", "health") { 0.01 } else { 0.0 };
        *range = table.read(name, |field| ends(field, floor, 1.0, ""))?.unwrap_or(*range);
    }
    Ok(spread)
}

/// A range of shares with 255 as one.
pub(super) fn bytes(range: &[f64; 2]) -> [u8; 2] {
    range.map(|end| (end * 255.0).round() as u8)
}

/// The nearest score to a number from 0 to 1.
pub(super) fn score(share: f64) -> Score {
    Score::from_bits((share * f64::from(Score::ONE.to_bits())).round() as u16)
}

/// A picture's name, and the line that gives it.
pub(super) fn sprite(section: &Section<'_>) -> Result<Option<(String, u32)>, Error> {
    section.read("sprite", |sprite| Ok((label(sprite)?.to_lowercase(), sprite.line())))
}

/// A list of records being written.
#[derive(Clone, Debug, Default)]
pub(super) struct Records(pub(super) Vec<u8>);

impl Records {
    pub(super) fn of<T: Serialize>(records: impl IntoIterator<Item = T>) -> Self {
        let mut list = Self::default();
        records.into_iter().for_each(|record| list.push(&record));
        list
    }

    pub(super) fn push(&mut self, record: &impl Serialize) {
        self.0 =
            postcard::to_extend(record, core::mem::take(&mut self.0)).expect("a vector takes any record");
    }

    pub(super) fn list<'a, T: Decode<'a>>(&'a self) -> List<'a, T> {
        List::new(&self.0)
    }
}
