//! What a game can read of a scene's species, terrain and settings.

use super::params::{Param, Values};
use super::schema::{SettingRecord, SpeciesRecord, TerrainRecord, ValueRecord};
use crate::math::{Angle, Length, Score};
use crate::mind::{Factor, Reaction, Stimulus};
use crate::senses::Zones;
use crate::world::{Action, Drive, SpeciesId, TerrainId};

impl SpeciesRecord<'_> {
    pub(crate) fn values(&self) -> Values {
        let mut values = Values::DEFAULT;
        for (number, value) in self.values.iter() {
            values.set(number.into(), value);
        }
        values
    }
}

/// A species of a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Species<'a> {
    id: SpeciesId,
    record: SpeciesRecord<'a>,
}

impl<'a> Species<'a> {
    pub(super) const fn new(id: SpeciesId, record: SpeciesRecord<'a>) -> Self {
        Self { id, record }
    }

    /// Its id.
    pub const fn id(&self) -> SpeciesId {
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

    /// The most that can be alive at once.
    pub const fn limit(&self) -> u32 {
        self.record.limit
    }

    /// The size of its body.
    pub fn radius(&self) -> Length {
        self.record.values().pixels(Param::Radius)
    }

    /// Its top speed.
    pub fn run_speed(&self) -> Length {
        self.record.values().speed(Param::Run)
    }

    /// Whether it can bite or shoot.
    pub fn is_armed(&self) -> bool {
        self.record.values().is_armed()
    }

    /// Its aggression zones.
    pub fn zones(&self) -> Zones {
        self.record.values().zones()
    }

    /// How far it sees to each side of its heading; [`Angle::HALF`] is all round.
    pub fn view(&self) -> Angle {
        self.record.values().angle(Param::View)
    }

    /// The table behind each action that it weighs.
    pub fn reactions(&self) -> impl Iterator<Item = (Action, Table)> + use<'a> {
        self.record.reactions.iter().filter_map(|reaction| {
            let factors = reaction.factors.iter().filter_map(|factor| factor.factor()).take(Stimulus::COUNT);
            let table = Table { scale: Score::from_bits(reaction.scale), factors: factors.collect() };
            Some((Drive::ALL.get(usize::from(reaction.drive))?.action(), table))
        })
    }
}

/// A species' table for one reaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    scale: Score,
    factors: heapless::Vec<Factor, { Stimulus::COUNT }>,
}

impl Table {
    /// Its factors, whose inputs are [`Stimulus::index`]es.
    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    /// The reaction that scores it.
    pub fn reaction(&self) -> Reaction<'_> {
        Reaction::new(&self.factors).with_scale(self.scale)
    }
}

/// A kind of terrain in a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain<'a> {
    id: TerrainId,
    record: TerrainRecord<'a>,
}

impl<'a> Terrain<'a> {
    pub(super) const fn new(id: TerrainId, record: TerrainRecord<'a>) -> Self {
        Self { id, record }
    }

    /// Its id.
    pub const fn id(&self) -> TerrainId {
        self.id
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.record.name
    }

    /// Its character in a map.
    pub const fn symbol(&self) -> char {
        self.record.symbol
    }

    /// The name of its picture, which is its own name unless the scene gives another.
    pub fn sprite(&self) -> &'a str {
        self.record.sprite.map_or(self.record.name, |(sprite, _)| sprite)
    }

    /// The line of the scene file that names its picture, if one does.
    pub fn sprite_line(&self) -> Option<u32> {
        self.record.sprite.map(|(_, line)| line)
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
