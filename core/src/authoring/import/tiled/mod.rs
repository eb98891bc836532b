//! Tiled maps: terrain from tile layers and wall shapes, spawns and routes from the other objects.

mod canvas;
mod digest;
mod files;
mod names;
mod objects;
mod outline;
mod picture;
mod properties;
mod screen;

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::format;
use std::ops::Range;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use tiled::{Layer, LayerTile, LayerType, Map, Object, ObjectShape, Tile, TileLayer};

use self::canvas::{Brush, Canvas};
use self::files::Loaded;
use self::names::{hints_at_walls, says_walls};
use self::outline::{Outline, Point};
use self::picture::{Flips, Picture};
use self::properties::Marks;
use super::{Error, Files, Imported, listed};

pub(super) fn load(
    files: &dyn Files,
    path: &Path,
    walls: Option<&[&str]>,
    spawned: &BTreeSet<String>,
) -> Result<Imported, Error> {
    let Loaded { map, files, images } = files::load(files, path)?;
    let mut reading = Reading {
        map: &map,
        grid: (map.tile_width.into(), map.tile_height.into()),
        spawned,
        walls: walls.map(|names| names.iter().map(|name| folded(name)).collect()),
        doubtful_layers: Vec::new(),
        layer_names: Vec::new(),
        canvas: Canvas::new(map.width as u16, map.height as u16),
        objects: Vec::new(),
    };
    let fault = |message| Error::new(path, message);
    map.layers().try_for_each(|layer| reading.layer(layer, &Inherited::default())).map_err(fault)?;

    let Reading { layer_names, doubtful_layers, canvas, objects, .. } = reading;
    let is_layer = |name: &str| layer_names.iter().any(|layer| folded(layer) == folded(name));
    if let Some(missing) = walls.unwrap_or_default().iter().find(|name| !is_layer(name)) {
        return Err(fault(format!("there is no layer `{missing}` to take walls from"))
            .with_help(format!("the map's layers are {}", listed(&layer_names))));
    }
    let (spawns, routes) = objects::spawns_and_routes(&objects).map_err(fault)?;
    Ok(Imported { spawns, routes, files, images, layers: layer_names, doubtful_layers, ..canvas.finish() })
}

/// A layer's name as it is compared.
fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

struct Reading<'a> {
    map: &'a Map,
    /// The size of a cell in pixels.
    grid: Point,
    spawned: &'a BTreeSet<String>,
    /// The layers that alone hold the walls, in lower case.
    walls: Option<Vec<String>>,
    layer_names: Vec<String>,
    doubtful_layers: Vec<String>,
    canvas: Canvas,
    /// Those that are neither walls nor terrain.
    objects: Vec<(Object<'a>, Outline)>,
}

/// What a layer passes to all that is in it.
#[derive(Default)]
struct Inherited {
    /// In tiles.
    offset: Point,
    marks: Marks,
    /// Whether this is, or is inside, a layer that was named as the walls.
    is_chosen: bool,
}

impl Inherited {
    /// Whether it makes neither walls nor terrain of what is in it.
    fn says_nothing(&self) -> bool {
        self.marks.terrain.is_none() && self.marks.solid != Some(true) && !self.is_chosen
    }
}

/// What one kind of tile paints, in tiles from the cell that holds it.
enum Stamp {
    Nothing,
    Block { columns: Range<i32>, rows: Range<i32>, brush: Brush },
    Shapes(Vec<Outline>, Brush),
}

