//! Changes a scene's text, and keeps its comments, order and spacing.

mod change;
mod keys;
mod pins;
mod tiles;

use std::string::String;

pub use change::Edit;
pub(super) use keys::{get, line_of, owner, set};
pub use pins::Pin;
pub(super) use pins::list as pins;

use super::{Error, Source};

pub(super) fn apply(source: &Source, edit: &Edit) -> Result<String, Error> {
    match edit {
        Edit::Set(key, value) => keys::set(source, key, value),
        Edit::Remove(key) => keys::remove(source, key),
        Edit::Add(key, table) => keys::add(source, key, table),
        Edit::Curve(key, shape) => keys::curve(source, key, shape),
        Edit::Veto(key, is_veto) => keys::veto(source, key, *is_veto),
        Edit::Paint(tiles, symbol) => tiles::paint(source, tiles, *symbol, &pins::markers(source)),
        Edit::Resize(width, height) => tiles::resize(source, (*width, *height), &pins::markers(source)),
        Edit::Move(pin, to) => pins::shift(source, pin, *to),
        Edit::Unpin(pin) => pins::remove(source, pin),
        Edit::SetOf(pin, key, value) => pins::set(source, pin, key, value.as_deref()),
        Edit::Node(route, at) => pins::add_node(source, route, *at),
    }
}
