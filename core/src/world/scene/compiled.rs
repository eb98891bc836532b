use super::extension::Extension;
use super::lives::{ItemRecord, Lives, OwnRecord};
use super::names::same_name;
use super::parts::{ItemKind, Setting, Terrain};
use super::schema::{Contents, Looks, SpawnArea, SpeciesRecord};
use super::species::Species;
use super::sprite::Sprite;
use super::step::TargetKind;
use crate::map::Tile;
use crate::world::decode::Fields;
use crate::world::ids::{CallId, CueId, ItemId, SpeciesId, TerrainId};
use crate::world::stored::{Envelope, FormatError, List, UNREADABLE, require};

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
    pub(in crate::world) checksum: u32,
    pub(in crate::world) contents: Contents<'a>,
    pub(in crate::world) lives: Option<Lives<'a>>,
    pub(super) looks: Looks<'a>,
    pub(in crate::world) extension: Extension<'a>,
}

impl<'a> Scene<'a> {
    /// Decodes bytes whose envelope is sound, and trusts what they say.
    #[inline(never)]
    pub(crate) fn decode(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let (sealed, checksum) = bytes.split_last_chunk().ok_or(FormatError::Damaged)?;
        let (head, body) = sealed.split_at_checked(Envelope::HEAD).ok_or(FormatError::Damaged)?;
        let (version, fields) =
            (head.last_chunk().map_or(0, |&version| u16::from_le_bytes(version)), &mut Fields::of(body));
        let scene = Self {
            bytes,
            checksum: u32::from_le_bytes(*checksum),
            contents: fields.next(),
            lives: if version > 1 { fields.next() } else { None },
            looks: if version > 1 { fields.next() } else { Looks::NONE },
            extension: if version > 2 { fields.next() } else { Extension::NONE },
        };
        require(!fields.has_failed, UNREADABLE)?;
        require(fields.rest.is_empty(), "bytes after the end")?;
        Ok(scene)
    }