impl<'a> Reading<'a> {
    fn layer(&mut self, layer: Layer<'a>, outer: &Inherited) -> Result<(), String> {
        self.layer_names.push(layer.name.clone());
        let place = |message| format!("layer `{:.40}`: {message}", layer.name);
        let by_name = Marks::solid_if(says_walls(&layer.name));
        let marks = Marks::read(&layer.properties, &layer.user_type).map_err(place)?;
        let inherited = Inherited {
            offset: (
                outer.offset.0 + f64::from(layer.offset_x) / self.grid.0,
                outer.offset.1 + f64::from(layer.offset_y) / self.grid.1,
            ),
            marks: marks.or(&by_name).or(&outer.marks),
            is_chosen: outer.is_chosen
                || self.walls.as_ref().is_some_and(|walls| walls.contains(&folded(&layer.name))),
        };
        let work = self.canvas.work();
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|inner| self.layer(inner, &inherited)),
            LayerType::Tiles(tiles) => self.tiles(&tiles, &inherited).map_err(place),
            LayerType::Objects(objects) => objects.objects().try_for_each(|object| {
                self.object(object, &inherited).map_err(|message| objects::placed(&object, message))
            }),
            LayerType::Image(_) => return Ok(()),
        }?;
        let is_undecided = self.walls.is_none() && inherited.marks.is_blank() && self.canvas.work() == work;
        if is_undecided && hints_at_walls(&layer.name) {
            self.doubtful_layers.push(layer.name.clone());
        }
        Ok(())
    }

    /// What something with these marks paints, if anything.
    fn brush(&mut self, own: Marks, layer: &Inherited) -> Result<Option<Brush>, String> {
        let mut marks = own.or(&layer.marks);
        if self.walls.is_some() {
            marks.solid = layer.is_chosen.then_some(true);
        }
        self.canvas.brush(&marks)
    }

    fn tiles(&mut self, layer: &TileLayer<'_>, inherited: &Inherited) -> Result<(), String> {
        let (across, down) = (inherited.offset.0.round() as i32, inherited.offset.1.round() as i32);
        let mut stamps = HashMap::new();
        for y in 0..self.map.height as i32 {
            for x in 0..self.map.width as i32 {
                let Some(tile) = layer.get_tile(x, y) else { continue };
                let stamp = match stamps.entry((tile.tileset_index(), tile.id(), Flips::of(&tile))) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(self.stamp(&tile, inherited).map_err(|message| {
                        format!("tile {} of `{:.40}`: {message}", tile.id(), tile.get_tileset().name)
                    })?),
                };
                self.press(stamp, x.saturating_add(across), y.saturating_add(down))?;
            }
        }
        Ok(())
    }

    fn stamp(&mut self, tile: &LayerTile<'_>, inherited: &Inherited) -> Result<Stamp, String> {
        let picture = Picture::in_cell(tile, self.grid);
        let marks = tile_marks(picture.tile.as_ref())?;
        let has_only_shapes = marks.is_blank() && inherited.says_nothing();
        let Some(brush) = self.brush(marks.or(&Marks::solid_if(picture.has_shapes())), inherited)? else {
            return Ok(Stamp::Nothing);
        };
        let in_tiles = |outline: Outline| outline.in_tiles(self.grid, (0.0, 0.0));
        let (left, top, right, bottom) = in_tiles(picture.outline())?.bounds();
        let (columns, rows) = (cells(left, right), cells(top, bottom));
        if has_only_shapes && (columns.len() > 1 || rows.len() > 1) {
            let shapes = picture.shapes().into_iter().map(in_tiles);
            return Ok(Stamp::Shapes(shapes.collect::<Result<_, _>>()?, brush));
        }
        Ok(Stamp::Block { columns, rows, brush })
    }

    fn press(&mut self, stamp: &Stamp, x: i32, y: i32) -> Result<(), String> {
        let moved = |cells: &Range<i32>, by| cells.start.saturating_add(by)..cells.end.saturating_add(by);
        match stamp {
            Stamp::Nothing => Ok(()),
            Stamp::Block { columns, rows, brush } => {
                self.canvas.block(moved(columns, x), moved(rows, y), *brush)
            }
            Stamp::Shapes(shapes, brush) => shapes.iter().try_for_each(|shape| {
                let shape = shape.clone().map(|point| (point.0 + f64::from(x), point.1 + f64::from(y)));
                self.canvas.fill(&shape, *brush)
            }),
        }
    }

    fn object(&mut self, object: Object<'a>, inherited: &Inherited) -> Result<(), String> {
        let grid = self.grid;
        let on_map = |outline: Outline| outline.placed_as(&object).in_tiles(grid, inherited.offset);
        let picture = Picture::of(&object);
        let outline = picture.as_ref().map(Picture::outline).or_else(|| Outline::of(&object.shape));
        let Some(outline) = outline.map(on_map).transpose()? else { return Ok(()) };
        let of_tile = tile_marks(object.get_tile().and_then(|tile| tile.get_tile()).as_ref())?;
        let class = if self.spawned.contains(&folded(&object.user_type)) { "" } else { &object.user_type };
        let marks = Marks::read(&object.properties, class)?.or(&of_tile);
        // A creature that was put down while the walls' layer was selected is still a creature.
        let is_spot = picture.is_some() || matches!(object.shape, ObjectShape::Point(..));
        let is_creature = is_spot && objects::is_named_in(&object, self.spawned);
        let obstacle = picture.filter(|picture| {
            picture.has_shapes()
                && inherited.marks.solid != Some(false)
                && self.walls.is_none()
                && !objects::is_spawn(&object, self.spawned)
        });

        let has_only_shapes = marks.is_blank() && inherited.says_nothing();
        let marks = marks.or(&Marks::solid_if(obstacle.is_some()));
        let is_plain = marks.terrain.is_none() && marks.solid != Some(true);
        if is_plain && (marks.solid == Some(false) || inherited.says_nothing() || is_creature) {
            self.objects.push((object, outline));
            return Ok(());
        }
        let Some(brush) = self.brush(marks, inherited)? else { return Ok(()) };
        match obstacle.filter(|_| has_only_shapes) {
            Some(picture) => {
                picture.shapes().into_iter().try_for_each(|shape| self.canvas.fill(&on_map(shape)?, brush))
            }
            None => self.canvas.fill(&outline, brush),
        }
    }
}

fn tile_marks(tile: Option<&Tile<'_>>) -> Result<Marks, String> {
    tile.map_or(Ok(Marks::default()), |tile| Marks::read(&tile.properties, &tile.user_type))
}

/// The cells that a stretch covers more than half of, or else the one that its middle is in.
fn cells(start: f64, end: f64) -> Range<i32> {
    let covered = (start + 0.5).floor() as i32..(end - 0.5).ceil() as i32;
    let middle = start.midpoint(end).floor() as i32;
    if covered.is_empty() { middle..middle + 1 } else { covered }
}
