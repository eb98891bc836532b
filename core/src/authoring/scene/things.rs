//! `[time]`, `[items.NAME]` and `[calls.NAME]`.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::species::Species;
use super::terrain::{Terrains, set_of};
use super::values::{Records, check_name, score, seconds, sprite, tint};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::math::TICKS_PER_SECOND;
use crate::world::limits::{MAX_CALLS, MAX_ITEM_KINDS};
use crate::world::scene::lives::{CallRecord, ItemRecord};

pub(super) struct Item {
    pub(super) name: String,
    sprite: Option<(String, u32)>,
    /// All but its name and its picture.
    pub(super) record: ItemRecord<'static>,
}

pub(super) struct Call {
    pub(super) name: String,
    /// All but its name.
    pub(super) record: CallRecord<'static>,
}

pub(super) struct Things {
    /// In ticks; zero for no days.
    pub(super) day: u32,
    pub(super) items: Vec<Item>,
    pub(super) calls: Vec<Call>,
    /// Whether the scene says anything of these.
    pub(super) is_stated: bool,
}

pub(super) fn read(scene: &Section<'_>, species: &[String], terrains: &Terrains) -> Result<Things, Error> {
    let time = scene.read("time", |time| time.table(&["day"]))?.unwrap_or_default();
    let day = time.read("day", |day| day.number(2.0..=86_400.0, "seconds"))?.unwrap_or(0.0);
    let usual = ItemRecord::BUILT_IN.map(|record| Item { name: record.name.into(), sprite: None, record });
    let mut things = Things {
        day: (day * f64::from(TICKS_PER_SECOND)).round() as u32,
        items: usual.into(),
        calls: Vec::new(),
        is_stated: ["time", "items", "calls"].iter().any(|key| scene.get(key).is_some()),
    };
    for field in &scene.entries("items")?.fields {
        let place =
            things.items.iter().position(|item| item.name == field.name).unwrap_or(things.items.len());
        check_room(field, place, MAX_ITEM_KINDS, "kinds of item, with bait and carcasses")?;
        let item = item(
            field,
            things.items.get(place).map_or(ItemRecord::BUILT_IN[0], |usual| usual.record),
            terrains,
        )?;
        things.items.splice(place..things.items.len().min(place + 1), [item]);
    }
    for field in &scene.entries("calls")?.fields {
        check_room(field, things.calls.len(), MAX_CALLS, "calls")?;
        things.calls.push(call(field, species)?);
    }
    Ok(things)
}

/// Checks the name of something that is to go in some place of a list with a limit.
pub(super) fn check_room(field: &Field<'_>, place: usize, most: usize, what: &str) -> Result<(), Error> {
    check_name(&field.name).map_err(|why| field.key_error(why))?;
    if place < most {
        Ok(())
    } else {
        Err(field.key_error(format!("there are more than the limit of {most} {what}")))
    }
}

fn item(field: &Field<'_>, usual: ItemRecord<'static>, terrains: &Terrains) -> Result<Item, Error> {
    let section = field.table(&["sprite", "tint", "portions", "food", "rots", "from"])?;
    if let Some(portions) = section.get("portions").filter(|_| field.name == "carcass") {
        return Err(portions
            .key_error("a carcass has as many portions as its species says")
            .with_help("set `life.carcass` there"));
    }
    let record = ItemRecord {
        tint: section.read("tint", tint)?,
        portions: section
            .read("portions", |portions| portions.whole(1..=1000, ""))?
            .map_or(usual.portions, |count| count as u16),
        food: section.read("food", |food| food.number(0.001..=1.0, ""))?.map(|share| score(share).to_bits()),
        rots: section.read("rots", |rots| seconds(rots, 0.0))?.unwrap_or(usual.rots),
        sources: section.read("from", |from| set_of(from, "terrain", &terrains.names()))?.unwrap_or(0) as u16,
        ..usual
    };
    Ok(Item { name: field.name.clone(), sprite: sprite(&section)?, record })
}

fn call(field: &Field<'_>, species: &[String]) -> Result<Call, Error> {
    let section = field.table(&["range", "heeded_by", "lasts"])?;
    let heeded_by = section.read("heeded_by", |names| set_of(names, "species", species))?;
    let record = CallRecord {
        name: "",
        range: section.read("range", |range| range.whole(1..=16_384, "pixels"))?.unwrap_or(160) as u16,
        lasts: section.read("lasts", |lasts| seconds(lasts, 0.3))?.unwrap_or(8 * TICKS_PER_SECOND),
        heeded_by: heeded_by.unwrap_or(0),
    };
    Ok(Call { name: field.name.clone(), record })
}

impl Things {
    /// Has each species heed the calls that it learns from. Any other call must say who heeds it.
    pub(super) fn add_listeners(
        &mut self,
        scene: &Section<'_>,
        species: &[Species<'_>],
    ) -> Result<(), Error> {
        for (number, (call, field)) in self.calls.iter_mut().zip(&scene.entries("calls")?.fields).enumerate()
        {
            for (place, learning) in
                species.iter().enumerate().filter_map(|(place, own)| Some((place, own.learning.as_ref()?)))
            {
                call.record.heeded_by |= (learning.calls() >> number & 1) << place;
            }
            if call.record.heeded_by == 0 && field.entries()?.get("heeded_by").is_none() {
                return Err(field
                    .error("nobody heeds this call")
                    .with_help("add `heeded_by`, a list of species, or name it in a species' `learning`"));
            }
        }
        Ok(())
    }

    pub(super) fn item_names(&self) -> Vec<&str> {
        self.items.iter().map(|item| item.name.as_str()).collect()
    }

    pub(super) fn item_sprites(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| item.sprite.as_ref().map_or(&item.name, |(name, _)| name).as_str())
    }

    pub(super) fn call_names(&self) -> Vec<&str> {
        self.calls.iter().map(|call| call.name.as_str()).collect()
    }

    pub(super) fn item_records(&self) -> Records {
        Records::of(self.items.iter().map(|item| {
            let sprite = item.sprite.as_ref().map(|(name, line)| (name.as_str(), *line));
            ItemRecord { name: &item.name, sprite, ..item.record }
        }))
    }

    pub(super) fn call_records(&self) -> Records {
        Records::of(self.calls.iter().map(|call| CallRecord { name: &call.name, ..call.record }))
    }
}
