//! TOML to a compiled scene.

mod map;
mod numbers;
mod patterns;
mod reactions;
mod routes;
mod spawns;
mod species;
mod terrain;

use std::format;
use std::string::String;
use std::vec::Vec;

pub(super) use reactions::default_reaction;
use serde::{Deserialize, Serialize};
pub(super) use species::DEFAULT_WEIGHTS;
use toml_edit::Value;

use super::error::printable;
use super::fields::{Field, Section, parse};
use super::{Compiled, Error, Source};
use crate::math::Score;
use crate::world::scene::params::Param;
use crate::world::scene::schema::{Contents, ENVELOPE, SettingRecord, ValueRecord};
use crate::world::scene::{MAX_ITEMS, SEARCH_NODES};
use crate::world::{List, Scene};

/// The newest version of the scene file.
const VERSION: u32 = 1;
const MAX_SETTINGS: usize = 1024;

const KEYS: [&str; 13] = [
    "version", "name", "about", "seed", "game", "map", "terrain", "player", "species", "patterns", "routes",
    "spawn", "limits",
];

pub(super) fn compile(source: &Source) -> Result<Compiled, Error> {
    let document = parse(source.path(), source.text())?;
    let root = Field::root(source.path(), &document);
    root.entries()?.read("version", version)?;
    let scene = root.table(&KEYS)?;
    let limits = scene
        .read("limits", |limits| limits.table(&["population", "shots", "baits", "search"]))?
        .unwrap_or_default();

    let names = species::names(&scene)?;
    let mut terrains = terrain::read(&scene, &names)?;
    let mut map = map::read(&root, &scene, source.path(), &names, &mut terrains)?;
    let scripts = patterns::read(&scene)?;
    let mut tunables = Vec::new();
    let mut species = species::read(&root, &scene, &names, &terrains, &scripts, &mut tunables)?;
    let routes = routes::read(&scene, &mut map)?;
    let spawns = spawns::read(&scene, &mut map, &routes, &species)?;
    map.check_markers(&terrains)?;
    spawns::set_limits(&limits, &spawns, &mut species)?;

    let limit = |key: &str, least: u16, most: u16, default: u16| {
        Ok::<_, Error>(
            limits
                .read(key, |field| field.whole(least.into()..=most.into(), ""))?
                .map_or(default, |given| given as u16),
        )
    };
    let has_shots = species.iter().any(|species| species.values.has(Param::ShotSpeed));
    let stem = printable(&source.path().file_stem().unwrap_or_default().to_string_lossy());
    let mut settings = Records::default();
    game(&scene.entries("game")?, &mut settings)?;
    let (terrain_records, species_records) = (terrains.records(), species::records(&species));
    let spawn_records = Records::of(spawns.iter().map(|spawn| spawn.record));
    let contents = Contents {
        name: scene.read("name", label)?.unwrap_or(&stem),
        about: scene.read("about", Field::text)?.unwrap_or_default().trim(),
        seed: scene.read("seed", |seed| seed.whole(0..=u32::MAX, ""))?,
        width: map.width,
        height: map.height,
        shots: limit("shots", 0, MAX_ITEMS, if has_shots { 48 } else { 0 })?,
        baits: limit("baits", 0, MAX_ITEMS, 16)?,
        search_nodes: limit(
            "search",
            *SEARCH_NODES.start(),
            *SEARCH_NODES.end(),
            if map.tiles.len() > 96 * 96 { 1024 } else { 128 },
        )?,
        tiles: &map.tiles.chunks(2).map(|pair| pair[0] | pair.get(1).unwrap_or(&0) << 4).collect::<Vec<u8>>(),
        terrains: terrain_records.list(),
        species: species_records.list(),
        nodes: routes.nodes.list(),
        spawns: spawn_records.list(),
        settings: settings.list(),
    };

    let bytes = ENVELOPE.wrap(&Records::of([contents]).0);
    Scene::new(&bytes)
        .map_err(|error| Error::new(source.path(), format!("the scene cannot be stored: {error}")))?;
    Ok(Compiled { bytes, files: map.imported.files, images: map.imported.images, tunables })
}

fn version(field: &Field<'_>) -> Result<(), Error> {
    match field.whole(1..=u32::MAX, "")? {
        ..=VERSION => Ok(()),
        newer => Err(field
            .error(format!("this scene is version {newer}, which needs a newer tinyfauna"))
            .with_help(format!("this one reads version {VERSION}"))),
    }
}

fn label<'a>(field: &Field<'a>) -> Result<&'a str, Error> {
    let text = field.text()?.trim();
    check_name(text).map(|()| text).map_err(|why| field.error(why))
}

fn check_name(name: &str) -> Result<(), String> {
    if (1..=64).contains(&name.chars().count()) && !name.contains(char::is_control) {
        Ok(())
    } else {
        Err("a name must be 1 to 64 characters on one line".into())
    }
}

/// Passes the `[game]` table through.
fn game(game: &Section<'_>, settings: &mut Records) -> Result<(), Error> {
    for (count, item) in game.fields.iter().flat_map(Field::items).enumerate() {
        if count == MAX_SETTINGS {
            return Err(item.error(format!("`game` has more than the limit of {MAX_SETTINGS} values")));
        }
        let value = match item.value() {
            Some(Value::String(text)) => ValueRecord::Text(text.value()),
            Some(Value::Boolean(flag)) => ValueRecord::Flag(*flag.value()),
            Some(Value::Integer(_) | Value::Float(_)) => {
                ValueRecord::Number((item.number(-2e6..=2e6, "")? * 1000.0).round() as i32)
            }
            _ => return Err(item.mismatch("a number, text, true or false")),
        };
        settings.push(&SettingRecord { key: &item.name, line: item.line(), value });
    }
    Ok(())
}

/// The nearest score to a number from 0 to 1.
fn score(share: f64) -> Score {
    Score::from_bits((share * f64::from(Score::ONE.to_bits())).round() as u16)
}

/// A picture's name, and the line that gives it.
fn sprite(section: &Section<'_>) -> Result<Option<(String, u32)>, Error> {
    section.read("sprite", |sprite| Ok((label(sprite)?.to_lowercase(), sprite.line())))
}

/// A list of records being written.
#[derive(Clone, Debug, Default)]
struct Records(Vec<u8>);

impl Records {
    fn of<T: Serialize>(records: impl IntoIterator<Item = T>) -> Self {
        let mut list = Self::default();
        records.into_iter().for_each(|record| list.push(&record));
        list
    }

    fn push(&mut self, record: &impl Serialize) {
        self.0 =
            postcard::to_extend(record, core::mem::take(&mut self.0)).expect("a vector takes any record");
    }

    fn list<'a, T: Deserialize<'a>>(&'a self) -> List<'a, T> {
        List::new(&self.0)
    }
}
