//! The compiled scene, as postcard records. Fields are never reordered or removed.
//!
//! Version 1 is the [`Contents`]. In version 2 they are followed by an optional
//! [`Lives`](super::lives::Lives), and then the [`Looks`]. In version 3 those are followed by an
//! [`Extension`](super::extension::Extension). A scene is written in the earliest version, from 2, that can hold it.

use serde::{Deserialize, Serialize};

use super::factor::FactorId;
use super::params::Values;
use crate::math::{Length, Score, Ticks, Vector};
use crate::mind::{Curve, Factor, Shape, Steepness};
use crate::motion::{Manoeuvre, Move, Node};
use crate::world::decode::{Decode, Fields, Text, read_whole, stored};
use crate::world::stored::{Envelope, List};

pub(crate) const ENVELOPE: Envelope = Envelope { magic: *b"TFSC", version: 3 };

/// The least and the most of each stimulus or weight, with 255 as one.
pub(crate) type Ranges = [[u8; 2]; 8];

stored! {
    pub(crate) struct Contents<'a> {
        pub(crate) name: Text<'a>,
        pub(crate) about: Text<'a>,
        pub(crate) seed: Option<u32>,
        pub(crate) width: u16,
        pub(crate) height: u16,
        pub(crate) shots: u16,
        pub(crate) baits: u16,
        pub(crate) search_nodes: u16,
        /// Two to a byte, row by row, the first in the low half.
        pub(crate) tiles: &'a [u8],
        pub(crate) terrains: List<'a, TerrainRecord<'a>>,
        pub(crate) species: List<'a, SpeciesRecord<'a>>,
        pub(crate) nodes: List<'a, NodeRecord>,
        pub(crate) spawns: List<'a, SpawnRecord>,
        pub(crate) settings: List<'a, SettingRecord<'a>>,
    }
}

impl Contents<'_> {
    pub(crate) fn tile_count(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub(crate) fn terrain_at(&self, index: usize) -> u8 {
        self.tiles[index / 2] >> (index % 2 * 4) & 0x0F
    }

    /// The first of the bare and open terrains that the map has, which is `ground` if it has any.
    pub(crate) fn usual_floor(&self) -> u8 {
        let is_used = |terrain| (0..self.tile_count()).any(|tile| self.terrain_at(tile) == terrain);
        let is_bare = |record: &TerrainRecord<'_>| {
            !record.is_solid
                && !record.blocks_sight
                && record.regrowth == 0
                && record.name != Text::new("water")
        };
        let mut terrains = (0..).zip(self.terrains.iter());
        terrains.find(|(terrain, record)| is_bare(record) && is_used(*terrain)).map_or(0, |found| found.0)
    }
}

stored! {
    /// What only drawing reads.
    pub(crate) struct Looks<'a> {
        /// The terrain that others stand on, where it is not the [`usual_floor`](Contents::usual_floor).
        pub(crate) floor: Option<u8>,
        /// One for each terrain, or none at all.
        pub(crate) terrains: List<'a, TerrainLookRecord>,
        pub(crate) sprites: List<'a, SpriteRecord<'a>>,
    }
}

impl Looks<'_> {
    pub(crate) const NONE: Self = Self { floor: None, terrains: List::EMPTY, sprites: List::EMPTY };
}

