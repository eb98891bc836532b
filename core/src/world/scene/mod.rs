//! Compiled scenes.

mod check;
pub(crate) mod params;
mod parts;
pub(crate) mod schema;

pub use parts::{Setting, Species, Table, Terrain, Value};

use self::schema::{Contents, ENVELOPE};
use super::state::Layout;
use super::{FormatError, SpeciesId, TerrainId, stored};
use crate::map::Tile;

/// The most shots, or baits, that a scene may allow at once.
pub(crate) const MAX_ITEMS: u16 = 4096;
/// The most entries in a scene's list of spawns.
pub(crate) const MAX_SPAWNS: usize = 65_536;
/// The most patterns of a species, and the most moves of a pattern.
pub(crate) const MAX_PATTERNS: usize = 64;
pub(crate) const MAX_MOVES: usize = 256;
/// The most nodes of all routes together.
pub(crate) const MAX_NODES: usize = 16_384;
/// The range of the size of a species' path search.
pub(crate) const SEARCH_NODES: core::ops::RangeInclusive<u16> = 16..=16_384;

/// A compiled scene: a map, species, routes and spawns. It is a view of bytes, which may be in flash.
///
/// ```
/// use tinyfauna_core::{authoring::Source, world::Scene};
///
/// let bytes = Source::new("pen.toml", "map.tiles = '@..'").compile()?.into_bytes();
/// let scene = Scene::new(&bytes)?;
/// assert_eq!((scene.name(), scene.size()), ("pen", (3, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene<'a> {
    bytes: &'a [u8],
    pub(super) checksum: u32,
    pub(super) contents: Contents<'a>,
}

impl<'a> Scene<'a> {
    /// Opens compiled bytes. It reads them all, so keep the result.
    ///
    /// # Errors
    ///
    /// If they are not a scene, are damaged, come from a later release, or make no sense.
    pub fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let (mut body, checksum) = ENVELOPE.open(bytes)?;
        let contents = stored::take(&mut body)?;
        stored::require(body.is_empty(), "bytes after the end")?;
        check::contents(&contents)?;
        Ok(Self { bytes, checksum, contents })
    }

    /// Opens bytes that [`Scene::new`] has accepted before.
    #[cfg(feature = "authoring")]
    pub(crate) fn reopen(bytes: &'a [u8]) -> Option<Self> {
        let (body, checksum) = bytes.split_last_chunk()?;
        let contents = stored::take(&mut body.get(stored::Envelope::HEAD..)?).ok()?;
        Some(Self { bytes, checksum: u32::from_le_bytes(*checksum), contents })
    }

    /// The compiled bytes.
    pub const fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Its name.
    pub const fn name(self) -> &'a str {
        self.contents.name
    }

    /// A line that says what it shows.
    pub const fn about(self) -> &'a str {
        self.contents.about
    }

    /// The seed that it asks for, if it fixes one.
    pub const fn seed(self) -> Option<u32> {
        self.contents.seed
    }

    /// The width and height of its map in tiles.
    pub const fn size(self) -> (u16, u16) {
        (self.contents.width, self.contents.height)
    }

    /// Every tile of its map as it is at the start, row by row.
    pub fn tiles(self) -> impl Iterator<Item = (Tile, TerrainId)> + 'a {
        let (width, height) = self.size();
        let tiles = (0..height).flat_map(move |y| (0..width).map(move |x| Tile::new(x, y)));
        tiles.enumerate().map(move |(index, tile)| (tile, TerrainId::new(self.contents.terrain_at(index))))
    }

    /// How many words of memory its [`World`](super::World) needs.
    pub fn memory_words(self) -> usize {
        Layout::of(&self).words()
    }

    /// Its species in order, the players' first. Each is decoded as it is reached.
    pub fn species(self) -> impl Iterator<Item = Species<'a>> {
        (0..)
            .zip(self.contents.species.iter())
            .map(|(index, record)| Species::new(SpeciesId::new(index), record))
    }

    /// The species with a name, in any letter case.
    pub fn find_species(self, name: &str) -> Option<SpeciesId> {
        self.species().find(|species| species.name().eq_ignore_ascii_case(name)).map(|species| species.id())
    }

    /// Its kinds of terrain in order.
    pub fn terrains(self) -> impl Iterator<Item = Terrain<'a>> {
        (0..)
            .zip(self.contents.terrains.iter())
            .map(|(index, record)| Terrain::new(TerrainId::new(index), record))
    }

    /// The terrain with a name, in any letter case.
    pub fn find_terrain(self, name: &str) -> Option<TerrainId> {
        self.terrains().find(|terrain| terrain.name().eq_ignore_ascii_case(name)).map(|terrain| terrain.id())
    }

    /// Its `[game]` table, which means nothing to the core. An array gives a setting for each item.
    pub fn settings(self) -> impl Iterator<Item = Setting<'a>> {
        self.contents.settings.iter().map(Setting::new)
    }
}
