//! TOML to a compiled scene.

mod art;
mod factors;
mod game;
mod learning;
mod limits;
mod map;
mod numbers;
mod patterns;
mod reactions;
mod records;
mod routes;
mod rules;
mod script;
mod spawns;
mod species;
mod stand_ins;
mod states;
mod steps;
mod terrain;
mod things;
mod values;
mod warnings;
mod words;

use std::format;
use std::vec::Vec;

pub(super) use reactions::{KEYS as REACTION_KEYS, default_reaction};
pub(super) use rules::KEYS as RULE_KEYS;
pub(super) use species::DEFAULT_WEIGHTS;

use self::art::User;
use self::values::{Records, label};
use self::warnings::Stock;
use self::words::Lexicon;
use super::error::printable;
use super::fields::{Field, parse};
use super::{Compiled, Error, Files, Source};
use crate::envelope::Envelope;
use crate::world::decode::Text;
use crate::world::scene::extension::Extension;
use crate::world::scene::lives::{Lives, StartRecord};
use crate::world::scene::schema::{Contents, ENVELOPE, Looks};
use crate::world::{ItemId, Scene};

/// The newest version of the scene file.
const VERSION: u32 = 1;

/// A scene that fits this many words, the 76 KiB of a handheld, with frugal searches is not given ample ones
/// that would not.
const SMALL_WORLD: usize = 19 * 1024;
/// The words that handhelds have for a world: any of them, those with an RP2040, and those with an RP2350.
const BOARD_WORLDS: [usize; 3] = [SMALL_WORLD, 140 * 256, 384 * 256];

const KEYS: [&str; 22] = [
    "version", "name", "about", "seed", "game", "map", "terrain", "player", "species", "patterns", "routes",
    "spawn", "limits", "time", "items", "calls", "palette", "sprites", "steps", "factors", "include",
    "formerly",
];

/// How much room the default limits make for what a quest's deeds spawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Room {
    Ample,
    /// Deeds may have to wait for room, and players have the usual room for shots. It is for a scene that fits some handheld in no other way.
    Frugal,
}

pub(super) fn compile(source: &Source, files: &dyn Files) -> Result<Compiled, Error> {
    compile_with(&source.with_includes(files)?, files, Room::Ample)
}

