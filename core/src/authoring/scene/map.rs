//! `[map]`: tiles drawn in the scene, or a file from another tool.

use core::ops::Range;
use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use super::terrain::Terrains;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::authoring::import::{self, Imported};
use crate::authoring::{Error, Files};
use crate::map::{Grid, TILE_SIZE, Tile};
use crate::world::{MAX_MAP_SIDE, MAX_TERRAINS};

pub(super) struct Map<'a> {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) tiles: Vec<u8>,
    /// The terrain that `floor` names.
    pub(super) floor: Option<u8>,
    /// The objects of a map file.
    pub(super) imported: Imported,
    /// The field that gives the tiles or the file.
    pub(super) field: Field<'a>,
    /// Whether `walls` is an empty list.
    is_meant_open: bool,
    markers: BTreeMap<char, Marker>,
}

/// A character of the map that is no terrain.
struct Marker {
    tiles: Vec<Tile>,
    first: Range<usize>,
    is_used: bool,
}

pub(super) fn read<'a>(
    root: &Field<'a>,
    scene: &Section<'a>,
    files: &dyn Files,
    species: &[String],
    terrains: &mut Terrains,
) -> Result<Map<'a>, Error> {
    let help = "add a `[map]` table with `tiles = '''…'''` or `file = \"level.tmx\"`";
    let table = scene.get("map").ok_or_else(|| root.error("the scene has no map").with_help(help))?;
    let section = table.table(&["tiles", "floor", "file", "walls"])?;
    let (field, strays) = match (section.get("tiles"), section.get("file")) {
        (Some(tiles), _) => (tiles, ["file", "walls"].as_slice()),
        (None, Some(file)) => (file, [].as_slice()),
        (None, None) => return Err(table.error("the map has neither `tiles` nor `file`").with_help(help)),
    };
    if let Some(stray) = strays.iter().find_map(|key| section.get(key)) {
        return Err(stray.key_error(format!("`{}` does not go with `{}`", stray.name, field.name)));
    }

    let (tiles, imported, markers) = Default::default();
    let mut map = Map {
        width: 0,
        height: 0,
        tiles,
        floor: None,
        imported,
        markers,
        field: field.clone(),
        is_meant_open: false,
    };
    let floor = section.read("floor", |floor| terrains.keep(floor))?;
    if field.name == "tiles" {
        map.draw(terrains, floor.unwrap_or(0) as u8)?;
    } else {
        let file = field.path()?;
        if !files.has(&file) {
            return Err(field.error(format!("there is no map file {}", file.display())));
        }
        let walls = section
            .read("walls", |walls| walls.items().iter().map(Field::text).collect::<Result<Vec<_>, _>>())?;
        map.is_meant_open = walls.as_ref().is_some_and(Vec::is_empty);
        map.import(import::load(files, &file, walls.as_deref(), &spawned_names(scene, species))?, terrains)?;
    }
    if !terrains.fit(&mut map.tiles) {
        return Err(table.error(format!("the scene uses more than the limit of {MAX_TERRAINS} terrains")));
    }
    // Fitting may have moved it.
    map.floor = section.read("floor", |floor| terrains.keep(floor))?.map(|place| place as u8);
    Ok(map)
}

/// The names of the objects that the scene spawns at. A faulty `[[spawn]]` is reported when it is read.
fn spawned_names(scene: &Section<'_>, species: &[String]) -> BTreeSet<String> {
    let tables = scene.get("spawn").map(Field::items).unwrap_or_default();
    let objects = tables.iter().filter_map(|table| table.entries().ok()?.get("object")?.word().ok());
    let items = scene.entries("items").unwrap_or_default().fields.into_iter().map(|item| item.name);
    objects.chain(species.iter().cloned()).chain(items).collect()
}

