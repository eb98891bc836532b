//! `[[spawn]]`, and the objects of a map file.

mod objects;

use core::cell::Cell;
use std::collections::BTreeSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::map::{Map, middle};
use super::records::ranges;
use super::routes::{Route, Routes};
use super::species::Species;
use super::things::Things;
use super::values::{Records, bytes, ends, spread};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::authoring::import::{self, RouteLink};
use crate::map::{MAX_RADIUS, TILE_SIZE, Tile, fits};
use crate::math::{TICKS_PER_SECOND, Vector};
use crate::mind::Stimulus;
use crate::motion::WideBody;
use crate::world::MAX_CREATURES;
use crate::world::limits::{MAX_ITEMS, MAX_SPAWNS};
use crate::world::scene::lives::{PlacedRecord, StartRecord};
use crate::world::scene::schema::{SpawnArea, SpawnRecord};

const PLACES: [&str; 4] = ["marker", "at", "area", "object"];
const ITEM_KEYS: [&str; 7] = ["item", "count", "marker", "at", "area", "object", "spread"];
const KEYS: [&str; 16] = [
    "species",
    "item",
    "traits",
    "state",
    "age",
    "count",
    "marker",
    "at",
    "area",
    "object",
    "spread",
    "route",
    "hurry",
    "personality",
    "stimuli",
    "tag",
];

const TAG_HELP: &str = "a tag is a whole number from 0 to 4294967294, such as that of the game's own entity";
/// Bounds the time to check the spawns, and so the time to place them when a world starts.
const MAX_LOOKS: u32 = 20_000_000;

pub(super) struct Spawn<'a> {
    pub(super) record: SpawnRecord,
    /// Its `StartRecord`, if it says anything that goes in one.
    pub(super) start: Option<Records>,
    pub(super) tag: Option<u32>,
    pub(super) field: Field<'a>,
}

/// Who and what is there at the start.
#[derive(Default)]
pub(super) struct Spawns<'a> {
    pub(super) creatures: Vec<Spawn<'a>>,
    pub(super) items: Vec<PlacedRecord>,
    pub(super) warnings: Vec<Error>,
}

struct Reader<'r, 'a> {
    map: &'r mut Map<'a>,
    routes: &'r Routes,
    species: &'r [Species<'a>],
    things: &'r Things,
    spawns: Spawns<'a>,
    /// Tiles, nodes and objects gone over so far.
    looks: Cell<u32>,
}

pub(super) fn read<'a>(
    scene: &Section<'a>,
    map: &mut Map<'a>,
    routes: &Routes,
    species: &[Species<'a>],
    things: &Things,
) -> Result<Spawns<'a>, Error> {
    let (objects, field) = (core::mem::take(&mut map.imported.spawns), map.field.clone());
    let mut reader = Reader { map, routes, species, things, spawns: Spawns::default(), looks: Cell::new(0) };
    for tile in reader.map.marked('@') {
        reader.add(&field, plain(0, point(middle(tile))), None, None)?;
    }
    let mut named = BTreeSet::new();
    for table in scene.get("spawn").map(Field::items).unwrap_or_default() {
        named.extend(reader.table(&table, &objects)?);
    }
    let unclaimed = objects.iter().filter(|object| !object.keys.iter().any(|key| named.contains(key)));
    reader.add_objects(&field, unclaimed)?;
    Ok(reader.spawns)
}

const fn point((x, y): (u16, u16)) -> SpawnArea {
    SpawnArea::Point { x, y }
}

const fn plain(species: usize, place: SpawnArea) -> SpawnRecord {
    SpawnRecord {
        species: species as u8,
        count: 1,
        place,
        node: None,
        hurries: false,
        personality: None,
        stimuli: None,
    }
}

