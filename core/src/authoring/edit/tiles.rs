//! Changes the characters of `map.tiles` where they stand.

use core::iter::repeat_n;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use toml_edit::Value;

use super::keys::{self, child, word};
use crate::authoring::fields::parse;
use crate::authoring::{Error, Source};
use crate::map::Tile;
use crate::world::MAX_MAP_SIDE;

/// The map as it is drawn in the text.
pub(super) struct Drawing {
    old: String,
    rows: Vec<Row>,
    /// The white space after the last row.
    end: String,
}

struct Row {
    /// The white space since the row before.
    lead: String,
    tiles: Vec<char>,
}

impl Drawing {
    pub(super) fn read(source: &Source) -> Result<Self, Error> {
        let document = parse(source.path(), source.text())?;
        let text = child(document.as_item(), "map").and_then(|map| child(map, "tiles")?.as_str());
        let old = text.ok_or_else(|| {
            Error::new(source.path(), "the map is not drawn in the scene")
                .with_help("change a map file in the tool that made it, and an included map in its own scene")
        })?;
        let (mut rows, mut rest) = (Vec::new(), old);
        while !rest.trim_start().is_empty() {
            let (lead, row) = rest.split_at(rest.len() - rest.trim_start().len());
            let length = row.find(char::is_whitespace).unwrap_or(row.len());
            rows.push(Row { lead: lead.into(), tiles: row[..length].chars().collect() });
            rest = &row[length..];
        }
        Ok(Self { old: old.into(), rows, end: rest.into() })
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = (Tile, char)> + '_ {
        let rows = (0..MAX_MAP_SIDE).zip(&self.rows);
        rows.flat_map(|(y, row)| (0..MAX_MAP_SIDE).zip(&row.tiles).map(move |(x, &c)| (Tile::new(x, y), c)))
    }

    pub(super) fn at(&mut self, tile: Tile) -> Option<&mut char> {
        self.rows.get_mut(usize::from(tile.y))?.tiles.get_mut(usize::from(tile.x))
    }

    /// The scene's text with this map in it, in the same quotes if they can hold it.
    pub(super) fn write(&self, source: &Source) -> Result<String, Error> {
        let rows = self.rows.iter().flat_map(|row| row.lead.chars().chain(row.tiles.iter().copied()));
        let new: String = rows.chain(self.end.chars()).collect();
        let document = parse(source.path(), source.text())?;
        let span = child(document.as_item(), "map").and_then(|map| child(map, "tiles")?.span());
        let (span, mut text) = (span.unwrap_or_default(), source.text().to_string());
        let written = text[span.clone()].replacen(&self.old, &new, 1);
        if written.parse::<Value>().is_ok_and(|value| value.as_str() == Some(&new)) {
            text.replace_range(span, &written);
            return Ok(text);
        }
        keys::set(source, "map.tiles", &Value::from(new).to_string())
    }
}

pub(super) fn paint(
    source: &Source,
    tiles: &[Tile],
    symbol: char,
    markers: &[char],
) -> Result<String, Error> {
    let mut drawing = Drawing::read(source)?;
    for &tile in tiles {
        if let Some(drawn) = drawing.at(tile).filter(|drawn| !markers.contains(drawn)) {
            *drawn = symbol;
        }
    }
    drawing.write(source)
}

/// The character of the terrain that lies under markers.
pub(super) fn floor(source: &Source) -> Result<char, Error> {
    let document = parse(source.path(), source.text())?;
    let name = child(document.as_item(), "map").and_then(|map| word(map, "floor")).unwrap_or("ground".into());
    let compiled = source.compile()?;
    let symbol = compiled.scene().terrains().find(|kind| kind.name() == name).map(|kind| kind.symbol());
    let lacking = || Error::new(source.path(), format!("the floor `{name}` has no `symbol` to draw it with"));
    symbol.filter(|symbol| !symbol.is_whitespace()).ok_or_else(lacking)
}

/// Takes the markers off some tiles.
pub(super) fn erase(source: &Source, tiles: &[Tile]) -> Result<String, Error> {
    paint(source, tiles, floor(source)?, &[])
}

pub(super) fn resize(
    source: &Source,
    (width, height): (u16, u16),
    markers: &[char],
) -> Result<String, Error> {
    let mut drawing = Drawing::read(source)?;
    if ![width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side)) {
        return Err(Error::new(source.path(), format!("a map has 1 to {MAX_MAP_SIDE} tiles a side")));
    }
    let is_cut =
        |(tile, symbol): &(Tile, char)| (tile.x >= width || tile.y >= height) && markers.contains(symbol);
    if let Some((Tile { x, y }, symbol)) = drawing.tiles().find(is_cut) {
        return Err(Error::new(
            source.path(),
            format!("the marker `{symbol}` at [{x}, {y}] would be cut off"),
        ));
    }
    let indent = drawing.rows.last().and_then(|row| row.lead.rsplit('\n').next()).unwrap_or_default();
    let floor = floor(source)?;
    let lead = format!("\n{indent}");
    drawing.rows.resize_with(height.into(), || Row { lead: lead.clone(), tiles: Vec::new() });
    for row in &mut drawing.rows {
        row.tiles =
            row.tiles.iter().copied().chain(repeat_n(floor, width.into())).take(width.into()).collect();
    }
    drawing.write(source)
}
