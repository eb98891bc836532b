//! The custom properties and classes that mean something to us. Letter case never matters.

use std::format;
use std::string::String;

use tiled::{Properties, PropertyValue};

use super::names::says_walls;

/// The properties that say whether something is solid.
const WALL_PROPERTIES: [&str; 6] = ["solid", "wall", "walls", "collides", "collision", "collisions"];

/// Whether a property of this name means anything to us.
pub(super) fn is_read(name: &str) -> bool {
    let mut ours = WALL_PROPERTIES.iter().chain(&["terrain", "count", "route", "tag"]);
    ours.any(|ours| ours.eq_ignore_ascii_case(name.trim()))
}

/// A property's value, unless it is empty. Of names that differ only in case, the choice does not depend on hashing.
pub(super) fn find<'a>(properties: &'a Properties, name: &str) -> Option<&'a PropertyValue> {
    let is_empty = |value: &_| matches!(value, PropertyValue::StringValue(text) if text.trim().is_empty());
    let matches =
        properties.iter().filter(|(key, value)| key.trim().eq_ignore_ascii_case(name) && !is_empty(value));
    matches.max_by_key(|&(key, _)| key).map(|(_, value)| value)
}

/// A number, which may have been left with Tiled's default type of string.
pub(super) fn whole_number(value: &PropertyValue) -> Option<u32> {
    let number: f64 = match value {
        PropertyValue::IntValue(number) => (*number).into(),
        PropertyValue::FloatValue(number) => (*number).into(),
        PropertyValue::StringValue(text) => text.trim().parse().ok()?,
        _ => return None,
    };
    (f64::from(number as u32) == number).then_some(number as u32)
}

fn flag(value: &PropertyValue) -> Option<bool> {
    match value {
        PropertyValue::BoolValue(flag) => Some(*flag),
        PropertyValue::StringValue(text) if let Ok(flag) = text.trim().to_lowercase().parse() => Some(flag),
        PropertyValue::StringValue(text) if text.trim().eq_ignore_ascii_case("yes") => Some(true),
        PropertyValue::StringValue(text) if text.trim().eq_ignore_ascii_case("no") => Some(false),
        _ => whole_number(value).filter(|&number| number < 2).map(|number| number == 1),
    }
}

/// What a tile, an object or a layer says about the ground under it.
#[derive(Clone, Default)]
pub(super) struct Marks {
    pub(super) solid: Option<bool>,
    pub(super) terrain: Option<String>,
}

impl Marks {
    pub(super) fn read(properties: &Properties, class: &str) -> Result<Self, String> {
        let solid = match WALL_PROPERTIES.iter().find_map(|&name| Some((name, find(properties, name)?))) {
            Some((name, value)) => {
                Some(flag(value).ok_or_else(|| format!("the property `{name}` must be true or false"))?)
            }
            None => says_walls(class).then_some(true),
        };
        let terrain = match find(properties, "terrain") {
            Some(PropertyValue::StringValue(name)) if name.len() <= 255 => Some(name.trim().to_lowercase()),
            Some(_) => return Err("the property `terrain` must be a terrain's name".into()),
            None => None,
        };
        Ok(Self { solid, terrain })
    }

    pub(super) fn solid_if(solid: bool) -> Self {
        Self { solid: solid.then_some(true), terrain: None }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.solid.is_none() && self.terrain.is_none()
    }

    /// These marks, with the gaps filled from others.
    pub(super) fn or(self, other: &Self) -> Self {
        Self { solid: self.solid.or(other.solid), terrain: self.terrain.or_else(|| other.terrain.clone()) }
    }
}
