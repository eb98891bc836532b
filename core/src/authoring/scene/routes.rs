//! `[routes.NAME]`, and the lines drawn in a map file.

use std::collections::BTreeSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::Records;
use super::map::{Map, middle};
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section};
use crate::world::scene::MAX_NODES;
use crate::world::scene::schema::NodeRecord;

#[derive(Default)]
pub(super) struct Routes {
    pub(super) names: Vec<String>,
    /// Each route's first node, and its points in pixels.
    pub(super) routes: Vec<(u16, Vec<(u16, u16)>)>,
    pub(super) nodes: Records,
    count: usize,
}

pub(super) fn read(scene: &Section<'_>, map: &mut Map<'_>) -> Result<Routes, Error> {
    let mut routes = Routes::default();
    let drawn = core::mem::take(&mut map.imported.routes);
    let on_map = |map: &Map<'_>, points: &[(f64, f64)]| {
        points.iter().map(|&(x, y)| map.pixel(x, y)).collect::<Option<Vec<_>>>()
    };
    for field in &scene.entries("routes")?.fields {
        let table = field.table(&["nodes", "radius", "closed"])?;
        let line = drawn.iter().find(|line| line.name.to_lowercase() == field.name);
        let points = match (table.get("nodes"), line) {
            (Some(nodes), _) => nodes_of(nodes, map)?,
            (None, Some(line)) => {
                on_map(map, &line.points).ok_or_else(|| field.error("this route leaves the map"))?
            }
            (None, None) => {
                return Err(field
                    .error("this route has no `nodes`")
                    .with_help("add `nodes = [[2, 2], [9, 2]]`, in tiles"));
            }
        };
        let radii = table.read("radius", |radius| radii(radius, points.len()))?.unwrap_or_default();
        let is_closed = table.read("closed", Field::flag)?.unwrap_or(line.is_some_and(|line| line.closed));
        routes.add(field, field.name.clone(), points, &radii, is_closed)?;
    }
    let mut taken: BTreeSet<String> = routes.names.iter().cloned().collect();
    // A line that leaves the map, or has no name, is some other drawing.
    for line in drawn.iter().filter(|line| !line.name.is_empty() && !line.points.is_empty()) {
        if let Some(points) = on_map(map, &line.points).filter(|_| taken.insert(line.name.to_lowercase())) {
            routes.add(&map.field, line.name.to_lowercase(), points, &[], line.closed)?;
        }
    }
    Ok(routes)
}

/// A list of tiles, or a string of markers.
fn nodes_of(field: &Field<'_>, map: &mut Map<'_>) -> Result<Vec<(u16, u16)>, Error> {
    if field.is_list() {
        return field.items().iter().map(|node| map.point(node)).collect();
    }
    let node = |symbol| match map.marked(symbol)[..] {
        [tile] => Ok(middle(tile)),
        [] => Err(map.no_marker(field, symbol)),
        _ => Err(field.error(format!("a node is one place, but the map has several `{symbol}`"))),
    };
    field.text()?.chars().filter(|symbol| !symbol.is_whitespace()).map(node).collect()
}

/// One radius for all nodes, or one for each.
fn radii(field: &Field<'_>, nodes: usize) -> Result<Vec<u16>, Error> {
    let radii = field
        .items()
        .iter()
        .map(|radius| Ok(radius.whole(0..=256, "pixels")? as u16))
        .collect::<Result<Vec<_>, Error>>()?;
    if field.is_list() && radii.len() != nodes {
        return Err(field.error(format!("there are {} radii for {nodes} nodes", radii.len())));
    }
    Ok(radii.into_iter().cycle().take(nodes).collect())
}

impl Routes {
    fn add(
        &mut self,
        field: &Field<'_>,
        name: String,
        points: Vec<(u16, u16)>,
        radii: &[u16],
        is_closed: bool,
    ) -> Result<(), Error> {
        let first = self.count;
        self.count += points.len();
        if points.is_empty() {
            return Err(field.error("this route has no nodes"));
        }
        if self.count > MAX_NODES {
            return Err(field.error(format!("the routes have more than the limit of {MAX_NODES} nodes")));
        }
        for (index, &(x, y)) in points.iter().enumerate() {
            let next =
                if index + 1 < points.len() { Some(first + index + 1) } else { is_closed.then_some(first) };
            let radius = radii.get(index).copied().unwrap_or(0);
            self.nodes.push(&NodeRecord { x, y, radius, next: next.map(|next| next as u16) });
        }
        self.names.push(name);
        self.routes.push((first as u16, points));
        Ok(())
    }
}
