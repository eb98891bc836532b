//! The places that a scene's text gives to players, spawns and route nodes, and those that its game names.

use core::fmt;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use toml_edit::{Item, Key, Value};

use super::keys::{self, child, word};
use super::tiles::{self, Drawing};
use crate::authoring::fields::parse;
use crate::authoring::{Error, Source};
use crate::map::Tile;

/// A player's start, one place of a `[[spawn]]`, a node of a route, or one of `game.places`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// The key of its spawn or route. A player's `@` has none.
    owner: Option<String>,
    name: String,
    node: Option<usize>,
    place: Option<(Tile, Written)>,
    count: u32,
    route: Option<String>,
}

/// How the text gives a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Written {
    Marker(char),
    Point,
    Area(u16, u16),
    /// One of `game.places`, with its width and height.
    Named(u16, u16),
}

impl Pin {
    /// Its species or its kind of item, its route if it is a node, or its own if it is a named place.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place in its route, from 0, if it is a node.
    pub const fn node(&self) -> Option<usize> {
        self.node
    }

    /// Its tile, or the top left of its area. A spawn that starts anywhere, on its route or at a map file's
    /// objects has none.
    pub fn tile(&self) -> Option<Tile> {
        self.place.map(|(tile, _)| tile)
    }

    /// The width and height of its area, in tiles.
    pub const fn size(&self) -> (u16, u16) {
        match self.place {
            Some((_, Written::Area(width, height) | Written::Named(width, height))) => (width, height),
            _ => (1, 1),
        }
    }

    /// Whether it is one of `game.places`.
    pub const fn is_named_place(&self) -> bool {
        matches!(self.place, Some((_, Written::Named(..))))
    }

    /// How many start there.
    pub const fn count(&self) -> u32 {
        self.count
    }

    /// The route that those who start there walk.
    pub fn route(&self) -> Option<&str> {
        self.route.as_deref()
    }

    /// The key of its spawn or route, such as `spawn.2`. A player's `@` has none.
    pub fn key(&self) -> Option<&str> {
        self.owner.as_deref()
    }

    const fn marker(&self) -> Option<char> {
        if let Some((_, Written::Marker(symbol))) = self.place { Some(symbol) } else { None }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.node {
            Some(index) => write!(out, "node {} of {}", index + 1, self.name)?,
            None => out.write_str(&self.name)?,
        }
        self.tile().map_or(Ok(()), |tile| write!(out, " at [{}, {}]", tile.x, tile.y))
    }
}

fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64))
}

fn whole(list: &Item, index: usize) -> Option<u16> {
    Some(number(list.get(index)?)?.round() as u16)
}

fn tile_in(list: &Item) -> Option<Tile> {
    Some(Tile::new(whole(list, 0)?, whole(list, 1)?))
}

fn route_key(name: &str) -> String {
    format!("routes.{}", Key::new(name))
}

pub(in crate::authoring) fn list(source: &Source) -> Vec<Pin> {
    let Ok(document) = parse(source.path(), source.text()) else { return Vec::new() };
    let (root, drawing) = (document.as_item(), Drawing::read(source).ok());
    let marked = |symbol: char| {
        let tiles = drawing.iter().flat_map(Drawing::tiles).filter(move |&(_, drawn)| drawn == symbol);
        tiles.map(move |(tile, _)| Some((tile, Written::Marker(symbol))))
    };
    let player = Pin { owner: None, name: "player".into(), node: None, place: None, count: 1, route: None };
    let mut pins: Vec<Pin> = marked('@').map(|place| Pin { place, ..player.clone() }).collect();

    let spawns = child(root, "spawn").into_iter().flat_map(|list| (0..).map_while(|index| list.get(index)));
    for (index, spawn) in spawns.enumerate() {
        let pin = Pin {
            owner: Some(format!("spawn.{index}")),
            name: word(spawn, "species").or(word(spawn, "item")).unwrap_or_default(),
            count: child(spawn, "count").and_then(number).map_or(1, |count| count as u32),
            route: word(spawn, "route"),
            ..player.clone()
        };
        let point = || Some((tile_in(child(spawn, "at")?)?, Written::Point));
        let area = |area: &Item| Some((tile_in(area)?, Written::Area(whole(area, 2)?, whole(area, 3)?)));
        match child(spawn, "marker").and_then(|marker| marker.as_str()?.trim().chars().next()) {
            Some(symbol) => pins.extend(marked(symbol).map(|place| Pin { place, ..pin.clone() })),
            None => pins.push(Pin { place: point().or_else(|| area(child(spawn, "area")?)), ..pin }),
        }
    }

    for (name, route) in child(root, "routes").and_then(Item::as_table_like).iter().flat_map(|all| all.iter())
    {
        let (name, Some(nodes)) = (name.to_lowercase(), child(route, "nodes")) else { continue };
        let places: Vec<_> = match nodes.as_str() {
            Some(text) => {
                text.chars().filter(|c| !c.is_whitespace()).map(|c| marked(c).next().flatten()).collect()
            }
            None => (0..)
                .map_while(|index| nodes.get(index))
                .map(|at| Some((tile_in(at)?, Written::Point)))
                .collect(),
        };
        let pin = Pin { owner: Some(route_key(&name)), name, ..player.clone() };
        pins.extend((0..).zip(places).map(|(index, place)| Pin { node: Some(index), place, ..pin.clone() }));
    }

    let places = child(root, "game").and_then(|game| child(game, "places")).and_then(Item::as_table_like);
    for (name, numbers) in places.iter().flat_map(|all| all.iter()) {
        let size = Written::Named(whole(numbers, 2).unwrap_or(1), whole(numbers, 3).unwrap_or(1));
        let (name, Some(tile)) = (name.to_lowercase(), tile_in(numbers)) else { continue };
        let owner = Some(format!("game.places.{}", Key::new(&name)));
        pins.push(Pin { owner, name, place: Some((tile, size)), ..player.clone() });
    }
    pins
}

