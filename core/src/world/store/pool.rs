//! The one list of pools and columns. A line here gives a column its room, and its part in births,
//! deaths, the hash and snapshots.

use bytemuck::Pod;

use super::animal::Animal;
use super::columns::{Cargo, Gene, Lineage, Need, Phase, Quest, Rest, Route, Stride};
use super::compact::Spot;
use super::duty::Duty;
use super::heard::Heard;
use super::land::Ground;
use super::record::Record;
use super::tables::{
    CallKind, Condition, Herd, Heritable, ItemTraits, Kind, Nature, Rate, Row, Script, Share, Span, Stop,
};
use super::things::{ItemDetails, Projectile, Tally};
use super::uses::Uses;
use crate::mind::Factor;
use crate::motion::{Flight, Move, Way};
use crate::senses::{Acquaintance, Call, Place, Slot};
use crate::world::scene::lives::StepRecord;

/// A record that has a pool of its own.
pub(crate) trait Pooled: Pod {
    const POOL: Pool;
}

/// A record of which each slot of some species has one or more.
pub(crate) trait Column: Pooled + Record {
    /// Whether the lasting part of a snapshot has all of it. If not, it is in the scratch part.
    const LASTS: bool;
    /// Its place among the columns.
    const PLACE: usize = Self::POOL as usize - Pool::FIRST_COLUMN as usize;

    /// How many each creature of a species has.
    fn width(uses: &Uses) -> usize;
}

/// Something to do with every column.
pub(crate) trait ColumnVisitor {
    fn visit<T: Column>(&mut self);
}

macro_rules! pools {
    (
        records { $($pool:ident: $record:ty,)* }
        plain { $($plain:ident: $number:ty,)* }
        columns { $($column:ident: $cell:ty, lasts: $lasts:literal, width: $width:expr;)* }
    ) => {
        /// The pools, in the order that they have in the block.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Pool {
            $($pool,)*
            $($plain,)*
            $($column,)*
        }

        impl Pool {
            /// The bytes of a record of each.
            pub(super) const SIZES: &[usize] =
                &[$(size_of::<$record>(),)* $(size_of::<$number>(),)* $(size_of::<$cell>(),)*];
        }

        $(impl Pooled for $record {
            const POOL: Pool = Pool::$pool;
        })*

        $(impl Pooled for $cell {
            const POOL: Pool = Pool::$column;
        }

        impl Column for $cell {
            const LASTS: bool = $lasts;

            fn width(uses: &Uses) -> usize {
                let width: fn(&Uses) -> usize = $width;
                width(uses)
            }
        })*

        #[inline]
        pub(crate) fn each_column(visitor: &mut impl ColumnVisitor) {
            $(visitor.visit::<$cell>();)*
        }
    };
}

pools! {
    records {
        // What never changes.
        Herds: Herd, Shares: Share, Kinds: Kind, Natures: Nature, Rows: Row, Scripts: Script, Steps: StepRecord,
        Factors: Factor, Rates: Rate, Conditions: Condition, Heritables: Heritable, ItemKinds: ItemTraits,
        CallKinds: CallKind, Grounds: Ground, Patterns: Span, Moves: Move, Stops: Stop,
        // What the tick keeps at hand.
        Animals: Animal, Tiles: u8,
        // The rest.
        Tallies: Tally, Prints: Slot, Buckets: u16, Shots: Projectile, ItemSpots: Spot, Items: ItemDetails,
        Calls: Call,
    }
    plain {
        Index: u32, Atlases: u32,
    }
    columns {
        Ways: Way, lasts: false, width: |uses| uses.paths.into();
        Strides: Stride, lasts: false, width: |uses| uses.prints.into();
        Routes: Route, lasts: true, width: |uses| uses.routes.into();
        Flights: Flight, lasts: false, width: |uses| uses.patterns.into();
        Quests: Quest, lasts: false, width: |uses| (uses.scripted != 0).into();
        Rests: Rest, lasts: false, width: |uses| uses.scripted.count_ones() as usize;
        Hearings: Heard, lasts: false, width: |uses| (uses.heeds != 0).into();
        Needs: Need, lasts: true, width: |uses| uses.needs;
        Genes: Gene, lasts: true, width: |uses| uses.traits;
        Phases: Phase, lasts: true, width: |uses| uses.states.into();
        Lineages: Lineage, lasts: true, width: |uses| uses.parents.into();
        Cargoes: Cargo, lasts: true, width: |uses| uses.cargo.into();
        Acquaintances: Acquaintance, lasts: true, width: |uses| uses.individuals;
        Places: Place, lasts: true, width: |uses| uses.places;
        Duties: Duty, lasts: true, width: |uses| uses.obeys.into();
    }
}

impl Pool {
    pub(super) const COUNT: usize = Self::SIZES.len();
    pub(super) const FIRST_COLUMN: Self = Self::Ways;
    /// How many columns there are, and how many of them a scene with no `Lives` can use.
    pub(super) const COLUMNS: usize = Self::COUNT - Self::FIRST_COLUMN as usize;
    pub(super) const PLAIN_COLUMNS: usize = Self::Quests as usize - Self::FIRST_COLUMN as usize;
}