fn compile_with(source: &Source, files: &dyn Files, room: Room) -> Result<Compiled, Error> {
    let texts: Vec<(&Source, u32)> = source.numbered_files().collect();
    let documents =
        texts.iter().map(|(file, _)| parse(file.path(), file.text())).collect::<Result<Vec<_>, _>>()?;
    let mut roots = Vec::new();
    for (&(file, lines_before), document) in texts.iter().zip(&documents) {
        roots.push(Field::root(file.path(), document, lines_before));
        roots[roots.len() - 1].entries()?.read("version", version)?;
    }
    // The scene's own is the first of them, and goes on top.
    let own = roots.remove(0);
    let included = roots.into_iter().reduce(|under, root| root.over(under));
    let root = included.into_iter().fold(own, Field::over);
    let scene = root.table(&KEYS)?;
    let stated_limits = scene.read("limits", |table| table.table(&limits::KEYS))?.unwrap_or_default();

    let names = species::names(&scene)?;
    let mut terrains = terrain::read(&scene, &names)?;
    let mut map = map::read(&root, &scene, files, &names, &mut terrains)?;
    let scripts = patterns::read(&scene)?;
    let mut tunables = Vec::new();
    let mut things = things::read(&scene, &names, &terrains)?;
    let stand_ins = stand_ins::read(&scene)?;
    let lexicon = Lexicon { species: &names, terrains: &terrains, things: &things, stand_ins: &stand_ins };
    let mut species = species::read(&root, &scene, lexicon, &scripts, &mut tunables)?;

    things.add_listeners(&scene, &species)?;
    let lexicon = Lexicon { species: &names, terrains: &terrains, things: &things, stand_ins: &stand_ins };
    let routes = routes::read(&scene, &mut map)?;
    let spawns = spawns::read(&scene, &mut map, &routes, &species, &things)?;
    map.check_markers(&terrains)?;
    for spawn in spawns.creatures.iter().filter(|spawn| spawn.tag.is_some()) {
        species[usize::from(spawn.record.species)].is_tagged = true;
    }
    let game = game::read(&scene.entries("game")?)?;
    let arrivals = game.arrivals(&names, &things);
    let arrivals = if room == Room::Frugal { arrivals.frugal() } else { arrivals };
    limits::set_limits(&stated_limits, &spawns.creatures, &arrivals, &mut species)?;
    let limits =
        limits::read(&stated_limits, (map.width, map.height), &species, &spawns, &things, &arrivals, room)?;

    let used_terrains = map.tiles.iter().fold(0, |set, &terrain| set | 1 << terrain);
    let uses: Vec<_> = (species.iter().flat_map(species::Species::sprites).map(|name| (User::Species, name)))
        .chain(things.item_sprites().map(|name| (User::Item, name)))
        .chain(terrains.sprites(used_terrains).map(|name| (User::Terrain, name)))
        .collect();
    let art = art::read(&scene, files, &uses)?;

    let stem = printable(&source.path().file_stem().unwrap_or_default().to_string_lossy());
    let settings = Records::of(game.records());
    let (mut species_records, mut own_records) = (Records::default(), Records::default());
    species.iter().for_each(|species| species.write(&mut species_records, &mut own_records));
    let (terrain_records, spawn_records) =
        (terrains.records(), Records::of(spawns.creatures.iter().map(|spawn| spawn.record)));
    let contents = Contents {
        name: Text::new(scene.read("name", label)?.unwrap_or(&stem)),
        about: Text::new(scene.read("about", Field::text)?.unwrap_or_default().trim()),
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
        species: own_records.list(),
        placed: placed.list(),
        starts: starts.list(),
    };
    let terrain_looks = terrains.look_records();
    let looks = Looks {
        floor: map.floor.filter(|&floor| floor != contents.usual_floor()),
        terrains: terrain_looks.list(),
        sprites: art.sprites.list(),
    };
    let (game_steps, game_factors, mut forms) =
        (stand_ins.step_records(), stand_ins.factor_records(), Records::default());
    species.iter().for_each(|species| species.write_forms(&mut forms));
    let has_tags = spawns.creatures.iter().any(|spawn| spawn.tag.is_some());
    let tags = Records::of(spawns.creatures.iter().filter(|_| has_tags).map(|spawn| spawn.tag));
    let former_names = scene.get("formerly").map(Field::items).unwrap_or_default();
    let former_names = Records::of(former_names.iter().map(label).collect::<Result<Vec<_>, _>>()?);
    let extension = Extension {
        steps: game_steps.list(),
        factors: game_factors.list(),
        forms: forms.list(),
        tags: tags.list(),
        former_names: former_names.list(),
    };
    // A scene that version 2 can hold keeps its bytes, and so its checksum, by which saves know it.
    let is_extended = !stand_ins.is_empty()
        || !former_names.0.is_empty()
        || species.iter().any(species::Species::needs_extension);

    // Leaving out `lives` spares a plain scene's world the memory for them.
    let is_plain = !things.is_stated
        && !is_extended
        && spawns.items.is_empty()
        && arrivals.items[ItemId::CARCASS.index()] == 0
        && spawns.creatures.iter().all(|spawn| spawn.start.is_none())
        && !species.iter().any(species::Species::has_own_life);
    let store = |contents: Contents<'_>| {
        let mut body = Records::of([(contents, (!is_plain).then_some(lives), looks)]);
        if is_extended {
            body.push(&extension);
        }
        let bytes =
            Envelope { version: if is_extended { ENVELOPE.version } else { 2 }, ..ENVELOPE }.wrap(&body.0);
        let words = Scene::new(&bytes).map(Scene::memory_words);
        Ok::<_, Error>((
            words
                .map_err(|error| Error::new(source.path(), format!("the scene cannot be stored: {error}")))?,
            bytes,
        ))
    };
    let (words, mut bytes) = store(contents)?;
    if words > SMALL_WORLD && limits.frugal_search < limits.search {
        let (words, frugal) = store(Contents { search_nodes: limits.frugal_search, ..contents })?;
        bytes = if words <= SMALL_WORLD { frugal } else { bytes };
    }
    let has_extra_room = !arrivals.is_frugal() || u32::from(limits.shots) > limits::SHOTS;
    if room == Room::Ample && has_extra_room && boards_missed(&bytes) > 0 {
        let frugal = compile_with(source, files, Room::Frugal)?;
        if boards_missed(frugal.bytes()) < boards_missed(&bytes) {
            return Ok(frugal);
        }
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
        game: &game,
    };
    let map_warnings = map.warnings(species.iter().fold(0, |set, species| set | species.closed));
    Ok(Compiled {
        bytes,
        has_map_file: !map.imported.files.is_empty(),
        files: [
            map.imported.files,
            art.files,
            source.included().iter().map(|file| file.path().into()).collect(),
        ]
        .concat(),
        included: source
            .numbered_files()
            .skip(1)
            .map(|(file, lines_before)| (file.clone(), lines_before))
            .collect(),
        images: map.imported.images,
        tunables,
        warnings: [stock.warnings(), art.warnings, map_warnings, spawns.warnings, game.warnings].concat(),
    })
}

/// How many sizes of handheld have too little memory for a compiled scene.
fn boards_missed(bytes: &[u8]) -> usize {
    let words = Scene::new(bytes).map_or(usize::MAX, Scene::memory_words);
    BOARD_WORLDS.iter().filter(|&&size| size < words).count()
}

fn version(field: &Field<'_>) -> Result<(), Error> {
    match field.whole(1..=u32::MAX, "")? {
        ..=VERSION => Ok(()),
        newer => Err(field
            .error(format!("this scene is version {newer}, which needs a newer tinyfauna"))
            .with_help(format!("this one reads version {VERSION}"))),
    }
}
