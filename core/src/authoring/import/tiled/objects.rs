//! The spawns and routes that objects stand for.

use std::collections::{BTreeSet, HashMap};
use std::format;
use std::string::String;
use std::vec::Vec;

use tiled::{Object, PropertyValue};

use super::super::{Route, RouteLink, Spawn};
use super::outline::{Kind, Outline};
use super::properties::{find, whole_number};
use crate::map::TILE_SIZE;

/// A message about an object, with the id by which Tiled finds it.
pub(super) fn placed(object: &Object<'_>, message: impl AsRef<str>) -> String {
    format!("object {} (`{:.40}`): {}", object.id(), name(object), message.as_ref())
}

/// Its class, its name and the class of the tile that it shows. Any may be empty.
fn labels(object: &Object<'_>) -> [String; 3] {
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    let of_tile = tile.as_ref().map_or("", |tile| &tile.user_type);
    [&object.user_type, &object.name, of_tile].map(|label| label.trim().into())
}

/// Its name, or failing that its class.
fn name(object: &Object<'_>) -> String {
    let [class, name, of_tile] = labels(object);
    let found = [name, class, of_tile].into_iter().find(|name| !name.is_empty());
    found.unwrap_or_else(|| format!("object{}", object.id()))
}

/// All that a scene may know it by, in lower case. Its class comes first.
fn keys(object: &Object<'_>) -> Vec<String> {
    let mut keys: Vec<String> = labels(object).into_iter().filter(|label| !label.is_empty()).collect();
    if keys.is_empty() {
        keys.push(name(object));
    }
    keys.iter().map(|key| key.to_lowercase()).collect()
}

/// Whether its class or its name is among those in `spawned`.
pub(super) fn is_named_in(object: &Object<'_>, spawned: &BTreeSet<String>) -> bool {
    keys(object).iter().any(|key| spawned.contains(key))
}

/// Its own property, or else that of the tile that it shows.
fn property(object: &Object<'_>, name: &str) -> Option<PropertyValue> {
    let of_tile = || find(&object.get_tile()?.get_tile()?.properties, name).cloned();
    find(&object.properties, name).cloned().or_else(of_tile)
}

/// Whether it stands for creatures, by having one of the names in `spawned` or a spawn's properties.
pub(super) fn is_spawn(object: &Object<'_>, spawned: &BTreeSet<String>) -> bool {
    is_named_in(object, spawned)
        || ["count", "route"].into_iter().any(|name| property(object, name).is_some())
}

pub(super) fn spawns_and_routes(
    objects: &[(Object<'_>, Outline)],
) -> Result<(Vec<Spawn>, Vec<Route>), String> {
    let pixels = |tiles: f64| tiles * f64::from(TILE_SIZE);
    let (lines, areas): (Vec<_>, Vec<_>) =
        objects.iter().partition(|(_, outline)| matches!(outline.kind, Kind::Polygon | Kind::Polyline));

    let routes = lines.iter().map(|(object, outline)| Route {
        id: object.id(),
        name: name(object),
        points: outline.points.iter().map(|&(x, y)| (pixels(x), pixels(y))).collect(),
        closed: outline.kind == Kind::Polygon,
    });
    let lines_by_id: HashMap<u32, usize> =
        lines.iter().enumerate().map(|(index, (object, _))| (object.id(), index)).collect();

    let spawn = |(object, outline): &(Object<'_>, Outline)| {
        let count = property(object, "count").map(|count| {
            whole_number(&count).ok_or_else(|| placed(object, "the property `count` must be a whole number"))
        });
        let route = match property(object, "route") {
            None | Some(PropertyValue::ObjectValue(0)) => None,
            Some(PropertyValue::StringValue(name)) => Some(RouteLink::Name(name.trim().to_lowercase())),
            Some(PropertyValue::ObjectValue(id)) if let Some(&line) = lines_by_id.get(&id) => {
                Some(RouteLink::Line(line))
            }
            Some(_) => return Err(placed(object, "the property `route` must name a polyline or polygon")),
        };
        let (left, top, right, bottom) = outline.bounds();
        let [x, y, width, height] = match outline.kind {
            Kind::Picture => [left.midpoint(right), top.midpoint(bottom), 0.0, 0.0],
            _ => [left, top, right - left, bottom - top],
        }
        .map(pixels);
        let (id, name, keys) = (object.id(), name(object), keys(object));
        let stated_tag = property(object, "tag");
        let tag = stated_tag.as_ref().and_then(whole_number).filter(|&tag| tag < u32::MAX);
        let has_other_tag = stated_tag.is_some() && tag.is_none();
        Ok(Spawn {
            id,
            name,
            keys,
            x,
            y,
            width,
            height,
            count: count.transpose()?,
            route,
            tag,
            has_other_tag,
        })
    };
    Ok((areas.into_iter().map(spawn).collect::<Result<_, _>>()?, routes.collect()))
}