impl<'a> Reader<'_, 'a> {
    /// Reads one `[[spawn]]`, and gives the name of the objects that it uses.
    fn table(&mut self, table: &Field<'a>, objects: &[import::Spawn]) -> Result<Option<String>, Error> {
        let section = table.table(&KEYS)?;
        let names: Vec<&str> = self.species.iter().map(|species| species.name.as_str()).collect();
        let item = section.read("item", |name| {
            table.table(&ITEM_KEYS).and(name.one_of("item", &self.things.item_names()))
        })?;
        // An item can lie wherever a player could stand.
        let index = section.read("species", |name| name.one_of("species", &names))?;
        let index = index
            .or(item.map(|_| 0))
            .ok_or_else(|| table.error("this spawn has no `species`").with_help(suggestion("", &names)))?;
        let species = &self.species[index];
        let feelings = species.own.feelings();
        let own = |key, base: &Vec<_>| section.read(key, |_| spread(&section, key, &feelings, base.clone()));
        let (personality, stimuli) =
            (own("personality", &species.personality)?, own("stimuli", &species.stimuli)?);
        let start = start(&section, species, [&stimuli, &personality])?;
        let route =
            section.read("route", |route| self.route(route, &RouteLink::Name(route.word()?), index))?;
        if let Some(hurry) =
            section.get("hurry").filter(|_| route.is_none() && section.get("object").is_none())
        {
            return Err(hurry.key_error("`hurry` is for a spawn with a `route`"));
        }
        let anywhere = SpawnArea::Area { x: 0, y: 0, width: self.map.width, height: self.map.height };
        let count = section.read("count", |count| count.whole(0..=MAX_CREATURES, ""))?;
        let record = SpawnRecord {
            count: count.unwrap_or(1),
            node: route.map(|(first, _)| first),
            hurries: section.read("hurry", Field::flag)?.unwrap_or(false),
            personality: personality.as_deref().map(ranges),
            stimuli: stimuli.as_deref().map(ranges),
            ..plain(index, route.map_or(anywhere, |(_, start)| point(start)))
        };

        let tag = section
            .read("tag", |tag| tag.whole(0..=u32::MAX - 1, "").map_err(|error| error.with_help(TAG_HELP)))?;
        let mut places = section.fields.iter().filter(|field| PLACES.contains(&field.name.as_str()));
        let (field, mut object) = (places.next(), None);
        if let (Some(first), Some(second)) = (field, places.next()) {
            return Err(second.key_error(format!("this spawn already has its place from `{}`", first.name)));
        }
        let at = |place| (SpawnRecord { place, ..record }, None);
        let records = match field.map(|field| (field, field.name.as_str())) {
            None => std::vec![(record, None)],
            Some((field, "at")) => std::vec![at(point(self.map.point(field)?))],
            Some((field, "area")) => std::vec![at(self.area(field)?)],
            Some((field, "marker")) => match self.map.marked(field.symbol()?) {
                tiles if tiles.is_empty() => return Err(self.map.no_marker(field, field.symbol()?)),
                tiles => tiles.into_iter().map(|tile| at(point(middle(tile)))).collect(),
            },
            Some((field, _)) => {
                self.looks.set(self.looks.get().saturating_add(objects.len() as u32));
                let names: Vec<&String> = objects.iter().flat_map(|object| &object.keys).collect();
                let name = object.insert(names[field.one_of("object", &names)?].clone());
                let chosen = objects.iter().filter(|object| object.keys.contains(name));
                let placed = |object| {
                    let placed = self.object(field, object, record)?;
                    Ok((SpawnRecord { count: count.unwrap_or(placed.count), ..placed }, Some(object)))
                };
                chosen.map(placed).collect::<Result<_, Error>>()?
            }
        };
        for (mut record, origin) in records {
            if let Some(spread) = section.get("spread") {
                record.place = self.spread(spread, record.place)?;
            }
            let added = match item {
                Some(item) => self.add_item(field.unwrap_or(table), item, record),
                None => {
                    let own = origin.and_then(|object| self.tag_of(field.unwrap_or(table), object));
                    self.add(field.unwrap_or(table), record, start.clone(), own.or(tag))
                }
            };
            added.map_err(|error| origin.into_iter().fold(error, objects::about))?;
        }
        Ok(object)
    }

    fn area(&self, field: &Field<'_>) -> Result<SpawnArea, Error> {
        let [x, y, width, height] = field.tuple("[column, row, width, height], in tiles")?;
        let along = |start: Field<'_>, length: Field<'_>, side: u16| {
            let start = start.whole(0..=u32::from(side) - 1, "tiles")?;
            Ok::<_, Error>((start as u16, length.whole(1..=u32::from(side) - start, "tiles")? as u16))
        };
        let ((x, width), (y, height)) =
            (along(x, width, self.map.width)?, along(y, height, self.map.height)?);
        Ok(SpawnArea::Area { x, y, width, height })
    }

    /// The square that reaches some tiles from a point.
    fn spread(&self, field: &Field<'_>, place: SpawnArea) -> Result<SpawnArea, Error> {
        let SpawnArea::Point { x, y } = place else {
            return Err(field.key_error("`spread` is for a spawn at a point"));
        };
        let reach = field.whole(0..=1024, "tiles")? as u16;
        let along = |pixels: u16, side: u16| {
            let middle = pixels / TILE_SIZE as u16;
            (middle.saturating_sub(reach), (middle + reach + 1).min(side) - middle.saturating_sub(reach))
        };
        let ((x, width), (y, height)) = (along(x, self.map.width), along(y, self.map.height));
        Ok(SpawnArea::Area { x, y, width, height })
    }

    /// A route's first node and where that is, if a species can stand on all its nodes.
    fn route(&self, field: &Field<'_>, link: &RouteLink, species: usize) -> Result<(u16, (u16, u16)), Error> {
        self.check_effort(field)?;
        let Route { name, first_node, points } = self.routes.find(field, link)?;
        match points.iter().position(|&node| !self.has_room(species, point(node))) {
            _ if species == 0 => Err(field.error("players do not follow routes")),
            Some(index) => Err(field.error(format!("node {} of the route `{name}` is in a wall", index + 1))),
            None => Ok((*first_node, points[0])),
        }
    }

    fn has_room(&self, species: usize, place: SpawnArea) -> bool {
        let species = &self.species[species];
        let grid = self.map.grid(species.closed);
        let look = || self.looks.set(self.looks.get().saturating_add(1));
        look();
        let radius = species.usual.values.radius();
        let has_room = |at: Vector| match radius > MAX_RADIUS {
            true => WideBody::new(at, radius).fitted(&grid).is_some(),
            false => fits(&grid, at, radius),
        };
        match place {
            SpawnArea::Point { x, y } => has_room(Vector::from_pixels(x.into(), y.into())),
            SpawnArea::Area { x, y, width, height } => (y..y + height)
                .any(|y| (x..x + width).inspect(|_| look()).any(|x| has_room(Tile::new(x, y).centre()))),
        }
    }

    fn check_effort(&self, field: &Field<'_>) -> Result<(), Error> {
        if self.looks.get() > MAX_LOOKS {
            let message =
                format!("the spawns go over more than the limit of {MAX_LOOKS} walls, nodes and objects");
            return Err(field.error(message).with_help("use fewer spawns, each with a larger `count`"));
        }
        Ok(())
    }

    fn add_item(&mut self, field: &Field<'a>, item: usize, record: SpawnRecord) -> Result<(), Error> {
        let placed: u32 = self.spawns.items.iter().map(|placed| u32::from(placed.count)).sum();
        if placed.saturating_add(record.count.max(1)) > u32::from(MAX_ITEMS)
            || self.spawns.items.len() == usize::from(MAX_ITEMS)
        {
            return Err(field.error(format!("there are more than the limit of {MAX_ITEMS} items")));
        }
        self.check_effort(field)?;
        if !self.has_room(0, record.place) {
            return Err(field.error(format!(
                "a {} cannot lie there: it would be in a wall",
                self.things.items[item].name
            )));
        }
        self.spawns.items.push(PlacedRecord {
            item: item as u8,
            count: record.count as u16,
            place: record.place,
        });
        Ok(())
    }

    fn add(
        &mut self,
        field: &Field<'a>,
        record: SpawnRecord,
        start: Option<Records>,
        tag: Option<u32>,
    ) -> Result<(), Error> {
        let species = usize::from(record.species);
        if self.spawns.creatures.len() == MAX_SPAWNS {
            return Err(field.error(format!("there are more than the limit of {MAX_SPAWNS} places to spawn")));
        }
        self.check_effort(field)?;
        if !self.has_room(species, record.place) {
            let (SpawnArea::Point { x, y } | SpawnArea::Area { x, y, .. }) = record.place;
            let tiles = if matches!(record.place, SpawnArea::Point { .. }) { TILE_SIZE as u16 } else { 1 };
            let name = &self.species[species].name;
            return Err(field.error(format!(
                "a {name} cannot stand at [{}, {}]: it would be in a wall",
                x / tiles,
                y / tiles
            )));
        }
        self.spawns.creatures.push(Spawn { record, start, tag, field: field.clone() });
        Ok(())
    }
}

/// What a spawn says of its creatures' needs, traits, state and age. `given` are its stimuli and its personality.
fn start(
    section: &Section<'_>,
    species: &Species<'_>,
    given: [&Option<Vec<[f64; 2]>>; 2],
) -> Result<Option<Records>, Error> {
    let [needs, weights] =
        given.map(|spread| Records::of(spread.iter().flatten().skip(Stimulus::COUNT).map(bytes)));
    let traits =
        section.read("traits", |_| spread(section, "traits", &species.own.traits, species.traits.clone()))?;
    let traits = Records::of(traits.iter().flatten().map(bytes));
    let ticks = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u16;
    let record = StartRecord {
        needs: needs.list(),
        weights: weights.list(),
        traits: traits.list(),
        state: section
            .read("state", |state| state.one_of("state", &species.own.states))?
            .map(|place| place as u8),
        age: section.read("age", |age| ends(age, 0.0, 2000.0, "seconds"))?.map(|range| range.map(ticks)),
    };
    Ok((record != StartRecord::USUAL).then(|| Records::of([record])))
}