/// The characters of the map that are no terrain.
pub(super) fn markers(source: &Source) -> Vec<char> {
    let mut markers: Vec<char> = list(source).iter().filter_map(Pin::marker).collect();
    markers.dedup();
    markers
}

/// The pin as the text has it now. Spawns and nodes may have come or gone before it since it was listed.
fn find(source: &Source, pin: &Pin) -> Result<Pin, Error> {
    let is_alike = |other: &Pin| {
        (&other.name, other.place, other.node.is_some()) == (&pin.name, pin.place, pin.node.is_some())
    };
    let nearest = list(source)
        .into_iter()
        .filter(is_alike)
        .min_by_key(|other| (other.key(), other.node) != (pin.key(), pin.node));
    nearest.ok_or_else(|| Error::new(source.path(), format!("there is no {pin}")))
}

fn pair(Tile { x, y }: Tile) -> String {
    format!("[{x}, {y}]")
}

pub(super) fn shift(source: &Source, pin: &Pin, to: Tile) -> Result<String, Error> {
    let pin = find(source, pin)?;
    let owner = pin.key().unwrap_or_default();
    match (pin.place, pin.node) {
        (Some((from, Written::Marker(symbol))), _) => {
            let (mut drawing, markers, floor) =
                (Drawing::read(source)?, markers(source), tiles::floor(source)?);
            drawing.at(from).into_iter().for_each(|drawn| *drawn = floor);
            let free = drawing.at(to).filter(|drawn| !markers.contains(drawn));
            let taken = || Error::new(source.path(), format!("{} has a marker, or is off the map", pair(to)));
            *free.ok_or_else(taken)? = symbol;
            drawing.write(source)
        }
        (Some((_, Written::Area(width, height))), _) => {
            keys::set(source, &format!("{owner}.area"), &format!("[{}, {}, {width}, {height}]", to.x, to.y))
        }
        (Some((_, Written::Named(1, 1))), _) => keys::set(source, owner, &pair(to)),
        (Some((_, Written::Named(width, height))), _) => {
            keys::set(source, owner, &format!("[{}, {}, {width}, {height}]", to.x, to.y))
        }
        (_, Some(index)) => keys::set(source, &format!("{owner}.nodes.{index}"), &pair(to)),
        (_, None) => keys::set(source, &format!("{owner}.at"), &pair(to)),
    }
}

pub(super) fn set(source: &Source, pin: &Pin, key: &str, value: Option<&str>) -> Result<String, Error> {
    let owner = find(source, pin)?.owner.ok_or_else(|| Error::new(source.path(), "a `@` has no keys"))?;
    let key = format!("{owner}.{key}");
    value.map_or_else(|| keys::remove(source, &key), |value| keys::set(source, &key, value))
}

pub(super) fn remove(source: &Source, pin: &Pin) -> Result<String, Error> {
    let (pin, all) = (find(source, pin)?, list(source));
    let others = || all.iter().filter(|other| **other != pin);
    let is_last = !others().any(|other| other.owner == pin.owner);
    let mut source = source.clone();
    // A marker that is a node's as well as a spawn's stays for the other.
    let is_shared = others().any(|other| other.place == pin.place) && (is_last || pin.node.is_some());
    if let (Some((tile, Written::Marker(_))), false) = (pin.place, is_shared) {
        source.text = tiles::erase(&source, &[tile])?;
    }
    match (pin.key(), pin.node, pin.marker()) {
        (Some(owner), ..) if is_last => keys::remove(&source, owner),
        (Some(owner), Some(index), None) => keys::remove(&source, &format!("{owner}.nodes.{index}")),
        (Some(owner), Some(_), Some(_)) => {
            let left: String =
                others().filter(|other| other.owner == pin.owner).filter_map(Pin::marker).collect();
            keys::set(&source, &format!("{owner}.nodes"), &Value::from(left).to_string())
        }
        _ => Ok(source.text),
    }
}

pub(super) fn add_node(source: &Source, route: &str, at: Tile) -> Result<String, Error> {
    let (key, all) = (route_key(&route.to_lowercase()), list(source));
    if keys::get(source, &key).is_none() {
        return keys::add(source, &key, &format!("{{ nodes = [{}], closed = true }}", pair(at)));
    }
    let (nodes, others): (Vec<_>, Vec<_>) = all.iter().partition(|pin| pin.key() == Some(&key));
    let mut source = source.clone();
    let mut places: Vec<String> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        // A node between tiles stays as it is written.
        places.extend(keys::get(&source, &format!("{key}.nodes.{index}")).or(node.tile().map(pair)));
    }
    // A route of markers becomes a list, which has room for any number.
    let spare = nodes
        .iter()
        .filter(|node| node.marker().is_some() && !others.iter().any(|pin| pin.place == node.place));
    let spare: Vec<Tile> = spare.filter_map(|node| node.tile()).collect();
    if !spare.is_empty() {
        source.text = tiles::erase(&source, &spare)?;
    }
    places.push(pair(at));
    keys::set(&source, &format!("{key}.nodes"), &format!("[{}]", places.join(", ")))
}
