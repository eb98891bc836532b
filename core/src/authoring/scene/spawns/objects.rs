//! The creatures and items that the objects of a map file stand for.

use std::format;
use std::vec::Vec;

use super::{Reader, TAG_HELP, plain, point};
use crate::authoring::Error;
use crate::authoring::fields::Field;
use crate::authoring::import::{MAX_LISTED, Spawn as Object};
use crate::authoring::scene::map::middle;
use crate::map::{TILE_SIZE, Tile};
use crate::world::scene::schema::{SpawnArea, SpawnRecord};

/// Says which object an error is about, by the number that finds it in Tiled.
pub(super) fn about(error: Error, object: &Object) -> Error {
    error.about(&format!("the map's object {} (`{:.40}`)", object.id, object.name))
}

/// The places among some names of those that an object has. Its class comes first.
fn matches<'o>(object: &'o Object, names: &'o [&str]) -> impl Iterator<Item = usize> + 'o {
    object.keys.iter().filter_map(|key| names.iter().position(|name| name == key))
}

impl<'a> Reader<'_, 'a> {
    /// Adds the objects that need no `[[spawn]]`, as their class or name is that of a species or an item.
    pub(super) fn add_objects<'o>(
        &mut self,
        field: &Field<'a>,
        objects: impl Iterator<Item = &'o Object>,
    ) -> Result<(), Error> {
        let species: Vec<&str> = self.species.iter().map(|species| species.name.as_str()).collect();
        let items: Vec<&str> = self.things.items.iter().map(|item| item.name.as_str()).collect();
        let mut unused = Vec::new();
        for object in objects {
            let (kind, item) = (matches(object, &species).next(), matches(object, &items).next());
            if kind.is_none() && item.is_none() {
                unused.push(object);
                continue;
            }
            // An item can lie wherever a player could stand.
            let record = self.object(field, object, plain(kind.unwrap_or(0), point((0, 0))))?;
            let added = match (kind, item) {
                (None, Some(item)) => self.add_item(field, item, record),
                _ => {
                    let tag = self.tag_of(field, object);
                    self.add(field, record, None, tag)
                }
            };
            added.map_err(|error| about(error, object))?;
        }
        self.warn_of(field, &unused, &species);
        Ok(())
    }

    /// An object's tag. One that is no number may be meant for another program, so it only gets a warning.
    pub(super) fn tag_of(&mut self, field: &Field<'_>, object: &Object) -> Option<u32> {
        if object.has_other_tag && self.spawns.warnings.len() < MAX_LISTED {
            let warning = about(field.error("its `tag` is not a number, and is left out"), object);
            self.spawns.warnings.push(warning.with_help(TAG_HELP));
        }
        object.tag
    }

    /// Warns of the objects that spawn nothing, but seem meant to.
    fn warn_of(&mut self, field: &Field<'_>, unused: &[&Object], species: &[&str]) {
        let mut is_spawned = std::vec![false; species.len()];
        self.spawns.creatures.iter().for_each(|spawn| is_spawned[usize::from(spawn.record.species)] = true);
        let warning = |object: &&Object| {
            let is_meant = |&(name, is_spawned): &(&&str, &bool)| {
                object.keys.iter().any(|key| is_numbered(key, name) || !is_spawned && resembles(key, name))
            };
            let help = match species.iter().zip(&is_spawned).find(is_meant) {
                Some((name, _)) => format!("if it is a `{name}`, give it that class"),
                None if object.count.is_some() || object.route.is_some() => {
                    "give it a species as its class, or name it in the `object` of a `[[spawn]]`".into()
                }
                None => return None,
            };
            Some(about(field.error("it spawns nothing"), object).with_help(help))
        };
        self.spawns.warnings.extend(unused.iter().filter_map(warning).take(MAX_LISTED));
    }

    /// A record with an object's place, count and route.
    pub(super) fn object(
        &self,
        field: &Field<'_>,
        object: &Object,
        record: SpawnRecord,
    ) -> Result<SpawnRecord, Error> {
        let species = usize::from(record.species);
        let place =
            self.place(object, species).ok_or_else(|| about(field.error("it is off the map"), object))?;
        let route = object.route.as_ref().map(|route| self.route(field, route, species));
        let route = route.transpose().map_err(|error| about(error, object))?;
        Ok(SpawnRecord {
            place,
            count: object.count.unwrap_or(1),
            node: record.node.or(route.map(|(first, _)| first)),
            ..record
        })
    }

    fn place(&self, object: &Object, species: usize) -> Option<SpawnArea> {
        let centre = self.map.pixel(object.x + object.width / 2.0, object.y + object.height / 2.0)?;
        let tile = |pixels: f64, side: u16| ((pixels / f64::from(TILE_SIZE)) as u16).min(side - 1);
        let (x, y) = (tile(object.x, self.map.width), tile(object.y, self.map.height));
        let right = tile(object.x + object.width - 1.0, self.map.width).max(x);
        let bottom = tile(object.y + object.height - 1.0, self.map.height).max(y);
        if object.width.max(object.height) > f64::from(TILE_SIZE) {
            return Some(SpawnArea::Area { x, y, width: right - x + 1, height: bottom - y + 1 });
        }
        // It may be nearer a wall than a body can be, or partly in one. Then it takes the nearest tile that it is on.
        let own = middle(Tile::new(centre.0 / TILE_SIZE as u16, centre.1 / TILE_SIZE as u16));
        let mut spots: Vec<_> =
            (y..=bottom).flat_map(|y| (x..=right).map(move |x| middle(Tile::new(x, y)))).collect();
        spots.sort_by_key(|spot| spot.0.abs_diff(centre.0) + spot.1.abs_diff(centre.1));
        let mut places = [centre, own].into_iter().chain(spots).map(point);
        Some(places.find(|&place| self.has_room(species, place)).unwrap_or(point(own)))
    }
}

/// As `wolf 2` is of `wolf`.
fn is_numbered(key: &str, name: &str) -> bool {
    key.strip_prefix(name).is_some_and(|rest| !rest.contains(char::is_alphabetic))
}

/// As `wolf spawn`, `wolves` and `wlof` do `wolf`.
fn resembles(key: &str, name: &str) -> bool {
    let stem = name.trim_end_matches(['f', 'y']);
    let is_near = |word: &str| {
        word == name
            || word.strip_prefix(stem).is_some_and(|ending| ["s", "es", "ves", "ies"].contains(&ending))
            || name.len() > 3 && word.len().abs_diff(name.len()) <= 2 && strsim::osa_distance(word, name) == 1
    };
    is_near(key) || key.split(|letter: char| !letter.is_alphabetic()).any(is_near)
}
