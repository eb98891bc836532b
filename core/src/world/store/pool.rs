//! The one list of pools and columns. A line here gives a column its room, and its part in births,
//! deaths, the hash and snapshots.

use bytemuck::Pod;

use super::columns::{
    Cargo, Cooldown, GameAnswer, GameState, Lineage, Need, Route, StateData, Stride, Tag, Trait,
};
use super::compact::Spot;
use super::creature::CreatureData;
use super::heard::Heard;
use super::item::ItemDetails;
use super::item_index::ItemNumber;
use super::land::Ground;
use super::learner::{Learner, Topic};
use super::order::OrderData;
use super::reaction::{Row, Stated};
use super::record::Record;
use super::sequence::Sequence;
use super::tables::{
    CallKind, GameFactorData, Heritable, Interests, ItemTraits, Letter, Lists, Population, Rate, Share, Span,
    SpeciesData, StateRule, StepName, Stop, Threshold, Windup,
};
use super::things::{Projectile, Tally};
use crate::mind::{Association, Factor, PackedHabit};
use crate::motion::{Flight, Move, Way};
use crate::senses::{Acquaintance, Call, KnownPlace, Slot};
use crate::world::scene::rule::{Clause, Rank};
use crate::world::scene::step::Step;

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
}

/// How many records of each column each creature of a species has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Widths(pub(super) [u8; Pool::COLUMNS]);

impl Widths {
    /// Makes a column at least so wide.
    pub(crate) fn need<T: Column>(&mut self, width: impl Into<usize>) {
        self.0[T::PLACE] = self.0[T::PLACE].max(width.into() as u8);
    }

    pub(crate) const fn of<T: Column>(&self) -> usize {
        self.0[T::PLACE] as usize
    }
}

/// Something to do with every column.
pub(crate) trait ColumnVisitor {
    fn visit<T: Column>(&mut self);
}

macro_rules! pools {
    (
        records { $($pool:ident: $record:ty,)* }
        plain { $($plain:ident: $number:ty,)* }
        columns { $($column:ident: $cell:ty, lasts: $lasts:literal;)* }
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
            pub(super) const SIZES: &[u16] =
                &[$(size_of::<$record>() as u16,)* $(size_of::<$number>() as u16,)* $(size_of::<$cell>() as u16,)*];
        }

        $(impl Pooled for $record {
            const POOL: Pool = Pool::$pool;
        })*

        $(impl Pooled for $cell {
            const POOL: Pool = Pool::$column;
        }

        impl Column for $cell {
            const LASTS: bool = $lasts;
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
        Populations: Population, Shares: Share, Species: SpeciesData, Interests: Interests, Lists: Lists,
        Rows: Row, Stated: Stated, Clauses: Clause, Ranks: Rank, Factors: Factor, Steps: Step,
        StepNames: StepName, Letters: Letter, GameFactors: GameFactorData, Windups: Windup,
        States: StateRule, Conditions: Threshold, Rates: Rate, Heritables: Heritable,
        ItemKinds: ItemTraits, CallKinds: CallKind, Grounds: Ground, Patterns: Span, Moves: Move, Stops: Stop,
        Learners: Learner, Topics: Topic,
        // What the tick keeps at hand.
        Creatures: CreatureData, Tiles: u8,
        // The rest.
        Tallies: Tally, Prints: Slot, Buckets: u16, Shots: Projectile,
        ItemSpots: Spot, Items: ItemDetails, ItemIndex: ItemNumber, Calls: Call,
    }
    plain {
        Index: u32, Atlases: u32,
    }
    // The commonest come first, as the table of shares ends after the last column that a scene uses.
    columns {
        Ways: Way, lasts: false;
        Strides: Stride, lasts: false;
        Routes: Route, lasts: true;
        Flights: Flight, lasts: false;
        Sequences: Sequence, lasts: false;
        Cooldowns: Cooldown, lasts: false;
        Hearings: Heard, lasts: false;
        Needs: Need, lasts: true;
        Traits: Trait, lasts: true;
        StatesNow: StateData, lasts: true;
        Lineages: Lineage, lasts: true;
        Cargoes: Cargo, lasts: true;
        Acquaintances: Acquaintance, lasts: true;
        Places: KnownPlace, lasts: true;
        Orders: OrderData, lasts: true;
        GameStates: GameState, lasts: false;
        GameAnswers: GameAnswer, lasts: false;
        Tags: Tag, lasts: true;
        Associations: Association, lasts: true;
        Habits: PackedHabit, lasts: true;
    }
}

impl Pool {
    pub(super) const COUNT: usize = Self::SIZES.len();
    pub(super) const FIRST_COLUMN: Self = Self::Ways;
    pub(super) const COLUMNS: usize = Self::COUNT - Self::FIRST_COLUMN as usize;
}
