//! Tiled maps: terrain from tile layers and wall shapes, spawns and routes from the other objects.

mod canvas;
mod files;
mod objects;
mod properties;
mod screen;

use std::format;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use tiled::{Layer, LayerTile, LayerType, Map, Object, TileLayer};

use self::canvas::{Brush, Canvas};
use self::objects::Outline;
use self::properties::{Marks, is_wall_word};
use super::{Error, Imported};

pub(super) fn load(path: &Path, walls: Option<&str>) -> Result<Imported, Error> {
    let (map, files) = files::load(path)?;
    let mut reading = Reading {
        map: &map,
        walls: walls.map(|name| name.trim().to_lowercase()),
        layer_names: Vec::new(),
        canvas: Canvas::new(map.width as u16, map.height as u16),
        objects: Vec::new(),
    };
    let fault = |message| Error::new(path, message);
    map.layers().try_for_each(|layer| reading.layer(layer, &Inherited::default())).map_err(fault)?;

    let Reading { layer_names, canvas, objects, .. } = reading;
    if let Some(walls) = walls
        && !layer_names.iter().any(|name| name.trim().to_lowercase() == walls.trim().to_lowercase())
    {
        let names: Vec<String> = layer_names.iter().take(20).map(|name| format!("`{name:.40}`")).collect();
        return Err(fault(format!("there is no layer `{walls}` to take walls from"))
            .with_help(format!("the map's layers are {}", names.join(", "))));
    }
    let (spawns, routes) = objects::spawns_and_routes(&objects).map_err(fault)?;
    Ok(Imported { spawns, routes, files, ..canvas.finish() })
}

struct Reading<'a> {
    map: &'a Map,
    /// The layer that alone holds the walls, in lower case.
    walls: Option<String>,
    layer_names: Vec<String>,
    canvas: Canvas,
    /// Those that are neither walls nor terrain.
    objects: Vec<(Object<'a>, Outline)>,
}

/// What a layer passes to all that is in it.
#[derive(Default)]
struct Inherited {
    /// In tiles.
    offset: (f64, f64),
    marks: Marks,
    /// Whether this is, or is inside, the layer that was named as the walls.
    is_chosen: bool,
}

impl<'a> Reading<'a> {
    fn layer(&mut self, layer: Layer<'a>, outer: &Inherited) -> Result<(), String> {
        self.layer_names.push(layer.name.clone());
        let place = |message| format!("layer `{:.40}`: {message}", layer.name);
        let by_name = Marks::solid_if(is_wall_word(&layer.name));
        let marks = Marks::read(&layer.properties, layer.user_type.as_deref()).map_err(place)?;
        let inherited = Inherited {
            offset: (
                outer.offset.0 + f64::from(layer.offset_x) / f64::from(self.map.tile_width),
                outer.offset.1 + f64::from(layer.offset_y) / f64::from(self.map.tile_height),
            ),
            marks: marks.or(&by_name).or(&outer.marks),
            is_chosen: outer.is_chosen || self.walls == Some(layer.name.trim().to_lowercase()),
        };
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|inner| self.layer(inner, &inherited)),
            LayerType::Tiles(tiles) => self.tiles(&tiles, &inherited).map_err(place),
            LayerType::Objects(objects) => objects.objects().try_for_each(|object| {
                self.object(object, &inherited).map_err(|message| objects::placed(&object, message))
            }),
            LayerType::Image(_) => Ok(()),
        }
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
        let mut brushes = std::collections::HashMap::new();
        for y in 0..self.map.height as i32 {
            for x in 0..self.map.width as i32 {
                let Some(tile) = layer.get_tile(x, y) else { continue };
                let key = (tile.tileset_index(), tile.id());
                let brush = match brushes.get(&key) {
                    Some(&brush) => brush,
                    None => self.brush(tile_marks(&tile)?, inherited)?,
                };
                if let Some(brush) = *brushes.entry(key).or_insert(brush) {
                    self.canvas.paint(x.saturating_add(across), y.saturating_add(down), brush);
                }
            }
        }
        Ok(())
    }

    fn object(&mut self, object: Object<'a>, inherited: &Inherited) -> Result<(), String> {
        let Some(outline) = Outline::of(&object, self.map, inherited.offset)? else { return Ok(()) };
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let of_tile =
            tile.map(|tile| Marks::read(&tile.properties, tile.user_type.as_deref())).transpose()?;
        let marks =
            Marks::read(&object.properties, Some(&object.user_type))?.or(&of_tile.unwrap_or_default());
        let is_plain = marks.terrain.is_none() && marks.solid != Some(true);
        let is_in_plain_layer = inherited.marks.terrain.is_none() && inherited.marks.solid != Some(true);
        if is_plain && (marks.solid == Some(false) || is_in_plain_layer && !inherited.is_chosen) {
            self.objects.push((object, outline));
        } else if let Some(brush) = self.brush(marks, inherited)? {
            self.canvas.fill(&outline, brush)?;
        }
        Ok(())
    }
}

fn tile_marks(placed: &LayerTile<'_>) -> Result<Marks, String> {
    let Some(tile) = placed.get_tile() else { return Ok(Marks::default()) };
    let has_shape = tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty());
    let marks = Marks::read(&tile.properties, tile.user_type.as_deref())
        .map_err(|message| format!("tile {} of `{:.40}`: {message}", placed.id(), tile.tileset().name))?;
    Ok(marks.or(&Marks::solid_if(has_shape)))
}
