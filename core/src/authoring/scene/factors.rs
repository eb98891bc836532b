//! A reaction's factor: its weight and its curve.

use core::ops::RangeInclusive;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::values::score;
use crate::authoring::Error;
use crate::authoring::fields::Field;
use crate::mind::{Curve, Steepness};

/// Notes a number that can be tuned: its key, value and range.
pub(super) type Tune<'a> = dyn FnMut(String, f64, RangeInclusive<f64>) + 'a;

/// Each curve, with the keys that shape it.
const CURVES: [(&str, &[&str]); 6] = [
    ("linear", &[]),
    ("power", &["exponent"]),
    ("logistic", &["midpoint", "steepness"]),
    ("logit", &["steepness"]),
    ("bell", &["centre", "width"]),
    ("points", &["points"]),
];
const COMMON: [&str; 6] = ["weight", "veto", "curve", "falling", "from", "to"];

/// A weight, or none for a veto, and a curve.
pub(super) fn factor(field: &Field<'_>, tune: &mut Tune<'_>) -> Result<(Option<f64>, Curve), Error> {
    if !field.is_table() {
        let weight = field.share()?;
        tune("weight".into(), weight, 0.0..=1.0);
        return Ok((Some(weight), Curve::LINEAR));
    }
    let keys: Vec<&str> =
        COMMON.into_iter().chain(CURVES.iter().flat_map(|(_, keys)| keys.iter().copied())).collect();
    let table = field.table(&keys)?;
    let implied = if table.get("points").is_some() { CURVES.len() - 1 } else { 0 };
    let (shape, own) = CURVES[table
        .read("curve", |curve| curve.one_of("curve", &CURVES.map(|(name, _)| name)))?
        .unwrap_or(implied)];
    if let Some(stray) =
        table.fields.iter().find(|field| !COMMON.iter().chain(own).any(|key| *key == field.name))
    {
        let owner =
            CURVES.iter().find(|(_, keys)| keys.contains(&stray.name.as_str())).map_or("", |(name, _)| name);
        let help = format!("it goes with `curve = \"{owner}\"`");
        return Err(stray.key_error(format!("a {shape} curve has no `{}`", stray.name)).with_help(help));
    }

    let mut number = |key: &str, range: RangeInclusive<f64>, default: f64| {
        let value = table.read(key, |field| field.number(range.clone(), ""))?.unwrap_or(default);
        tune(key.into(), value, range);
        Ok::<f64, Error>(value)
    };
    let weight = match (table.read("veto", Field::flag)?, table.get("weight")) {
        (Some(true), Some(weight)) => {
            return Err(weight.key_error("a veto multiplies the score, and has no weight"));
        }
        (Some(true), None) => None,
        _ => Some(number("weight", 0.0..=1.0, 1.0)?),
    };
    let steep = |number: f64| Steepness::from_bits((number * 1024.0).round() as u16);
    let curve = match shape {
        "power" => Curve::power(steep(number("exponent", 0.125..=16.0, 2.0)?)),
        "logistic" => Curve::logistic(
            score(number("midpoint", 0.0..=1.0, 0.5)?),
            steep(number("steepness", 2.0..=40.0, 10.0)?),
        ),
        "logit" => Curve::logit(steep(number("steepness", 2.0..=20.0, 10.0)?)),
        "bell" => {
            Curve::bell(score(number("centre", 0.0..=1.0, 0.5)?), score(number("width", 0.02..=1.0, 0.5)?))
        }
        "points" => points(table.get("points").ok_or_else(|| field.error("this curve needs `points`"))?)?,
        _ => Curve::LINEAR,
    };
    let mut end = |key: &str, default: f64| {
        if table.get(key).is_some() { number(key, 0.0..=1.0, default) } else { Ok(default) }
    };
    let curve = curve.between(score(end("from", 0.0)?), score(end("to", 1.0)?));
    Ok((weight, if table.read("falling", Field::flag)? == Some(true) { curve.falling() } else { curve }))
}

fn points(field: &Field<'_>) -> Result<Curve, Error> {
    let point = |item: &Field<'_>| {
        let [x, y] = item.tuple("a list of [input, output] pairs")?;
        Ok((score(x.share()?), score(y.share()?)))
    };
    let points = field.items().iter().map(point).collect::<Result<Vec<_>, Error>>()?;
    let message = format!("a curve needs 2 to {} points, with inputs that rise", Curve::MAX_POINTS);
    Curve::points(&points).ok_or_else(|| field.error(message))
}
