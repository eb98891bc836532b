//! What an editor can ask of a scene's text.

use core::fmt;
use std::string::String;
use std::vec::Vec;

use super::pins::Pin;
use crate::map::Tile;

/// A change to a scene's text, for [`Source::apply`](crate::authoring::Source::apply).
///
/// Keys are as for [`Source::set`](crate::authoring::Source::set), and values are TOML.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Sets a key to a value.
    Set(String, String),
    /// Takes a key away, with the comment above it. One that is not there is no error.
    Remove(String),
    /// Adds a table such as `species.fox`, or one more `spawn`, with the keys of an inline table.
    Add(String, String),
    /// Gives a factor the curve that an inline table describes. Its weight or veto stays.
    Curve(String, String),
    /// Makes a factor a veto, or gives it a weight again.
    Veto(String, bool),
    /// Writes a character into tiles of the map. Tiles with a marker, and those off the map, are left out.
    Paint(Vec<Tile>, char),
    /// Cuts the map to a width and a height, or adds floor on the right and below.
    Resize(u16, u16),
    /// Moves a pin to a tile. A marker takes the place of that tile's terrain, and leaves floor behind.
    Move(Pin, Tile),
    /// Takes a pin away, and its spawn or route if that has no other.
    Unpin(Pin),
    /// Sets a key of a pin's spawn or route, or takes the key away.
    SetOf(Pin, String, Option<String>),
    /// Adds a node to the end of a route, or starts a route of that name.
    Node(String, Tile),
}

impl Edit {
    /// The key that it changes, if that may be in an included file.
    pub(in crate::authoring) fn key(&self) -> Option<&str> {
        match self {
            Self::Set(key, _) | Self::Remove(key) | Self::Curve(key, _) | Self::Veto(key, _) => Some(key),
            Self::Add(key, _) if key != "spawn" => Some(key),
            _ => None,
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(key, value) | Self::Curve(key, value) => write!(out, "{key} = {value}"),
            Self::Veto(key, is_veto) => write!(out, "{key}.veto = {is_veto}"),
            Self::Remove(key) => write!(out, "remove {key}"),
            Self::Add(key, table) => write!(out, "add {key} = {table}"),
            Self::Paint(tiles, symbol) => write!(out, "paint {} tiles with `{symbol}`", tiles.len()),
            Self::Resize(width, height) => write!(out, "make the map {width}x{height}"),
            Self::Move(pin, to) => write!(out, "move {pin} to [{}, {}]", to.x, to.y),
            Self::Unpin(pin) => write!(out, "remove {pin}"),
            Self::SetOf(pin, key, Some(value)) => write!(out, "{key} = {value} for {pin}"),
            Self::SetOf(pin, key, None) => write!(out, "no {key} for {pin}"),
            Self::Node(route, at) => write!(out, "add [{}, {}] to the route {route}", at.x, at.y),
        }
    }
}
