//! What a game can read of a scene's terrain, items and settings.

use super::lives::ItemRecord;
use super::schema::{SettingRecord, TerrainLookRecord, TerrainRecord, ValueRecord};
use crate::math::Score;
use crate::world::ids::{ItemId, TerrainId};

/// A kind of terrain in a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain<'a> {
    id: TerrainId,
    record: TerrainRecord<'a>,
    look: TerrainLookRecord,
}

impl<'a> Terrain<'a> {
    pub(super) const fn new(id: TerrainId, record: TerrainRecord<'a>, look: TerrainLookRecord) -> Self {
        Self { id, record, look }
    }

    /// Its id.
    pub const fn id(&self) -> TerrainId {
        self.id
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.record.name.get()
    }

    /// Its character in a map.
    pub fn symbol(&self) -> char {
        self.record.symbol.get().chars().next().unwrap_or(' ')
    }

    /// The name of its picture, which is its own name unless the scene gives another.
    pub fn sprite(&self) -> &'a str {
        self.record.sprite.map_or(self.record.name, |(sprite, _)| sprite).get()
    }

    /// The line of the scene file that names its picture, if one does.
    pub fn sprite_line(&self) -> Option<u32> {
        self.record.sprite.map(|(_, line)| line)
    }

    /// Its colour as red, green and blue, if it has one.
    pub const fn tint(&self) -> Option<[u8; 3]> {
        self.look.tint
    }

    /// The terrain that it is drawn over, if it names one in place of the [floor](super::Scene::floor).
    pub fn over(&self) -> Option<TerrainId> {
        self.look.over.map(TerrainId::new)
    }

    /// Whether it stops bites, shots and all but the species that may cross it.
    pub const fn is_solid(&self) -> bool {
        self.record.is_solid
    }

    /// Whether it hides what is behind it.
    pub const fn blocks_sight(&self) -> bool {
        self.record.blocks_sight
    }

    /// Whether walkers leave prints on it.
    pub const fn takes_prints(&self) -> bool {
        self.record.takes_prints
    }

    /// Whether food grows on it.
    pub const fn grows_food(&self) -> bool {
        self.record.regrowth != 0
    }
}

/// A kind of item in a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemKind<'a> {
    id: ItemId,
    record: ItemRecord<'a>,
}

impl<'a> ItemKind<'a> {
    pub(super) const fn new(id: ItemId, record: ItemRecord<'a>) -> Self {
        Self { id, record }
    }

    /// Its id.
    pub const fn id(&self) -> ItemId {
        self.id
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.record.name
    }

    /// The name of its picture, which is its own name unless the scene gives another.
    pub fn sprite(&self) -> &'a str {
        self.record.sprite.map_or(self.record.name, |(sprite, _)| sprite)
    }

    /// The line of the scene file that names its picture, if one does.
    pub fn sprite_line(&self) -> Option<u32> {
        self.record.sprite.map(|(_, line)| line)
    }

    /// Its colour as red, green and blue, if it has one.
    pub const fn tint(&self) -> Option<[u8; 3]> {
        self.record.tint
    }

    /// How many mouthfuls one has.
    pub const fn portions(&self) -> u16 {
        self.record.portions
    }

    /// The hunger that a mouthful takes away, unless that is up to the eater.
    pub fn food(&self) -> Option<Score> {
        self.record.food.map(Score::from_bits)
    }

    /// Whether a creature can take a new one `from` some terrain.
    pub const fn has_source(&self) -> bool {
        self.record.sources != 0
    }
}

/// An entry of a scene's `[game]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting<'a>(SettingRecord<'a>);

impl<'a> Setting<'a> {
    pub(super) const fn new(record: SettingRecord<'a>) -> Self {
        Self(record)
    }

    /// Its key, in lower case.
    pub const fn key(&self) -> &'a str {
        self.0.key
    }

    /// Its line in the scene file.
    pub const fn line(&self) -> u32 {
        self.0.line
    }

    /// Its value.
    pub const fn value(&self) -> Value<'a> {
        match self.0.value {
            ValueRecord::Number(thousandths) => Value::Thousandths(thousandths),
            ValueRecord::Text(text) => Value::Text(text),
            ValueRecord::Flag(flag) => Value::Flag(flag),
        }
    }
}

/// The value of a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A number, in thousandths.
    Thousandths(i32),
    /// A string.
    Text(&'a str),
    /// True or false.
    Flag(bool),
}