stored! {
    #[derive(Default)]
    pub(crate) struct TerrainLookRecord {
        pub(crate) tint: Option<[u8; 3]>,
        pub(crate) over: Option<u8>,
    }

    pub(crate) struct SpriteRecord<'a> {
        pub(crate) name: &'a str,
        /// A [`Sprite`](super::Sprite).
        pub(crate) bytes: &'a [u8],
    }

    pub(crate) struct TerrainRecord<'a> {
        pub(crate) name: Text<'a>,
        pub(crate) symbol: Text<'a>,
        /// With its line in the source.
        pub(crate) sprite: Option<(Text<'a>, u32)>,
        pub(crate) is_solid: bool,
        pub(crate) blocks_sight: bool,
        pub(crate) takes_prints: bool,
        pub(crate) speed: u16,
        pub(crate) cover: u16,
        /// Ticks for its food to grow back; zero if it has none.
        pub(crate) regrowth: u16,
    }

    pub(crate) struct SpeciesRecord<'a> {
        pub(crate) name: Text<'a>,
        pub(crate) sprite: Option<(Text<'a>, u32)>,
        pub(crate) tint: Option<[u8; 3]>,
        pub(crate) limit: u32,
        /// Four sets of species, a bit each.
        pub(crate) eats: u32,
        pub(crate) attacks: u32,
        pub(crate) fears: u32,
        pub(crate) herds: u32,
        /// Two sets of terrains.
        pub(crate) food: u16,
        pub(crate) closed: u16,
        pub(crate) personality: Ranges,
        pub(crate) stimuli: Ranges,
        /// Each a `Param`'s number and its value. One that is missing has its default.
        pub(crate) values: List<'a, (u8, u16)>,
        pub(crate) reactions: List<'a, ReactionRecord<'a>>,
        pub(crate) patterns: List<'a, List<'a, MoveRecord>>,
    }
}

impl SpeciesRecord<'_> {
    pub(crate) fn values(&self) -> Values {
        let mut values = Values::DEFAULT;
        self.read_values(&mut values);
        values
    }

    /// Sets those that it states.
    pub(crate) fn read_values(&self, values: &mut Values) {
        for (number, value) in self.values.iter() {
            values.set(number.into(), value);
        }
    }
}

stored! {
    pub(crate) struct ReactionRecord<'a> {
        /// A `ReactionId`.
        pub(crate) reaction: u8,
        pub(crate) scale: u16,
        pub(crate) factors: List<'a, FactorRecord<'a>>,
    }

    pub(crate) struct FactorRecord<'a> {
        /// The index of a `FactorId`.
        pub(crate) input: u8,
        /// None for a veto.
        pub(crate) weight: Option<u16>,
        pub(crate) shape: u8,
        pub(crate) from: u16,
        pub(crate) to: u16,
        pub(crate) parameters: List<'a, u16>,
    }
}

