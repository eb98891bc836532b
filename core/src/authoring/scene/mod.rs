//! TOML to a compiled scene.

mod art;
mod factors;
mod limits;
mod map;
mod numbers;
mod patterns;
mod reactions;
mod records;
mod routes;
mod spawns;
mod species;
mod states;
mod steps;
mod terrain;
mod things;
mod values;
mod warnings;
mod words;

use std::format;
use std::string::String;
use std::vec::Vec;

pub(super) use reactions::{KEYS as REACTION_KEYS, default_reaction};
pub(super) use species::DEFAULT_WEIGHTS;
use toml_edit::Value;

use self::art::User;
use self::values::{Records, label};
use self::warnings::Stock;
use self::words::Lexicon;
use super::error::printable;
use super::fields::{Field, Section, parse};
use super::{Compiled, Error, Source};
use crate::world::Scene;
use crate::world::scene::lives::{Lives, StartRecord};
use crate::world::scene::schema::{Contents, ENVELOPE, Looks, SettingRecord, ValueRecord};

/// The newest version of the scene file.
const VERSION: u32 = 1;
const MAX_SETTINGS: usize = 1024;

/// A scene that fits this many words, the 76 KiB of a handheld, with frugal limits is not given ample ones
/// that would not.
const SMALL_WORLD: usize = 19 * 1024;

const KEYS: [&str; 18] = [
    "version", "name", "about", "seed", "game", "map", "terrain", "player", "species", "patterns", "routes",
    "spawn", "limits", "time", "items", "calls", "palette", "sprites",
];

pub(super) fn compile(source: &Source) -> Result<Compiled, Error> {
    let document = parse(source.path(), source.text())?;
    let root = Field::root(source.path(), &document);
    root.entries()?.read("version", version)?;
    let scene = root.table(&KEYS)?;
    let stated_limits = scene.read("limits", |table| table.table(&limits::KEYS))?.unwrap_or_default();

    let names = species::names(&scene)?;
    let mut terrains = terrain::read(&scene, &names)?;
    let mut map = map::read(&root, &scene, source.path(), &names, &mut terrains)?;
    let scripts = patterns::read(&scene)?;
    let mut tunables = Vec::new();
    let things = things::read(&scene, &names, &terrains)?;
    let lexicon = Lexicon { species: &names, terrains: &terrains, things: &things };
    let mut species = species::read(&root, &scene, lexicon, &scripts, &mut tunables)?;
    let routes = routes::read(&scene, &mut map)?;
    let spawns = spawns::read(&scene, &mut map, &routes, &species, &things)?;
    map.check_markers(&terrains)?;
    limits::set_limits(&stated_limits, &spawns.creatures, &mut species)?;
    let limits = limits::read(&stated_limits, (map.width, map.height), &species, &spawns, &things)?;

    let used_terrains = map.tiles.iter().fold(0, |set, &terrain| set | 1 << terrain);
    let uses: Vec<_> = (species.iter().flat_map(species::Species::sprites).map(|name| (User::Species, name)))
        .chain(things.item_sprites().map(|name| (User::Item, name)))
        .chain(terrains.sprites(used_terrains).map(|name| (User::Terrain, name)))
        .collect();
    let art = art::read(&scene, source.path(), &uses)?;

    let stem = printable(&source.path().file_stem().unwrap_or_default().to_string_lossy());
    let mut passed = Vec::new();
    game(&scene.entries("game")?, "", &mut passed)?;
    let settings = Records::of(passed.iter().map(|(key, line, value)| SettingRecord {
        key,
        line: *line,
        value: *value,
    }));
    let (mut species_records, mut natures) = (Records::default(), Records::default());
    species.iter().for_each(|species| species.write(&mut species_records, &mut natures));
    let (terrain_records, spawn_records) =
        (terrains.records(), Records::of(spawns.creatures.iter().map(|spawn| spawn.record)));
    let contents = Contents {
        name: scene.read("name", label)?.unwrap_or(&stem),
        about: scene.read("about", Field::text)?.unwrap_or_default().trim(),
        seed: scene.read("seed", |seed| seed.whole(0..=u32::MAX, ""))?,
        width: map.width,
        height: map.height,
        shots: limits.shots,
        baits: limits.baits,
        search_nodes: limits.search,
        tiles: &map.tiles.chunks(2).map(|pair| pair[0] | pair.get(1).unwrap_or(&0) << 4).collect::<Vec<u8>>(),
        terrains: terrain_records.list(),
        species: species_records.list(),
        nodes: routes.nodes.list(),
        spawns: spawn_records.list(),
        settings: settings.list(),
    };

    let usual = Records::of([StartRecord::USUAL]);
    let starts = Records(
        spawns
            .creatures
            .iter()
            .flat_map(|spawn| &spawn.start.as_ref().unwrap_or(&usual).0)
            .copied()
            .collect(),
    );
    let (item_kinds, call_kinds, placed) =
        (things.item_records(), things.call_records(), Records::of(&spawns.items));
    let lives = Lives {
        day: things.day,
        items: limits.items,
        calls: limits.calls,
        item_kinds: item_kinds.list(),
        call_kinds: call_kinds.list(),
        natures: natures.list(),
        placed: placed.list(),
        starts: starts.list(),
    };
    let terrain_looks = terrains.look_records();
    let looks = Looks {
        floor: map.floor.filter(|&floor| floor != contents.usual_floor()),
        terrains: terrain_looks.list(),
        sprites: art.sprites.list(),
    };
    // Leaving out `lives` spares a plain scene's world the memory for them.
    let is_plain = !things.is_stated
        && spawns.items.is_empty()
        && spawns.creatures.iter().all(|spawn| spawn.start.is_none())
        && !species.iter().any(species::Species::has_own_life);
    let store = |contents: Contents<'_>| {
        let bytes = ENVELOPE.wrap(&Records::of([(contents, (!is_plain).then_some(lives), looks)]).0);
        let words = Scene::new(&bytes).map(Scene::memory_words);
        Ok::<_, Error>((
            words
                .map_err(|error| Error::new(source.path(), format!("the scene cannot be stored: {error}")))?,
            bytes,
        ))
    };
    let (words, mut bytes) = store(contents)?;
    if words > SMALL_WORLD && (limits.frugal_search < limits.search || limits.frugal_shots < limits.shots) {
        let (words, frugal) =
            store(Contents { search_nodes: limits.frugal_search, shots: limits.frugal_shots, ..contents })?;
        bytes = if words <= SMALL_WORLD { frugal } else { bytes };
    }

    let stock = Stock {
        lexicon,
        species: &species,
        terrains: used_terrains,
        spawned: spawns
            .creatures
            .iter()
            .fold(0, |set, spawn| set | u32::from(spawn.record.count > 0) << spawn.record.species),
        placed: spawns.items.iter().fold(0, |set, placed| set | 1 << placed.item),
        game_words: warnings::game_words(&passed),
    };
    let map_warnings = map.warnings(species.iter().fold(0, |set, species| set | species.closed));
    Ok(Compiled {
        bytes,
        has_map_file: !map.imported.files.is_empty(),
        files: [map.imported.files, art.files].concat(),
        images: map.imported.images,
        tunables,
        warnings: [stock.warnings(), art.warnings, map_warnings, spawns.warnings].concat(),
    })
}

