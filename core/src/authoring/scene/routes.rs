//! `[routes.NAME]`, and the lines drawn in a map file.

use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::map::{Map, middle};
use super::values::Records;
use crate::authoring::Error;
use crate::authoring::fields::{Field, Section, suggestion};
use crate::authoring::import::{self, RouteLink};
use crate::world::limits::MAX_NODES;
use crate::world::scene::schema::NodeRecord;

#[derive(Default)]
pub(super) struct Routes {
    routes: Vec<Route>,
    /// For each line of the map file, its object's number and its place in `routes`, if it is a route.
    lines: Vec<(u32, Option<usize>)>,
    /// The names that fit several lines, with the numbers of their objects.
    shared: BTreeMap<String, Vec<u32>>,
    pub(super) nodes: Records,
    count: usize,
}

pub(super) struct Route {
    pub(super) name: String,
    pub(super) first_node: u16,
    /// In pixels.
    pub(super) points: Vec<(u16, u16)>,
}

pub(super) fn read(scene: &Section<'_>, map: &mut Map<'_>) -> Result<Routes, Error> {
    let drawn = core::mem::take(&mut map.imported.routes);
    let shared = shared_names(&drawn, map);
    let mut routes = Routes { shared: shared.clone(), ..Routes::default() };
    for field in &scene.entries("routes")?.fields {
        let table = field.table(&["nodes", "radius", "closed"])?;
        let named = drawn.iter().filter(|line| line.name.to_lowercase() == field.name);
        let line = named.min_by_key(|line| on_map(map, line).is_none());
        let points = match (table.get("nodes"), line) {
            (Some(nodes), _) => {
                routes.shared.remove(&field.name);
                nodes_of(nodes, map)?
            }
            (None, Some(line)) => {
                routes.check_unshared(field, &field.name)?;
                on_map(map, line).ok_or_else(|| field.error("this route leaves the map"))?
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

    let stated = routes.routes.len();
    let links = map.imported.spawns.iter().filter_map(|spawn| match spawn.route {
        Some(RouteLink::Line(index)) => Some(index),
        _ => None,
    });
    let linked: BTreeSet<usize> = links.collect();
    let names = routes.routes.iter().map(|route| route.name.clone());
    let mut places: BTreeMap<String, usize> = names.zip(0..).collect();
    for (index, line) in drawn.iter().enumerate() {
        let name = line.name.to_lowercase();
        // Lines that share a name are told apart only by the objects that point at them.
        let is_own = shared.contains_key(&name) && linked.contains(&index);
        let place = match (places.get(&name), on_map(map, line)) {
            (Some(&place), Some(_)) if !is_own => Some(place),
            (Some(&place), None) if place < stated => Some(place),
            // A line that leaves the map is some other drawing.
            (_, None) => None,
            (_, Some(points)) => {
                let place = routes.routes.len();
                routes.add(&map.field, name.clone(), points, &[], line.closed)?;
                places.entry(name).or_insert(place);
                Some(place)
            }
        };
        routes.lines.push((line.id, place));
    }
    Ok(routes)
}

fn on_map(map: &Map<'_>, line: &import::Route) -> Option<Vec<(u16, u16)>> {
    line.points.iter().map(|&(x, y)| map.pixel(x, y)).collect()
}

fn shared_names(drawn: &[import::Route], map: &Map<'_>) -> BTreeMap<String, Vec<u32>> {
    let mut names: BTreeMap<String, Vec<u32>> = BTreeMap::new();
    for line in drawn.iter().filter(|line| on_map(map, line).is_some()) {
        names.entry(line.name.to_lowercase()).or_default().push(line.id);
    }
    names.retain(|_, ids| ids.len() > 1);
    names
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
    /// The route that `field`, or an object of the map that it names, asks for.
    pub(super) fn find(&self, field: &Field<'_>, link: &RouteLink) -> Result<&Route, Error> {
        match link {
            RouteLink::Name(name) => {
                self.check_unshared(field, name)?;
                self.routes.iter().find(|route| route.name == *name).ok_or_else(|| {
                    let names: Vec<&str> = self.routes.iter().map(|route| route.name.as_str()).collect();
                    field.error(format!("unknown route `{name}`")).with_help(suggestion(name, &names))
                })
            }
            &RouteLink::Line(index) => match self.lines[index] {
                (_, Some(place)) => Ok(&self.routes[place]),
                (id, None) => Err(field.error(format!("the route drawn as object {id} leaves the map"))),
            },
        }
    }

    fn check_unshared(&self, field: &Field<'_>, name: &str) -> Result<(), Error> {
        let Some(ids) = self.shared.get(name) else { return Ok(()) };
        let shown: Vec<String> = ids.iter().take(20).map(u32::to_string).collect();
        Err(field
            .error(format!(
                "the route `{name}` fits {} lines of the map: objects {}",
                ids.len(),
                shown.join(", ")
            ))
            .with_help("give each line its own name, or pick one with a `route` property of the type object"))
    }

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
        self.routes.push(Route { name, first_node: first as u16, points });
        Ok(())
    }
}