impl FactorRecord<'_> {
    /// Whether it is a factor, with nothing out of range. A curve clamps its parameters, which then no longer match.
    pub(crate) fn is_sound(&self) -> bool {
        let shares = [self.from, self.to, self.weight.unwrap_or(0)];
        self.factor()
            .is_some_and(|factor| self.parameters.iter().eq(factor.curve().parameters().iter().copied()))
            && shares.iter().all(|&share| share <= Score::ONE.to_bits())
    }

    /// The factor, unless the record makes no sense.
    pub(crate) fn factor(&self) -> Option<Factor> {
        let (mut all, mut count) = ([0; 2 * Curve::MAX_POINTS], 0);
        let fields = &mut Fields::of(self.parameters.bytes());
        while !fields.rest.is_empty() {
            *all.get_mut(count)? = fields.next();
            count += 1;
        }
        let (score, steepness) = (Score::from_bits, Steepness::from_bits);
        let is = |shape: Shape| self.shape == shape as u8;
        let curve = match (&all, count) {
            _ if fields.has_failed => return None,
            (_, 0) if is(Shape::Linear) => Curve::LINEAR,
            (&[exponent, ..], 1) if is(Shape::Power) => Curve::power(steepness(exponent)),
            (&[midpoint, slope, ..], 2) if is(Shape::Logistic) => {
                Curve::logistic(score(midpoint), steepness(slope))
            }
            (&[slope, ..], 1) if is(Shape::Logit) => Curve::logit(steepness(slope)),
            (&[centre, width, ..], 2) if is(Shape::Bell) => Curve::bell(score(centre), score(width)),
            _ if is(Shape::Points) => curve_through(&all, count / 2)?,
            _ => return None,
        };
        let input = Some(usize::from(self.input)).filter(|&input| input < FactorId::COUNT)?;
        let curve = curve.between(score(self.from), score(self.to));
        Some(
            self.weight.map_or(Factor::veto(input, curve), |weight| Factor::new(input, curve, score(weight))),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum MoveRecord {
    Fly { degrees: i16, ticks: u16 },
    Wait { ticks: u16 },
    Aim,
    Fire,
}

impl From<MoveRecord> for Move {
    fn from(record: MoveRecord) -> Self {
        match record {
            MoveRecord::Fly { degrees, ticks } => Self::turn(degrees, Ticks::new(ticks)),
            MoveRecord::Wait { ticks } => Self::wait(Ticks::new(ticks)),
            MoveRecord::Aim => Self::AIM,
            MoveRecord::Fire => Self::FIRE,
        }
    }
}

impl From<Move> for MoveRecord {
    fn from(line: Move) -> Self {
        match line.manoeuvre() {
            Manoeuvre::Fly => Self::Fly { degrees: line.degrees, ticks: line.ticks },
            Manoeuvre::Wait => Self::Wait { ticks: line.ticks },
            Manoeuvre::Aim => Self::Aim,
            Manoeuvre::Fire => Self::Fire,
        }
    }
}

stored! {
    /// In pixels.
    pub(crate) struct NodeRecord {
        pub(crate) x: u16,
        pub(crate) y: u16,
        pub(crate) radius: u16,
        pub(crate) next: Option<u16>,
    }
}

impl NodeRecord {
    pub(crate) fn node(&self) -> Node {
        Node::new(Vector::from_pixels(self.x.into(), self.y.into()))
            .with_radius(Length::from_pixels(self.radius.into()))
    }
}

stored! {
    pub(crate) struct SpawnRecord {
        pub(crate) species: u8,
        pub(crate) count: u32,
        pub(crate) place: SpawnArea,
        /// The first node of its route.
        pub(crate) node: Option<u16>,
        pub(crate) hurries: bool,
        pub(crate) personality: Option<Ranges>,
        pub(crate) stimuli: Option<Ranges>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum SpawnArea {
    /// In pixels.
    Point { x: u16, y: u16 },
    /// Any open tile of these.
    Area { x: u16, y: u16, width: u16, height: u16 },
}

stored! {
    pub(crate) struct SettingRecord<'a> {
        pub(crate) key: &'a str,
        pub(crate) line: u32,
        pub(crate) value: ValueRecord<'a>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ValueRecord<'a> {
    Number(i32),
    Text(&'a str),
    Flag(bool),
}

read_whole!(i16 = 0, ValueRecord<'a> = ValueRecord::Flag(false));

/// The curve through some points, whose numbers are in pairs.
#[inline(never)]
fn curve_through(numbers: &[u16; 2 * Curve::MAX_POINTS], count: usize) -> Option<Curve> {
    let point =
        |place: usize| (Score::from_bits(numbers[2 * place]), Score::from_bits(numbers[2 * place + 1]));
    Curve::points(core::array::from_fn::<_, { Curve::MAX_POINTS }, _>(point).get(..count)?)
}

impl Decode<'_> for MoveRecord {
    fn decode(fields: &mut Fields<'_>) -> Self {
        let variant: u32 = fields.next();
        fields.has_failed |= variant > 3;
        match variant {
            0 => Self::Fly { degrees: fields.next(), ticks: fields.next() },
            1 => Self::Wait { ticks: fields.next() },
            2 => Self::Aim,
            _ => Self::Fire,
        }
    }
}

impl Decode<'_> for SpawnArea {
    fn decode(fields: &mut Fields<'_>) -> Self {
        let (variant, x, y): (u32, _, _) = (fields.next(), fields.next(), fields.next());
        fields.has_failed |= variant > 1;
        if variant == 0 {
            Self::Point { x, y }
        } else {
            Self::Area { x, y, width: fields.next(), height: fields.next() }
        }
    }
}
