//! Where objects are, and the spawns and routes that they stand for.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use tiled::{Map, Object, ObjectShape, PropertyValue};

use super::super::{Route, Spawn};
use super::properties::{find, whole_number};
use crate::map::TILE_SIZE;

/// No point of an object may be more tiles than this from the map's corner.
const MAX_DISTANCE: f64 = 65536.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A rectangle, an ellipse or a point.
    Area,
    /// A tile placed as an object, which stands for the point in its middle.
    Picture,
    Polygon,
    Polyline,
}

/// An object's shape on the map, in tiles. It has at least one point.
pub(super) struct Outline {
    pub(super) kind: Kind,
    pub(super) points: Vec<(f64, f64)>,
}

impl Outline {
    /// Text, which is a note to the designer, has none.
    pub(super) fn of(object: &Object<'_>, map: &Map, offset: (f64, f64)) -> Result<Option<Self>, String> {
        let rectangle = |width: f32, top: f32, bottom: f32| {
            widen(&[(0.0, top), (width, top), (width, bottom), (0.0, bottom)])
        };
        let (kind, points) = match &object.shape {
            // A picture hangs from its bottom left corner.
            &ObjectShape::Rect { width, height } if object.tile_data().is_some() => {
                (Kind::Picture, rectangle(width, -height, 0.0))
            }
            &ObjectShape::Rect { width, height } => (Kind::Area, rectangle(width, 0.0, height)),
            &ObjectShape::Ellipse { width, height } => {
                let (across, down) = (f64::from(width) / 2.0, f64::from(height) / 2.0);
                let angles = (0..32).map(|step| sin_cos(f64::from(step) / 32.0));
                (Kind::Area, angles.map(|(sin, cos)| (across * (1.0 + cos), down * (1.0 + sin))).collect())
            }
            ObjectShape::Point(..) => (Kind::Area, vec![(0.0, 0.0)]),
            ObjectShape::Polygon { points } => (Kind::Polygon, widen(points)),
            ObjectShape::Polyline { points } => (Kind::Polyline, widen(points)),
            ObjectShape::Text { .. } => return Ok(None),
        };
        let (sin, cos) = sin_cos(f64::from(object.rotation) / 360.0);
        let place = |(x, y): (f64, f64)| {
            let (x, y) = (f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos);
            (offset.0 + x / f64::from(map.tile_width), offset.1 + y / f64::from(map.tile_height))
        };
        let points: Vec<_> = points.into_iter().map(place).collect();
        if points.is_empty() || !points.iter().all(|(x, y)| x.abs() < MAX_DISTANCE && y.abs() < MAX_DISTANCE)
        {
            return Err("its position or size is far outside the map".into());
        }
        Ok(Some(Self { kind, points }))
    }

    /// Left, top, right and bottom.
    pub(super) fn bounds(&self) -> (f64, f64, f64, f64) {
        let nothing = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
        self.points.iter().fold(nothing, |(left, top, right, bottom), &(x, y)| {
            (left.min(x), top.min(y), right.max(x), bottom.max(y))
        })
    }
}

fn widen(points: &[(f32, f32)]) -> Vec<(f64, f64)> {
    points.iter().map(|&(x, y)| (x.into(), y.into())).collect()
}

/// Rounded, so that a quarter turn is exact and a scene compiles the same with any maths library.
fn sin_cos(turns: f64) -> (f64, f64) {
    let (sin, cos) = (turns * TAU).sin_cos();
    ((sin * 1e6).round() / 1e6, (cos * 1e6).round() / 1e6)
}

/// A message about an object, with the id by which Tiled finds it.
pub(super) fn placed(object: &Object<'_>, message: impl AsRef<str>) -> String {
    format!("object {} (`{:.40}`): {}", object.id(), name(object), message.as_ref())
}

/// Its name, or failing that its class.
fn name(object: &Object<'_>) -> String {
    let of_tile = object.get_tile().and_then(|tile| tile.get_tile()).and_then(|tile| tile.user_type.clone());
    let names = [&object.name, &object.user_type].into_iter().chain(&of_tile).map(|name| name.trim());
    names
        .into_iter()
        .find(|name| !name.is_empty())
        .map_or_else(|| format!("object{}", object.id()), From::from)
}

pub(super) fn spawns_and_routes(
    objects: &[(Object<'_>, Outline)],
) -> Result<(Vec<Spawn>, Vec<Route>), String> {
    let pixels = |tiles: f64| tiles * f64::from(TILE_SIZE);
    let (lines, areas): (Vec<_>, Vec<_>) =
        objects.iter().partition(|(_, outline)| matches!(outline.kind, Kind::Polygon | Kind::Polyline));

    let routes = lines.iter().map(|(object, outline)| Route {
        name: name(object),
        points: outline.points.iter().map(|&(x, y)| (pixels(x), pixels(y))).collect(),
        closed: outline.kind == Kind::Polygon,
    });
    let lines_by_id: HashMap<u32, _> = lines.iter().map(|(object, _)| (object.id(), object)).collect();

    let spawn = |(object, outline): &(Object<'_>, Outline)| {
        let count = find(&object.properties, "count").map(|count| {
            whole_number(count).ok_or_else(|| placed(object, "the property `count` must be a whole number"))
        });
        let route = match find(&object.properties, "route") {
            None | Some(PropertyValue::ObjectValue(0)) => None,
            Some(PropertyValue::StringValue(name)) => Some(name.trim().into()),
            Some(PropertyValue::ObjectValue(id)) if let Some(line) = lines_by_id.get(id) => Some(name(line)),
            Some(_) => return Err(placed(object, "the property `route` must name a polyline or polygon")),
        };
        let (left, top, right, bottom) = outline.bounds();
        let [x, y, width, height] = match outline.kind {
            Kind::Picture => [left.midpoint(right), top.midpoint(bottom), 0.0, 0.0],
            _ => [left, top, right - left, bottom - top],
        }
        .map(pixels);
        let route = route.filter(|name: &String| !name.is_empty());
        Ok(Spawn { name: name(object), x, y, width, height, count: count.transpose()?, route })
    };
    Ok((areas.into_iter().map(spawn).collect::<Result<_, _>>()?, routes.collect()))
}