impl Map<'_> {
    fn draw(&mut self, terrains: &Terrains, floor: u8) -> Result<(), Error> {
        let (field, mut cursor) = (&self.field, 0);
        for row in field.text()?.lines().map(str::trim).filter(|row| !row.is_empty()) {
            // A row with escapes is not found as it is written, and errors then point at the whole map.
            let found = field.written().get(cursor..).and_then(|rest| rest.find(row)).map(|at| cursor + at);
            cursor = found.map_or(usize::MAX, |at| at + row.len());
            let span = |part: Range<usize>| {
                found.map_or(field.span.clone(), |at| {
                    field.span.start + at + part.start..field.span.start + at + part.end
                })
            };
            let width = row.chars().count();
            if width > usize::from(MAX_MAP_SIDE) || self.height == MAX_MAP_SIDE {
                let message = format!("the map is larger than the limit of {MAX_MAP_SIDE} tiles a side");
                return Err(field.error_at(span(0..0), message));
            }
            if let Some(at) = row.find(char::is_whitespace) {
                return Err(field
                    .error_at(span(at..at + 1), "a space in a row of the map")
                    .with_help("`.` is open ground"));
            }
            if self.height > 0 && width != usize::from(self.width) {
                let message = format!("this row has {width} tiles, but the first has {}", self.width);
                return Err(field.error_at(span(0..row.len()), message));
            }
            for (x, (at, symbol)) in (0..).zip(row.char_indices()) {
                let terrain = terrains.0.iter().position(|terrain| terrain.symbol == Some(symbol));
                self.tiles.push(terrain.map_or(floor, |index| index as u8));
                if terrain.is_none() {
                    let first = span(at..at + symbol.len_utf8());
                    let marker = self.markers.entry(symbol).or_insert(Marker {
                        tiles: Vec::new(),
                        first,
                        is_used: false,
                    });
                    marker.tiles.push(Tile::new(x, self.height));
                }
            }
            (self.width, self.height) = (width as u16, self.height + 1);
        }
        if self.tiles.is_empty() { Err(field.error("the map is empty")) } else { Ok(()) }
    }

    fn import(&mut self, imported: Imported, terrains: &Terrains) -> Result<(), Error> {
        let names = terrains.names();
        let place = |name: &String| {
            let unknown = || self.field.error(format!("the map uses the unknown terrain `{name}`"));
            let help = || format!("add a `[terrain.{name}]` table; or {}", suggestion(name, &names));
            names.iter().position(|known| known == name).ok_or_else(|| unknown().with_help(help()))
        };
        let places = imported.terrains.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        self.tiles = imported.tiles.iter().map(|&tile| places[usize::from(tile)] as u8).collect();
        (self.width, self.height, self.imported) = (imported.width, imported.height, imported);
        Ok(())
    }

    /// Signs that a map file's walls were missed. `closed` is the set of terrains that stop anyone.
    pub(super) fn warnings(&self, closed: u16) -> Vec<Error> {
        let has_walls = self.is_meant_open || self.tiles.iter().any(|&terrain| closed >> terrain & 1 == 1);
        let option = "`walls = \"LAYER\"` in `[map]`, or write `walls = []` if it has none";
        let warnings = self.imported.wall_warnings(has_walls, option).into_iter();
        warnings.map(|(message, help)| self.field.error(message).with_help(help)).collect()
    }

    /// The tiles that have a marker, which then counts as used.
    pub(super) fn marked(&mut self, symbol: char) -> Vec<Tile> {
        self.markers.get_mut(&symbol).map_or(Vec::new(), |marker| {
            marker.is_used = true;
            marker.tiles.clone()
        })
    }

    pub(super) fn no_marker(&self, field: &Field<'_>, symbol: char) -> Error {
        let markers: Vec<String> =
            self.markers.keys().filter(|&&marker| marker != '@').map(|&marker| marker.into()).collect();
        let help = format!("a marker is a character that no terrain has; {}", suggestion("", &markers));
        field.error(format!("the map has no marker `{symbol}`")).with_help(help)
    }

    pub(super) fn check_markers(&self, terrains: &Terrains) -> Result<(), Error> {
        let unused = self.markers.iter().filter(|(_, marker)| !marker.is_used);
        let Some((symbol, marker)) = unused.min_by_key(|(_, marker)| marker.first.start) else {
            return Ok(());
        };
        let known =
            terrains.0.iter().filter_map(|terrain| Some(format!("`{}` {}", terrain.symbol?, terrain.name)));
        let known = known.collect::<Vec<_>>().join(", ");
        let help = format!("use it as the `marker` of a `[[spawn]]`, or use one of {known}");
        Err(self
            .field
            .error_at(marker.first.clone(), format!("unknown symbol `{symbol}` in the map"))
            .with_help(help))
    }

    /// A place in pixels from `[column, row]`, where whole numbers are the middles of tiles.
    pub(super) fn point(&self, field: &Field<'_>) -> Result<(u16, u16), Error> {
        let [x, y] = field.tuple("[column, row], in tiles")?;
        let pixels = |part: Field<'_>, side: u16| {
            Ok::<_, Error>(
                ((part.number(0.0..=(side - 1).into(), "tiles")? + 0.5) * f64::from(TILE_SIZE)).round()
                    as u16,
            )
        };
        Ok((pixels(x, self.width)?, pixels(y, self.height)?))
    }

    /// A place of a map file's, if it is on the map.
    pub(super) fn pixel(&self, x: f64, y: f64) -> Option<(u16, u16)> {
        let along = |at: f64, tiles: u16| {
            let side = f64::from(tiles) * f64::from(TILE_SIZE);
            (0.0..=side).contains(&at).then(|| at.round().min(side - 1.0) as u16)
        };
        along(x, self.width).zip(along(y, self.height))
    }

    pub(super) fn grid(&self, closed: u16) -> impl Grid + '_ {
        Passable { map: self, closed }
    }
}

/// The middle of a tile, in pixels.
pub(super) fn middle(tile: Tile) -> (u16, u16) {
    (tile.centre().x.pixels() as u16, tile.centre().y.pixels() as u16)
}

struct Passable<'a> {
    map: &'a Map<'a>,
    closed: u16,
}

impl Grid for Passable<'_> {
    fn size(&self) -> (u16, u16) {
        (self.map.width, self.map.height)
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.closed >> self.map.tiles[usize::from(tile.y) * usize::from(self.map.width) + usize::from(tile.x)]
            & 1
            == 0
    }
}