fn version(field: &Field<'_>) -> Result<(), Error> {
    match field.whole(1..=u32::MAX, "")? {
        ..=VERSION => Ok(()),
        newer => Err(field
            .error(format!("this scene is version {newer}, which needs a newer tinyfauna"))
            .with_help(format!("this one reads version {VERSION}"))),
    }
}

/// Passes the `[game]` table through. A table within it is a `true` under its own key, and then its values.
fn game<'a>(
    table: &Section<'a>,
    prefix: &str,
    settings: &mut Vec<(String, u32, ValueRecord<'a>)>,
) -> Result<(), Error> {
    for item in table.fields.iter().flat_map(Field::items) {
        if settings.len() == MAX_SETTINGS {
            return Err(item.error(format!("`game` has more than the limit of {MAX_SETTINGS} values")));
        }
        let is_inner_table = item.is_table() && prefix.is_empty();
        let value = match item.value() {
            _ if is_inner_table => ValueRecord::Flag(true),
            Some(Value::String(text)) => ValueRecord::Text(text.value()),
            Some(Value::Boolean(flag)) => ValueRecord::Flag(*flag.value()),
            Some(Value::Integer(_) | Value::Float(_)) => {
                ValueRecord::Number((item.number(-2e6..=2e6, "")? * 1000.0).round() as i32)
            }
            _ => return Err(item.mismatch("a number, text, true or false")),
        };
        settings.push((format!("{prefix}{}", item.name), item.line(), value));
        if is_inner_table {
            game(&item.entries()?, &format!("{}.", item.name), settings)?;
        }
    }
    Ok(())
}