    /// Each species' record, and what it has of its own if the scene has `Lives`.
    pub(in crate::world) fn records(
        &self,
    ) -> impl Iterator<Item = (SpeciesRecord<'a>, Option<OwnRecord<'a>>)> + use<'a> {
        let mut own = self.lives.map(|lives| lives.species.iter());
        self.contents.species.iter().map(move |record| (record, own.as_mut().and_then(Iterator::next)))
    }

    #[inline(never)]
    pub(in crate::world) fn species_named(&self, name: &str) -> Option<SpeciesId> {
        let place = self.contents.species.iter().position(|record| same_name(record.name.get(), name))?;
        Some(SpeciesId::new(place as u8))
    }

    #[inline(never)]
    pub(in crate::world) fn species_name(&self, species: usize) -> &'a str {
        self.contents.species.nth(species).map_or("", |record| record.name.get())
    }

    #[inline(never)]
    pub(in crate::world) fn item_name(&self, item: usize) -> Option<&'a str> {
        match &self.lives {
            Some(lives) => Some(lives.item_kinds.nth(item)?.name),
            None => Some(ItemRecord::BUILT_IN.get(item)?.name),
        }
    }

    /// Whether it has some name, or says that it `formerly` had.
    pub(in crate::world) fn answers_to(&self, name: &str) -> bool {
        same_name(self.contents.name.get(), name)
            || self.extension.former_names.iter().any(|own| same_name(own, name))
    }

    /// The compiled bytes.
    pub const fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Its name.
    pub const fn name(self) -> &'a str {
        self.contents.name.get()
    }

    /// A line that says what it shows.
    pub const fn about(self) -> &'a str {
        self.contents.about.get()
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

    /// The tiles of all the areas in which it puts creatures and items. Starting it may look at each.
    pub fn spawn_tiles(self) -> u32 {
        let placed = self.lives.map_or(List::EMPTY, |lives| lives.placed).iter().map(|placed| placed.place);
        let tiles = |area: SpawnArea| match area {
            SpawnArea::Point { .. } => 1,
            SpawnArea::Area { width, height, .. } => u32::from(width) * u32::from(height),
        };
        self.contents
            .spawns
            .iter()
            .map(|spawn| spawn.place)
            .chain(placed)
            .map(tiles)
            .fold(0, u32::saturating_add)
    }

    /// The ticks from one dawn to the next, if it has days.
    pub fn day(self) -> Option<u32> {
        self.lives.map(|lives| lives.day).filter(|&day| day > 0)
    }

    /// Its kinds of item in order, bait and carcasses first.
    pub fn items(self) -> impl Iterator<Item = ItemKind<'a>> {
        let stated = self.lives.into_iter().flat_map(|lives| lives.item_kinds.iter());
        let usual = ItemRecord::BUILT_IN.into_iter().filter(move |_| self.lives.is_none());
        (0..).zip(stated.chain(usual)).map(|(index, record)| ItemKind::new(ItemId::new(index), record))
    }

    /// The kind of item with a name, in any letter case.
    pub fn find_item(self, name: &str) -> Option<ItemId> {
        self.items().find(|kind| same_name(kind.name(), name)).map(|kind| kind.id())
    }

    /// The call with a name, in any letter case.
    pub fn find_call(self, name: &str) -> Option<CallId> {
        self.calls().find(|(_, own)| same_name(own, name)).map(|(call, _)| call)
    }

    /// Its calls in order, with their names.
    pub fn calls(self) -> impl Iterator<Item = (CallId, &'a str)> {
        let calls = self.lives.into_iter().flat_map(|lives| lives.call_kinds.iter());
        (0..).zip(calls).map(|(index, call)| (CallId::new(index), call.name))
    }

    /// Its species in order, the players' first. Each is decoded as it is reached.
    pub fn species(self) -> impl Iterator<Item = Species<'a>> {
        let (factors, mut forms) = (self.extension.factors, self.extension.forms);
        (0..).zip(self.records()).map(move |(index, (record, own))| {
            let species = Species::new(SpeciesId::new(index), record, own, forms, factors);
            if forms.pop().is_some() {
                own.iter().flat_map(|own| own.states.iter()).for_each(|_| _ = forms.pop());
            }
            species
        })
    }

    /// The names of the [steps](crate::world::skill) that it leaves to a game.
    pub fn game_steps(self) -> impl Iterator<Item = &'a str> {
        self.extension.steps.iter()
    }

    /// The names of the factors that it leaves to a game, in the order of [`FactorId::Game`](super::FactorId::Game).
    pub fn game_factors(self) -> impl Iterator<Item = &'a str> {
        self.extension.factors.iter().map(|factor| factor.name)
    }

    /// The cues that a species learns from, in order, with their names.
    pub fn cues(self, species: SpeciesId) -> impl Iterator<Item = (CueId, &'a str)> {
        let learning = self.species().nth(species.index()).and_then(|species| species.learning());
        let cues = learning.map_or(List::EMPTY, |learning| learning.cues);
        (0..).map(CueId::new).zip(cues.iter().map(move |cue| self.cue_name(cue.get())))
    }

    #[inline(never)]
    pub(in crate::world) fn cue_name(&self, cue: TargetKind) -> &'a str {
        let name = match cue {
            TargetKind::Call(call) => self.calls().nth(call.index()).map(|(_, name)| name),
            TargetKind::Species(species) => Some(self.species_name(species.index())),
            TargetKind::Item(item) => self.item_name(item.index()),
            TargetKind::Terrain(terrain) => {
                self.contents.terrains.nth(terrain.index()).map(|own| own.name.get())
            }
            _ => None,
        };
        name.unwrap_or_default()
    }

    /// The species with a name, in any letter case.
    pub fn find_species(self, name: &str) -> Option<SpeciesId> {
        self.species_named(name)
    }

    /// Its kinds of terrain in order.
    pub fn terrains(self) -> impl Iterator<Item = Terrain<'a>> {
        let mut looks = self.looks.terrains.iter();
        (0..).zip(self.contents.terrains.iter()).map(move |(index, record)| {
            Terrain::new(TerrainId::new(index), record, looks.next().unwrap_or_default())
        })
    }

    /// The terrain that shows through the clear pixels of those that name no [other](Terrain::over).
    pub fn floor(self) -> TerrainId {
        TerrainId::new(self.looks.floor.unwrap_or_else(|| self.contents.usual_floor()))
    }

    /// Its own sprites in order, with their names.
    pub fn sprites(self) -> impl Iterator<Item = (&'a str, Sprite<'a>)> {
        self.looks.sprites.iter().map(|record| (record.name, Sprite::new(record.bytes)))
    }

    /// Its own sprite with a name, in any letter case.
    pub fn find_sprite(self, name: &str) -> Option<Sprite<'a>> {
        self.sprites().find(|(own, _)| same_name(own, name)).map(|(_, sprite)| sprite)
    }

    /// The part of its [bytes](Self::bytes) that holds all of its sprites. It is empty if there are none.
    pub const fn art(self) -> &'a [u8] {
        self.looks.sprites.bytes()
    }

    /// The terrain with a name, in any letter case.
    pub fn find_terrain(self, name: &str) -> Option<TerrainId> {
        self.terrains().find(|terrain| same_name(terrain.name(), name)).map(|terrain| terrain.id())
    }

    /// Its `[game]` table, which means nothing to the core. An array gives a setting for each item.
    /// A table such as `[[game.stage]]` gives a true `stage`, and then its own settings, as in `stage.time`.
    pub fn settings(self) -> impl Iterator<Item = Setting<'a>> {
        self.contents.settings.iter().map(Setting::new)
    }
}
