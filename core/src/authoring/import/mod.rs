//! Maps made in other tools: Tiled's `.tmx` and Moving AI's `.map`.

mod moving_ai;
#[cfg(all(test, feature = "tiled"))]
mod tests;
#[cfg(feature = "tiled")]
mod tiled;

use std::collections::BTreeSet;
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::text::read_text_from;
use super::{Disk, Error, Files};
use crate::map::{Grid, Tile};

const MAX_SIDE: u16 = 1024;
/// The most layers or objects that are named in one message, or warned of.
pub(crate) const MAX_LISTED: usize = 20;

/// The built-in terrains that cannot be walked on.
const SOLID_TERRAINS: [&str; 4] = ["wall", "tree", "rock", "fence"];

/// A map file's contents. Positions and sizes are in our pixels, whatever the size of its tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Imported {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Names, in lower case.
    pub(crate) terrains: Vec<String>,
    /// For each tile, row by row, an index into `terrains`.
    pub(crate) tiles: Vec<u8>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) routes: Vec<Route>,
    /// Every file that was read.
    pub(crate) files: Vec<PathBuf>,
    /// Every picture that those files name.
    pub(crate) images: Vec<PathBuf>,
    /// The names of its layers, and of those among them that sound like walls but make none.
    pub(crate) layers: Vec<String>,
    pub(crate) doubtful_layers: Vec<String>,
}

impl Imported {
    /// A message and its help for each sign that walls were missed. `option` is how to name their layer.
    pub(crate) fn wall_warnings(&self, has_walls: bool, option: &str) -> Vec<(String, String)> {
        if !has_walls && !self.layers.is_empty() {
            let help = format!(
                "name the layer that holds them with {option}; its layers are {}",
                listed(&self.layers)
            );
            return [("no wall was found in the map".into(), help)].into();
        }
        let warning = |name| {
            let help = "give the layer a `solid` property that is true, or false if that is right";
            (format!("the map's layer `{name:.40}` makes no walls"), help.into())
        };
        self.doubtful_layers.iter().take(MAX_LISTED).map(warning).collect()
    }
}

/// Some names, for a message.
fn listed(names: &[String]) -> String {
    names.iter().take(MAX_LISTED).map(|name| format!("`{name:.40}`")).collect::<Vec<_>>().join(", ")
}

/// An object that marks an area, or a point if it has no size. Several may share a name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spawn {
    /// The number by which the editor finds it.
    pub(crate) id: u32,
    pub(crate) name: String,
    /// Its class, its name and its tile's class, as far as it has them, in lower case.
    pub(crate) keys: Vec<String>,
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) count: Option<u32>,
    pub(crate) route: Option<RouteLink>,
    pub(crate) tag: Option<u32>,
    /// It has a property `tag` that cannot be one of ours.
    pub(crate) has_other_tag: bool,
}

/// How an object says which route is its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "only Tiled maps have objects"))]
pub(crate) enum RouteLink {
    /// By a name in lower case, which may be of a route in the scene.
    Name(String),
    /// By pointing at a line: an index into [`Imported::routes`].
    Line(usize),
}

/// A line drawn on the map. Several may share a name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    /// The number by which the editor finds it.
    pub(crate) id: u32,
    pub(crate) name: String,
    pub(crate) points: Vec<(f64, f64)>,
    pub(crate) closed: bool,
}

/// Reads a map of any supported kind, told by its contents. `walls` names Tiled layers.
///
/// `spawned` has the names, in lower case, of the objects that stand for creatures or items. Their collision
/// shapes are those of bodies, and make no walls.
#[cfg_attr(not(feature = "tiled"), expect(unused_variables, reason = "only Tiled maps have objects"))]
pub(crate) fn load(
    files: &dyn Files,
    path: &Path,
    walls: Option<&[&str]>,
    spawned: &BTreeSet<String>,
) -> Result<Imported, Error> {
    let text = read_text_from(files, path)?;
    let unsupported = |kind: &str, help: &str| {
        Err(Error::new(path, format!("{kind} maps are not supported")).with_help(help))
    };
    match text.trim_start().chars().next() {
        None => Err(Error::new(path, "the map file is empty")),
        #[cfg(feature = "tiled")]
        Some('<') => tiled::load(files, path, walls, spawned),
        #[cfg(not(feature = "tiled"))]
        Some('<') => unsupported("Tiled", "turn on the `tiled` feature of tinyfauna-core"),
        Some('{') if text.contains("LDtk") => unsupported("LDtk", "export it from LDtk as a Tiled .tmx file"),
        Some('{') => unsupported("JSON", "save it from Tiled as a .tmx file"),
        Some(_) => {
            let map = moving_ai::parse(path, &text)?;
            let Some([layer, ..]) = walls else { return Ok(map) };
            Err(Error::new(path, format!("there is no layer `{layer}`, as a Moving AI map has no layers"))
                .with_help("leave out `walls`"))
        }
    }
}

/// A width or height in tiles, or what is wrong with it.
fn side(name: &str, text: &str) -> Result<u16, String> {
    let number = text.trim().parse::<f64>().ok();
    let number = number.filter(|number| number.fract() == 0.0 && (1.0..=MAX_SIDE.into()).contains(number));
    number
        .map(|number| number as u16)
        .ok_or_else(|| format!("the map's {name} is `{text:.20}`, but must be from 1 to {MAX_SIDE} tiles"))
}

/// The walls of a Moving AI `.map` file or, with the `tiled` feature, a Tiled `.tmx` file, for sight
/// and path search outside a scene.
///
/// ```no_run
/// use tinyfauna_core::authoring::MapFile;
/// use tinyfauna_core::map::{Grid, Tile};
///
/// let map = MapFile::load("maze.map")?;
/// println!("{:?} tiles; the first is open: {}", map.size(), map.is_open(Tile::new(0, 0)));
/// # Ok::<(), tinyfauna_core::authoring::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapFile {
    width: u16,
    height: u16,
    open: Vec<bool>,
    warnings: Vec<Error>,
}

impl MapFile {
    /// Reads a map. A tile is closed if its terrain is `wall`, `tree`, `rock` or `fence`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is malformed, is of an unsupported kind, or is over a limit.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Disk, path)
    }

    /// Reads a map that need not be on the disk.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn load_from(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(files, path.as_ref(), None)
    }

    /// Reads a Tiled map whose walls are whatever is in one layer.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load), or if there is no such layer.
    pub fn load_with_walls(path: impl AsRef<Path>, layer: &str) -> Result<Self, Error> {
        Self::read(&Disk, path.as_ref(), Some(&[layer]))
    }

    /// Signs that the walls of a Tiled map were missed, such as that it has none.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn read(files: &dyn Files, path: &Path, walls: Option<&[&str]>) -> Result<Self, Error> {
        let map = load(files, path, walls, &["player".into()].into())?;
        let open: Vec<bool> = map.terrains.iter().map(|name| !SOLID_TERRAINS.contains(&&**name)).collect();
        let open: Vec<bool> = map.tiles.iter().map(|&terrain| open[usize::from(terrain)]).collect();
        let warnings = map
            .wall_warnings(open.contains(&false), "`--walls LAYER`, or `MapFile::load_with_walls` in Rust");
        let warnings = warnings.into_iter().map(|(message, help)| Error::new(path, message).with_help(help));
        Ok(Self { width: map.width, height: map.height, open, warnings: warnings.collect() })
    }
}

impl Grid for MapFile {
    fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    #[inline]
    fn is_open(&self, tile: Tile) -> bool {
        self.open.get(usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x)) == Some(&true)
    }
}
